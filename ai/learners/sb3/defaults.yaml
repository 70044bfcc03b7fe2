# The defaults of `ppo` and `starter`. A reward that is left out here is 0.
# ai/training/defaults.yaml lists the rewards, and explains a lesson.

# Both train through Stable-Baselines3, on the Gymnasium environments.
# Their lessons have only level, wrap, ghosts, board, lives, moves and games (in progress at once).

ppo:
  hidden: [32, 32]          # layer widths of the actor, and of the critic
  learning_rate: 0.003
  learning_rate_halves: 2000000  # steps
  rollout: 64               # steps of each game in a round
  batches: 8                # that a round is split into, each with an update
  epochs: 2                 # passes over a round
  clip: 0.2                 # how far a round may change the chance of a move
  gae_lambda: 0.9
  validate_every: 1000000   # steps
  pacman:
    discount: 0.97
    entropy: 0.01           # the weight of the bonus for keeping choices open
    rewards: {dot: 0.1, energizer: 0.1, ghost: 0.1, fruit: 0.2, board: 2, death: -8}
    curriculum:
      - {level: classic, board: 1, games: 64}
      - {level: classic, board: 5, games: 128}
      - {level: garden, board: 3, games: 32}
      - {level: crossroads, board: 3, games: 32}
  snake:
    discount: 0.99
    entropy: 0.003
    rewards: {food: 1, win: 10, death: -20, revisit: -0.05}
    curriculum:
      - {level: 8x8, games: 64}
      - {level: 10x10, games: 128}
      - {level: 20x20, games: 64}

starter:                    # the tutorials' recipe. These are Stable-Baselines3's own defaults
  hidden: [64, 64]
  learning_rate: 0.0001
  replay: 1000000
  batch: 32
  steps_per_update: 4
  target_every: 10000       # steps between two copies into the target network
  exploration: 0.05
  exploration_steps: 50000  # a tenth of the recipe's 500,000
  validate_every: 10000
  snake:
    discount: 0.99
    # These are the environments' `starter` preset.
    rewards: {food: 10, death: -10, step: -0.01, closer: 0.1, cramped: -0.5}
    curriculum:
      - {level: 20x20}
