format: 1
title: A sample
games: [snake]
learners: [neat]
seeds: 2
test_games: 2
budget: {generations: 1}
settings: {snake.level: 5x5}
sweep:
  neat.population: [8, 10]
variants:
  no-room: {learner: neat, settings: {senses.without: [room]}}
