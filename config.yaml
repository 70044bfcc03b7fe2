# Every default. The program never rewrites this file. To change a value for one run, use
# `--set snake.wrap=true`, or put only the keys you want in a file and pass `--config FILE`.

pacman:
  level: classic      # a name from `levels`, a path, or random:SEED
  ghosts: normal      # still, easy, normal, arcade or hunter
  board: 1            # the board to start on
  lives: 3
  boards_to_win: 25   # headless games end as won here; 0, like the window, plays on for ever
  mode: classic       # classic, time-attack or tour

snake:
  level: 20x20        # a size from 4x4 to 64x64, a name from `levels`, a path, or random:SEED
  wrap: false         # leave by one edge, come back by the other
  speed: normal       # slow, normal, fast or rising; only the window and time-attack feel it
  mode: classic       # classic, time-attack or orchard

trials:               # for `eval --trial`
  takeover_moves: 100 # to survive
  first_apples: 30
  handover_from: dqn  # the agent that opens the game
  handover_length: 60

difficulty:           # "Against the AI". Measure a change with `eval GAME --difficulty NAME`
  # lapses: the share of the agent's choices that are random. Pac-Man has one board to clear:
  # later ones are faster, with shorter fright. The style `easy` slows the ghosts.
  pacman:
    easy: {agent: ghosts-neat, lapses: 0.6, ghosts: easy, board: 1, lives: 3}
    medium: {agent: ghosts-neat, lapses: 0.2, ghosts: normal, board: 5, lives: 3}
    hard: {agent: ghosts-neat, lapses: 0, ghosts: normal, board: 5, lives: 3}
  snake:
    easy: {agent: duel-dqn, lapses: 0.7}
    medium: {agent: duel-dqn, lapses: 0.18}
    hard: {agent: duel-dqn, lapses: 0.03}

player_difficulty:    # "Be the ghost": the agent that plays Pac-Man. The keys are as above
  pacman:
    easy: {agent: hyperneat, lapses: 0, ghosts: normal, board: 2, lives: 3}
    medium: {agent: ppo, lapses: 0, ghosts: normal, board: 5, lives: 2}
    hard: {agent: dqn, lapses: 0, ghosts: normal, board: 5, lives: 3}

plugins:              # a plug-in that takes longer forfeits the game
  move_seconds: 1     # for one move, without importing and compiling
  start_seconds: 60   # for loading its file before a game, and for importing and compiling
  game_seconds: 0     # for all its moves in one game; 0 is no limit

# Training. A curriculum is a list of lessons, and a lesson is a kind of game:
#   level, wrap, ghosts, board, lives   as in the game's section above, which fills in the rest.
#             Changing the game's own level replaces that of every lesson
#             The level `random` is a newly generated one for each game. So is Pac-Man's
#             `random:irregular`, which has dead ends, open rooms and 1 to 4 ghosts
#   opponent  for the rival seat: a network's name or path; in a duel, also `self`
#   late      Snake starts at a random length, up to this share of the floor
#   moves     the game is cut short after this many
#   games     NEAT: games a heat. DQN: games in progress at once. Validation: games played
#   weight    NEAT: multiplies the reward. Validation: multiplies the mean of `measure`
#   rewards   weights in place of the learner's own, such as {energizer: -2}
#   unlock    it joins once progress in the first validation lesson has reached this
#   measure   validation only: progress, minus_progress, won, alive or score
# Each learner has a section for each role: pacman, snake, and with `--seat rival`, ghosts and duel.

curriculum:
  one_level: false      # every lesson is on the game's own level; --level and --size set it

senses:
  without: []           # the names of senses to switch off, such as [tail_reachable, room]

self_play:              # `self` is drawn from a pool of the learner's earlier versions
  every: 100000         # steps between two of them
  pool: 30              # the latest are kept

