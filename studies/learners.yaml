# Run with: neurocade compare studies/learners.yaml --workers 1
title: All the learners
games: [pacman, snake]
learners: [neat, dqn, ppo, codeepneat, cnn, hyperneat]
seeds: 3

# Equal time, written as counts so that the runs repeat: each is nearly 4 minutes of one core.
budgets:
  pacman:
    neat: {steps: 44000000}
    dqn: {steps: 10000000}
    ppo: {steps: 11000000}
    codeepneat: {steps: 6000000}
    cnn: {steps: 1600000}
    hyperneat: {steps: 9500000}
  snake:
    neat: {steps: 180000000}
    dqn: {steps: 10000000}
    ppo: {steps: 15000000}
    codeepneat: {steps: 5500000}
    cnn: {steps: 1800000}
    hyperneat: {steps: 38000000}

# All three have the tutorials' senses, which keeps senses and algorithm apart.
variants:
  neat-basic: {learner: neat, games: snake, senses: basic, budget: {steps: 300000000}}
  dqn-basic:
    learner: dqn
    games: snake
    senses: basic
    budget: {steps: 11000000}
    # It cannot see a trap coming, so with the usual rewards it circles rather than risk one.
    settings: {dqn.snake.rewards.death: -2, dqn.snake.rewards.revisit: 0, dqn.snake.discount: 0.9}
  starter: {learner: starter, games: snake, budget: {steps: 700000}}
