"""One-way lanes on which a snake cannot die.

Every cell leads onward to a neighbour and no two lead to the same one, so the floor is covered by
closed loops, and the body lies along one of them. A hole is a cell that leads to itself. Two cells
whose lanes run side by side in opposite directions can be partners: swapping their exits joins two
loops or splits one, and the cover stays whole.
"""

from typing import Annotated

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import MAX_CELLS, Layout


class Lanes(Record):
    cells: int
    onward: Annotated[Array, int, MAX_CELLS]
    behind: Annotated[Array, int, MAX_CELLS]  # the inverse of `onward`
    partner: Annotated[Array, int, MAX_CELLS]  # or NONE
    grain: Annotated[Array, int, (MAX_CELLS, 2)]  # the exits that we would like each cell to have

    reach: int  # how many cells the lanes lead to from the head
    in_reach: Annotated[Array, np.uint8, MAX_CELLS]
    queue: Annotated[Array, int, MAX_CELLS]


@kernel
def link(lanes: Lanes, cell: int, onward: int) -> None:
    lanes.onward[cell], lanes.behind[onward] = onward, cell


@kernel
def side_exit(lanes: Lanes, cell: int) -> int:
    partner = lanes.partner[cell]
    return NONE if partner == NONE else int(lanes.onward[partner])


@kernel
def take_exit(lanes: Lanes, head: int, cell: int) -> None:
    """Keep the body on one loop as the head moves to either of its exits."""
    if cell != lanes.onward[head]:
        link(lanes, lanes.partner[head], lanes.onward[head])
        link(lanes, head, cell)


@kernel
def with_grain(lanes: Lanes, cell: int, onward: int) -> bool:
    return bool(
        onward != NONE and (lanes.grain[cell, 0] == onward or lanes.grain[cell, 1] == onward)
    )


@kernel
def _touches(layout: Layout, cell: int, other: int) -> bool:
    for way in range(4):
        if layout.neighbour[cell, way] == other:
            return True
    return False


@kernel
def find_partner(lanes: Lanes, layout: Layout, cell: int) -> int:
    """The partner that the grain calls for, even if it is taken; else any that is single."""
    onward, found = lanes.onward[cell], NONE
    if onward == cell:
        return NONE
    for way in range(4):
        side = layout.neighbour[cell, way]
        if side == NONE or side == onward or not _touches(layout, lanes.behind[side], onward):
            continue
        other = int(lanes.behind[side])
        if with_grain(lanes, cell, side) and with_grain(lanes, other, onward):
            return other
        if lanes.partner[other] == NONE:
            found = other
    return found


@kernel
def unpair(lanes: Lanes, cell: int) -> None:
    if cell != NONE and lanes.partner[cell] != NONE:
        lanes.partner[lanes.partner[cell]] = NONE
        lanes.partner[cell] = NONE


@kernel
def pair_up(lanes: Lanes, layout: Layout) -> None:
    for cell in range(lanes.cells):
        if lanes.partner[cell] == NONE:
            other = find_partner(lanes, layout, cell)
            if other != NONE and lanes.partner[other] == NONE:
                lanes.partner[cell], lanes.partner[other] = other, cell


@kernel
def survey(lanes: Lanes, head: int) -> None:
    """Find the cells in reach. Taking exits does not change them."""
    for cell in range(lanes.cells):
        lanes.in_reach[cell] = cell == head
    lanes.queue[0], lanes.reach, done = head, 1, 0
    while done < lanes.reach:
        cell, done = lanes.queue[done], done + 1
        for onward in (lanes.onward[cell], side_exit(lanes, cell)):
            if onward != NONE and not lanes.in_reach[onward]:
                lanes.in_reach[onward], lanes.queue[lanes.reach] = True, onward
                lanes.reach += 1


@kernel
def _is_bare_block(lanes: Lanes, first: int) -> bool:
    cell = first
    for _ in range(4):
        if cell == NONE or lanes.onward[cell] != cell:
            return False
        cell = lanes.grain[cell, 0]
    return cell == first


@kernel
def lay(lanes: Lanes, layout: Layout, loop: Array) -> None:
    """Start afresh from the snake's own loop, with a ring round each block that it leaves bare."""
    for cell in range(lanes.cells):
        lanes.onward[cell], lanes.behind[cell], lanes.partner[cell] = cell, cell, NONE
    for place in range(len(loop)):
        link(lanes, loop[place - 1], loop[place])
    for first in range(lanes.cells):
        if _is_bare_block(lanes, first):
            cell = first
            for _ in range(4):
                link(lanes, cell, lanes.grain[cell, 0])
                cell = lanes.grain[cell, 0]
    pair_up(lanes, layout)


@kernel
def list_exits(lanes: Lanes, layout: Layout, exits: Array) -> None:
    """Fill `exits`, shape (cells, 2), in the order of the directions."""
    for cell in range(lanes.cells):
        exits[cell, 0], exits[cell, 1], found = NONE, NONE, 0
        for way in range(4):
            side = layout.neighbour[cell, way]
            if side != NONE and (side == lanes.onward[cell] or side == side_exit(lanes, cell)):
                exits[cell, found], found = side, found + 1
