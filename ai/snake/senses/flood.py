"""Flood fills from a snake's head, while the bodies stand still."""

import numpy as np

from neurocade.ai.snake.bitboards import (
    ZERO,
    Cells,
    Deal,
    add,
    count_bits,
    deal_rows,
    find_beside,
    flip,
    holds,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import Layout
from neurocade.game.snake.state import FREE, SnakeState

UNREACHED = 1 << 30  # moves


class OpenGround(Deal):
    """The open ground is the cells that a flood may spread over."""

    free: Cells


class Flood(Record):
    """A flood is the cells that it has just reached, and the free ones that it has not."""

    frontier: Cells
    unreached: Cells
    beside: Cells  # the frontier


class Reach(Record):
    """What the head can reach after one move."""

    cells: int
    to_food: int  # moves, or UNREACHED
    to_tail: int


@kernel
def has(ground: OpenGround, cells: Array, cell: int) -> bool:
    return cell != NONE and holds(ground, cells, cell)


@kernel
def note_free_cells(ground: OpenGround, state: SnakeState, layout: Layout) -> None:
    deal_rows(ground, layout)
    for word in range(1, ground.words + 1):
        ground.free[word] = ZERO
    for y in range(layout.height):
        row, first = ZERO, np.uint64(y * layout.width)
        for x in range(np.uint64(layout.width)):
            is_free = layout.is_floor[first + x] & (state.owner[first + x] == FREE)
            row |= ground.bit[first + x] * np.uint64(is_free)
        ground.free[ground.word[first]] |= row


@kernel
def begin(flood: Flood, ground: OpenGround, origin: int) -> None:
    for word in range(1, ground.words + 1):
        flood.unreached[word], flood.frontier[word] = ground.free[word], ZERO
    add(ground, flood.frontier, origin)


@kernel
def spread(flood: Flood, ground: OpenGround, layout: Layout) -> bool:
    """Spread by one move, and tell whether that reached any cell."""
    find_beside(ground, layout, flood.frontier, flood.beside, ground.words)
    reached = ZERO
    for word in range(1, ground.words + 1):
        flood.frontier[word] = new = flood.beside[word] & flood.unreached[word]
        flood.unreached[word] ^= new
        reached |= new
    return bool(reached)


@kernel
def find_reach(
    reach: Reach, flood: Flood, ground: OpenGround, state: SnakeState, layout: Layout, head: int
) -> None:
    """Flood the board as if the head had moved to this cell and the body then stood still."""
    snake, eats = state.snakes[0], head == state.food
    tail = snake.tail if eats else int(np.int64(state.onward[snake.tail]))
    begin(flood, ground, head)
    add(ground, flood.unreached, snake.tail)
    add(ground, flood.unreached, tail)
    flip(ground, flood.unreached, head)
    reach.to_food, reach.to_tail, moves = 0 if eats else UNREACHED, UNREACHED, 0
    while spread(flood, ground, layout):
        moves += 1
        if has(ground, flood.frontier, state.food):
            reach.to_food = moves
        if holds(ground, flood.frontier, tail):
            reach.to_tail = moves
            flip(ground, flood.frontier, tail)
    reach.cells = layout.floor - snake.length - int(eats) + int(reach.to_tail == UNREACHED)
    for word in range(1, ground.words + 1):
        reach.cells -= count_bits(flood.unreached[word])
