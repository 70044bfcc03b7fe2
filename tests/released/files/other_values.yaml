# The keys of a lesson, and the named values, that config.yaml offers but does not use.
pacman: {level: "random:3", ghosts: hunter, boards_to_win: 0}
snake: {level: rooms, wrap: true, speed: rising}
validation:
  pacman:
    - {level: garden, ghosts: arcade, board: 2, lives: 1, moves: 9, games: 2, measure: alive}
  snake:
    - {level: random, wrap: true, late: 0.5, weight: 2, measure: progress}
neat:
  activations: [relu, abs, clamped, identity, tanh, sigmoid]
window: {palette: colour-blind, agent: {snake: planner}, rival: {pacman: ghosts-dqn}}
