# The challenges, from the first lesson to the hardest. Medals are stored by `name`: never change one.
#   settings  keys of the game's section of config.yaml. Pac-Man has one board to clear
#   rows      a level of its own, as in a level file
#   rival     the agent in the other seat
#   seconds   the time limit
#   measure   seconds_to_win, moves_to_win, survived, score, or one of the game's counts: dots,
#             ghosts, fruit, chain (ghosts on one energizer), apples. `unit` renames it
#   medals    the figures for bronze, silver and gold
#   shown_by  the agent for "Show me". A test checks that it earns gold, and that `random` earns nothing
#   teaches   a key that must be used, and that stands for {key} in the task: ai, brain or rewind

- name: first-dots
  title: First dots
  game: pacman
  task: Eat every dot. You can press a turn early, and Pac-Man takes it when he can.
  rows: |
    #############
    #...........#
    #.###.#.###.#
    #.....#.....#
    #.###.#.###.#
    #.....P.....#
    #############
  seconds: 30
  measure: seconds_to_win
  medals: [30, 18, 12]
  shown_by: planner

- name: first-apples
  title: First apples
  game: snake
  task: Eat apples, and keep clear of the walls and of yourself.
  settings: {level: 12x12, speed: slow}
  seconds: 45
  measure: apples
  medals: [4, 8, 12]
  shown_by: planner

- name: hand-over
  title: Hand it over
  game: pacman
  task: Clear the maze together. Press {key} to let the AI drive, and again to take over.
  settings: {level: tiny, ghosts: normal}
  seconds: 60
  measure: seconds_to_win
  medals: [50, 35, 25]
  shown_by: planner
  teaches: ai

- name: ask-the-coach
  title: Ask the coach
  game: snake
  task: Press {key} to see the coach's choice at every move, and eat apples with its help.
  settings: {level: 10x10, speed: slow}
  seconds: 60
  measure: apples
  medals: [6, 12, 18]
  shown_by: planner
  teaches: brain

- name: second-chance
  title: Second chance
  game: pacman
  task: One life, and fast ghosts. When they catch you, hold {key} to go back and try another way.
  settings: {level: tiny, ghosts: arcade, board: 5, lives: 1}
  seconds: 60
  measure: seconds_to_win
  medals: [55, 35, 25]
  shown_by: planner
  teaches: rewind

- name: small-room
  title: A small room
  game: snake
  task: Fill every cell. Going round and round in one loop is safe, but slow.
  settings: {level: 4x4, speed: slow}
  seconds: 60
  measure: moves_to_win
  medals: [200, 90, 65]
  shown_by: planner

- name: cottage-minute
  title: Spring cleaning
  game: pacman
  task: Clear the cottage. Within a minute earns gold.
  settings: {level: cottage, ghosts: easy}
  seconds: 100
  measure: seconds_to_win
  medals: [100, 75, 60]
  shown_by: planner

- name: no-walls
  title: No walls
  game: snake
  task: The edges wrap round. Use them as short cuts to the apples.
  settings: {level: 16x16, wrap: true}
  seconds: 30
  measure: score
  unit: apples
  medals: [10, 18, 26]
  shown_by: baseline

- name: turn-the-tables
  title: Turn the tables
  game: pacman
  task: Eat blue ghosts. Let them come close before you take an energizer.
  settings: {level: classic, ghosts: normal, lives: 2}
  seconds: 120
  measure: ghosts
  medals: [4, 7, 10]
  shown_by: champion

- name: harvest
  title: Harvest
  game: snake
  task: Five apples at once. Find the shortest round.
  settings: {level: 14x14, mode: orchard}
  seconds: 30
  measure: score
  unit: apples
  medals: [18, 30, 40]
  shown_by: baseline

- name: the-trap
  title: The trap
  game: pacman
  task: They come from both sides, and there is no energizer. Get out, and stay alive.
  settings: {ghosts: arcade, lives: 1}
  rows: |
    ###################
    #........#........#
    #.######.#.######.#
    #.................#
    #.###.#######.###.#
    #.G....#...#....G.#
    #.####.#.#.#.####.#
    #........P........#
    #.###.#######.###.#
    #........G........#
    ###################
  seconds: 30
  measure: survived
  medals: [15, 22, 30]
  shown_by: planner

