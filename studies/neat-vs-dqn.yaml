# Run with: neurocade compare studies/neat-vs-dqn.yaml --workers 1
title: NEAT against DQN
games: [pacman, snake]
learners: [neat, dqn]
seeds: 5          # training runs for each learner and game
test_games: 200

# Equal time, written as counts so that the runs repeat: each is about 45 s of one core.
budgets:
  pacman:
    neat: {steps: 8000000}
    dqn: {steps: 1600000}
  snake:
    neat: {steps: 15000000}
    dqn: {steps: 2000000}

settings:
  dqn.validate_every: 200000   # enough points for a curve in so short a run
