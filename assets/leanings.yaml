# The senses that a player would call plainly good or bad for a move, by section of senses.yaml.
# A network may weigh one the other way, to offset a similar sense. The brain view lists no such reason.
pacman:
  good: [dot_near, towards_dot, dots_ahead, fruit_near, prey_near, safe_size, safe_depth, safest,
         safe_junctions, junction_lead, far_junction_lead, safe_dot_near, safe_dots, safe_energizer_near,
         likely_size, likely_depth, towards_fruit, safe_fruit_near, towards_prey, prey_ahead, safe_ways,
         safe_time, spare_exits, last_dots_safe, likely_ways]
  bad: [reversal, twitch, ghost_near, second_ghost_near, ghost_coming, ghosts_ahead, dead_end,
        dead_end_closing, blockers]
snake:
  good: [eats, room, all_reachable, roomiest, tail_reachable, way_out, food_reachable, towards_food,
         food_near, least_visited]
  bad: [fatal, nooks, visits, splits]
ghosts: &ghosts
  good: [pacman_near, towards_pacman, tightest, takes_front_exit, takes_rear_exit]
  bad: [territory, close_territory, territory_junctions, territory_dots, territory_energizer]
ghosts_guard: *ghosts
duel:
  good: [eats, winning_crash, room, exits, towards_food, food_near, food_lead, first_to_food, territory,
         most_territory, rival_cramped]
  bad: [fatal, losing_crash, pocket, cramped]
basic:
  good: [food_this_way]
  bad: [danger_this_way, danger_two_this_way]
