# Run with: neurocade compare studies/neat-vs-dqn.yaml --workers 1
title: NEAT against DQN
games: [pacman, snake]
learners: [neat, dqn]
seeds: 5          # training runs for each learner and game
test_games: 200

# Equal time, written as counts so that the runs repeat: each is about half a minute of one core.
budgets:
  pacman:
    neat: {steps: 4000000}
    dqn: {steps: 1000000}
  snake:
    neat: {steps: 20000000}
    dqn: {steps: 1250000}

# More checks for the curves, and lighter ones, so that most of so short a run is training.
settings:
  dqn.validate_every: 250000
  neat.validate_every: 2
  validation.pacman: [{games: 16}]
  validation.snake: [{games: 8, moves: 100000}]
