# The defaults of `graph`. A reward that is left out here is 0.
# ai/training/defaults.yaml lists the rewards, and explains a lesson.

graph:                      # Q-learning on the `board` senses; `dqn` explains the keys that they share
  priority_exponent: 0.5
  importance_exponent: 0.8
  replay: 30000
  batch: 128
  steps_per_update: 250
  learning_rate: 0.0015
  learning_rate_halves: 2000000
  average_rate: 0.002
  exploration_steps: 50000
  validate_every: 2000000
  pacman:
    routes: 3               # the network visits a cell once for each of this many shortest routes
    reach: 22               # moves; further from the player, it visits a cell only once
    per_move: false         # true sweeps the whole level for each move
    forks: 32               # how many of the nearest forks have a two-layer network
    discount: 0.975
    trace_decay: 0.7        # lambda: the share of the next move's error that a target takes in
    advantage_learning: 0.55
    exploration: 0.002
    temperature: 0.01       # of the softmax over the Q-values that chooses moves in training
    rewards: {dot: 0.025, energizer: 0.01, ghost: 0.02, fruit: 0.03, board: 0.8, death: -3,
              stall: -1, twitch: -0.015, hunger: -0.08}
    curriculum:
      - {level: classic, board: 1, lives: 3, games: 5}
      - {level: classic, board: 5, lives: 3, games: 12}
      - {level: classic, board: 13, lives: 3, games: 11}
      - {level: classic, board: 5, lives: 10, ghosts: hunter, games: 4}
      - {level: random, board: 4, lives: 5, games: 5}
      - {level: "random:irregular", board: 4, lives: 5, moves: 5000, games: 3}
  snake:
    routes: 1
    reach: 8
    per_move: true
    forks: 12
    discount: 0.99
    trace_decay: 0.9
    advantage_learning: 0.7
    exploration: 0.0002
    temperature: 0.02
    # `dead_end` is felt at once, where the loss that a wasted cell causes comes hundreds of moves on.
    rewards: {food: 0.05, win: 1, death: -3, stall: -1, revisit: -0.005, dead_end: -0.2}
    curriculum:
      - {level: 6x6, games: 6}
      - {level: 8x8, games: 8}
      - {level: 10x10, games: 12}
      - {level: 14x14, games: 3}
      - {level: 20x20, games: 3}
  ghosts:
    routes: 1
    reach: 8
    per_move: true
    forks: 16
    discount: 0.95
    trace_decay: 0.7
    advantage_learning: 0.5
    exploration: 0.02
    temperature: 0.02
    rewards: {catch: 1, dot: -0.01, ghost: -0.03, board: -0.3}
    curriculum:
      - {opponent: dqn, games: 8}
      - {opponent: neat, games: 8}
      - {opponent: dqn, level: garden, board: 2, games: 2}
      - {opponent: neat, level: crossroads, board: 2, games: 2}
  duel:
    routes: 1
    reach: 8
    per_move: true
    forks: 12
    discount: 0.97
    trace_decay: 0.8
    advantage_learning: 0.5
    exploration: 0.002
    temperature: 0.02
    rewards: {food: 0.2, rival_food: -0.2, win: 1, loss: -2, draw: -1}
    curriculum:
      - {opponent: self, level: 10x10, games: 8}
      - {opponent: self, level: 20x20, games: 8}
      - {opponent: greedy, level: 14x14, games: 4}
