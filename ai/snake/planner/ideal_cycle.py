"""The ideal lanes of a board: rows run left and right by turns, and columns down and up."""

import numpy as np

from neurocade.game.core.directions import DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.core.records import Array
from neurocade.game.snake.level import Layout

ALIGNMENTS = ((0, 0), (1, 1), (1, 0), (0, 1))  # of the 2x2 blocks, as (x, y)


def _aligned(layout: Layout, x: int, y: int, reverse: bool) -> Array:
    cells = np.arange(layout.width * layout.height)
    is_left, is_top = layout.column[cells] % 2 == x, layout.row[cells] % 2 == y
    across = layout.neighbour[cells, np.where(is_top != reverse, LEFT, RIGHT)]
    along = layout.neighbour[cells, np.where(is_left != reverse, DOWN, UP)]
    is_along = (is_left == is_top) != reverse
    grain = np.where(is_along, [along, across], [across, along]).T
    return np.where(layout.is_floor[cells, None], grain, NONE)


def _cells_in_whole_blocks(grain: Array) -> int:
    onward = np.append(grain[:, 0], NONE)  # so that NONE leads to NONE
    after_a_lap = onward[onward[onward[grain[:, 0]]]]
    return int(np.sum(after_a_lap == np.arange(len(grain))))


def choose_grain(layout: Layout, loop: Array) -> Array:
    """Each cell's two exits, shape (cells, 2): round its 2x2 block, then out of the block.

    The blocks are aligned to suit the walls, and turn the way that suits the snake's `loop`. Its
    stretches along a wall count first: no loop through every cell can run both ways round a board.
    """
    by_wall = np.any(layout.neighbour[loop] == NONE, axis=1)
    by_wall &= np.roll(by_wall, -1)

    def fit(grain: Array) -> tuple[int, int, int]:
        agrees = np.any(grain[loop] == np.roll(loop, -1)[:, None], axis=1)
        return _cells_in_whole_blocks(grain), int(agrees[by_wall].sum()), int(agrees.sum())

    grains = [_aligned(layout, x, y, reverse) for x, y in ALIGNMENTS for reverse in (False, True)]
    return max(grains, key=fit)
