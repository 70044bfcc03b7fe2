# Who the opponents are, by game and by the seat that they take. How each plays is set in
# config.yaml, under `difficulty` and `player_difficulty`.
pacman:
  rival:
    stand_ins: {slow: 900, scripted: 1200, cnn: 1200, ppo: 1500, dqn: 1700}
    novice:
      name: Wisp
      face: {colour: "#b8e6ff", trim: "#ffffff", eyes: wide, mouth: open, wears: nothing}
      rating: 600
      plays: Slow ghosts that drift towards where you were.
      weakness: They lose you as soon as you are a few tiles away.
    easy:
      name: Doze
      face: {colour: "#b97bff", trim: "#5c8cff", eyes: sleepy, mouth: flat, wears: cap}
      rating: 800
      plays: They follow your trail, half asleep.
      weakness: They notice late when you turn back.
    casual:
      name: Warden
      face: {colour: "#ffa62e", trim: "#c9ced8", eyes: round, mouth: flat, wears: helmet}
      rating: 1000
      plays: They stand guard near the energizers.
      weakness: The rest of the maze is yours.
    medium:
      name: Lurk
      face: {colour: "#ff8fe0", trim: "#3a2a5c", eyes: narrow, mouth: smirk, wears: mask}
      rating: 1200
      plays: They wait ahead of you, where you are going.
      weakness: Turn back, and the trap closes on nothing.
    tough:
      name: Collie
      face: {colour: "#5cf26b", trim: "#ff3b4e", eyes: round, mouth: smile, wears: bow}
      rating: 1400
      plays: A pack that herds you from several sides.
      weakness: They close in together, so one energizer catches many.
    hard:
      name: Snare
      face: {colour: "#ff3b4e", trim: "#ffe2c4", eyes: angry, mouth: fangs, wears: horns}
      rating: 1600
      plays: Fast ghosts that close the exits one by one.
      weakness: They react a moment late.
    expert:
      name: Augur
      face: {colour: "#2ee6ff", trim: "#ffd93d", eyes: narrow, mouth: flat, wears: glasses}
      rating: 1800
      plays: They think ahead before each turn.
      weakness: They look only a short way ahead.
    master:
      name: Reaper
      face: {colour: "#f4eef8", trim: "#ffd93d", eyes: angry, mouth: smirk, wears: crown}
      rating: 2000
      plays: They think far ahead, and rarely leave a gap.
      weakness: Only the energizers stop them. Spend each one well.
  player:
    stand_ins: {slow: 1000, scripted: 1200}
    novice:
      name: Crumb
      face: {colour: "#fff6b0", trim: "#ffffff", eyes: wide, mouth: open, wears: nothing}
      rating: 600
      plays: He eats whatever is nearest.
      weakness: He sees you only when you are close.
    easy:
      name: Nibble
      face: {colour: "#ffe12e", trim: "#5c8cff", eyes: sleepy, mouth: smile, wears: cap}
      rating: 800
      plays: He runs from what he sees.
      weakness: He sees it late.
    casual:
      name: Snack
      face: {colour: "#ffc94d", trim: "#ff5ce1", eyes: round, mouth: open, wears: bow}
      rating: 1000
      plays: He keeps his distance from the nearest ghost.
      weakness: He walks into ambushes.
    medium:
      name: Scoot
      face: {colour: "#ffb13d", trim: "#c9ced8", eyes: round, mouth: flat, wears: helmet}
      rating: 1200
      plays: He runs early.
      weakness: Cut him off while the others chase.
    tough:
      name: Dodger
      face: {colour: "#d8f542", trim: "#3a2a5c", eyes: narrow, mouth: smirk, wears: mask}
      rating: 1400
      plays: He slips through small gaps.
      weakness: He notices a turn a moment late.
    hard:
      name: Gobble
      face: {colour: "#ff9a5c", trim: "#ffe2c4", eyes: angry, mouth: fangs, wears: horns}
      rating: 1600
      plays: He keeps a way out, and hunts blue ghosts.
      weakness: Guard the last dots.
    expert:
      name: Plotter
      face: {colour: "#ffe12e", trim: "#2ee6ff", eyes: narrow, mouth: flat, wears: glasses}
      rating: 1800
      plays: He thinks ahead.
      weakness: He looks only a short way ahead.
    master:
      name: Feast
      face: {colour: "#ffd93d", trim: "#ff5ce1", eyes: angry, mouth: smirk, wears: crown}
      rating: 2000
      plays: He thinks far ahead.
      weakness: He expects you to move as a ghost would.
snake:
  rival:
    stand_ins: {slow: 1000, scripted: 1200, greedy: 1300, duel-neat: 1500, duel-dqn: 1700}
    novice:
      name: Noodle
      face: {colour: "#d8f542", trim: "#ffffff", eyes: wide, mouth: open, wears: nothing}
      rating: 600
      plays: It ambles towards an apple that is near.
      weakness: It does not notice one that is far away.
    easy:
      name: Dawdle
      face: {colour: "#7dd8ff", trim: "#5c8cff", eyes: sleepy, mouth: smile, wears: cap}
      rating: 800
      plays: It makes for the apple, in its own time.
      weakness: It is slow to see a new one.
    casual:
      name: Pilfer
      face: {colour: "#ffb13d", trim: "#3a2a5c", eyes: narrow, mouth: smirk, wears: mask}
      rating: 1000
      plays: An apple thief. It races you for every one.
      weakness: It watches the apple, and not you.
    medium:
      name: Mason
      face: {colour: "#c9a58a", trim: "#ffd93d", eyes: round, mouth: flat, wears: helmet}
      rating: 1200
      plays: A wall-builder. It fences off your ground.
      weakness: It lets apples go while it builds.
    tough:
      name: Fang
      face: {colour: "#ff5c6e", trim: "#ffe2c4", eyes: angry, mouth: fangs, wears: horns}
      rating: 1400
      plays: A head-hunter. Once it is longer, it comes for you.
      weakness: Stay the longer snake, and it has no plan.
    hard:
      name: Ribbon
      face: {colour: "#ff8fe0", trim: "#2ee6ff", eyes: round, mouth: smile, wears: bow}
      rating: 1600
      plays: It takes the apples, and then your ground.
      weakness: It does not think ahead, so it can be trapped.
    expert:
      name: Sage
      face: {colour: "#20f0b0", trim: "#ffd93d", eyes: narrow, mouth: flat, wears: glasses}
      rating: 1800
      plays: It thinks ahead, and sees most traps coming.
      weakness: It can still lose the race for the apples.
    master:
      name: Basilisk
      face: {colour: "#a45cff", trim: "#ffd93d", eyes: angry, mouth: smirk, wears: crown}
      rating: 2000
      plays: It searches your moves as well as its own.
      weakness: Get longer, keep clear, and wait for the clock.
