"""Snake's `moves` senses: how things stand after each move."""

from typing import Annotated, NamedTuple

import numpy as np

from neurocade.ai.snake.senses.flood import (
    UNREACHED,
    Flood,
    OpenGround,
    Reach,
    find_reach,
    has,
    note_free_cells,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, DX, DY
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import Layout
from neurocade.game.snake.rules import STALL_LAPS, is_fatal, moves_until_free
from neurocade.game.snake.state import SnakeState


class MoveSenses(NamedTuple):
    """The senses of one move, from 0 to 1, or the last four from -1.

    A fatal move has only `fatal`.
    """

    fatal: float
    eats: float
    room: float  # the share of the free cells still within reach
    all_reachable: float
    roomiest: float  # no move leaves more
    tail_reachable: float
    tail_near: float
    way_out: float  # room against the time until the enclosing body moves off
    food_reachable: float
    towards_food: float  # on a shortest path to it
    food_near: float
    blocked_ahead: float
    blocked_left: float
    blocked_right: float
    nooks: float  # neighbouring cells that become dead ends
    straight: float
    turns_left: float
    length: float
    hunger: float
    visits: float  # to that cell, since the last food
    dx: float
    dy: float
    column_parity: float
    row_parity: float


SENSES = len(MoveSenses._fields)


class Outlook(Record):
    """The room that one move leaves."""

    reach: Reach
    wait: int  # moves until the body opens the room


class Scratch(Record):
    """Working memory for one thread. What it held never changes a result."""

    outlooks: Annotated[list[Outlook], Outlook, 4]
    ground: OpenGround
    flood: Flood


@kernel
def _moves_until_open(scratch: Scratch, state: SnakeState, layout: Layout, head: int) -> int:
    """Count the moves until the body opens the room, after a flood that missed the tail."""
    cell, ground, unreached = state.snakes[0].tail, scratch.ground, scratch.flood.unreached
    while cell != state.snakes[0].head:
        for way in range(4):
            beside = layout.neighbour[cell, way]
            is_reached = has(ground, ground.free, beside) and not has(ground, unreached, beside)
            if beside == head or is_reached:
                return moves_until_free(state, cell)
        cell = int(np.int64(state.onward[cell]))
    return state.snakes[0].length


@kernel
def _count_nooks(state: SnakeState, layout: Layout, head: int) -> int:
    nooks = 0
    for way in range(4):
        cell = layout.neighbour[head, way]
        if not is_fatal(state, cell):
            exits = -1  # the head's cell is still free in `state`
            for onward in range(4):
                exits += not is_fatal(state, layout.neighbour[cell, onward])
            nooks += exits <= 1
    return nooks


@kernel
def _describe(
    outlook: Outlook, state: SnakeState, layout: Layout, way: int, least_food: int, most_room: int
) -> MoveSenses:
    snake, reach = state.snakes[0], outlook.reach
    head = layout.neighbour[snake.head, way]
    free = layout.floor - snake.length - int(head == state.food)
    return MoveSenses(
        fatal=0.0,
        eats=np.float64(head == state.food),
        room=(reach.cells + 1) / (free + 1),
        all_reachable=np.float64(reach.cells == free),
        roomiest=np.float64(reach.cells == most_room),
        tail_reachable=np.float64(reach.to_tail != UNREACHED),
        tail_near=4 / (3 + reach.to_tail),
        way_out=min(1.0, (reach.cells + 1) / max(2 * outlook.wait, 1)),
        food_reachable=np.float64(reach.to_food != UNREACHED),
        towards_food=np.float64(reach.to_food == least_food),
        food_near=6 / (6 + reach.to_food),
        blocked_ahead=np.float64(is_fatal(state, layout.neighbour[head, way])),
        blocked_left=np.float64(is_fatal(state, layout.neighbour[head, (way + 1) % 4])),
        blocked_right=np.float64(is_fatal(state, layout.neighbour[head, (way + 3) % 4])),
        nooks=_count_nooks(state, layout, head) / 3,
        straight=np.float64(way == snake.heading),
        turns_left=np.float64(way == (snake.heading + 1) % 4),
        length=snake.length / layout.floor,
        hunger=min(1.0, state.hunger / (STALL_LAPS * layout.floor)),
        visits=state.visits[head] / (state.visits[head] + 2),
        dx=float(DX[way]),
        dy=float(DY[way]),
        column_parity=1.0 - 2 * (layout.column[head] % 2),
        row_parity=1.0 - 2 * (layout.row[head] % 2),
    )


@kernel
def sense(state: SnakeState, layout: Layout, scratch: Scratch, out: Array) -> int:
    """Fill `out`, shape (4, senses), for the legal moves. Returns those moves, as bits."""
    snake, survivable, least_food, most_room = state.snakes[0], 0, UNREACHED - 1, 0
    legal = 0b1111 ^ 1 << (snake.heading ^ BACK)
    note_free_cells(scratch.ground, state, layout)
    for way in range(4):
        head, outlook = layout.neighbour[snake.head, way], scratch.outlooks[way]
        if legal >> way & 1 and not is_fatal(state, head):
            survivable |= 1 << way
            reach = outlook.reach
            find_reach(reach, scratch.flood, scratch.ground, state, layout, head)
            enclosed = reach.to_tail == UNREACHED
            outlook.wait = _moves_until_open(scratch, state, layout, head) if enclosed else 0
            most_room = max(most_room, reach.cells)
            least_food = min(least_food, reach.to_food)
    for way in range(4):
        if survivable >> way & 1:
            senses = _describe(scratch.outlooks[way], state, layout, way, least_food, most_room)
            for index, value in enumerate(senses):
                out[way, index] = value
        elif legal >> way & 1:
            for index in range(SENSES):
                out[way, index] = index == 0
    return legal
