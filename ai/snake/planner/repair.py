"""A local search that repairs the cycle cover, where the body is not lying on it.

A cell is faulty if the head cannot reach it, or if it lacks one of its ideal exits. One change
gives a faulty cell a new exit. That displaces the cell that led there, which takes a new exit in
turn, and so on until one takes the exit first given up. This chain leaves a valid cover.
"""

from typing import Annotated

import numpy as np

from neurocade.ai.snake.planner.cycle_cover import (
    CycleCover,
    find_partner,
    is_ideal_exit,
    link,
    measure_reach,
    pair_up,
    side_exit,
    unpair,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.rng import Rng, random_below
from neurocade.game.snake.level import MAX_CELLS, Layout
from neurocade.game.snake.rules import has_food
from neurocade.game.snake.state import FREE, SnakeState

FAR = 1 << 30
CELL_VALUE = 8 * MAX_CELLS  # half of it outweighs all the ideal exits together
TRIES_A_FAULT = 8
OTHER_EXIT_COST = 8  # the most that any other exit adds to a chain's cost; an ideal one costs 1
HOLE_PRICES = (4, 200)  # the low one moves a hole nearby; the high one seeks another to cancel


class RepairScratch(Record):
    """The working memory of `repair`."""

    rng: Rng
    is_pinned: Annotated[Array, np.uint8, MAX_CELLS]  # the body holds this cell's exit in place
    faults: Annotated[Array, int, MAX_CELLS]

    cost: Annotated[Array, int, MAX_CELLS]  # of the chain that displaces each cell
    displaced_by: Annotated[Array, int, MAX_CELLS]
    is_queued: Annotated[Array, np.uint8, MAX_CELLS]
    queue: Annotated[Array, int, MAX_CELLS]  # a ring buffer

    kept_onward: Annotated[Array, int, MAX_CELLS]
    kept_partner: Annotated[Array, int, MAX_CELLS]


@kernel
def _pin_body(scratch: RepairScratch, state: SnakeState, layout: Layout) -> None:
    """The tail is not pinned, since it is about to move off, unless the next move could eat."""
    snake = state.snakes[0]
    for cell in range(layout.width * layout.height):
        scratch.is_pinned[cell] = state.owner[cell] != FREE or not layout.is_floor[cell]
    scratch.is_pinned[snake.head] = scratch.is_pinned[snake.tail] = False
    for way in range(4):
        if has_food(state, layout.neighbour[snake.head, way]):
            scratch.is_pinned[snake.tail] = True


@kernel
def _ideal_exits_missed(cover: CycleCover, cell: int) -> int:
    missed = 0
    for index in range(2):
        wanted = cover.ideal[cell, index]
        if wanted != NONE and wanted != cover.onward[cell] and wanted != side_exit(cover, cell):
            missed += 1
    return missed


@kernel
def _score(cover: CycleCover, layout: Layout, state: SnakeState) -> int:
    """How good a cover is. Reaching the food counts for more as the snake grows hungry."""
    measure_reach(cover, state.snakes[0].head)
    score = cover.reach * CELL_VALUE
    if cover.in_reach[state.food]:
        score += CELL_VALUE // 2 + CELL_VALUE * (8 * state.hunger // layout.floor)
    for cell in range(cover.cells):
        score -= _ideal_exits_missed(cover, cell)
    return score


@kernel
def _list_faults(scratch: RepairScratch, cover: CycleCover) -> tuple[int, int]:
    """Cells out of reach come first. Returns how many they are, and how many faults in all."""
    count = 0
    for cell in range(cover.cells):
        if not scratch.is_pinned[cell] and not cover.in_reach[cell]:
            scratch.faults[count], count = cell, count + 1
    unreached = count
    for cell in range(cover.cells):
        if (
            not scratch.is_pinned[cell]
            and cover.in_reach[cell]
            and _ideal_exits_missed(cover, cell)
        ):
            scratch.faults[count], count = cell, count + 1
    return unreached, count


@kernel
def _find_chain(
    scratch: RepairScratch, cover: CycleCover, layout: Layout, state: SnakeState, first: int
) -> bool:
    """The cheapest chain, at partly random prices, that ends by displacing `first` itself."""
    snake, hole_price = state.snakes[0], HOLE_PRICES[random_below(scratch.rng, len(HOLE_PRICES))]
    for cell in range(cover.cells):
        scratch.cost[cell] = FAR
    scratch.queue[0], done, queued = first, 0, 1
    while done < queued:
        cell, done = scratch.queue[done % MAX_CELLS], done + 1
        scratch.is_queued[cell] = False
        so_far = 0 if cell == first else scratch.cost[cell]
        for way in range(5):
            onward = layout.neighbour[cell, way] if way < 4 else cell
            if onward == NONE or onward == cover.onward[cell]:
                continue
            other = cover.behind[onward]
            is_bite = cell == snake.head and onward == state.onward[snake.tail]
            if scratch.is_pinned[other] or is_bite:
                continue
            cost = so_far + (hole_price if onward == cell else 1)
            if not is_ideal_exit(cover, cell, onward):
                cost += 1 + random_below(scratch.rng, OTHER_EXIT_COST)
            if cost < min(scratch.cost[other], scratch.cost[first]):
                scratch.cost[other], scratch.displaced_by[other] = cost, cell
                if other != first and not scratch.is_queued[other]:
                    scratch.is_queued[other], scratch.queue[queued % MAX_CELLS] = True, other
                    queued += 1
    return bool(scratch.cost[first] < FAR)


@kernel
def _apply_chain(scratch: RepairScratch, cover: CycleCover, layout: Layout, first: int) -> None:
    cell, length = first, 0
    while length == 0 or cell != first:
        link(cover, scratch.displaced_by[cell], scratch.kept_onward[cell])
        unpair(cover, cell)
        cell, length = scratch.displaced_by[cell], length + 1
    for _ in range(length):
        unpair(cover, find_partner(cover, layout, cell))
        cell = scratch.displaced_by[cell]
    pair_up(cover, layout)


@kernel
def _keep(scratch: RepairScratch, cover: CycleCover) -> None:
    for cell in range(cover.cells):
        scratch.kept_onward[cell] = cover.onward[cell]
        scratch.kept_partner[cell] = cover.partner[cell]


@kernel
def _undo(scratch: RepairScratch, cover: CycleCover) -> None:
    for cell in range(cover.cells):
        link(cover, cell, scratch.kept_onward[cell])
        cover.partner[cell] = scratch.kept_partner[cell]


@kernel
def repair(
    scratch: RepairScratch, cover: CycleCover, layout: Layout, state: SnakeState, tries: int
) -> None:
    """Try changes at faulty cells, and keep those that do no harm. Updates the reach."""
    _pin_body(scratch, state, layout)
    _keep(scratch, cover)
    score = _score(cover, layout, state)
    unreached, faults = _list_faults(scratch, cover)
    for attempt in range(tries):
        if attempt >= TRIES_A_FAULT * faults:
            break
        first = scratch.faults[
            random_below(scratch.rng, unreached if unreached and attempt % 2 else faults)
        ]
        if attempt == 0 and not cover.in_reach[state.food]:
            first = state.food
        if not _find_chain(scratch, cover, layout, state, first):
            continue
        _apply_chain(scratch, cover, layout, first)
        changed = _score(cover, layout, state)
        if changed >= score:
            score = changed
            unreached, faults = _list_faults(scratch, cover)
            _keep(scratch, cover)
        else:
            _undo(scratch, cover)
    measure_reach(cover, state.snakes[0].head)