- name: beat-greedy
  title: Beat greedy
  game: snake
  task: Win a duel against greedy, which thinks of nothing but the apple.
  settings: {level: 12x12, speed: slow}
  rival: greedy
  seconds: 100
  measure: seconds_to_win
  medals: [100, 50, 25]
  shown_by: duel-dqn

- name: fruit-salad
  title: Fruit salad
  game: pacman
  task: A fruit shows twice on each board, and only for a moment. Be there.
  settings: {level: garden, boards_to_win: 2}
  seconds: 180
  measure: fruit
  medals: [2, 3, 4]
  shown_by: champion

- name: pillars
  title: Among the pillars
  game: snake
  task: Eat what you can in a minute.
  settings: {level: pillars}
  seconds: 60
  measure: score
  unit: apples
  medals: [15, 24, 30]
  shown_by: baseline

- name: two-minute-classic
  title: Against the clock
  game: pacman
  task: Clear the classic maze quickly. The ghosts are the arcade's, so a pattern works every time.
  settings: {level: classic, ghosts: arcade}
  seconds: 120
  measure: seconds_to_win
  medals: [120, 90, 70]
  shown_by: planner

- name: fill-the-room
  title: Fill the room
  game: snake
  task: Fill all 36 cells, in as few moves as you can.
  settings: {level: 6x6, speed: slow}
  seconds: 150
  measure: moves_to_win
  medals: [700, 340, 200]
  shown_by: planner

- name: four-ghosts
  title: All four
  game: pacman
  task: Eat four ghosts on one energizer. Wait beside it until they are all close.
  settings: {level: classic, ghosts: arcade, lives: 1}
  seconds: 90
  measure: chain
  unit: ghosts
  medals: [2, 3, 4]
  shown_by: champion

- name: room-service
  title: Room service
  game: snake
  task: The doors are narrow, and you are fast. Do not shut yourself in.
  settings: {level: rooms, speed: fast}
  seconds: 60
  measure: score
  unit: apples
  medals: [15, 26, 36]
  shown_by: baseline

- name: hunted
  title: Hunted
  game: pacman
  task: The hunters cut off your exits. Stay alive.
  settings: {level: classic, ghosts: hunter, board: 5, lives: 1}
  seconds: 50
  measure: survived
  medals: [22, 35, 50]
  shown_by: planner

- name: beat-the-network
  title: Beat the network
  game: snake
  task: Win a duel against duel-neat, an evolved network.
  settings: {level: 12x12, speed: normal}
  rival: duel-neat
  seconds: 70
  measure: seconds_to_win
  medals: [70, 45, 30]
  shown_by: duel-dqn

- name: high-roller
  title: High roller
  game: pacman
  task: The first board holds 14,800 points. Take as many as you can with one life.
  settings: {level: classic, ghosts: arcade, lives: 1}
  seconds: 240
  measure: score
  medals: [5000, 8500, 12000]
  shown_by: champion

- name: the-ring
  title: The ring
  game: snake
  task: Fill the room round the well, at normal speed.
  settings: {speed: normal}
  rows: |
    ##########
    #--------#
    #---P----#
    #---##---#
    #---##---#
    #--------#
    #--------#
    ##########
  seconds: 120
  measure: moves_to_win
  medals: [1000, 480, 300]
  shown_by: planner

- name: the-last-board
  title: The last board
  game: pacman
  task: Board 21, one life. The ghosts outrun you, and never turn blue.
  settings: {level: classic, board: 21, lives: 1}
  seconds: 150
  measure: dots
  medals: [150, 210, 244]
  shown_by: planner

- name: the-team
  title: Outwit the team
  game: pacman
  task: A learned team steers the ghosts, and it makes no slips. Eat every dot with one life.
  settings: {level: classic, board: 5, lives: 1}
  seed: 4
  rival: ghosts-neat
  seconds: 150
  measure: dots
  medals: [140, 200, 244]
  shown_by: champion
