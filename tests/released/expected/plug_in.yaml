snake:
  games:
  - [3, 21, 223, 0.07894736842105263, died]
  views: 223
  exact: b4a54e9e09c741c3
  senses:
    fatal: {checksum: -3.55273}
    eats: {checksum: 0.72852}
    room: {checksum: -2.81814}
    all_reachable: {checksum: -3.79102}
    roomiest: {checksum: -4.06641}
    tail_reachable: {checksum: -2.82031}
    tail_near: {checksum: -2.67391}
    way_out: {checksum: -2.59122}
    food_reachable: {checksum: -2.82031}
    towards_food: {checksum: -5.66797}
    food_near: {checksum: -1.57017}
    blocked_ahead: {checksum: -0.54688}
    blocked_left: {checksum: -4.08594}
    blocked_right: {checksum: 6.98438}
    nooks: {checksum: 2.62956}
    straight: {checksum: 11.51953}
    turns_left: {checksum: -24.10742}
    length: {checksum: -0.05239}
    hunger: {checksum: -0.12368}
    visits: {checksum: 0.0}
    dx: {checksum: -2.72461}
    dy: {checksum: -2.8418}
    column_parity: {checksum: -10.07812}
    row_parity: {checksum: 8.41797}
duel:
  games:
  - [0, 2, 28, 0.08928571428571429, died]
  - [1, 5, 26, 0.14285714285714285, died]
  - [2, 5, 43, 0.14285714285714285, died]
  views: 97
  exact: d9ecbb44a8125819
  senses:
    fatal: {checksum: -2.34766}
    eats: {checksum: -2.15234}
    losing_crash: {checksum: 0.0}
    winning_crash: {checksum: 0.0}
    room: {checksum: -2.14837}
    pocket: {checksum: 0.19531}
    exits: {checksum: -2.01042}
    towards_food: {checksum: -7.12891}
    food_near: {checksum: -3.08403}
    food_lead: {checksum: -5.48775}
    first_to_food: {checksum: -7.04883}
    territory: {checksum: -2.37012}
    most_territory: {checksum: 0.02148}
    cramped: {checksum: 2.28131}
    rival_cramped: {checksum: -0.88819}
    rival_near: {checksum: 0.68427}
    straight: {checksum: -2.28711}
    length_lead: {checksum: 3.77573}
    longer: {checksum: 1.22266}
    time_left: {checksum: -1.77342}
pacman:
  games:
  - [0, 2280, 158, 2.0, won]
  - [1, 1980, 169, 2.0, won]
  views: 329
  exact: cb91b61b823211f8
  senses:
    reversal: {checksum: -9.4082}
    dot_near: {checksum: -7.33617}
    towards_dot: {checksum: 1.86719}
    dots_ahead: {checksum: -2.70553}
    energizer_next: {checksum: 4.40234}
    fruit_near: {checksum: -3.399}
    prey_near: {checksum: -4.93957}
    ghost_near: {checksum: -1.36736}
    second_ghost_near: {checksum: -4.05652}
    ghost_coming: {checksum: -1.98364}
    safe_size: {checksum: -6.74124}
    safe_depth: {checksum: -8.94976}
    safest: {checksum: -5.2207}
    safe_junctions: {checksum: -4.56699}
    junction_lead: {checksum: -3.09628}
    far_junction_lead: {checksum: -3.89022}
    safe_dot_near: {checksum: -8.541}
    safe_dots: {checksum: -8.95852}
    safe_energizer_near: {checksum: 1.50732}
    likely_size: {checksum: -6.61237}
    likely_depth: {checksum: -8.96045}
    fright_left: {checksum: -5.73346}
    fright_length: {checksum: -8.22008}
    scatter: {checksum: -11.41211}
    reversal_soon: {checksum: -1.73907}
    food_left: {checksum: -8.89178}
    hunger: {checksum: -0.70811}
ghosts in eval:
- [0, 1980, 194, 2.0, won]
rival in PacMan:
  scores: f72c1bae4933d329
  views: 19
  exact: d736424d3efe31e0
  senses:
    pacman_near: {checksum: 0.52535}
    towards_pacman: {checksum: 0.06055}
    from_the_front: {checksum: -2.11133}
    follows_teammate: {checksum: -0.13672}
    teammate_near: {checksum: -0.20866}
    territory: {checksum: 1.51335}
    close_territory: {checksum: 1.60348}
    tightest: {checksum: -0.74414}
    territory_junctions: {checksum: 1.77496}
    territory_dots: {checksum: 1.60523}
    territory_energizer: {checksum: 1.82031}
    gap_near: {checksum: 2.29692}
    gap_middle_near: {checksum: 0.86588}
    towards_gap: {checksum: -0.88867}
    front_exit_near: {checksum: 0.10849}
    takes_front_exit: {checksum: 0.51758}
    rear_exit_near: {checksum: 0.64824}
    takes_rear_exit: {checksum: 0.6543}
    dots_near: {checksum: 0.79899}
    tunnel: {checksum: -0.79883}
    front_exit_open: {checksum: 1.82031}
    rear_exit_open: {checksum: 0.19922}
    is_nearest: {checksum: 0.33203}
    energizer_near: {checksum: 0.66112}
    reversal_soon: {checksum: 0.29908}
    food_left: {checksum: 1.62885}
rival in Snake:
  scores: bf5c19e526b3cb48
  views: 120
  exact: 3f4f6f4ec2b4d18a
  senses:
    fatal: {checksum: 1.88086}
    eats: {checksum: 0.14648}
    losing_crash: {checksum: 1.23047}
    winning_crash: {checksum: 0.81445}
    room: {checksum: -6.31035}
    pocket: {checksum: 0.91211}
    exits: {checksum: -11.03516}
    towards_food: {checksum: -9.94922}
    food_near: {checksum: -6.46924}
    food_lead: {checksum: -12.82811}
    first_to_food: {checksum: -12.79883}
    territory: {checksum: -3.04649}
    most_territory: {checksum: 4.03516}
    cramped: {checksum: 1.69256}
    rival_cramped: {checksum: -0.5172}
    rival_near: {checksum: -10.95267}
    straight: {checksum: -4.70703}
    length_lead: {checksum: 0.04428}
    longer: {checksum: 3.2793}
    time_left: {checksum: -5.5602}