validation:             # the checkpoint with the highest weighted sum becomes `best`
  pacman:
    - {games: 60}
  snake:
    - {games: 24, moves: 100000}
    - {games: 200, level: 10x10, moves: 10000, measure: won, weight: 0.3}
    - {games: 20, moves: 450, measure: score, weight: 0.005}
  ghosts:
    - {games: 40, opponent: dqn, measure: minus_progress}
    - {games: 40, opponent: neat, measure: minus_progress}
  duel:
    - {games: 100, opponent: greedy, measure: won}

training_styles:        # that the training screen offers, by role
  # rewards: each replaces the learner's own, as a multiple of its reward for a dot.
  # measure: that of the first validation lesson, which chooses `best`
  pacman:
    careful:
      title: Careful
      note: It plays to clear boards, and is paid nothing for fruit or ghosts.
      rewards: {ghost: 0, fruit: 0, points: 0}
      measure: progress
    hungry:
      title: Hungry for points
      note: It is paid well for fruit and blue ghosts, and takes risks for them.
      rewards: {ghost: 15, fruit: 70, points: 0.015}
      measure: score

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
  averaging: false      # true: a child takes the mean of its parents' weights, and so does the champion
  ini: []               # further keys of neat-python, such as [elitism = 1]; --neat-config fills it
  validate_every: 5     # generations
  pacman:
    # Fitness is the mean reward of a game.
    rewards: {dot: 0.01, energizer: 0, ghost: 0.04, fruit: 0.3, board: 0.5, death: -2, stall: -3, step: 0, points: 0.0001,
              reversal: -0.006, twitch: -0.02, hunger: -0.005, late_dot: 0, early_energizer: 0}
    curriculum:
      - {level: classic, board: 19, lives: 1, boards_to_win: 2, moves: 1200}
      - {level: classic, board: 10, lives: 1, boards_to_win: 2, moves: 1200}
      - {level: classic, board: 3, lives: 1, boards_to_win: 2, moves: 1200, ghosts: hunter, games: 2, weight: 0.8}
      - {level: "random:irregular", lives: 3, boards_to_win: 1, moves: 1200}
  snake:
    rewards: {food: 1, win: 40, death: -10, stall: 0, step: -0.002, closer: 0, revisit: 0, cramped: 0, split: -0.1,
              dead_end: 0}
    curriculum:
      - {level: 8x8, games: 3, moves: 4000}
      - {level: 10x10, games: 3, moves: 10000, unlock: 0.3}
      - {level: 20x20, moves: 450, weight: 3}
      - {level: 14x14, moves: 15000, weight: 0.7, unlock: 0.99}
      - {level: 12x12, wrap: true, late: 0.5, moves: 200, unlock: 0.3}
  ghosts:
    rewards: {catch: 0.5, dot: -0.01, energizer: 0, ghost: 0, board: -0.5, step: 0}
    curriculum:
      - {opponent: dqn, board: 1, lives: 2, moves: 300}
      - {opponent: neat, board: 1, lives: 2, moves: 300}
      - {opponent: dqn, board: 2, lives: 1, moves: 200}
  duel:
    rewards: {food: 0.03, rival_food: -0.03, win: 1, loss: -1, draw: -0.5, step: 0}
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

