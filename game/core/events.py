"""The events that a tick reports, as bits of one number, and the ways that a game ends."""

ATE_DOT = 1 << 0
ATE_ENERGIZER = 1 << 1
ATE_GHOST = 1 << 2
ATE_FRUIT = 1 << 3
ATE_FOOD = 1 << 4
EXTRA_LIFE = 1 << 5
DIED = 1 << 6
CLEARED = 1 << 7  # Pac-Man ate the last dot, or the snake filled the board
READY = 1 << 8  # a new life or board is set up
RIVAL_ATE = 1 << 9

# The rules never set STALLED: headless runs declare it, and the window only gives notice.
PLAYING, WON, DEAD, STALLED, DRAW, TIMEOUT = range(6)
END_NAMES = ("playing", "won", "died", "stalled", "draw", "timeout")
