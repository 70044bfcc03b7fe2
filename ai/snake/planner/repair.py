"""Redraws the lanes that the body is not lying on, to reach more cells and to follow the grain.

One change gives a faulty cell a new exit. That displaces the cell that led there, which takes a
new exit in turn, and so on until one takes the exit first given up: the cover is whole again.
"""

from typing import Annotated

import numpy as np

from neurocade.ai.snake.planner.lanes import (
    Lanes,
    find_partner,
    link,
    pair_up,
    side_exit,
    survey,
    unpair,
    with_grain,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.rng import Rng, random_below
from neurocade.game.snake.level import MAX_CELLS, Layout
from neurocade.game.snake.state import FREE, SnakeState

FAR = 1 << 30
CELL_WORTH = 8 * MAX_CELLS  # half of it outweighs all the exits that could follow the grain
TRIES_A_FAULT = 8
AGAINST_GRAIN = 8  # the most that such an exit costs in a chain; one with the grain costs 1
HOLE_PRICES = (4, 200)  # cheap moves a hole nearby; dear looks far for another hole to cancel


class Mender(Record):
    rng: Rng
    is_pinned: Annotated[Array, np.uint8, MAX_CELLS]  # the body holds this cell's exit in place
    faults: Annotated[Array, int, MAX_CELLS]

    cost: Annotated[Array, int, MAX_CELLS]  # of the chain that displaces each cell
    displaced_by: Annotated[Array, int, MAX_CELLS]
    is_queued: Annotated[Array, np.uint8, MAX_CELLS]
    queue: Annotated[Array, int, MAX_CELLS]  # a ring

    kept_onward: Annotated[Array, int, MAX_CELLS]
    kept_partner: Annotated[Array, int, MAX_CELLS]


@kernel
def _pin_body(mender: Mender, state: SnakeState, layout: Layout) -> None:
    """The tail is loose, since it is about to move off, unless the next move could eat."""
    snake = state.snakes[0]
    for cell in range(layout.width * layout.height):
        mender.is_pinned[cell] = state.owner[cell] != FREE or not layout.is_floor[cell]
    mender.is_pinned[snake.head] = mender.is_pinned[snake.tail] = False
    for way in range(4):
        if layout.neighbour[snake.head, way] == state.food:
            mender.is_pinned[snake.tail] = True


@kernel
def _grain_missed(lanes: Lanes, cell: int) -> int:
    missed = 0
    for index in range(2):
        wanted = lanes.grain[cell, index]
        if wanted != NONE and wanted != lanes.onward[cell] and wanted != side_exit(lanes, cell):
            missed += 1
    return missed


@kernel
def _merit(lanes: Lanes, layout: Layout, state: SnakeState) -> int:
    """Food in reach is worth giving up more cells for as the snake grows hungry."""
    survey(lanes, state.snakes[0].head)
    merit = lanes.reach * CELL_WORTH
    if lanes.in_reach[state.food]:
        merit += CELL_WORTH // 2 + CELL_WORTH * (8 * state.hunger // layout.floor)
    for cell in range(lanes.cells):
        merit -= _grain_missed(lanes, cell)
    return merit


@kernel
def _list_faults(mender: Mender, lanes: Lanes) -> tuple[int, int]:
    """Cells out of reach come first. Returns how many they are, and how many faults in all."""
    count = 0
    for cell in range(lanes.cells):
        if not mender.is_pinned[cell] and not lanes.in_reach[cell]:
            mender.faults[count], count = cell, count + 1
    stranded = count
    for cell in range(lanes.cells):
        if not mender.is_pinned[cell] and lanes.in_reach[cell] and _grain_missed(lanes, cell):
            mender.faults[count], count = cell, count + 1
    return stranded, count


@kernel
def _find_chain(
    mender: Mender, lanes: Lanes, layout: Layout, state: SnakeState, first: int
) -> bool:
    """The cheapest chain, at partly random prices, that ends by displacing `first` itself."""
    snake, hole_price = state.snakes[0], HOLE_PRICES[random_below(mender.rng, len(HOLE_PRICES))]
    for cell in range(lanes.cells):
        mender.cost[cell] = FAR
    mender.queue[0], done, queued = first, 0, 1
    while done < queued:
        cell, done = mender.queue[done % MAX_CELLS], done + 1
        mender.is_queued[cell] = False
        so_far = 0 if cell == first else mender.cost[cell]
        for way in range(5):
            onward = layout.neighbour[cell, way] if way < 4 else cell
            if onward == NONE or onward == lanes.onward[cell]:
                continue
            other = lanes.behind[onward]
            is_bite = cell == snake.head and onward == state.onward[snake.tail]
            if mender.is_pinned[other] or is_bite:
                continue
            cost = so_far + (hole_price if onward == cell else 1)
            if not with_grain(lanes, cell, onward):
                cost += 1 + random_below(mender.rng, AGAINST_GRAIN)
            if cost < min(mender.cost[other], mender.cost[first]):
                mender.cost[other], mender.displaced_by[other] = cost, cell
                if other != first and not mender.is_queued[other]:
                    mender.is_queued[other], mender.queue[queued % MAX_CELLS] = True, other
                    queued += 1
    return bool(mender.cost[first] < FAR)


@kernel
def _apply_chain(mender: Mender, lanes: Lanes, layout: Layout, first: int) -> None:
    cell, length = first, 0
    while length == 0 or cell != first:
        link(lanes, mender.displaced_by[cell], mender.kept_onward[cell])
        unpair(lanes, cell)
        cell, length = mender.displaced_by[cell], length + 1
    for _ in range(length):
        unpair(lanes, find_partner(lanes, layout, cell))
        cell = mender.displaced_by[cell]
    pair_up(lanes, layout)


@kernel
def _keep(mender: Mender, lanes: Lanes) -> None:
    for cell in range(lanes.cells):
        mender.kept_onward[cell] = lanes.onward[cell]
        mender.kept_partner[cell] = lanes.partner[cell]


@kernel
def _undo(mender: Mender, lanes: Lanes) -> None:
    for cell in range(lanes.cells):
        link(lanes, cell, mender.kept_onward[cell])
        lanes.partner[cell] = mender.kept_partner[cell]


@kernel
def mend(mender: Mender, lanes: Lanes, layout: Layout, state: SnakeState, tries: int) -> None:
    """Try changes at faulty cells, and keep those that do no harm. Leaves the lanes surveyed."""
    _pin_body(mender, state, layout)
    _keep(mender, lanes)
    merit = _merit(lanes, layout, state)
    stranded, faults = _list_faults(mender, lanes)
    for attempt in range(tries):
        if attempt >= TRIES_A_FAULT * faults:
            break
        first = mender.faults[
            random_below(mender.rng, stranded if stranded and attempt % 2 else faults)
        ]
        if attempt == 0 and not lanes.in_reach[state.food]:
            first = state.food
        if not _find_chain(mender, lanes, layout, state, first):
            continue
        _apply_chain(mender, lanes, layout, first)
        changed = _merit(lanes, layout, state)
        if changed >= merit:
            merit = changed
            stranded, faults = _list_faults(mender, lanes)
            _keep(mender, lanes)
        else:
            _undo(mender, lanes)
    survey(lanes, state.snakes[0].head)
