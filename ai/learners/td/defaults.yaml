# The defaults of `td`.

td:                         # learns who is winning, by self-play. A step is one turn of both snakes
  nodes: 25                 # the search's budget for each move in training
  exploration: 0.02         # the share of moves that are random, though never a certain crash
  trace: 0.96               # lambda: the weight of what came later, against the search's own value
  patience: 0.8             # an uneaten apple moves after this many trips from corner to corner
  replay: 500000            # the positions that it keeps to learn from; fewer early on
  reuse: 6                  # how often it learns from each, on average
  batch: 512
  learning_rate: 0.003
  learning_rate_halves: 500000
  average_rate: 0.005       # the network that plays moves this far to the trained one, each update
  validate_every: 600000
  duel:
    curriculum:             # `games` are those of one round
      - {games: 30, opponent: self, mode: battle, level: 11x11}
      - {games: 2, opponent: self, mode: battle, level: 7x7}
      - {games: 1, opponent: self, mode: battle, level: 19x19}
      - {games: 1, opponent: self, mode: battle, level: 11x11, wrap: true}
      - {games: 1, opponent: self, mode: battle, level: pillars}
      - {games: 8, opponent: self, level: 20x20}
      - {games: 4, opponent: self, level: 10x10}
      - {games: 1, opponent: self, level: 12x12, wrap: true}
      - {games: 1, opponent: self, level: random}
