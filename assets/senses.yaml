# Each sense in a few plain words, by role. A sense describes one possible move.
pacman:
  reversal: it turns back
  dot_near: a dot is near
  towards_dot: it leads to the nearest dot
  dots_ahead: most dots lie that way
  energizer_next: an energizer is next
  fruit_near: the fruit is near
  prey_near: a blue ghost can be caught
  ghost_near: a ghost is near
  second_ghost_near: a second ghost is near
  ghost_coming: a ghost can be there soon
  safe_size: safe ground is wide
  safe_depth: safe ground runs far
  safest: it is the safest way
  safe_junctions: safe junctions lie ahead
  junction_lead: a lead to the next junction
  far_junction_lead: a lead to a later junction
  safe_dot_near: a safe dot is near
  safe_dots: many dots are safe
  safe_energizer_near: an energizer is in safe reach
  likely_size: likely open ground is wide
  likely_depth: the way is likely to stay open
  fright_left: the ghosts stay blue a while
  fright_length: fright lasts long on this board
  scatter: the ghosts are scattering
  reversal_soon: the ghosts turn round soon
  food_left: many dots are left
  hunger: long since the last dot
  twitch: it turns back again
  towards_fruit: it leads to the fruit in time
  safe_fruit_near: the fruit is in safe reach
  towards_prey: it leads to a blue ghost
  prey_ahead: many blue ghosts lie that way
  ghosts_ahead: many ghosts lie that way
  dead_end: it leads into a dead end
  dead_end_closing: a ghost can shut him in
  safe_ways: many ways stay safe
  safe_time: safe ground lasts long
  blockers: many ghosts can block the way
  spare_exits: exits outnumber those ghosts
  last_dots_safe: the last dots are all safe
  likely_ways: many ways likely stay open
  fruit_worth: the fruit is worth much
  chain: the next ghost is worth much
  ghosts_close: many ghosts are close
  hunters: the ghosts are hunters
  outpaced: Blinky is the faster
  stall_near: the game is about to stall
snake:
  fatal: it crashes
  eats: it eats
  room: much room stays in reach
  all_reachable: every free cell stays in reach
  roomiest: it leaves the most room
  tail_reachable: the tail stays in reach
  tail_near: the tail is near
  way_out: the body opens in time
  food_reachable: the food stays in reach
  towards_food: it is the shortest way to food
  food_near: the food is near
  blocked_ahead: something is ahead
  blocked_left: something is on the left
  blocked_right: something is on the right
  nooks: it leaves dead ends
  straight: it goes straight on
  turns_left: it turns left
  length: the snake is long
  hunger: long since the last food
  visits: it has been there before
  dx: it goes further right
  dy: it goes further down
  column_parity: the column is even
  row_parity: the row is even
  splits: it parts the free cells
  tail_farthest: it is the longest way to the tail
  least_visited: it is the least visited way
  stale: long since it was there
  stalest: it is the way longest unused
ghosts: &ghosts
  pacman_near: Pac-Man is near
  towards_pacman: it is the shortest way to him
  from_the_front: it meets him head on
  follows_teammate: it trails a teammate
  teammate_near: a teammate is near
  territory: he keeps much ground
  close_territory: he keeps ground close by
  tightest: it leaves him the least ground
  territory_junctions: he keeps many junctions
  territory_dots: he keeps many dots
  territory_energizer: he can reach an energizer
  gap_near: the team's gap is near
  gap_middle_near: the gap's middle is near
  towards_gap: it heads for the team's gap
  front_exit_near: his exit ahead is near
  takes_front_exit: it blocks his exit ahead
  rear_exit_near: his exit behind is near
  takes_rear_exit: it blocks his exit behind
  dots_near: the dots are near
  tunnel: it enters a tunnel
  front_exit_open: his exit ahead is open
  rear_exit_open: his exit behind is open
  is_nearest: this ghost is nearest to him
  energizer_near: he is near an energizer
  reversal_soon: the ghosts turn round soon
  food_left: many dots are left
ghosts_guard:
  <<: *ghosts
  post_near: his nearest energizer is near
  towards_post: it heads for his nearest energizer
  first_to_post: it reaches that energizer first
duel:
  fatal: it crashes
  eats: it eats
  losing_crash: it risks a losing crash
  winning_crash: it offers a winning crash
  room: much room stays in reach
  pocket: it enters a tight pocket
  exits: there are ways on
  towards_food: it is the shortest way to food
  food_near: the food is near
  food_lead: a lead in the race for food
  first_to_food: it gets to the food first
  territory: it holds much ground
  most_territory: it holds the most ground
  cramped: it is cramped
  rival_cramped: the rival is cramped
  rival_near: the rival is near
  straight: it goes straight on
  length_lead: a lead in length
  longer: it is the longer snake
  time_left: much time is left
basic:
  danger_ahead: danger lies ahead
  danger_right: danger lies to the right
  danger_left: danger lies to the left
  danger_two_ahead: danger two cells ahead
  danger_two_right: danger two cells right
  danger_two_left: danger two cells left
  heading_up: the snake heads up
  heading_left: the snake heads left
  heading_down: the snake heads down
  heading_right: the snake heads right
  food_left: the food is further left
  food_right: the food is further right
  food_above: the food is further up
  food_below: the food is further down
  danger_this_way: it crashes
  danger_two_this_way: danger two cells on
  food_this_way: the food lies that way
  straight: it goes straight on
  turns_left: it turns left
