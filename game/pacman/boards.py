"""How the game hardens from board to board: the arcade's tables."""

from typing import NamedTuple

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.state import SECOND, Board

LAST_BOARD = 21  # later boards are like this one
CLASSIC_FOOD = 244  # the tables' dot counts are for a maze of this many

FRUITS = ("cherries", "strawberry", "peach", "apple", "grapes", "flagship", "bell", "key")
FRUIT_POINTS = (100, 300, 500, 700, 1000, 2000, 3000, 5000)
FRUIT_OF_BOARD = (0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7, 7)
FRUIT_DOTS = (70, 170)
FRIGHT_SECONDS = (6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0)
ELROY_DOTS = (20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, *(100,) * 4, *(120,) * 3)
FLASH_TICKS = 14  # between changes of colour

# By tier: board 1, boards 2 to 4, boards from 5. Scatter and chase alternate, then chase for ever.
WAVE_TICKS = np.array(
    [
        [7 * SECOND, 20 * SECOND, 7 * SECOND, 20 * SECOND, 5 * SECOND, 20 * SECOND, 5 * SECOND],
        [7 * SECOND, 20 * SECOND, 7 * SECOND, 20 * SECOND, 5 * SECOND, 1033 * SECOND, 1],
        [5 * SECOND, 20 * SECOND, 5 * SECOND, 20 * SECOND, 5 * SECOND, 1037 * SECOND, 1],
    ]
)
WAVES = WAVE_TICKS.shape[1]


class Speeds(NamedTuple):
    """Percent of 1.25 pixels a tick, by tier."""

    pacman: tuple[int, ...] = (80, 90, 100)
    pacman_in_fright: tuple[int, ...] = (90, 95, 100)
    ghost: tuple[int, ...] = (75, 85, 95)
    blue: tuple[int, ...] = (50, 55, 60)
    tunnel: tuple[int, ...] = (40, 45, 50)


SPEEDS = Speeds()
LAST_BOARD_PACMAN_SPEED = 90
ELROY_BONUS = 5  # percent, for each of his two stages
EYES_SPEED, HOUSE_SPEED = 160, 40
PIXEL = 80  # the speed that moves one pixel a tick


@kernel
def scaled(layout: Layout, dots: int) -> int:
    """A dot count of the arcade, for this maze."""
    return max(min(dots, 1), (dots * layout.food_count + CLASSIC_FOOD // 2) // CLASSIC_FOOD)


@kernel
def set_board(board: Board, layout: Layout, number: int) -> None:
    row = min(number, LAST_BOARD) - 1
    tier = 0 if number == 1 else 1 if number <= 4 else 2
    board.number, board.tier = number, tier
    board.pacman_speed = SPEEDS.pacman[tier] if number < LAST_BOARD else LAST_BOARD_PACMAN_SPEED
    board.pacman_fright_speed = SPEEDS.pacman_in_fright[tier]
    board.ghost_speed = SPEEDS.ghost[tier]
    board.blue_speed = SPEEDS.blue[tier]
    board.tunnel_speed = SPEEDS.tunnel[tier]
    board.fright_ticks = FRIGHT_SECONDS[row] * SECOND
    board.flashes = 5 if FRIGHT_SECONDS[row] > 1 else 3 * FRIGHT_SECONDS[row]
    board.elroy_1_dots = scaled(layout, ELROY_DOTS[row])
    board.elroy_2_dots = scaled(layout, ELROY_DOTS[row] // 2)
    board.fruit = FRUIT_OF_BOARD[row]
    board.first_fruit_dots = scaled(layout, FRUIT_DOTS[0])
    board.second_fruit_dots = scaled(layout, FRUIT_DOTS[1])
    board.inky_dots = scaled(layout, 30 if number == 1 else 0)
    board.clyde_dots = scaled(layout, 60 if number == 1 else 50 if number == 2 else 0)
    board.release_ticks = (4 if number < 5 else 3) * SECOND


@kernel
def quicken(board: Board, percent: int) -> None:
    board.pacman_speed += percent
    board.pacman_fright_speed += percent
    board.ghost_speed += percent
    board.blue_speed += percent
    board.tunnel_speed += percent
