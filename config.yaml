# Every default. The program never rewrites this file. To change a value for one run, use
# `--set snake.wrap=true`, or put only the keys you want in a file and pass `--config FILE`.

pacman:
  level: classic      # a name from `levels`, or a path
  ghosts: normal      # still, easy, normal, arcade or hunter
  board: 1            # the board to start on
  lives: 3
  boards_to_win: 25   # headless games end as won here; 0, like the window, plays on for ever

snake:
  level: 20x20        # a size from 4x4 to 64x64, a name from `levels`, or a path
  wrap: false         # leave by one edge, come back by the other
  speed: normal       # slow, normal, fast or rising; only the window feels it
