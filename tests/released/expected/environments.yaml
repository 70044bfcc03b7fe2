pacman:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: 70.99263}
  rewards: {checksum: 6.71133}
  ends: 85bacdbc2e6ee05c
  masks: 7e1d0fe106e0e7c1
  scores: 89e636afa4da3051
  progress: {checksum: -2.52277}
  terms:
    dot: {checksum: -0.84473}
    energizer: {checksum: 0.07129}
    ghost: {checksum: 0.12539}
    death: {checksum: 7.35938}
  counts: {terminated: 1, truncated: 0, dot: 301, energizer: 5, ghost: 4, fruit: 0, board: 0, death: 3,
    stall: 0, step: 0, points: 0}
pacman grid:
  spaces: (10, 17, 19) 0 to 255; uint8 uint8 int8; Discrete(4)
  labels: be267ecafedda38d
  observations: 2178c3172bbeca01
  rewards: {checksum: -395.91797}
  ends: d7a4ccb5701fbfaa
  masks: 4a2217907cb8ea46
  scores: ff01067e83706929
  progress: {checksum: 0.18557}
  terms:
    points: {checksum: -395.91797}
  counts: {terminated: 1, truncated: 0, dot: 0, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 0,
    stall: 0, step: 0, points: 154}
pacman grid tiny:
  spaces: (10, 11, 13) 0 to 255; uint8 uint8 int8; Discrete(4)
  labels: be267ecafedda38d
  observations: 2c50ec124833797d
  rewards: {checksum: -3.3084}
  ends: 26557c96455158ec
  masks: 325b9cc8703a034b
  scores: c3779578c7e282fd
  progress: {checksum: -16.91085}
  terms:
    dot: {checksum: -0.88984}
    energizer: {checksum: 0.23047}
    ghost: {checksum: -0.41934}
    fruit: {checksum: -0.6125}
    board: {checksum: -2.41406}
    death: {checksum: 0.79688}
  counts: {terminated: 5, truncated: 0, dot: 314, energizer: 10, ghost: 9, fruit: 6, board: 2, death: 15,
    stall: 0, step: 0, points: 0}
pacman every term:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -210.65411}
  rewards: {checksum: -10641.37305}
  ends: ac29e152b417f485
  masks: 94f17bbbf8993e4a
  scores: 4161e1f532d171ac
  progress: {checksum: -42.39471}
  terms:
    dot: {checksum: -3.95312}
    energizer: {checksum: 0.22266}
    ghost: {checksum: -6.46289}
    fruit: {checksum: 12.35156}
    board: {checksum: -8.83789}
    death: {checksum: -5.39648}
    step: {checksum: 57.14844}
    points: {checksum: -10686.44531}
  counts: {terminated: 14, truncated: 0, dot: 756, energizer: 20, ghost: 17, fruit: 16, board: 3,
    death: 43, stall: 0, step: 2485, points: 800}
pacman still:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: 48.24314}
  rewards: {checksum: 4760.86328}
  ends: de979c50cfa07ded
  masks: e4cf5c20c819b8f1
  scores: 3d263df01e58473d
  progress: {checksum: -19.07324}
  terms:
    dot: {checksum: 11.50195}
    energizer: {checksum: 3.78906}
    ghost: {checksum: 2.74805}
    fruit: {checksum: 0.36719}
    board: {checksum: 11.29883}
    death: {checksum: -3.01758}
    step: {checksum: 28.6875}
    points: {checksum: 4705.48828}
  counts: {terminated: 3, truncated: 0, dot: 321, energizer: 10, ghost: 3, fruit: 6, board: 3, death: 11,
    stall: 0, step: 896, points: 340}
pacman idle:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -36.1932}
  rewards: {checksum: -138.82617}
  ends: c4eb792a4fe33a81
  masks: 6113c49054c1144e
  scores: cbd6b10259520f8f
  progress: {checksum: -0.19787}
  terms:
    dot: {checksum: -1.93359}
    stall: {checksum: 4.44336}
    step: {checksum: 32.6875}
    points: {checksum: -174.02344}
  counts: {terminated: 0, truncated: 1, dot: 14, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 0,
    stall: 1, step: 698, points: 14}
