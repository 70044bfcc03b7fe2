# The defaults of `dqn`. A reward that is left out here is 0.
# ai/training/defaults.yaml lists the rewards, and explains a lesson.

dqn:
  hidden: [64, 64]          # layer widths
  double: true              # the online network chooses the later move; the target values it
  dueling: true
  prioritized: true         # false draws uniformly
  priority_exponent: 0.5    # alpha
  importance_exponent: 0.8  # beta: 1 undoes all of prioritizing's bias
  replay: 400000            # transitions
  batch: 512
  steps_per_update: 250
  learning_rate: 0.002
  learning_rate_halves: 4000000  # steps; it is a third at twice as many, and so on
  target_rate: 0.03         # the share by which the target network follows, each update
  average_rate: 0.003       # the same for the running average of weights that is saved
  exploration_steps: 200000 # over which random moves fall from all to `exploration`
  validate_every: 1000000   # steps
  pacman:
    discount: 0.97
    n_step: 8               # 1 switches it off
    advantage_learning: 0.7 # 0 switches it off
    exploration: 0.015
    # Most lives are lost over a board's last dots, with no energizer left. That is too far ahead
    # for the discount, so `late_dot` and `early_energizer` tell of it at once.
    rewards: {dot: 0.06, ghost: 0.3, fruit: 1.5, board: 3, death: -20, points: 0.0004,
              reversal: -0.03, twitch: -0.2, hunger: -0.4, late_dot: 0.3, early_energizer: -0.8}
    curriculum:
      - {level: classic, board: 1, boards_to_win: 8, games: 3}
      - {level: classic, board: 9, games: 3}
      - {level: classic, board: 17, games: 3}
      - {level: classic, board: 2, ghosts: hunter, games: 5,
         rewards: {early_energizer: -3.5, death: -12, fruit: 0, points: 0, ghost: 0}}
      - {level: random, board: 5}
      - {level: "random:irregular", games: 2}
  snake:
    discount: 0.98
    n_step: 6
    advantage_learning: 0.7
    exploration: 0.0005
    # A hole stalls the game long after it is made, so `split` charges for it at once. `step`
    # offsets that cost, or dying would be a way to avoid it.
    rewards: {food: 1, win: 10, death: -40, step: 0.1, revisit: -0.2, split: -2}
    curriculum:
      - {level: 8x8, games: 3}
      - {level: 10x10, games: 4}
      - {level: 14x14, games: 2}
      - {level: 20x20, games: 3}
      - {level: rooms, games: 2}
      - {level: 20x20, late: 0.4, moves: 1000}
      - {level: 12x12, wrap: true, late: 0.5, moves: 300}
  ghosts:
    discount: 0.95
    n_step: 4
    advantage_learning: 0.5
    exploration: 0.03
    rewards: {catch: 3, dot: -0.03, ghost: -0.1, board: -1}
    curriculum:
      - {opponent: dqn, games: 4}
      - {opponent: neat, games: 4}
      - {opponent: dqn, level: garden, board: 2}
      - {opponent: neat, level: crossroads, board: 2}
  duel:
    discount: 0.97
    n_step: 4
    advantage_learning: 0.5
    exploration: 0.005
    rewards: {food: 0.5, rival_food: -0.5, win: 3, loss: -5, draw: -3}
    curriculum:
      - {opponent: self, level: 20x20, games: 8}
      - {opponent: self, level: 12x12, games: 4}
      - {opponent: self, level: 14x14, wrap: true}
