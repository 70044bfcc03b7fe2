"""Both heads flood the board at once, to find the cells that each snake can reach first.

A body's cell opens when its tail would have left it. A cell that both reach together goes to the
longer snake, or to neither. A snake can wait for a cell to open only while it has room to move in.
"""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from neurocade.ai.snake.bitboards import FEWEST_WORDS, ZERO, Cells, count_bits, find_beside, flip
from neurocade.ai.snake.search.position import Lookahead, Turn
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import Layout

NEVER = 255  # moves; a flood stops before then
EVERY = ~ZERO


class Territory(Record):
    """What one snake reaches first. Times are in moves from now."""

    cells: Cells  # with its head's own
    reach: Cells  # those next to them
    sizes: Annotated[Array, int, NEVER]  # how many it has at each time
    area: int
    to_food: int
    food_pull: float  # the sum over its foods of how near each is
    to_exit: int  # when it first enters a cell that a body has left
    trapped_at: int  # when it has no cell left to move to
    depth: int  # when it last gains a cell that is free now


class Floods(Record):
    """The two territories, and the cells that are open to both."""

    territories: Annotated[list[Territory], Territory, 2]
    unclaimed: Cells
    time: int  # at which the floods stopped


@kernel
def nearness(moves: int) -> float:
    """Turn a distance into a number that is 1 at one move, and falls towards 0."""
    return 4 / (3 + moves)


@kernel
def _begin(line: Lookahead, territory: Territory, head: int, words: int) -> None:
    for word in range(1, words + 1):
        territory.cells[word] = ZERO
    flip(line, territory.cells, head)
    territory.area = territory.depth = territory.sizes[0] = 0
    territory.to_food = territory.to_exit = territory.trapped_at = NEVER
    territory.food_pull = 0.0


@kernel
def _leave_tail(line: Lookahead, turn: Turn, floods: Floods, side: int, time: int) -> None:
    duellist = turn.sides[side]
    place = duellist.tail + time - 1 - duellist.stacked
    if duellist.tail <= place < duellist.head:
        flip(line, floods.unclaimed, line.trails[side, np.uint64(place)])


@kernel
def _note_foods(territory: Territory, time: int, foods: int) -> None:
    territory.food_pull += foods * nearness(time)
    territory.to_food = min(territory.to_food, time)


def _flood_for(fixed_words: int) -> Callable[[Lookahead, Layout, Turn, Floods], None]:
    """Make the flood for sets of so many words, or with 0, for any number."""

    @kernel
    def claim(turn: Turn, floods: Floods, side: int, time: int, any_words: int) -> bool:
        """Give a side the open cells within its reach. Returns whether its flood should go on."""
        territory, other = floods.territories[side], floods.territories[1 - side]
        length = turn.sides[side].length
        lost_in_a_tie = ZERO if length > turn.sides[1 - side].length else EVERY
        gained, foods, bodies, area = ZERO, 0, ZERO, territory.area
        for word in range(1, (fixed_words if fixed_words else any_words) + 1):
            new = territory.reach[word] & ~(other.reach[word] & lost_in_a_tie)
            new &= floods.unclaimed[word]
            territory.cells[word] |= new
            area, foods = area + count_bits(new), foods + count_bits(new & turn.food[word])
            gained, bodies = gained | new & turn.free[word], bodies | new & ~turn.free[word]
        territory.area = territory.sizes[np.uint64(time)] = area
        if foods:
            _note_foods(territory, time, foods)
        territory.to_exit = min(territory.to_exit, time if bodies else NEVER)
        territory.trapped_at = min(territory.trapped_at, time if area < time else NEVER)
        territory.depth = time if gained else territory.depth
        is_waiting = (territory.to_exit == NEVER) & (time <= area) & (area < length)
        return bool((gained != ZERO) | is_waiting)

    @kernel
    def flood(line: Lookahead, layout: Layout, turn: Turn, floods: Floods) -> None:
        words, territories = fixed_words if fixed_words else line.words, floods.territories
        for word in range(1, words + 1):
            floods.unclaimed[word] = turn.free[word]
        for side in range(2):
            _begin(line, territories[side], turn.sides[side].head_cell, words)
        for time in range(1, NEVER):
            for side in range(2):
                _leave_tail(line, turn, floods, side, time)
                find_beside(line, layout, territories[side].cells, territories[side].reach, words)
                if territories[side].trapped_at != NEVER:
                    for word in range(1, words + 1):
                        territories[side].reach[word] = ZERO
            goes_on = claim(turn, floods, 0, time, words) | claim(turn, floods, 1, time, words)
            for word in range(1, words + 1):
                floods.unclaimed[word] &= ~(territories[0].reach[word] | territories[1].reach[word])
            floods.time = time
            if not goes_on:
                break

    return flood


_flood_small, _flood_any = _flood_for(FEWEST_WORDS), _flood_for(0)


@kernel
def flood_from_heads(line: Lookahead, layout: Layout, turn: Turn, floods: Floods) -> None:
    """Fill `floods`. Loops of a fixed length are unrolled, so small boards have their own."""
    if line.words == FEWEST_WORDS:
        _flood_small(line, layout, turn, floods)
    else:
        _flood_any(line, layout, turn, floods)