pacman normal:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -17.52851}
  rewards: {checksum: -4.78184}
  ends: 4e7a68c303682802
  masks: c2c6353fb701edff
  scores: fc36d862969c219e
  progress: {checksum: -0.35359}
  terms:
    dot: {checksum: 0.11504}
    energizer: {checksum: -0.00625}
    death: {checksum: -4.89062}
  counts: {terminated: 0, truncated: 0, dot: 133, energizer: 2, ghost: 0, fruit: 0, board: 0, death: 1,
    stall: 0, step: 0, points: 0}
pacman arcade:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -24.62303}
  rewards: {checksum: 7.20078}
  ends: 4e7a68c303682802
  masks: 9c98e07c43028e0c
  scores: c0acd35510197bb2
  progress: {checksum: 0.11045}
  terms:
    dot: {checksum: -0.24707}
    energizer: {checksum: 0.03125}
    ghost: {checksum: -0.09902}
    death: {checksum: 7.51562}
  counts: {terminated: 0, truncated: 0, dot: 141, energizer: 2, ghost: 1, fruit: 0, board: 0, death: 1,
    stall: 0, step: 0, points: 0}
pacman hunter:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: 34.65978}
  rewards: {checksum: 1.95586}
  ends: 93dd51bb1ddd1933
  masks: 8424ef8e500ca38e
  scores: d181ef59db474804
  progress: {checksum: -1.09365}
  terms:
    dot: {checksum: 0.20391}
    energizer: {checksum: 0.06426}
    ghost: {checksum: 0.0627}
    death: {checksum: 1.625}
  counts: {terminated: 1, truncated: 0, dot: 148, energizer: 1, ghost: 1, fruit: 0, board: 0, death: 4,
    stall: 0, step: 0, points: 0}
pacman on classic:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -13.32973}
  rewards: {checksum: -0.50488}
  ends: 4fe96fe1f6cae8ef
  masks: 7786fd2b119ea812
  scores: 60cc0ea51873561c
  progress: {checksum: -1.4158}
  terms:
    dot: {checksum: -0.56211}
    energizer: {checksum: 0.05723}
  counts: {terminated: 0, truncated: 0, dot: 72, energizer: 1, ghost: 0, fruit: 0, board: 0, death: 0,
    stall: 0, step: 0, points: 0}
pacman on citadel:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -69.68643}
  rewards: {checksum: -0.73789}
  ends: 4fe96fe1f6cae8ef
  masks: 9a83066a8caec211
  scores: e5a47a96d2e176b5
  progress: {checksum: -0.89656}
  terms:
    dot: {checksum: -0.73789}
  counts: {terminated: 0, truncated: 0, dot: 46, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 0,
    stall: 0, step: 0, points: 0}
pacman on cottage:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -13.24861}
  rewards: {checksum: -8.62949}
  ends: 497ad812ad17202f
  masks: 6fe8026f1e17a6c7
  scores: 39c0e575efa6d02a
  progress: {checksum: -1.122}
  terms:
    dot: {checksum: -0.00977}
    energizer: {checksum: -0.07285}
    death: {checksum: -8.54688}
  counts: {terminated: 1, truncated: 0, dot: 70, energizer: 1, ghost: 0, fruit: 0, board: 0, death: 3,
    stall: 0, step: 0, points: 0}
pacman on crossroads:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -36.7715}
  rewards: {checksum: -0.89551}
  ends: 4fe96fe1f6cae8ef
  masks: 9ac6d25dd0777b4a
  scores: 36f0d99d5733a23c
  progress: {checksum: -1.88463}
  terms:
    dot: {checksum: -0.73223}
    energizer: {checksum: -0.16328}
  counts: {terminated: 0, truncated: 0, dot: 73, energizer: 2, ghost: 0, fruit: 0, board: 0, death: 0,
    stall: 0, step: 0, points: 0}
pacman on garden:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: 19.38296}
  rewards: {checksum: 7.11973}
  ends: 4fe96fe1f6cae8ef
  masks: 4f6536f3732cbd44
  scores: 0f8afe0714584443
  progress: {checksum: -1.33926}
  terms:
    dot: {checksum: -0.1459}
    death: {checksum: 7.26562}
  counts: {terminated: 0, truncated: 0, dot: 51, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 1,
    stall: 0, step: 0, points: 0}
