# The defaults that all learners share. Each learner's own lie in ai/learners/NAME/defaults.yaml.
#
# A curriculum is a list of lessons, and a lesson is a kind of game:
#   level, wrap, ghosts, board, lives   as in the game's section of config.yaml, which fills in
#             the rest. Changing the game's own level replaces that of every lesson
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

personal_rival:         # the window's rival that learns you: a clone, and then a run against it
  clone_steps: 400000
  steps: 1200000        # the rival's run ends at this or at `minutes`, whichever comes first
  minutes: 1.5
  learner: {learning_rate: 0.001, average_rate: 0.01, validate_every: 200000}
  ghosts:               # a clone always plays alike, so only other boards and long games vary
    origin: ghosts-dqn
    curriculum:
      - {games: 4, boards_to_win: 3}
      - {games: 2, board: 2, boards_to_win: 3}
      - {games: 2, board: 4, boards_to_win: 3}
    validation:
      - {games: 12, boards_to_win: 3, measure: minus_progress}
      - {games: 12, board: 2, boards_to_win: 3, measure: minus_progress}
      - {games: 12, board: 3, boards_to_win: 3, measure: minus_progress}
      - {games: 12, board: 4, boards_to_win: 3, measure: minus_progress}
  duel:
    origin: duel-dqn
    curriculum: [{games: 12}]
    validation: [{games: 40, measure: won}]

# What a learner can be rewarded for, by role. docs/training.md explains each term. This is no
# setting: it gives each learner's `rewards` the terms that its defaults leave out, at 0.
reward_terms:
  pacman: [dot, energizer, ghost, fruit, board, death, stall, step, points, reversal, twitch, hunger,
           late_dot, early_energizer]
  snake: [food, win, death, stall, step, closer, revisit, cramped, dead_end, split]
  ghosts: [catch, dot, energizer, ghost, board, step, pack, ahead, guard]
  duel: [food, rival_food, win, loss, draw, step, ground, threat]