dqn:
  hidden: [64, 64]          # layer widths
  double: true              # the online network chooses the later move; the target values it
  dueling: true
  prioritized: true         # false draws uniformly
  priority_exponent: 0.5    # alpha
  importance_exponent: 0.8  # beta: 1 undoes all of prioritizing's bias
  replay: 400000            # transitions
  batch: 512
  steps_per_update: 250
  learning_rate: 0.002
  learning_rate_halves: 4000000  # steps; it is a third at twice as many, and so on
  target_rate: 0.03         # the share by which the target network follows, each update
  average_rate: 0.003       # the same for the running average of weights that is saved
  exploration_steps: 200000 # over which random moves fall from all to `exploration`
  validate_every: 1000000   # steps
  pacman:
    discount: 0.97
    n_step: 8               # 1 switches it off
    advantage_learning: 0.7 # 0 switches it off
    exploration: 0.015
    # Most lives are lost over a board's last dots, with no energizer left. That is too far ahead
    # for the discount, so `late_dot` and `early_energizer` tell of it at once.
    rewards: {dot: 0.06, energizer: 0, ghost: 0.3, fruit: 1.5, board: 3, death: -20, stall: 0, step: 0, points: 0.0004,
              reversal: -0.03, twitch: -0.2, hunger: -0.4, late_dot: 0.3, early_energizer: -0.8}
    curriculum:
      - {level: classic, board: 1, boards_to_win: 8, games: 3}
      - {level: classic, board: 9, games: 3}
      - {level: classic, board: 17, games: 3}
      - {level: classic, board: 2, ghosts: hunter, games: 5,
         rewards: {early_energizer: -3.5, death: -12, fruit: 0, points: 0, ghost: 0}}
      - {level: random, board: 5}
      - {level: "random:irregular", games: 2}
  snake:
    discount: 0.98
    n_step: 6
    advantage_learning: 0.7
    exploration: 0.0005
    # A hole stalls the game long after it is made, so `split` charges for it at once. `step`
    # offsets that cost, or dying would be a way to avoid it.
    rewards: {food: 1, win: 10, death: -40, stall: 0, step: 0.1, closer: 0, revisit: -0.2, cramped: 0, split: -2,
              dead_end: 0}
    curriculum:
      - {level: 8x8, games: 3}
      - {level: 10x10, games: 4}
      - {level: 14x14, games: 2}
      - {level: 20x20, games: 3}
      - {level: rooms, games: 2}
      - {level: 20x20, late: 0.4, moves: 1000}
      - {level: 12x12, wrap: true, late: 0.5, moves: 300}
  ghosts:
    discount: 0.95
    n_step: 4
    advantage_learning: 0.5
    exploration: 0.03
    rewards: {catch: 3, dot: -0.03, energizer: 0, ghost: -0.1, board: -1, step: 0}
    curriculum:
      - {opponent: dqn, games: 4}
      - {opponent: neat, games: 4}
      - {opponent: dqn, level: garden, board: 2}
      - {opponent: neat, level: crossroads, board: 2}
  duel:
    discount: 0.97
    n_step: 4
    advantage_learning: 0.5
    exploration: 0.005
    rewards: {food: 0.5, rival_food: -0.5, win: 3, loss: -5, draw: -3, step: 0}
    curriculum:
      - {opponent: self, level: 20x20, games: 8}
      - {opponent: self, level: 12x12, games: 4}
      - {opponent: self, level: 14x14, wrap: true}

