# The defaults of `cnn`. A reward that is left out here is 0.
# ai/training/defaults.yaml lists the rewards, and explains a lesson.

cnn:                        # DQN on the `grid` senses; `dqn` explains the keys that they share
  convolutions:             # then come the `hidden` layers
    - {filters: 32, size: 3, stride: 2}
  hidden: [64, 32]
  double: false             # saves one pass through the network
  dueling: true
  prioritized: true
  priority_exponent: 0.5
  importance_exponent: 0.5
  replay: 100000
  batch: 128
  steps_per_update: 96
  learning_rate: 0.002
  learning_rate_halves: 600000
  target_rate: 0.03
  average_rate: 0.005
  exploration_steps: 40000
  validate_every: 500000
  pacman:
    discount: 0.94
    n_step: 4
    advantage_learning: 0.5
    exploration: 0.02
    rewards: {dot: 0.2, energizer: 0.2, ghost: 0.2, fruit: 0.2, board: 2, death: -5}
    curriculum:
      - {level: classic, board: 1, lives: 5, games: 4}
      - {level: classic, board: 3, lives: 5, games: 4}
      - {level: random, board: 2, lives: 5, unlock: 1}
  snake:
    discount: 0.97
    n_step: 5
    advantage_learning: 0.7
    exploration: 0.001
    # A dear death keeps it out of traps; `closer` and `revisit` keep it from circling instead.
    rewards: {food: 1, win: 3, death: -24, closer: 0.2, revisit: -0.2}
    curriculum:
      - {level: 8x8, games: 2}
      - {level: 10x10, games: 3}
      - {level: 10x10, late: 0.6, moves: 150, games: 4}
      - {level: 20x20, late: 0.2, moves: 300}
