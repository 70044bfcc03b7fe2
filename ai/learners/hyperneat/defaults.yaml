# The defaults of `hyperneat`. A reward that is left out here is 0.
# ai/training/defaults.yaml lists the rewards, and explains a lesson.

hyperneat:              # the keys are as for `neat`, and describe the CPPNs
  population: 80
  heats: [0.5, 0.25, 0.12]
  species: 4
  stagnation: 15
  survival: 0.2
  weight_mutation: 0.3
  weight_power: 0.6
  add_link: 0.2
  remove_link: 0.3
  add_node: 0.1
  remove_node: 0.03
  function_mutation: 0.005
  activations: [identity, relu, abs, tanh, gauss, sin]
  aggregations: [sum, product]
  keep_links: true
  threshold: 0.3        # is taken off the size of each output, so that weak links vanish
  validate_every: 5
  pacman:
    rewards: {dot: 0.01, energizer: 0.01, board: 0.5}
    curriculum:
      - {level: classic, lives: 2, moves: 1200, games: 2}
  snake:
    rewards: {food: 1}
    curriculum:
      - {level: 10x10, games: 4, moves: 1500}
      - {level: 20x20, moves: 1000}
