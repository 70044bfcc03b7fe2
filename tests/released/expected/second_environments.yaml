pacman board:
  shape: [457]
  labels: ca4c5688c3e0cbd2
  lives: 22510430ca0cdbf2
  observations: 01ec6be4cfeb5da0
  rewards: {checksum: -5.84434}
  ends: 8e878fe1e350dbf7
  masks: c645ab2789177021
  scores: 9b409016f03fefdb
  progress: {checksum: -2.99892}
  terms:
    dot: {checksum: -0.75313}
    energizer: {checksum: -0.14922}
    ghost: {checksum: -0.05137}
    death: {checksum: -4.89062}
  counts: {terminated: 2, truncated: 0, dot: 172, energizer: 4, ghost: 1, fruit: 0, board: 0, death: 5,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
pacman new terms:
  shape: [108]
  labels: 2b4ec1157dbe52f0
  lives: 0d6f41dbc37bf1f0
  observations: {checksum: 20.98928}
  rewards: {checksum: 24.26695}
  ends: d95e337c71f2f435
  masks: 9120b11d157331fe
  scores: 26556e2399545856
  progress: {checksum: -18.79293}
  terms:
    reversal: {checksum: 1.78906}
    twitch: {checksum: 1.51172}
    hunger: {checksum: -0.45318}
    late_dot: {checksum: 17.64039}
    early_energizer: {checksum: 3.77896}
  counts: {terminated: 2, truncated: 0, dot: 0, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 0,
    stall: 0, step: 0, points: 0, reversal: 14, twitch: 1, hunger: 307, late_dot: 190, early_energizer: 6}
pacman time-attack:
  shape: [108]
  labels: 2b4ec1157dbe52f0
  lives: e72f376049309c3a
  observations: {checksum: 82.56554}
  rewards: {checksum: 13.14844}
  ends: e9354df36da554e0
  masks: bc0a2766dcadbdd0
  scores: 98fed53f944cef3d
  progress: {checksum: -13.69754}
  terms:
    dot: {checksum: 0.31445}
    energizer: {checksum: -0.05176}
    ghost: {checksum: 0.0998}
    fruit: {checksum: 0.01641}
    board: {checksum: 1.89453}
    death: {checksum: 10.875}
  counts: {terminated: 0, truncated: 0, dot: 102, energizer: 3, ghost: 1, fruit: 2, board: 1, death: 2,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
pacman tour:
  shape: [108]
  labels: 2b4ec1157dbe52f0
  lives: 81cfcd1d1036fd3b
  observations: {checksum: 89.41623}
  rewards: {checksum: 7.01406}
  ends: acee6b2ab789b07e
  masks: e95f0e11d32c0e26
  scores: cb0cb4209ffd12ea
  progress: {checksum: -4.70723}
  terms:
    dot: {checksum: 0.46309}
    energizer: {checksum: 0.00625}
    ghost: {checksum: 0.0998}
    fruit: {checksum: -0.18398}
    board: {checksum: 1.89453}
    death: {checksum: 4.73438}
  counts: {terminated: 1, truncated: 0, dot: 183, energizer: 4, ghost: 1, fruit: 1, board: 1, death: 5,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
pacman random:
  shape: [108]
  labels: 2b4ec1157dbe52f0
  lives: c3e1b188aabf037e
  observations: {checksum: 6.65683}
  rewards: {checksum: 5.59707}
  ends: 647f0e5d8e496c46
  masks: 1625b630396f5043
  scores: d50e089e688acfe1
  progress: {checksum: -0.58528}
  terms:
    dot: {checksum: 0.15254}
    energizer: {checksum: 0.02266}
    death: {checksum: 5.42188}
  counts: {terminated: 1, truncated: 0, dot: 121, energizer: 2, ghost: 0, fruit: 0, board: 0, death: 1,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
pacman rival:
  shape: [108]
  labels: 2b4ec1157dbe52f0
  lives: 8f592897679a85aa
  observations: {checksum: -57.8641}
  rewards: {checksum: -2490.34907}
  ends: ecba2b46f37d3f35
  masks: 50be0f30a5d7cd08
  scores: fa330e74be7d91f8
  progress: {checksum: 0.03558}
  terms:
    dot: {checksum: 4.4707}
    energizer: {checksum: -0.95898}
    ghost: {checksum: -3.76172}
    death: {checksum: -6.42773}
    step: {checksum: 6.07031}
    points: {checksum: -2488.35938}
    reversal: {checksum: 0.85938}
    hunger: {checksum: 0.30076}
    late_dot: {checksum: 1.85787}
    early_energizer: {checksum: -4.40028}
  counts: {terminated: 2, truncated: 0, dot: 149, energizer: 1, ghost: 2, fruit: 0, board: 0, death: 7,
    stall: 0, step: 297, points: 152, reversal: 12, twitch: 0, hunger: 145, late_dot: 150, early_energizer: 1}
pacman rival board:
  shape: [277]
  labels: ca4c5688c3e0cbd2
  lives: 0e592664d4523ba8
  observations: 7faf04888e25672a
  rewards: {checksum: -17.57031}
  ends: 6527665e3048e0d0
  masks: e217bd245889863e
  scores: 136b9b2d25007d73
  progress: {checksum: -0.60086}
  terms:
    dot: {checksum: 0.10156}
    death: {checksum: -17.67188}
  counts: {terminated: 5, truncated: 0, dot: 68, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 15,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
pacman rival tour:
  shape: [108]
  labels: 2b4ec1157dbe52f0
  lives: f09b3dfd545d8305
  observations: {checksum: -34.5987}
  rewards: {checksum: 3.98789}
  ends: 82d980330d9a8745
  masks: 63d35f1e1b422462
  scores: f4477dd664816285
  progress: {checksum: -0.14722}
  terms:
    dot: {checksum: -0.09023}
    death: {checksum: 4.07812}
  counts: {terminated: 2, truncated: 0, dot: 56, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 23,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
pacman rival random:
  shape: [108]
  labels: 2b4ec1157dbe52f0
  lives: 2d0da353db869acb
  observations: {checksum: -81.87397}
  rewards: {checksum: -16.06309}
  ends: 0bf78a262ecd3d7d
  masks: 31879dbedcf8f319
  scores: 2ff14dc2f6fa40f6
  progress: {checksum: 2.57143}
  terms:
    dot: {checksum: 0.4127}
    energizer: {checksum: 0.01445}
    fruit: {checksum: -0.1582}
    board: {checksum: -1.64453}
    death: {checksum: -14.6875}
  counts: {terminated: 0, truncated: 0, dot: 65, energizer: 2, ghost: 0, fruit: 1, board: 1, death: 2,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
pacman rival function:
  shape: [108]
  labels: 2b4ec1157dbe52f0
  lives: c53b2b37bf1ed04b
  observations: {checksum: -66.00101}
  rewards: {checksum: 0.48437}
  ends: 4fe96fe1f6cae8ef
  masks: 0f80d3e603c3268d
  scores: e6985796060397ac
  progress: {checksum: -3.65726}
  terms:
    dot: {checksum: 0.57285}
    energizer: {checksum: -0.05723}
    death: {checksum: -0.03125}
  counts: {terminated: 0, truncated: 0, dot: 35, energizer: 1, ghost: 0, fruit: 0, board: 0, death: 2,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
pacman as ghosts:
  shape: [104]
  labels: 37bfdb396ea295ae
  lives: d7d98f25a3c8a944
  observations: {checksum: -15.82955}
  rewards: {checksum: -12.99829}
  ends: e9354df36da554e0
  masks: e93b849fc309be77
  scores: 7243ebee75fc5ce1
  progress: {checksum: -27.51924}
  terms:
    dot: {checksum: 2.96875}
    energizer: {checksum: 3.64453}
    ghost: {checksum: -18.48633}
    board: {checksum: 0.10938}
    step: {checksum: -1.23462}
  counts: {terminated: 0, truncated: 0, catch: 0, dot: 229, energizer: 14, ghost: 10, board: 4, step: 399}
pacman as ghosts tiny:
  shape: [104]
  labels: 37bfdb396ea295ae
  lives: 8de76094da14e586
  observations: {checksum: -1.35609}
  rewards: {checksum: -2.50154}
  ends: 8876c901e520d9c4
  masks: 435743acd8156b15
  scores: f14d204cc840ff04
  progress: {checksum: 19.8931}
  terms:
    catch: {checksum: 0.41016}
    dot: {checksum: -1.86287}
    ghost: {checksum: -0.37891}
    board: {checksum: -0.66992}
  counts: {terminated: 0, truncated: 0, catch: 2, dot: 150, energizer: 0, ghost: 8, board: 9, step: 0}
pacman as ghosts against random:
  shape: [104]
  labels: 37bfdb396ea295ae
  lives: 0657f993ea41e2c1
  observations: {checksum: 27.32744}
  rewards: {checksum: -8.17896}
  ends: 5b03529ad3b9571b
  masks: 772d5baf18788bf2
  scores: dd95464179a59812
  progress: {checksum: -0.39303}
  terms:
    catch: {checksum: -8.84766}
    dot: {checksum: 1.53369}
    step: {checksum: -0.86499}
  counts: {terminated: 2, truncated: 0, catch: 6, dot: 36, energizer: 0, ghost: 0, board: 0, step: 97}
snake board:
  shape: [137]
  labels: 84a2b2eff31421a8
  lives: 134aef37f4f9bd9f
  observations: 5494f490929615d8
  rewards: {checksum: 5.53207}
  ends: 46829075e143dd95
  masks: 7db11df304f249e0
  scores: 3033ba08e5b8226e
  progress: {checksum: -0.24605}
  terms:
    food: {checksum: 0.54883}
    death: {checksum: 4.9707}
    revisit: {checksum: 0.01254}
  counts: {terminated: 1, truncated: 0, food: 13, win: 0, death: 1, stall: 0, step: 0, closer: 0,
    revisit: 97, cramped: 0, dead_end: 0, split: 0}
snake new terms:
  shape: [72]
  labels: 3f7c169e8ada53e5
  lives: fc2a7ee9392c3104
  observations: {checksum: -80.48182}
  rewards: {checksum: 20.99023}
  ends: 12e6cb06bbf14a42
  masks: 466fd501c3c6b4ac
  scores: 026d714bf7cc005a
  progress: {checksum: -1.68492}
  terms:
    dead_end: {checksum: 8.7793}
    split: {checksum: 12.21094}
  counts: {terminated: 10, truncated: 2, food: 0, win: 0, death: 0, stall: 0, step: 0, closer: 0,
    revisit: 0, cramped: 0, dead_end: 63, split: 76}
snake time-attack:
  shape: [72]
  labels: 3f7c169e8ada53e5
  lives: b8c631f5dcf5db0c
  observations: {checksum: 34.2515}
  rewards: {checksum: -2.37227}
  ends: 18c53b284c76a913
  masks: 5a6eea1ec93a9ae9
  scores: f1106443f511db4e
  progress: {checksum: 0.23898}
  terms:
    food: {checksum: 2.30664}
    death: {checksum: -4.79492}
    revisit: {checksum: 0.11602}
  counts: {terminated: 1, truncated: 0, food: 3, win: 0, death: 1, stall: 0, step: 0, closer: 0, revisit: 82,
    cramped: 0, dead_end: 0, split: 0}
snake orchard:
  shape: [203]
  labels: 84a2b2eff31421a8
  lives: 7a0a00d2aa1b3e4c
  observations: 4a1feffdb4bea286
  rewards: {checksum: -5.32344}
  ends: 9b6a22124031c5b6
  masks: 5a6eea1ec93a9ae9
  scores: 8ffdc79c40b516db
  progress: {checksum: 0.51514}
  terms:
    food: {checksum: -5.54102}
    death: {checksum: 0.25391}
    revisit: {checksum: -0.03633}
  counts: {terminated: 2, truncated: 0, food: 19, win: 0, death: 2, stall: 0, step: 0, closer: 0,
    revisit: 8, cramped: 0, dead_end: 0, split: 0}
snake random:
  shape: [72]
  labels: 3f7c169e8ada53e5
  lives: ced8f1acc50deaa4
  observations: {checksum: -5.08264}
  rewards: {checksum: -2.99957}
  ends: abb89a81de15f98b
  masks: 5a6eea1ec93a9ae9
  scores: 57912da05e3f2939
  progress: {checksum: 0.01374}
  terms:
    food: {checksum: 1.38281}
    death: {checksum: -4.28711}
    revisit: {checksum: -0.09527}
  counts: {terminated: 5, truncated: 0, food: 2, win: 0, death: 5, stall: 0, step: 0, closer: 0, revisit: 55,
    cramped: 0, dead_end: 0, split: 0}
snake duel:
  shape: [60]
  labels: 56ed7359f6755e3c
  lives: 463396ff1f7344f6
  observations: {checksum: -26.42061}
  rewards: {checksum: -2.05469}
  ends: 3f7bf248e3b7c430
  masks: 7db11df304f249e0
  scores: bb68d79ea8d82bac
  progress: {checksum: -0.30289}
  terms:
    food: {checksum: 2.80664}
    rival_food: {checksum: -7.06641}
    loss: {checksum: 5.89844}
    draw: {checksum: 2.99805}
    step: {checksum: -6.69141}
  counts: {terminated: 15, truncated: 0, food: 7, rival_food: 36, win: 0, loss: 14, draw: 1, step: 284}
snake duel board:
  shape: [158]
  labels: 84a2b2eff31421a8
  lives: 4d8a2ebd1c608de2
  observations: d6b6f0a9de70d51c
  rewards: {checksum: 4.09277}
  ends: 95d983420c2b113c
  masks: 5a6eea1ec93a9ae9
  scores: 2576bf7dad3a3740
  progress: {checksum: -0.2565}
  terms:
    food: {checksum: -0.96484}
    rival_food: {checksum: -2.53223}
    win: {checksum: 2.85352}
    loss: {checksum: 4.73633}
  counts: {terminated: 8, truncated: 0, food: 6, rival_food: 23, win: 1, loss: 7, draw: 0, step: 0}
snake duel random:
  shape: [60]
  labels: 56ed7359f6755e3c
  lives: a078779ac488ffa9
  observations: {checksum: -19.99431}
  rewards: {checksum: -1.53027}
  ends: 4f79dac502d028d9
  masks: 5e560316c27b60bd
  scores: 47786d67f9f43319
  progress: {checksum: -0.61702}
  terms:
    food: {checksum: -0.19141}
    rival_food: {checksum: -0.34668}
    win: {checksum: -12.86133}
    loss: {checksum: 8.18359}
    draw: {checksum: 3.68555}
  counts: {terminated: 20, truncated: 0, food: 2, rival_food: 3, win: 15, loss: 2, draw: 3, step: 0}
snake as second:
  shape: [60]
  labels: 56ed7359f6755e3c
  lives: 9b7265ffcd25929b
  observations: {checksum: -39.70696}
  rewards: {checksum: 21.48828}
  ends: 8224aabc9af17486
  masks: 7db11df304f249e0
  scores: f46fba45f3d40948
  progress: {checksum: -0.06238}
  terms:
    food: {checksum: 2.20898}
    rival_food: {checksum: 2.98828}
    loss: {checksum: 3.59375}
    step: {checksum: 12.69727}
  counts: {terminated: 10, truncated: 0, food: 5, rival_food: 34, win: 0, loss: 10, draw: 0, step: 289}
snake as second basic:
  shape: [14]
  labels: 64a74308373ab12a
  lives: 26fe956c4aa1695b
  observations: {checksum: -15.60938}
  rewards: {checksum: 22.31641}
  ends: 5ae2a026943bad14
  masks: 5e560316c27b60bd
  scores: 6dc9d89c03811e75
  progress: {checksum: -0.59758}
  terms:
    food: {checksum: 1.28516}
    rival_food: {checksum: 1.61328}
    loss: {checksum: 4.72266}
    step: {checksum: 14.69531}
  counts: {terminated: 3, truncated: 0, food: 2, rival_food: 12, win: 0, loss: 3, draw: 0, step: 96}
snake as second board:
  shape: [158]
  labels: 84a2b2eff31421a8
  lives: 26fe956c4aa1695b
  observations: ceeb63e44450e5c4
  rewards: {checksum: 22.31641}
  ends: 5ae2a026943bad14
  masks: 5e560316c27b60bd
  scores: 6dc9d89c03811e75
  progress: {checksum: -0.59758}
  terms:
    food: {checksum: 1.28516}
    rival_food: {checksum: 1.61328}
    loss: {checksum: 4.72266}
    step: {checksum: 14.69531}
  counts: {terminated: 3, truncated: 0, food: 2, rival_food: 12, win: 0, loss: 3, draw: 0, step: 96}
snake as second grid:
  shape: [8, 7, 7]
  labels: 49eb25f75a150513
  lives: 26fe956c4aa1695b
  observations: 5669a7744aef9d0f
  rewards: {checksum: 22.31641}
  ends: 5ae2a026943bad14
  masks: 5e560316c27b60bd
  scores: 6dc9d89c03811e75
  progress: {checksum: -0.59758}
  terms:
    food: {checksum: 1.28516}
    rival_food: {checksum: 1.61328}
    loss: {checksum: 4.72266}
    step: {checksum: 14.69531}
  counts: {terminated: 3, truncated: 0, food: 2, rival_food: 12, win: 0, loss: 3, draw: 0, step: 96}
pacman batch board:
  observations: 046e48fad385623d
  rewards: {checksum: 6.575}
  ends: 7d5fd819859948a5
  masks: 0413d32cfdeebcbb
  scores: 8152cda3c822aa41
  progress: {checksum: -0.20616}
  terms:
    dot: {checksum: -0.03437}
    death: {checksum: 6.60938}
  counts: {terminated: 3, truncated: 0, dot: 64, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 3,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
  last: {checksum: 0.0}
pacman batch rival:
  observations: {checksum: -50.30705}
  rewards: {checksum: -396.11523}
  ends: a00370bc4545a751
  masks: 23f3118a2a995356
  scores: 2717155891df361f
  progress: {checksum: -2.9292}
  terms:
    dot: {checksum: -4.96875}
    death: {checksum: -6.12305}
    step: {checksum: 62.16406}
    points: {checksum: -447.1875}
  counts: {terminated: 5, truncated: 0, dot: 80, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 17,
    stall: 0, step: 445, points: 80, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
  last: {checksum: 0.0}
pacman batch as ghosts:
  observations: {checksum: -9.23428}
  rewards: {checksum: 68.948}
  ends: 24e58c573818a8f4
  masks: 2468aac8adda82ca
  scores: d382a81d2075297b
  progress: {checksum: -54.65632}
  terms:
    catch: {checksum: 2.19727}
    dot: {checksum: 23.27783}
    energizer: {checksum: -10.85547}
    ghost: {checksum: 24.7168}
    board: {checksum: 31.10352}
    step: {checksum: -1.49194}
  counts: {terminated: 1, truncated: 0, catch: 1, dot: 317, energizer: 33, ghost: 33, board: 17, step: 449}
  last: {checksum: 0.0}
pacman batch tour:
  observations: {checksum: 39.00906}
  rewards: {checksum: -13.85137}
  ends: 2ca4fad3f1c4ef83
  masks: 548f5c88eccb8792
  scores: b02341e3319f73fa
  progress: {checksum: -2.41915}
  terms:
    dot: {checksum: -0.80801}
    energizer: {checksum: 0.11797}
    fruit: {checksum: 0.11992}
    death: {checksum: -13.28125}
  counts: {terminated: 0, truncated: 0, dot: 97, energizer: 2, ghost: 0, fruit: 1, board: 0, death: 2,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
  last: {checksum: 0.0}
pacman batch random:
  observations: {checksum: -30.79909}
  rewards: {checksum: 9.14219}
  ends: 0d8769f41fccbc5b
  masks: d4945241336ed157
  scores: bff191f534196d30
  progress: {checksum: -0.06401}
  terms:
    dot: {checksum: 0.01719}
    death: {checksum: 9.125}
  counts: {terminated: 2, truncated: 0, dot: 66, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 2,
    stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
  last: {checksum: 0.0}
snake batch board:
  observations: 1e97d47beac56e7e
  rewards: {checksum: 9.50688}
  ends: a1043234edd3402b
  masks: b4ecc18c703716c9
  scores: 28887137cd345b56
  progress: {checksum: -0.14941}
  terms:
    food: {checksum: 4.125}
    death: {checksum: 5.35156}
    revisit: {checksum: 0.03031}
  counts: {terminated: 36, truncated: 0, food: 32, win: 0, death: 36, stall: 0, step: 0, closer: 0,
    revisit: 10, cramped: 0, dead_end: 0, split: 0}
  last: {checksum: 0.0}
snake batch same step:
  observations: {checksum: -45.56184}
  rewards: {checksum: -9.51812}
  ends: 848f96e7fa8a6d0f
  masks: b4ecc18c703716c9
  scores: f1fc9b829372993c
  progress: {checksum: -0.59273}
  terms:
    food: {checksum: 0.55273}
    revisit: {checksum: 0.04699}
  counts: {terminated: 44, truncated: 0, food: 9, win: 0, death: 0, stall: 0, step: 0, closer: 0,
    revisit: 11, cramped: 0, dead_end: 0, split: 0}
  last: {checksum: 29.27788}
snake batch duel:
  observations: {checksum: -32.40717}
  rewards: {checksum: 17.48438}
  ends: f72cc5c840502e59
  masks: b4ecc18c703716c9
  scores: 0458af4a8e3eb1e4
  progress: {checksum: -0.27591}
  terms:
    food: {checksum: 1.26953}
    rival_food: {checksum: -3.25}
    loss: {checksum: 2.57812}
    step: {checksum: 16.88672}
  counts: {terminated: 42, truncated: 0, food: 8, rival_food: 22, win: 0, loss: 42, draw: 0, step: 260}
  last: {checksum: 0.0}
snake batch duel same step:
  observations: {checksum: -21.86239}
  rewards: {checksum: -4.42188}
  ends: ad37edff65ea64eb
  masks: 96515b1071ef67e1
  scores: 77be27f97fe35e67
  progress: {checksum: -0.10178}
  terms:
    food: {checksum: 0.95898}
    rival_food: {checksum: -1.74805}
  counts: {terminated: 42, truncated: 0, food: 4, rival_food: 18, win: 0, loss: 0, draw: 0, step: 0}
  last: {checksum: 12.98461}
snake batch as second:
  observations: {checksum: -12.74684}
  rewards: {checksum: 22.08398}
  ends: 7a4f0179cf377dae
  masks: b4ecc18c703716c9
  scores: a475c770c612320b
  progress: {checksum: -0.18204}
  terms:
    food: {checksum: 0.28516}
    rival_food: {checksum: 4.72266}
    loss: {checksum: -4.67969}
    step: {checksum: 21.75586}
  counts: {terminated: 40, truncated: 11, food: 4, rival_food: 30, win: 0, loss: 40, draw: 0, step: 251}
  last: {checksum: 0.0}
pacman both seats:
  player:
    observations: {checksum: -92.89275}
    rewards: {checksum: -0.34004}
    ends: adcc98d429870c1d
    masks: f1df045bc5eb6171
    scores: f2e3dc30f7369d01
    progress: {checksum: -2.10088}
    terms:
      dot: {checksum: 0.86758}
      energizer: {checksum: -0.14609}
      ghost: {checksum: 0.06348}
      death: {checksum: -1.125}
    counts: {terminated: 2, truncated: 0, dot: 184, energizer: 2, ghost: 3, fruit: 0, board: 0, death: 2,
      stall: 0, step: 0, points: 0, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
    chooses: 51ad774405733545
  rival_0:
    observations: {checksum: -45.35726}
    rewards: {checksum: -23.75562}
    ends: adcc98d429870c1d
    masks: 2b500a09de87db05
    scores: f2e3dc30f7369d01
    progress: {checksum: -2.10088}
    terms:
      catch: {checksum: 0.42188}
      dot: {checksum: -15.93457}
      energizer: {checksum: 3.28125}
      ghost: {checksum: -12.39258}
      step: {checksum: 0.86841}
    counts: {terminated: 2, truncated: 0, catch: 2, dot: 75, energizer: 2, ghost: 2, board: 0, step: 171}
    chooses: 8d21661a4f1624c9
  rival_1:
    observations: {checksum: -1.39349}
    rewards: {checksum: -23.75562}
    ends: adcc98d429870c1d
    masks: ba66eb0d573806a9
    scores: f2e3dc30f7369d01
    progress: {checksum: -2.10088}
    terms:
      catch: {checksum: 0.42188}
      dot: {checksum: -15.93457}
      energizer: {checksum: 3.28125}
      ghost: {checksum: -12.39258}
      step: {checksum: 0.86841}
    counts: {terminated: 2, truncated: 0, catch: 2, dot: 75, energizer: 2, ghost: 2, board: 0, step: 171}
    chooses: 8d8d41492b8b21c2
  rival_2:
    observations: {checksum: 13.69353}
    rewards: {checksum: -23.75562}
    ends: adcc98d429870c1d
    masks: 11bf358a6a09f39c
    scores: f2e3dc30f7369d01
    progress: {checksum: -2.10088}
    terms:
      catch: {checksum: 0.42188}
      dot: {checksum: -15.93457}
      energizer: {checksum: 3.28125}
      ghost: {checksum: -12.39258}
      step: {checksum: 0.86841}
    counts: {terminated: 2, truncated: 0, catch: 2, dot: 75, energizer: 2, ghost: 2, board: 0, step: 171}
    chooses: 3e079514821f52ff
pacman both seats board:
  player:
    observations: 5026d5a1e717c4bf
    rewards: {checksum: -116.46484}
    ends: 3f0eabf35a8ed962
    masks: c95ec3a1775a245b
    scores: '3812216166229197'
    progress: {checksum: 0.69399}
    terms:
      points: {checksum: -116.46484}
    counts: {terminated: 2, truncated: 0, dot: 0, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 0,
      stall: 0, step: 0, points: 132, reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
    chooses: d2dae87030fba79e
  rival_0:
    observations: {checksum: -1.67452}
    rewards: {checksum: 0.2817}
    ends: 3f0eabf35a8ed962
    masks: 30faca094d9588e7
    scores: '3812216166229197'
    progress: {checksum: 0.69399}
    terms:
      catch: {checksum: 0.36328}
      dot: {checksum: 0.80104}
      ghost: {checksum: 0.05293}
      board: {checksum: -0.93555}
    counts: {terminated: 2, truncated: 0, catch: 6, dot: 53, energizer: 0, ghost: 1, board: 1, step: 0}
    chooses: 4f433a9ef01e016b
  rival_1:
    observations: {checksum: -34.57206}
    rewards: {checksum: 0.2817}
    ends: 3f0eabf35a8ed962
    masks: 51bb7ec22d4b470d
    scores: '3812216166229197'
    progress: {checksum: 0.69399}
    terms:
      catch: {checksum: 0.36328}
      dot: {checksum: 0.80104}
      ghost: {checksum: 0.05293}
      board: {checksum: -0.93555}
    counts: {terminated: 2, truncated: 0, catch: 6, dot: 53, energizer: 0, ghost: 1, board: 1, step: 0}
    chooses: 4459e2a535636b16
snake both seats:
  player:
    observations: {checksum: -52.30956}
    rewards: {checksum: 21.0332}
    ends: e73445db44a8771e
    masks: 7db11df304f249e0
    scores: 1c368782c51dad80
    progress: {checksum: -0.01959}
    terms:
      food: {checksum: -1.46484}
      rival_food: {checksum: 1.48828}
      win: {checksum: 10.42969}
      loss: {checksum: 2.78516}
      draw: {checksum: -3.87695}
      step: {checksum: 11.67188}
    counts: {terminated: 16, truncated: 0, food: 12, rival_food: 6, win: 8, loss: 5, draw: 3, step: 300}
    chooses: 234239904e58dcb5
  rival_0:
    observations: {checksum: -28.17539}
    rewards: {checksum: -3.35938}
    ends: e73445db44a8771e
    masks: 7db11df304f249e0
    scores: b56bd98f9be41432
    progress: {checksum: -0.30382}
    terms:
      food: {checksum: -1.48828}
      rival_food: {checksum: 1.46484}
      win: {checksum: -4.17773}
      loss: {checksum: -6.95312}
      draw: {checksum: -3.87695}
      step: {checksum: 11.67188}
    counts: {terminated: 16, truncated: 0, food: 6, rival_food: 12, win: 5, loss: 8, draw: 3, step: 300}
    chooses: 234239904e58dcb5
snake both seats board:
  player:
    observations: f212a2b3aad19390
    rewards: {checksum: -10.75391}
    ends: e5593629c605ee0b
    masks: 442855b12ed82123
    scores: 392fb6d83b8b7490
    progress: {checksum: 0.15434}
    terms:
      food: {checksum: 0.31543}
      rival_food: {checksum: 0.2998}
      win: {checksum: -4.80469}
      loss: {checksum: -11.24023}
      draw: {checksum: 4.67578}
    counts: {terminated: 9, truncated: 0, food: 5, rival_food: 3, win: 2, loss: 5, draw: 2, step: 0}
    chooses: 2479b4cce174da65
  rival_0:
    observations: e6831af331acfae3
    rewards: {checksum: 3.84961}
    ends: e5593629c605ee0b
    masks: 442855b12ed82123
    scores: 0727166dfbf299dd
    progress: {checksum: -0.15984}
    terms:
      win: {checksum: 2.24805}
      loss: {checksum: 1.60156}
    counts: {terminated: 9, truncated: 0, food: 0, rival_food: 0, win: 5, loss: 2, draw: 0, step: 0}
    chooses: 2479b4cce174da65
snake both seats grid:
  player:
    observations: 9081d60b97dc53f8
    rewards: {checksum: -9.20312}
    ends: 9937fe8681825b5b
    masks: 5e560316c27b60bd
    scores: 9d08bf82fbe47cf8
    progress: {checksum: -0.58423}
    terms:
      food: {checksum: 0.88281}
      rival_food: {checksum: 0.7168}
      win: {checksum: -2.43164}
      loss: {checksum: -10.67383}
      draw: {checksum: 2.30273}
    counts: {terminated: 5, truncated: 0, food: 4, rival_food: 4, win: 1, loss: 3, draw: 1, step: 0}
    chooses: e48ca3c8baa39f08
  rival_0:
    observations: 40151b329214fbda
    rewards: {checksum: 11.16016}
    ends: 9937fe8681825b5b
    masks: 5e560316c27b60bd
    scores: f0192a86d64912df
    progress: {checksum: -0.42806}
    terms:
      food: {checksum: -0.7168}
      rival_food: {checksum: -0.88281}
      win: {checksum: 6.4043}
      loss: {checksum: 4.05273}
      draw: {checksum: 2.30273}
    counts: {terminated: 5, truncated: 0, food: 4, rival_food: 4, win: 3, loss: 1, draw: 1, step: 0}
    chooses: e48ca3c8baa39f08
pacman on another level: {checksum: -4.93291}
snake on another level: {checksum: -3.71683}
sb3:
- {checksum: -18.89712}
- {checksum: 7.0918}
- 936b449f20c0f13c
