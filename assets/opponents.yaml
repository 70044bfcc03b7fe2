# Who the opponents are, by game and by the seat that they take. How each plays is set in
# config.yaml, under `difficulty` and `player_difficulty`. The ratings, and those of the stand-ins
# that gave them, are from `python -m docs.measure_ladder`.
pacman:
  rival:
    stand_ins: {slow: 970, hyperneat: 790, scripted: 1200, ppo: 1480, dqn: 1480}
    novice:
      name: Wisp
      face: {colour: "#b8e6ff", trim: "#ffffff", eyes: wide, mouth: open, wears: nothing}
      rating: 430
      plays: Slow ghosts that search where they last saw you.
      weakness: They lose you as soon as you are a few tiles away.
    easy:
      name: Doze
      face: {colour: "#b97bff", trim: "#5c8cff", eyes: sleepy, mouth: flat, wears: cap}
      rating: 710
      plays: Slow ghosts that hunt you half asleep.
      weakness: They aim at where you were three tiles ago.
    casual:
      name: Lurk
      face: {colour: "#ff8fe0", trim: "#3a2a5c", eyes: narrow, mouth: smirk, wears: mask}
      rating: 740
      plays: Ambushers. They hang back, and hardly ever follow you.
      weakness: Look ahead of you, and there is little else to fear.
    medium:
      name: Collie
      face: {colour: "#5cf26b", trim: "#ff3b4e", eyes: round, mouth: smile, wears: bow}
      rating: 830
      plays: A pack that stays on your tail and drives you on.
      weakness: They seldom get in front of you. Keep moving.
    tough:
      name: Warden
      face: {colour: "#ffa62e", trim: "#c9ced8", eyes: round, mouth: flat, wears: helmet}
      rating: 1070
      plays: Guards, who keep between you and the energizers.
      weakness: They give you room elsewhere. Eat the dots there first.
    hard:
      name: Snare
      face: {colour: "#ff3b4e", trim: "#ffe2c4", eyes: angry, mouth: fangs, wears: horns}
      rating: 1330
      plays: Fast ghosts that close your exits one by one.
      weakness: They do not think ahead, and dither over close calls.
    expert:
      name: Augur
      face: {colour: "#2ee6ff", trim: "#ffd93d", eyes: narrow, mouth: flat, wears: glasses}
      rating: 1380
      plays: They play each turn out in their heads before they take it.
      weakness: They expect you to play as the AI does, and dither over close calls.
    master:
      name: Reaper
      face: {colour: "#f4eef8", trim: "#ffd93d", eyes: angry, mouth: smirk, wears: crown}
      rating: 1500
      plays: They think ahead too, and hardly stay blue at all.
      weakness: Fright lasts a second, but it still turns them round.
  player:
    stand_ins: {slow: 1050, scripted: 1200, ghosts-pack: 1320, ghosts-dqn: 1460}
    novice:
      name: Crumb
      face: {colour: "#fff6b0", trim: "#ffffff", eyes: wide, mouth: open, wears: nothing}
      rating: 690
      plays: He eats away happily, and hardly looks round.
      weakness: He sees a ghost only when it is right beside him.
    easy:
      name: Nibble
      face: {colour: "#ffe12e", trim: "#5c8cff", eyes: sleepy, mouth: smile, wears: cap}
      rating: 930
      plays: He runs from what he sees.
      weakness: He sees only two tiles, so come at him round a corner.
    casual:
      name: Snack
      face: {colour: "#ffc94d", trim: "#ff5ce1", eyes: round, mouth: open, wears: bow}
      rating: 1160
      plays: He makes for the energizers, and keeps his distance.
      weakness: He sees you four tiles late.
    medium:
      name: Scoot
      face: {colour: "#ffb13d", trim: "#c9ced8", eyes: round, mouth: flat, wears: helmet}
      rating: 1250
      plays: He runs early.
      weakness: He is two tiles late. Cut him off while the others chase.
    tough:
      name: Dodger
      face: {colour: "#d8f542", trim: "#3a2a5c", eyes: narrow, mouth: smirk, wears: mask}
      rating: 1370
      plays: He looks for a way out before he needs one.
      weakness: He judges each gap one tile late.
    hard:
      name: Gobble
      face: {colour: "#ff9a5c", trim: "#ffe2c4", eyes: angry, mouth: fangs, wears: horns}
      rating: 1450
      plays: He keeps his exits open, and goes for the fruit.
      weakness: He sees you two tiles late.
    expert:
      name: Plotter
      face: {colour: "#ffe12e", trim: "#2ee6ff", eyes: narrow, mouth: flat, wears: glasses}
      rating: 1610
      plays: He runs early, hunts blue ghosts, and misses little.
      weakness: He reacts one tile late. Guard the last dots.
    master:
      name: Feast
      face: {colour: "#ffd93d", trim: "#ff5ce1", eyes: angry, mouth: smirk, wears: crown}
      rating: 1790
      plays: He plays each move out in his head before he makes it.
      weakness: He expects you to move as the other ghosts do.
snake:
  rival:
    stand_ins: {slow: 1090, scripted: 1200, greedy: 1210, duel-neat: 1520, duel-dqn: 1530}
    novice:
      name: Noodle
      face: {colour: "#d8f542", trim: "#ffffff", eyes: wide, mouth: open, wears: nothing}
      rating: 680
      plays: It goes for an apple that is near, and wanders until then.
      weakness: It is slow to see you, and runs into your side.
    easy:
      name: Dawdle
      face: {colour: "#7dd8ff", trim: "#5c8cff", eyes: sleepy, mouth: smile, wears: cap}
      rating: 940
      plays: It makes straight for the apple.
      weakness: It sees your turns two moves late. Cut across it.
    casual:
      name: Pilfer
      face: {colour: "#ffb13d", trim: "#3a2a5c", eyes: narrow, mouth: smirk, wears: mask}
      rating: 1070
      plays: An apple thief. It races you for every one.
      weakness: It is late to see you, so cross its path to the apple.
    medium:
      name: Mason
      face: {colour: "#c9a58a", trim: "#ffd93d", eyes: round, mouth: flat, wears: helmet}
      rating: 1200
      plays: A wall-builder. It fences off your ground.
      weakness: It lets apples go, and now and then misses a turn of yours.
    tough:
      name: Fang
      face: {colour: "#ff5c6e", trim: "#ffe2c4", eyes: angry, mouth: fangs, wears: horns}
      rating: 1310
      plays: A head-hunter. Once it is longer, it comes for you.
      weakness: It strikes at where your head was a move ago.
    hard:
      name: Ribbon
      face: {colour: "#ff8fe0", trim: "#2ee6ff", eyes: round, mouth: smile, wears: bow}
      rating: 1360
      plays: It takes the apples, and then your ground.
      weakness: It reacts a move late, and does not think ahead.
    expert:
      name: Sage
      face: {colour: "#20f0b0", trim: "#ffd93d", eyes: narrow, mouth: flat, wears: glasses}
      rating: 1510
      plays: It plays each move out in its head, to keep clear of traps.
      weakness: Now and then it misses your last turn.
    master:
      name: Basilisk
      face: {colour: "#a45cff", trim: "#ffd93d", eyes: angry, mouth: smirk, wears: crown}
      rating: 1850
      plays: It searches your moves too, and gets in place for the next apple.
      weakness: It has no handicap. Win the first apples, and keep clear of it.
