# The settings of the games and the window. The program never rewrites this file. To change a value
# for one run, use `--set snake.wrap=true`, or put only the keys you want in a file of your own and
# pass `--config FILE`.
#
# The settings of training are changed in the same two ways. Their defaults lie beside the code:
#   ai/training/defaults.yaml        validation, self-play, and the keys of a lesson
#   ai/learners/NAME/defaults.yaml   each learner's own, such as `neat.population`

pacman:
  level: classic      # a name from `levels`, a path, or random:SEED
  ghosts: normal      # still, easy, normal, arcade or hunter
  board: 1            # the board to start on
  lives: 3
  boards_to_win: 25   # headless games end as won here; 0, like the window, plays on for ever
  mode: classic       # classic, time-attack or tour
  speed: normal       # normal or slow; only the window feels it, and slow games have their own scores

snake:
  level: 20x20        # a size from 4x4 to 64x64, a name from `levels`, a path, or random:SEED
  wrap: false         # leave by one edge, come back by the other
  speed: normal       # slow, normal, fast or rising; only the window and time-attack feel it
  mode: classic       # classic, time-attack, orchard or, against a rival, battle

window:               # choices made in the window are kept in the saves folder, and lie over these
  width: 1280         # at the start; never more than the screen holds
  height: 720
  full_screen: false
  high_dpi: true      # draws every pixel of a scaled screen; false is less sharp, and quicker
  palette: neon       # neon or colour-blind
  larger_text: false
  less_flashing: false
  volume: 70          # 0 to 100
  music: 50           # in the menus, 0 to 100
  muted: false
  shadow: none        # who plays beside you, see-through: none, agent, or your best game
  versus_game: pacman # the ladder that Versus opens on
  opponent: easy      # a difficulty, or agent. Unless you set it, Versus offers the one that suits you
  target_score: 5000  # that wins a game of Pac-Man for two people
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
    opponent_brain: [v]
    think: [t]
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

difficulty:           # the opponents in Versus; docs/opponents.md explains each key
  # lapses: the share of its choices that are random. late: the moves by which it reacts late.
  # sight: how far it sees, or 0 for no limit. doubt: the share of its choices that count as close.
  # Pac-Man has one board to clear: later ones are faster, with shorter fright.
  pacman:
    novice: {agent: ghosts-neat, lapses: 0, late: 12, sight: 4, doubt: 0.5, ghosts: easy, board: 1, lives: 5}
    easy: {agent: ghosts-neat, lapses: 0, late: 3, sight: 0, doubt: 0.3, ghosts: easy, board: 1, lives: 3}
    casual: {agent: ghosts-ambush, lapses: 0, late: 0, sight: 0, doubt: 0.2, ghosts: normal, board: 2, lives: 3}
    medium: {agent: ghosts-pack, lapses: 0, late: 0, sight: 0, doubt: 0.2, ghosts: normal, board: 1, lives: 3}
    tough: {agent: ghosts-guard, lapses: 0, late: 0, sight: 0, doubt: 0.2, ghosts: normal, board: 2, lives: 3}
    hard: {agent: ghosts-neat, lapses: 0, late: 0, sight: 0, doubt: 0.2, ghosts: normal, board: 5, lives: 3}
    expert: {agent: "think:ghosts-dqn", lapses: 0, late: 0, sight: 0, doubt: 0.4, ghosts: normal, board: 7, lives: 3}
    master: {agent: "think:ghosts-dqn", lapses: 0, late: 0, sight: 0, doubt: 0.2, ghosts: normal, board: 9, lives: 3}
  snake:
    novice: {agent: greedy, lapses: 0, late: 4, sight: 6, doubt: 0}
    easy: {agent: greedy, lapses: 0, late: 2.5, sight: 0, doubt: 0}
    casual: {agent: duel-thief, lapses: 0, late: 1.7, sight: 0, doubt: 0}
    medium: {agent: duel-walls, lapses: 0, late: 0.12, sight: 0, doubt: 0}
    tough: {agent: duel-hunter, lapses: 0, late: 1.01, sight: 0, doubt: 0}
    hard: {agent: duel-dqn, lapses: 0, late: 1, sight: 0, doubt: 0}
    expert: {agent: "think:duel-dqn", lapses: 0, late: 0.1, sight: 0, doubt: 0}
    master: {agent: duel-champion, lapses: 0, late: 0, sight: 0, doubt: 0}