pacman on harbour:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -36.63004}
  rewards: {checksum: 12.9248}
  ends: 4fe96fe1f6cae8ef
  masks: c1db161f35db5ac6
  scores: dbe5b33f96dfb26a
  progress: {checksum: -1.32231}
  terms:
    dot: {checksum: 0.2998}
    death: {checksum: 12.625}
  counts: {terminated: 0, truncated: 0, dot: 57, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 2,
    stall: 0, step: 0, points: 0}
pacman on metropolis:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -0.64551}
  rewards: {checksum: -0.51191}
  ends: 4fe96fe1f6cae8ef
  masks: c1ae4072f7035b39
  scores: 2d4e2fd7b48e3ea3
  progress: {checksum: -0.87115}
  terms:
    dot: {checksum: -0.41328}
    energizer: {checksum: -0.09863}
  counts: {terminated: 0, truncated: 0, dot: 70, energizer: 1, ghost: 0, fruit: 0, board: 0, death: 0,
    stall: 0, step: 0, points: 0}
pacman on tiny:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -20.36259}
  rewards: {checksum: -0.01484}
  ends: 4fe96fe1f6cae8ef
  masks: cde1bf63fdc0b574
  scores: 3e454a1a2a3b1f66
  progress: {checksum: -5.50952}
  terms:
    dot: {checksum: -0.23008}
    fruit: {checksum: -0.12852}
    death: {checksum: 0.34375}
  counts: {terminated: 0, truncated: 0, dot: 38, energizer: 0, ghost: 0, fruit: 1, board: 0, death: 2,
    stall: 0, step: 0, points: 0}
pacman on random:7:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -1.38961}
  rewards: {checksum: 6.07852}
  ends: 4fe96fe1f6cae8ef
  masks: 16641f458d77feec
  scores: 777ae678678a4897
  progress: {checksum: -1.21144}
  terms:
    dot: {checksum: -0.34336}
    death: {checksum: 6.42188}
  counts: {terminated: 0, truncated: 0, dot: 74, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 1,
    stall: 0, step: 0, points: 0}
pacman from a file:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -9.31178}
  rewards: {checksum: -10.52422}
  ends: 4fe96fe1f6cae8ef
  masks: 279c7af4162494e0
  scores: 5b557c5a31bb9f2c
  progress: {checksum: -7.23586}
  terms:
    dot: {checksum: 0.03418}
    energizer: {checksum: 0.13125}
    ghost: {checksum: 0.06348}
    fruit: {checksum: 0.06328}
    board: {checksum: 1.68359}
    death: {checksum: -12.5}
  counts: {terminated: 0, truncated: 0, dot: 41, energizer: 2, ghost: 1, fruit: 2, board: 1, death: 2,
    stall: 0, step: 0, points: 0}
pacman rival:
  spaces: (108,) 0 to 1; float32 float32 int8; Discrete(4)
  labels: 2b4ec1157dbe52f0
  observations: {checksum: -78.33545}
  rewards: {checksum: 34.33867}
  ends: d7fcb211631bd7c9
  masks: 151f5f91e8d27cc6
  scores: ffa8dab4d6bb249f
  progress: {checksum: -0.05658}
  terms:
    dot: {checksum: -0.28633}
    death: {checksum: 34.625}
  counts: {terminated: 4, truncated: 0, dot: 206, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 12,
    stall: 0, step: 0, points: 0}
pacman rival grid:
  spaces: (10, 11, 13) 0 to 255; uint8 uint8 int8; Discrete(4)
  labels: be267ecafedda38d
  observations: 6104b7463d753f83
  rewards: {checksum: -7.3209}
  ends: 4fe96fe1f6cae8ef
  masks: 161b0d59f3743faf
  scores: bbf88439d81191c0
  progress: {checksum: -5.78027}
  terms:
    dot: {checksum: -0.71523}
    energizer: {checksum: 0.01094}
    ghost: {checksum: -0.13809}
    fruit: {checksum: -0.11914}
    death: {checksum: -6.35938}
  counts: {terminated: 0, truncated: 0, dot: 48, energizer: 2, ghost: 3, fruit: 1, board: 0, death: 1,
    stall: 0, step: 0, points: 0}
