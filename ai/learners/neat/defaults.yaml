# The defaults of `neat`. A reward that is left out here is 0.
# ai/training/defaults.yaml lists the rewards, and explains a lesson.

neat:
  population: 120
  heats: [0.5, 0.25, 0.12, 0.06]  # after all have played: the shares, best first, that play again
  species: 4            # the compatibility threshold adapts to hold this many
  stagnation: 15        # generations without a better rank before a species dies out
  survival: 0.2         # the share of a species that breeds
  weight_mutation: 0.3  # the chance for each weight
  weight_power: 0.4     # the standard deviation of a change
  add_link: 0.3         # these four are chances for each child
  remove_link: 0.05
  add_node: 0.1
  remove_node: 0.03
  function_mutation: 0.02   # the chance for a node's activation, and for its aggregation
  activations: [relu, abs, clamped, identity]   # or tanh, sigmoid; new nodes start with the first
  aggregations: [sum, product, max, min]
  keep_links: true      # a child's link is enabled as in its fitter parent; false is neat-python's rule
  averaging: false      # true: links are kept, and a child and the champion take mean weights
  ini: []               # further keys of neat-python, such as [elitism = 1]; --neat-config fills it
  validate_every: 5     # generations
  pacman:
    # Fitness is the mean reward of a game.
    rewards: {dot: 0.01, ghost: 0.04, fruit: 0.3, board: 0.5, death: -2, stall: -3, points: 0.0001,
              reversal: -0.006, twitch: -0.02, hunger: -0.005}
    curriculum:
      - {level: classic, board: 19, lives: 1, boards_to_win: 2, moves: 1200}
      - {level: classic, board: 10, lives: 1, boards_to_win: 2, moves: 1200}
      - {level: classic, board: 3, lives: 1, boards_to_win: 2, moves: 1200, ghosts: hunter, games: 2, weight: 0.8}
      - {level: "random:irregular", lives: 3, boards_to_win: 1, moves: 1200}
  snake:
    rewards: {food: 1, win: 40, death: -10, step: -0.002, split: -0.1}
    curriculum:
      - {level: 8x8, games: 3, moves: 4000}
      - {level: 10x10, games: 3, moves: 10000, unlock: 0.3}
      - {level: 20x20, moves: 450, weight: 3}
      - {level: 14x14, moves: 15000, weight: 0.7, unlock: 0.99}
      - {level: 12x12, wrap: true, late: 0.5, moves: 200, unlock: 0.3}
  ghosts:
    rewards: {catch: 0.5, dot: -0.01, board: -0.5}
    curriculum:
      - {opponent: dqn, board: 1, lives: 2, moves: 300}
      - {opponent: neat, board: 1, lives: 2, moves: 300}
      - {opponent: dqn, board: 2, lives: 1, moves: 200}
  duel:
    rewards: {food: 0.03, rival_food: -0.03, win: 1, loss: -1, draw: -0.5}
    curriculum:
      - {opponent: self, level: 12x12, games: 3}
      - {opponent: self, level: 20x20, moves: 300}

watching:               # "Watch it evolve"
  settings:             # in place of those of `neat`. Genomes start with no links, so there is a climb
    {ini: ["initial_connection = unconnected"], add_link: 0.25, species: 6, heats: [0.5, 0.2]}
  curriculum:           # by role. The first game of each generation is the one on show
    pacman:
      - {level: classic, lives: 1, boards_to_win: 1, moves: 600, games: 2}
    snake:
      - {level: 14x14, moves: 600, games: 2}