player_difficulty:    # "Be the ghost": the agent that plays Pac-Man. The keys are as above
  pacman:
    novice: {agent: baseline, lapses: 0, late: 0, sight: 1, doubt: 0, ghosts: normal, board: 1, lives: 3}
    easy: {agent: baseline, lapses: 0, late: 0.3, sight: 2, doubt: 0, ghosts: normal, board: 1, lives: 3}
    casual: {agent: ppo, lapses: 0, late: 4, sight: 0, doubt: 0, ghosts: normal, board: 2, lives: 3}
    medium: {agent: ppo, lapses: 0, late: 2, sight: 0, doubt: 0, ghosts: normal, board: 2, lives: 3}
    tough: {agent: ppo, lapses: 0, late: 1, sight: 0, doubt: 0, ghosts: normal, board: 2, lives: 3}
    hard: {agent: dqn, lapses: 0, late: 2, sight: 0, doubt: 0, ghosts: normal, board: 2, lives: 3}
    expert: {agent: dqn, lapses: 0, late: 1, sight: 0, doubt: 0, ghosts: normal, board: 2, lives: 3}
    master: {agent: "think:dqn", lapses: 0, late: 0, sight: 0, doubt: 0, ghosts: normal, board: 2, lives: 3}

training_styles:        # that the training screen offers, by role
  # rewards: each replaces the learner's and its lessons' own, as a multiple of its pay for a dot.
  # unit: the rewards that an average dot brings, and how much of each.
  # measure: that of the first validation lesson, which chooses `best`
  pacman:
    careful:
      title: Careful
      note: It plays to clear boards, and is paid nothing for fruit or ghosts.
      unit: &a_dot {dot: 1, late_dot: 0.21}
      rewards: {ghost: 0, fruit: 0, points: 0}
      measure: progress
    hungry:
      title: Hungry for points
      note: It is paid well for fruit and blue ghosts, and takes risks for them.
      unit: *a_dot
      rewards: {ghost: 15, fruit: 70, points: 0.015}
      measure: score

think:                # the budget of think:AGENT, in imagined moves
  horizon: 70         # how far it plays a move out, counted from its next meal
  samples: 2          # further lines under other random numbers, while a ghost is near
  sample_moves: 30    # the length of those
  most_moves: 900     # the longest line; one that has not eaten by then counts as a stall

search:               # for duel-champion, and any agent that `td` has trained
  nodes: 10000        # the positions that it looks at for a move on 11x11; fewer on a larger board

battlesnake:
  timeout_ms: 500     # that a server is given for each move. A late answer repeats its last move
  margin_ms: 100      # of each timeout, which `serve` leaves for the network

plugins:              # a plug-in that takes longer forfeits the game
  move_seconds: 1     # for one move, without importing and compiling
  start_seconds: 60   # for loading its file before a game, and for importing and compiling
  game_seconds: 0     # for all its moves in one game; 0 is no limit

trials:               # for `eval --trial`
  takeover_moves: 100 # to survive
  first_apples: 30
  handover_from: dqn  # the agent that opens the game
  handover_length: 60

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
    starter: {food: 10, death: -10, step: -0.01, closer: 0.1, cramped: -0.5}
  duel:
    default: {food: 0.5, rival_food: -0.5, win: 3, loss: -5, draw: -3}
    score: {food: 1}
    result: {win: 1, loss: -1}