snake:
  spaces: (72,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 3f7c169e8ada53e5
  observations: {checksum: -105.23803}
  rewards: {checksum: 4.78465}
  ends: 9c21b067b4492d61
  masks: 466fd501c3c6b4ac
  scores: 23ba5bc694eb8414
  progress: {checksum: -0.00763}
  terms:
    food: {checksum: 4.21484}
    death: {checksum: 0.58594}
    revisit: {checksum: -0.01613}
  counts: {terminated: 2, truncated: 0, food: 24, win: 0, death: 2, stall: 0, step: 0, closer: 0,
    revisit: 7, cramped: 0}
snake basic:
  spaces: (14,) 0 to 1; float32 float32 int8; Discrete(3)
  labels: 64a74308373ab12a
  observations: {checksum: -3.00977}
  rewards: {checksum: -16.2149}
  ends: da7e1f04a668cdbe
  masks: 9ae289e1bef33860
  scores: bade9a9601a75095
  progress: {checksum: -0.37494}
  terms:
    food: {checksum: 4.53125}
    death: {checksum: -23.41797}
    step: {checksum: 0.1016}
    closer: {checksum: 1.61387}
    cramped: {checksum: 0.95635}
  counts: {terminated: 3, truncated: 0, food: 28, win: 0, death: 3, stall: 0, step: 396, closer: 393,
    revisit: 0, cramped: 5}
snake grid:
  spaces: (5, 5, 7) 0 to 255; uint8 uint8 int8; Discrete(3)
  labels: 48ec799acc074ae1
  observations: a7ecf18b4f9ff3d4
  rewards: {checksum: -3.51953}
  ends: dd79138e4a539452
  masks: 7db11df304f249e0
  scores: d48ca0984a94c967
  progress: {checksum: 0.23996}
  terms:
    food: {checksum: -3.51953}
  counts: {terminated: 4, truncated: 0, food: 36, win: 0, death: 0, stall: 0, step: 0, closer: 0,
    revisit: 0, cramped: 0}
snake every term:
  spaces: (72,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 3f7c169e8ada53e5
  observations: {checksum: -198.36766}
  rewards: {checksum: -60.70781}
  ends: b56ec6b1f88fb291
  masks: 3cdae4e910128aa8
  scores: 73e3db02b0ee36b1
  progress: {checksum: -6.6698}
  terms:
    food: {checksum: 20.75781}
    win: {checksum: -0.99805}
    death: {checksum: -12.92578}
    step: {checksum: -26.76758}
    closer: {checksum: -92.68945}
    revisit: {checksum: 33.04492}
    cramped: {checksum: 18.87031}
  counts: {terminated: 71, truncated: 0, food: 442, win: 1, death: 70, stall: 0, step: 1929, closer: 1859,
    revisit: 53, cramped: 909}
snake idle:
  spaces: (72,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 3f7c169e8ada53e5
  observations: {checksum: 1.47027}
  rewards: {checksum: -36.25586}
  ends: 95df42255abb4d28
  masks: 5a6eea1ec93a9ae9
  scores: 3e273723fa2057ff
  progress: {checksum: -0.13184}
  terms:
    stall: {checksum: -3.21875}
    step: {checksum: -4.4043}
    closer: {checksum: -22.57617}
    revisit: {checksum: -6.05664}
  counts: {terminated: 0, truncated: 2, food: 0, win: 0, death: 0, stall: 2, step: 197, closer: 197,
    revisit: 185, cramped: 0}
snake on cross:
  spaces: (72,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 3f7c169e8ada53e5
  observations: {checksum: 21.95518}
  rewards: {checksum: 1.23258}
  ends: 4fe96fe1f6cae8ef
  masks: 5e560316c27b60bd
  scores: 1aae3f26c3d0392a
  progress: {checksum: -0.07913}
  terms:
    food: {checksum: 1.26562}
    revisit: {checksum: -0.03305}
  counts: {terminated: 0, truncated: 0, food: 2, win: 0, death: 0, stall: 0, step: 0, closer: 0, revisit: 16,
    cramped: 0}
snake on pillars:
  spaces: (72,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 3f7c169e8ada53e5
  observations: {checksum: 20.60828}
  rewards: {checksum: -3.83301}
  ends: de570b1937fb7614
  masks: 5e560316c27b60bd
  scores: 3e1a1be76e4b869e
  progress: {checksum: -0.09179}
  terms:
    food: {checksum: -1.29297}
    death: {checksum: -2.54883}
    revisit: {checksum: 0.00879}
  counts: {terminated: 1, truncated: 0, food: 4, win: 0, death: 1, stall: 0, step: 0, closer: 0, revisit: 7,
    cramped: 0}
snake on rooms:
  spaces: (72,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 3f7c169e8ada53e5
  observations: {checksum: 1.69242}
  rewards: {checksum: -4.83605}
  ends: 09747a7f8fad6e6b
  masks: 5e560316c27b60bd
  scores: edd7430bbee68308
  progress: {checksum: -0.0755}
  terms:
    food: {checksum: -1.73828}
    death: {checksum: -3.07617}
    revisit: {checksum: -0.0216}
  counts: {terminated: 1, truncated: 0, food: 2, win: 0, death: 1, stall: 0, step: 0, closer: 0, revisit: 17,
    cramped: 0}
snake on spiral:
  spaces: (72,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 3f7c169e8ada53e5
  observations: {checksum: 39.10484}
  rewards: {checksum: 1.24766}
  ends: 4fe96fe1f6cae8ef
  masks: 5e560316c27b60bd
  scores: d80c5b65ce24e267
  progress: {checksum: -0.07298}
  terms:
    food: {checksum: 0.99414}
    revisit: {checksum: 0.25352}
  counts: {terminated: 0, truncated: 0, food: 1, win: 0, death: 0, stall: 0, step: 0, closer: 0, revisit: 54,
    cramped: 0}
snake on random:7:
  spaces: (72,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 3f7c169e8ada53e5
  observations: {checksum: 12.1373}
  rewards: {checksum: 2.3891}
  ends: 4fe96fe1f6cae8ef
  masks: 5e560316c27b60bd
  scores: 9cd29ba5331eb87c
  progress: {checksum: -0.08692}
  terms:
    food: {checksum: 2.35352}
    revisit: {checksum: 0.03559}
  counts: {terminated: 0, truncated: 0, food: 3, win: 0, death: 0, stall: 0, step: 0, closer: 0, revisit: 13,
    cramped: 0}
snake from a file:
  spaces: (72,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 3f7c169e8ada53e5
  observations: {checksum: 72.67043}
  rewards: {checksum: 3.81098}
  ends: 4fe96fe1f6cae8ef
  masks: 5e560316c27b60bd
  scores: d0e162ad02157ed9
  progress: {checksum: -1.43728}
  terms:
    food: {checksum: 3.72461}
    revisit: {checksum: 0.08637}
  counts: {terminated: 0, truncated: 0, food: 11, win: 0, death: 0, stall: 0, step: 0, closer: 0,
    revisit: 9, cramped: 0}
snake duel:
  spaces: (60,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 56ed7359f6755e3c
  observations: {checksum: -64.19152}
  rewards: {checksum: -0.01953}
  ends: 9db2cfe315541c20
  masks: 5a6eea1ec93a9ae9
  scores: 21fc3808af88ca7d
  progress: {checksum: -0.22047}
  terms:
    food: {checksum: 0.34961}
    rival_food: {checksum: -1.95898}
    win: {checksum: -2.67773}
    loss: {checksum: 4.26758}
  counts: {terminated: 4, truncated: 0, food: 12, rival_food: 18, win: 1, loss: 3, draw: 0, step: 0}
snake duel every term:
  spaces: (60,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 56ed7359f6755e3c
  observations: {checksum: -40.64877}
  rewards: {checksum: -21.67383}
  ends: 5a5509f93870e63e
  masks: 466fd501c3c6b4ac
  scores: 5c124d6592884927
  progress: {checksum: -0.10064}
  terms:
    food: {checksum: 2.33203}
    rival_food: {checksum: -2.82031}
    win: {checksum: -5.51953}
    loss: {checksum: -3.90625}
    step: {checksum: -11.75977}
  counts: {terminated: 24, truncated: 0, food: 46, rival_food: 56, win: 2, loss: 22, draw: 0, step: 475}
snake duel cramped:
  spaces: (60,) -1 to 1; float32 float32 int8; Discrete(3)
  labels: 56ed7359f6755e3c
  observations: {checksum: 10.96894}
  rewards: {checksum: -10.36719}
  ends: f84ed8e03dfecd96
  masks: 7db11df304f249e0
  scores: 53f71a27b8264cd6
  progress: {checksum: 0.50889}
  terms:
    food: {checksum: -0.25391}
    rival_food: {checksum: -0.09375}
    win: {checksum: -4.88086}
    loss: {checksum: -7.03516}
    draw: {checksum: -0.19531}
    step: {checksum: 2.0918}
  counts: {terminated: 20, truncated: 0, food: 42, rival_food: 40, win: 11, loss: 7, draw: 2, step: 279}
snake duel grid:
  spaces: (8, 8, 8) 0 to 255; uint8 uint8 int8; Discrete(3)
  labels: 49eb25f75a150513
  observations: 06d913c1a338dbd4
  rewards: {checksum: 0.59961}
  ends: e9d59d3bf5b286dd
  masks: 5e560316c27b60bd
  scores: c15969fb61754be3
  progress: {checksum: -0.4502}
  terms:
    loss: {checksum: 0.59961}
  counts: {terminated: 3, truncated: 0, food: 0, rival_food: 0, win: 0, loss: 3, draw: 0, step: 0}
snake duel basic:
  spaces: (14,) 0 to 1; float32 float32 int8; Discrete(3)
  labels: 64a74308373ab12a
  observations: {checksum: 0.88867}
  rewards: {checksum: 0.0}
  ends: 4e5d67fa67fc6a8d
  masks: 5e560316c27b60bd
  scores: 491d70a507294f33
  progress: {checksum: -0.05956}
  terms: {}
  counts: {terminated: 3, truncated: 0, food: 0, rival_food: 0, win: 0, loss: 0, draw: 0, step: 0}
pacman batch:
  spaces: (3, 108) 0 to 1; float32 float32 int8; MultiDiscrete([4 4 4])
  observations: {checksum: -62.29356}
  rewards: {checksum: -8357.40234}
  ends: 46a3c5c904f361b3
  masks: f77cc5b38f4c56c9
  scores: 462b98c1dadf8c5c
  progress: {checksum: -9.57593}
  terms:
    dot: {checksum: -19.625}
    energizer: {checksum: 2.01562}
    ghost: {checksum: -7.16602}
    fruit: {checksum: -2.90625}
    board: {checksum: 4.87305}
    death: {checksum: -0.375}
    step: {checksum: 58.98438}
    points: {checksum: -8393.20312}
  counts: {terminated: 6, truncated: 0, dot: 410, energizer: 6, ghost: 7, fruit: 6, board: 1, death: 22,
    stall: 0, step: 1194, points: 423}
pacman batch grid:
  spaces: (3, 10, 31, 28) 0 to 255; uint8 uint8 int8; MultiDiscrete([4 4 4])
  observations: 5a613c90d47d5e9a
  rewards: {checksum: -0.26055}
  ends: 0a531c8a44207d33
  masks: 50ef9da09a53f5b7
  scores: 9e3c5f2855e72ed0
  progress: {checksum: -0.28505}
  terms:
    dot: {checksum: -0.33223}
    energizer: {checksum: 0.07168}
  counts: {terminated: 0, truncated: 6, dot: 177, energizer: 3, ghost: 0, fruit: 0, board: 0, death: 0,
    stall: 0, step: 0, points: 0}
pacman batch rival:
  spaces: (3, 108) 0 to 1; float32 float32 int8; MultiDiscrete([4 4 4])
  observations: {checksum: 31.25812}
  rewards: {checksum: 0.64648}
  ends: e292282c7b749b3b
  masks: f7ac372039780625
  scores: c53a0e72da84b247
  progress: {checksum: -0.0512}
  terms:
    dot: {checksum: 0.71914}
    energizer: {checksum: -0.14141}
    ghost: {checksum: -0.0207}
    fruit: {checksum: 0.08945}
  counts: {terminated: 0, truncated: 0, dot: 144, energizer: 6, ghost: 4, fruit: 3, board: 0, death: 0,
    stall: 0, step: 0, points: 0}
pacman batch idle:
  spaces: (3, 108) 0 to 1; float32 float32 int8; MultiDiscrete([4 4 4])
  observations: {checksum: 54.47095}
  rewards: {checksum: -0.32266}
  ends: 569aba70894f1ac0
  masks: 9349107bd5eec177
  scores: 99d5c2f89c477d70
  progress: {checksum: -0.48092}
  terms:
    dot: {checksum: -0.32266}
  counts: {terminated: 0, truncated: 3, dot: 30, energizer: 0, ghost: 0, fruit: 0, board: 0, death: 0,
    stall: 0, step: 0, points: 0}
snake batch:
  spaces: (3, 72) -1 to 1; float32 float32 int8; MultiDiscrete([3 3 3])
  observations: {checksum: -130.28954}
  rewards: {checksum: 17.35078}
  ends: cc53ab323603b719
  masks: 813cd9593c7a1e74
  scores: 62269fba5fd15678
  progress: {checksum: -0.80141}
  terms:
    food: {checksum: -3.41016}
    death: {checksum: 9.39258}
    step: {checksum: -54.52148}
    closer: {checksum: 98.22656}
    revisit: {checksum: -15.91406}
    cramped: {checksum: -16.42266}
  counts: {terminated: 13, truncated: 0, food: 110, win: 0, death: 13, stall: 0, step: 587, closer: 574,
    revisit: 22, cramped: 111}
snake batch basic:
  spaces: (3, 14) 0 to 1; float32 float32 int8; MultiDiscrete([3 3 3])
  observations: {checksum: -22.19727}
  rewards: {checksum: 1.70473}
  ends: 33aa5dea68f23a7d
  masks: b4ecc18c703716c9
  scores: 15aeafe542a17536
  progress: {checksum: 0.00068}
  terms:
    food: {checksum: 1.69141}
    revisit: {checksum: 0.01332}
  counts: {terminated: 0, truncated: 9, food: 8, win: 0, death: 0, stall: 0, step: 0, closer: 0, revisit: 15,
    cramped: 0}
snake batch grid:
  spaces: (3, 5, 5, 6) 0 to 255; uint8 uint8 int8; MultiDiscrete([3 3 3])
  observations: 25e272a70eb67e9b
  rewards: {checksum: -16.43705}
  ends: 7c7907d9360c7ec8
  masks: b4ecc18c703716c9
  scores: 3580431f35dd34bf
  progress: {checksum: -1.96328}
  terms:
    food: {checksum: 4.23828}
    death: {checksum: -20.83984}
    step: {checksum: 0.05865}
    closer: {checksum: -0.01562}
    cramped: {checksum: 0.12148}
  counts: {terminated: 5, truncated: 0, food: 47, win: 0, death: 5, stall: 0, step: 295, closer: 290,
    revisit: 0, cramped: 11}
snake batch sync:
  spaces: (3, 72) -1 to 1; float32 float32 int8; MultiDiscrete([3 3 3])
  observations: {checksum: -2.34659}
  rewards: {checksum: -9.88098}
  ends: 7015f7fae58289d5
  masks: b4ecc18c703716c9
  scores: bb3aa9969bd490da
  progress: {checksum: -1.44938}
  terms:
    food: {checksum: 1.00391}
    death: {checksum: -10.87891}
    revisit: {checksum: -0.00598}
  counts: {terminated: 6, truncated: 0, food: 60, win: 0, death: 6, stall: 0, step: 0, closer: 0,
    revisit: 13, cramped: 0}
snake batch duel:
  spaces: (3, 60) -1 to 1; float32 float32 int8; MultiDiscrete([3 3 3])
  observations: {checksum: -12.08264}
  rewards: {checksum: -3.64648}
  ends: 56c9076253c5c4c8
  masks: 629f4723dca5dbb5
  scores: 8d822a95380af130
  progress: {checksum: -0.27021}
  terms:
    food: {checksum: -1.37891}
    rival_food: {checksum: 2.27344}
    loss: {checksum: -4.54102}
  counts: {terminated: 5, truncated: 0, food: 30, rival_food: 22, win: 0, loss: 5, draw: 0, step: 0}
pacman reset mask: {checksum: 9.76962}
snake reset mask: {checksum: -15.7641}
pacman as text: 6bdf041803a06e69
snake as text: '5869786445249431'
snake duel as text: 8a1c3d6390b2362a
pacman as a picture: [640, 576, 3]
snake as a picture: [640, 640, 3]
