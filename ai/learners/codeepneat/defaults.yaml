# The defaults of `codeepneat`. A reward that is left out here is 0.
# ai/training/defaults.yaml lists the rewards, and explains a lesson.

codeepneat:
  assemblies: 12            # networks built, trained and tried in each generation
  updates: 80               # of gradient descent for each, from fresh weights
  final_updates: 600        # more for the generation's best, before it challenges the champion
  examples: 20000           # drawn from the shared replay in each generation
  steps: 64000              # that the champion plays, and learns from, in each generation
  batch: 128                # for the assemblies
  learning_rate: 0.01
  most_weights: 20000       # a larger assembly is not trained, and ranks last
  widths: [16, 64]          # the least and the most nodes in a layer
  validate_every: 4         # generations
  modules:                  # small graphs of layers. The first eight keys are as for `neat`
    {population: 16, species: 3, stagnation: 15, survival: 0.4,
     add_link: 0.2, remove_link: 0.05, add_node: 0.15, remove_node: 0.1,
     mutation: 0.4}         # the chance that a layer's width changes
  blueprints:               # graphs whose nodes each name a species of module
    {population: 12, species: 2, stagnation: 15, survival: 0.4,
     add_link: 0.3, remove_link: 0.05, add_node: 0.3, remove_node: 0.1,
     mutation: 0.2}         # the chance that a node names another species
  champion:                 # its Q-learning. The keys are as for `dqn`
    {double: true, dueling: true, prioritized: true, priority_exponent: 0.5,
     importance_exponent: 0.8, replay: 200000, batch: 256, steps_per_update: 125,
     learning_rate: 0.002, learning_rate_halves: 1000000, target_rate: 0.03, average_rate: 0.01,
     exploration_steps: 30000}
  pacman:
    discount: 0.96
    n_step: 3
    advantage_learning: 0.5
    exploration: 0.02
    rewards: {dot: 0.1, energizer: 0.1, ghost: 0.1, fruit: 0.2, board: 2, death: -8}
    curriculum:             # fills the replay
      - {level: classic, board: 1, games: 2}
      - {level: classic, board: 5, games: 6}
      - {level: random, board: 3, games: 2, unlock: 1}
    trial:                  # an assembly's fitness is its mean progress here
      - {level: classic, board: 5, lives: 1, moves: 1000, games: 4}
  snake:
    discount: 0.98
    n_step: 8
    advantage_learning: 0.7
    exploration: 0.0005
    rewards: {food: 1, win: 10, death: -15, revisit: -0.1}
    curriculum:
      - {level: 8x8, games: 2}
      - {level: 10x10, games: 4}
      - {level: 20x20, games: 2, unlock: 0.1}
    trial:
      - {level: 10x10, moves: 3000, games: 4}