# A window's planes. The place follows, as in "a dot 2 ahead, 1 left".
pacman_grid:
  wall: a wall
  dot: a dot
  energizer: an energizer
  fruit: the fruit
  pacman_wake: his own wake
  ghost: a ghost
  blue_ghost: a blue ghost
  ghost_wake: a ghost's wake
  eyes: a ghost's eyes
snake_grid:
  wall: a wall
  food: the food
  neck: its neck
  body: its body
# The `board` senses: kinds of cell, what may lie on a cell, and then the global values.
pacman_board:
  wall: a wall
  floor: bare floor
  dot: a dot
  energizer: an energizer
  fruit: the fruit
  tunnel: a tunnel
  no_up: a no-up zone
  ghost: a ghost
  ghost_along: how far a ghost is through its tile
  ghost_speed: a ghost's speed
  ghost_reversing: a ghost is about to turn back
  ghost_leaving: a ghost coming out
  blue_ghost: a blue ghost
  blue_time: how long a ghost stays blue
  eyes: a ghost's eyes
  blinky: the ghost is Blinky
  pinky: the ghost is Pinky
  inky: the ghost is Inky
  clyde: the ghost is Clyde
  fright_time: the ghosts stay blue a while
  fright_length: fright lasts long on this board
  chase: the ghosts are chasing
  wave_ending: the ghosts turn round soon
  board_speed: the ghosts are fast on this board
  few_dots: few dots are left
  hunger: long since the last dot
  along: how far he is through his tile
snake_board:
  wall: a wall
  floor: bare floor
  food: the food
  tail: its tail
  body: its body
  near_tail: how near the tail a part of the body is
  visits: its own trail
  length: the snake is long
  little_room: few cells are free
  hunger: long since the last food
  odd_width: the board's width is odd
  odd_height: the board's height is odd
ghosts_board:
  wall: a wall
  floor: bare floor
  dot: a dot
  energizer: an energizer
  fruit: the fruit
  tunnel: a tunnel
  no_up: a no-up zone
  ghost: a teammate
  ghost_along: how far a teammate is through its tile
  ghost_speed: a teammate's speed
  ghost_reversing: a teammate is about to turn back
  ghost_leaving: a teammate coming out
  blue_ghost: a blue teammate
  blue_time: how long a teammate stays blue
  eyes: a teammate's eyes
  blinky: the teammate is Blinky
  pinky: the teammate is Pinky
  inky: the teammate is Inky
  clyde: the teammate is Clyde
  pacman: Pac-Man
  pacman_along: how near Pac-Man is to his next tile
  fright_time: the ghosts stay blue a while
  fright_length: fright lasts long on this board
  chase: the ghosts are chasing
  wave_ending: the ghosts turn round soon
  board_speed: the ghosts are fast on this board
  few_dots: few dots are left
  hunger: long since the last dot
  along: how far Pac-Man is through his tile
  own_speed: this ghost is fast
  own_reversing: this ghost is about to turn back
  is_blinky: this ghost is Blinky
  is_pinky: this ghost is Pinky
  is_inky: this ghost is Inky
  is_clyde: this ghost is Clyde
duel_board:
  wall: a wall
  floor: bare floor
  food: the food
  tail: its tail
  rival_tail: the rival's tail
  body: its body
  rival_body: the rival's body
  rival_head: the rival's head
  near_tail: how near its tail a part of a snake is
  rival_next: a cell that the rival may enter
  longer_rival: a longer rival's head
  equal_rival: an equally long rival's head
  shorter_rival: a shorter rival's head
  length: the snake is long
  rival_length: the rival is long
  lead: it is longer than the rival
  rival_lead: it is shorter than the rival
  little_room: few cells are free
  time_ending: the time is nearly up
  starving: its health is low
  rival_starving: the rival's health is low
duel_position:  # of a whole position. The rival has the first 24 too, as rival_territory and so on
  territory: the share of the floor that it reaches first
  some_territory: the same, on a scale for small areas
  territory_for_length: its territory beside its length
  within_one: the cells that it gets in one move
  within_two: those within two moves
  within_four: those within four
  within_seven: those within seven
  inland: its territory away from the walls
  wide: how much of its territory is open ground, and not corridor
  depth: how far its territory stretches
  foods: the foods in its territory
  food_near: how near the first of them is
  food_pull: how near they all are
  health: its health
  starving: how little health it would reach food with
  length: the share of the floor that it fills
  trapped: it runs out of cells before a way opens
  trapped_soon: how soon that is
  exit_near: how soon it can follow a tail
  exit_slack: the cells that it has to spare until then
  holds_own_tail: it gets to its own tail's cell first
  holds_other_tail: it gets to the other tail's cell first
  off_centre: how far its head is from the centre
  walls: the walls beside its head
  longer: it is the longer snake
  shorter: it is the shorter snake
  small_lead: its lead in length, up to three
  length_lead: its lead in length
  lead_for_time: that lead, beside the time left to lose it
  heads_near: how near the heads are
  heads_apart: how far apart they are
  heads_can_meet: they are an even number of moves apart
  no_food: no food is known
  time_ending: how near the time limit is
  battle: the mode is battle
  small_board: how small the board is
