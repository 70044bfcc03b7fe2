# Run with: neurocade compare studies/learners.yaml --workers 1
title: All the learners
games: [pacman, snake]
learners: [neat, dqn, ppo, codeepneat, cnn, hyperneat]
seeds: 3

# Equal time, written as counts so that the runs repeat: each is 2 to 4 minutes of one core,
# with the other core busy too.
budgets:
  pacman:
    neat: {steps: 25000000}
    dqn: {steps: 6000000}
    ppo: {steps: 6500000}
    codeepneat: {steps: 3600000}
    cnn: {steps: 1000000}
    hyperneat: {steps: 8500000}
  snake:
    neat: {steps: 170000000}
    dqn: {steps: 4750000}
    ppo: {steps: 7500000}
    codeepneat: {steps: 2500000}
    cnn: {steps: 1100000}
    hyperneat: {steps: 22000000}

# All three have the tutorials' senses, which keeps senses and algorithm apart.
variants:
  neat-basic: {learner: neat, games: snake, senses: basic, budget: {steps: 90000000}}
  dqn-basic:
    learner: dqn
    games: snake
    senses: basic
    budget: {steps: 5000000}
    # It cannot see a trap coming, so with the usual rewards it circles rather than risk one.
    settings: {dqn.snake.rewards.death: -2, dqn.snake.rewards.revisit: 0, dqn.snake.discount: 0.9}
  starter: {learner: starter, games: snake, budget: {steps: 500000}}
