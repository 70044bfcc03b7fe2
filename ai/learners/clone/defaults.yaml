# The defaults of `clone`.

clone:                      # imitates recorded moves. A step is one example in one update
  recordings: ""            # a folder of them; "" is the games that you played in the window
  player: ""                # the agent to imitate; "" is the person, or else the agent with most moves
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
  duel: {least_moves: 1000}
