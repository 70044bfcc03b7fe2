"""A cycle cover: one-way cycles that between them pass through every cell of the floor.

Every cell leads onward to a neighbour, and no two lead to the same one. The body lies along one
cycle, so a snake that follows the cover cannot die. A hole is a cell that leads to itself. Where
two cycles run side by side in opposite directions, two cells can be partners: swapping their exits
joins two cycles or splits one, and the result is still a cover.

The ideal cover has a cycle round each 2x2 block, so that rows run left and right by turns, and
columns down and up.
"""

from typing import Annotated

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import MAX_CELLS, Layout

ALIGNMENTS = ((0, 0), (1, 1), (1, 0), (0, 1))  # of the 2x2 blocks, as (x, y)


class CycleCover(Record):
    """Each cell's exit and partner, and the cells that the head can reach through them."""

    cells: int
    onward: Annotated[Array, int, MAX_CELLS]
    behind: Annotated[Array, int, MAX_CELLS]  # the inverse of `onward`
    partner: Annotated[Array, int, MAX_CELLS]  # or NONE
    ideal: Annotated[Array, int, (MAX_CELLS, 2)]  # each cell's exits in the ideal cover

    reach: int  # how many cells the head can reach
    in_reach: Annotated[Array, np.uint8, MAX_CELLS]
    queue: Annotated[Array, int, MAX_CELLS]


@kernel
def link(cover: CycleCover, cell: int, onward: int) -> None:
    cover.onward[cell], cover.behind[onward] = onward, cell


@kernel
def side_exit(cover: CycleCover, cell: int) -> int:
    """The cell's second exit, which is its partner's own. NONE if it has no partner."""
    partner = cover.partner[cell]
    return NONE if partner == NONE else int(cover.onward[partner])


@kernel
def take_exit(cover: CycleCover, head: int, cell: int) -> None:
    """Keep the body on one cycle as the head moves to either of its exits."""
    if cell != cover.onward[head]:
        link(cover, cover.partner[head], cover.onward[head])
        link(cover, head, cell)


@kernel
def is_ideal_exit(cover: CycleCover, cell: int, onward: int) -> bool:
    return bool(
        onward != NONE and (cover.ideal[cell, 0] == onward or cover.ideal[cell, 1] == onward)
    )


@kernel
def _touches(layout: Layout, cell: int, other: int) -> bool:
    for way in range(4):
        if layout.neighbour[cell, way] == other:
            return True
    return False


@kernel
def find_partner(cover: CycleCover, layout: Layout, cell: int) -> int:
    """The cell's partner in the ideal cover, even if it is taken. Failing that, any free one."""
    onward, found = cover.onward[cell], NONE
    if onward == cell:
        return NONE
    for way in range(4):
        side = layout.neighbour[cell, way]
        if side == NONE or side == onward or not _touches(layout, cover.behind[side], onward):
            continue
        other = int(cover.behind[side])
        if is_ideal_exit(cover, cell, side) and is_ideal_exit(cover, other, onward):
            return other
        if cover.partner[other] == NONE:
            found = other
    return found


@kernel
def unpair(cover: CycleCover, cell: int) -> None:
    if cell != NONE and cover.partner[cell] != NONE:
        cover.partner[cover.partner[cell]] = NONE
        cover.partner[cell] = NONE


@kernel
def pair_up(cover: CycleCover, layout: Layout) -> None:
    for cell in range(cover.cells):
        if cover.partner[cell] == NONE:
            other = find_partner(cover, layout, cell)
            if other != NONE and cover.partner[other] == NONE:
                cover.partner[cell], cover.partner[other] = other, cell


@kernel
def measure_reach(cover: CycleCover, head: int) -> None:
    """Find the cells in reach. Taking exits does not change them."""
    for cell in range(cover.cells):
        cover.in_reach[cell] = cell == head
    cover.queue[0], cover.reach, done = head, 1, 0
    while done < cover.reach:
        cell, done = cover.queue[done], done + 1
        for onward in (cover.onward[cell], side_exit(cover, cell)):
            if onward != NONE and not cover.in_reach[onward]:
                cover.in_reach[onward], cover.queue[cover.reach] = True, onward
                cover.reach += 1


@kernel
def _is_block_of_holes(cover: CycleCover, first: int) -> bool:
    cell = first
    for _ in range(4):
        if cell == NONE or cover.onward[cell] != cell:
            return False
        cell = cover.ideal[cell, 0]
    return cell == first


@kernel
def build_cover(cover: CycleCover, layout: Layout, cycle: Array) -> None:
    """Start from the snake's own cycle, and add one round each 2x2 block that it misses."""
    for cell in range(cover.cells):
        cover.onward[cell], cover.behind[cell], cover.partner[cell] = cell, cell, NONE
    for place in range(len(cycle)):
        link(cover, cycle[place - 1], cycle[place])
    for first in range(cover.cells):
        if _is_block_of_holes(cover, first):
            cell = first
            for _ in range(4):
                link(cover, cell, cover.ideal[cell, 0])
                cell = cover.ideal[cell, 0]
    pair_up(cover, layout)


@kernel
def list_exits(cover: CycleCover, layout: Layout, exits: Array) -> None:
    """Fill `exits`, shape (cells, 2), in the order of the directions."""
    for cell in range(cover.cells):
        exits[cell, 0], exits[cell, 1], found = NONE, NONE, 0
        for way in range(4):
            side = layout.neighbour[cell, way]
            if side != NONE and (side == cover.onward[cell] or side == side_exit(cover, cell)):
                exits[cell, found], found = side, found + 1


def _ideal_exits(layout: Layout, x: int, y: int, reverse: bool) -> Array:
    cells = np.arange(layout.width * layout.height)
    is_left, is_top = layout.column[cells] % 2 == x, layout.row[cells] % 2 == y
    across = layout.neighbour[cells, np.where(is_top != reverse, LEFT, RIGHT)]
    along = layout.neighbour[cells, np.where(is_left != reverse, DOWN, UP)]
    is_along = (is_left == is_top) != reverse
    ideal = np.where(is_along, [along, across], [across, along]).T
    return np.where(layout.is_floor[cells, None], ideal, NONE)


def _cells_in_whole_blocks(ideal: Array) -> int:
    onward = np.append(ideal[:, 0], NONE)  # so that NONE leads to NONE
    after_a_lap = onward[onward[onward[ideal[:, 0]]]]
    return int(np.sum(after_a_lap == np.arange(len(ideal))))


def choose_ideal_exits(layout: Layout, cycle: Array) -> Array:
    """Each cell's two ideal exits, shape (cells, 2): round its 2x2 block, then out of the block.

    The blocks are aligned to suit the walls, and turn the way that suits the snake's `cycle`. Its
    stretches along a wall count first: no Hamiltonian cycle can run both ways round a board.
    """
    by_wall = np.any(layout.neighbour[cycle] == NONE, axis=1)
    by_wall &= np.roll(by_wall, -1)

    def fit(ideal: Array) -> tuple[int, int, int]:
        agrees = np.any(ideal[cycle] == np.roll(cycle, -1)[:, None], axis=1)
        return _cells_in_whole_blocks(ideal), int(agrees[by_wall].sum()), int(agrees.sum())

    choices = [
        _ideal_exits(layout, x, y, reverse) for x, y in ALIGNMENTS for reverse in (False, True)
    ]
    return max(choices, key=fit)
