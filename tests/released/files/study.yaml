format: 1
title: Every key of a study
games: [snake]
learners: [neat]
seeds: 2
test_games: 2
budget: {steps: 1000, episodes: 1000}
budgets: {snake: {neat: {generations: 1}}}
settings: {snake.level: 5x5}
sweep:
  neat.population: [8, 10]
variants:
  basic: {learner: neat, games: [snake], senses: basic, budget: {generations: 1}, settings: {neat.species: 2}}