cnn:                        # DQN on the `grid` senses; `dqn` explains the keys that they share
  convolutions:             # then come the `hidden` layers
    - {filters: 32, size: 3, stride: 2}
  hidden: [64, 32]
  double: false             # saves one pass through the network
  dueling: true
  prioritized: true
  priority_exponent: 0.5
  importance_exponent: 0.5
  replay: 100000
  batch: 128
  steps_per_update: 96
  learning_rate: 0.002
  learning_rate_halves: 600000
  target_rate: 0.03
  average_rate: 0.005
  exploration_steps: 40000
  validate_every: 500000
  pacman:
    discount: 0.94
    n_step: 4
    advantage_learning: 0.5
    exploration: 0.02
    rewards: {dot: 0.2, energizer: 0.2, ghost: 0.2, fruit: 0.2, board: 2, death: -5, stall: 0, step: 0, points: 0,
              reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
    curriculum:
      - {level: classic, board: 1, lives: 5, games: 4}
      - {level: classic, board: 3, lives: 5, games: 4}
      - {level: random, board: 2, lives: 5, unlock: 1}
  snake:
    discount: 0.97
    n_step: 5
    advantage_learning: 0.7
    exploration: 0.001
    # A dear death keeps it out of traps; `closer` and `revisit` keep it from circling instead.
    rewards: {food: 1, win: 3, death: -24, stall: 0, step: 0, closer: 0.2, revisit: -0.2, cramped: 0, split: 0,
              dead_end: 0}
    curriculum:
      - {level: 8x8, games: 2}
      - {level: 10x10, games: 3}
      - {level: 10x10, late: 0.6, moves: 150, games: 4}
      - {level: 20x20, late: 0.2, moves: 300}

graph:                      # Q-learning on the `board` senses; `dqn` explains the keys that they share
  priority_exponent: 0.5
  importance_exponent: 0.8
  replay: 30000
  batch: 128
  steps_per_update: 250
  learning_rate: 0.0015
  learning_rate_halves: 2000000
  average_rate: 0.002
  exploration_steps: 50000
  validate_every: 2000000
  pacman:
    routes: 3               # the network visits a cell once for each of this many shortest routes
    reach: 22               # moves; further from the player, it visits a cell only once
    per_move: false         # true sweeps the whole level for each move
    forks: 32               # how many of the nearest forks have a two-layer network
    discount: 0.975
    trace_decay: 0.7        # lambda: the share of the next move's error that a target takes in
    advantage_learning: 0.55
    exploration: 0.002
    temperature: 0.01       # of the softmax over the Q-values that chooses moves in training
    rewards: {dot: 0.025, energizer: 0.01, ghost: 0.02, fruit: 0.03, board: 0.8, death: -3, stall: -1, step: 0, points: 0,
              reversal: 0, twitch: -0.015, hunger: -0.08, late_dot: 0, early_energizer: 0}
    curriculum:
      - {level: classic, board: 1, lives: 3, games: 5}
      - {level: classic, board: 5, lives: 3, games: 12}
      - {level: classic, board: 13, lives: 3, games: 11}
      - {level: classic, board: 5, lives: 10, ghosts: hunter, games: 4}
      - {level: random, board: 4, lives: 5, games: 5}
      - {level: "random:irregular", board: 4, lives: 5, moves: 5000, games: 3}
  snake:
    routes: 1
    reach: 8
    per_move: true
    forks: 12
    discount: 0.99
    trace_decay: 0.9
    advantage_learning: 0.7
    exploration: 0.0002
    temperature: 0.02
    # `dead_end` is felt at once, where the loss that a wasted cell causes comes hundreds of moves on.
    rewards: {food: 0.05, win: 1, death: -3, stall: -1, step: 0, closer: 0, revisit: -0.005, cramped: 0, split: 0,
              dead_end: -0.2}
    curriculum:
      - {level: 6x6, games: 6}
      - {level: 8x8, games: 8}
      - {level: 10x10, games: 12}
      - {level: 14x14, games: 3}
      - {level: 20x20, games: 3}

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
  threshold: 0.3        # is taken off the size of each output, so that weak links vanish
  validate_every: 5
  pacman:
    rewards: {dot: 0.01, energizer: 0.01, ghost: 0, fruit: 0, board: 0.5, death: 0, stall: 0, step: 0, points: 0,
              reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
    curriculum:
      - {level: classic, lives: 2, moves: 1200, games: 2}
  snake:
    rewards: {food: 1, win: 0, death: 0, stall: 0, step: 0, closer: 0, revisit: 0, cramped: 0, split: 0,
              dead_end: 0}
    curriculum:
      - {level: 10x10, games: 4, moves: 1500}
      - {level: 20x20, moves: 1000}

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
    rewards: {dot: 0.1, energizer: 0.1, ghost: 0.1, fruit: 0.2, board: 2, death: -8, stall: 0, step: 0, points: 0,
              reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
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
    rewards: {food: 1, win: 10, death: -15, stall: 0, step: 0, closer: 0, revisit: -0.1, cramped: 0, split: 0,
              dead_end: 0}
    curriculum:
      - {level: 8x8, games: 2}
      - {level: 10x10, games: 4}
      - {level: 20x20, games: 2, unlock: 0.1}
    trial:
      - {level: 10x10, moves: 3000, games: 4}

clone:                      # imitates recorded moves. A step is one example in one update
  recordings: ""            # a folder of them; "" is the games that you played in the window
  most_moves: 60000         # of more play than this, it takes an even sample
  hidden: [64, 64]
  batch: 256
  learning_rate: 0.01
  learning_rate_halves: 500000
  weight_decay: 0.01
  average_rate: 0.03
  validate_every: 1000000
  pacman: {least_moves: 1000}   # with less play, it refuses to start
  snake: {least_moves: 1000}

reward_presets:       # for the Gymnasium environments; docs/gymnasium.md explains each term
  pacman:
    default: {dot: 0.1, energizer: 0.1, ghost: 0.1, fruit: 0.2, board: 2, death: -8}
    score: {points: 1}
  ghosts:
    default: {catch: 3, dot: -0.03, ghost: -0.1, board: -1}
    catches: {catch: 1}
  snake:
    default: {food: 1, win: 5, death: -5, revisit: -0.02}
    score: {food: 1}
    starter: &starter {food: 10, death: -10, step: -0.01, closer: 0.1, cramped: -0.5}
  duel:
    default: {food: 0.5, rival_food: -0.5, win: 3, loss: -5, draw: -3}
    score: {food: 1}
    result: {win: 1, loss: -1}

# Through Stable-Baselines3, on the Gymnasium environments, whose reward terms they take.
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
    rewards: {dot: 0.1, energizer: 0.1, ghost: 0.1, fruit: 0.2, board: 2, death: -8, stall: 0, step: 0, points: 0,
              reversal: 0, twitch: 0, hunger: 0, late_dot: 0, early_energizer: 0}
    curriculum:
      - {level: classic, board: 1, games: 64}
      - {level: classic, board: 5, games: 128}
      - {level: garden, board: 3, games: 32}
      - {level: crossroads, board: 3, games: 32}
  snake:
    discount: 0.99
    entropy: 0.003
    rewards: {food: 1, win: 10, death: -20, stall: 0, step: 0, closer: 0, revisit: -0.05, cramped: 0, split: 0,
              dead_end: 0}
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
    rewards: *starter       # the preset above
    curriculum:
      - {level: 20x20}

window:               # choices made in the window are kept in the saves folder, and lie over these
  width: 1280         # at the start; never more than the screen holds
  height: 720
  full_screen: false
  high_dpi: true      # draws every pixel of a scaled screen; false is less sharp, and quicker
  palette: neon       # neon or colour-blind
  volume: 70          # 0 to 100
  music: 50           # in the menus, 0 to 100
  muted: false
  shadow: none        # who plays beside you, see-through: none, agent, or your best game
  versus_game: pacman # these two are offered by "Against the AI"
  opponent: easy      # easy, medium, hard or agent
  initials: AAA       # for high scores
  agent:              # who drives on the AI key; "" is the strongest learned agent that does not search
    pacman: ""
    snake: ""
  rival:              # the same for the ghosts, and for either snake in a duel
    pacman: ""
    snake: ""
  # By pygame's key names. `w` is the key that types W, and `at w` the key in the place that W has
  # on a US keyboard. Enter, Escape and the arrows always work in menus.
  keys:
    up: [up, at w]    # with two people, the first key is the player's and the others the rival's
    left: [left, at a]
    down: [down, at s]
    right: [right, at d]
    ai: [tab]
    agents: [c]
    rival_ai: [g]
    rival_agents: [h]
    brain: [b]
    reload: [f5]
    slower: ["[-]", "-"]
    faster: ["[+]", "=", "+"]
    pause: [p]
    rewind: [",", at z]
    step: [".", at x]
    restart: [r]
    mute: [m]
    full_screen: [f11]
    help: [f1]
