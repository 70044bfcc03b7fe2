"""Flood fills on bitboards: one 64-bit word a row, spreading a whole frontier at a time."""

from typing import Annotated

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import MAX_SIDE, Layout
from neurocade.game.snake.state import FREE, SnakeState

ROWS = MAX_SIDE + 2  # row y is at y + 1, between two rows that stand for the edges
UNREACHED = 1 << 30  # moves
ZERO, ONE = np.uint64(0), np.uint64(1)


class Bitboards(Record):
    """Sets of cells, each with a 64-bit word for a row of the board."""

    free: Annotated[Array, np.uint64, ROWS]  # before the move
    unreached: Annotated[Array, np.uint64, ROWS]  # free after it, and not reached by the flood
    frontier: Annotated[Array, np.uint64, ROWS]


class Reach(Record):
    """What the head can reach after one move."""

    cells: int
    to_food: int  # moves, or UNREACHED
    to_tail: int


@kernel
def bit(layout: Layout, cell: int) -> np.uint64:
    return ONE << np.uint64(layout.column[cell])


@kernel
def has(rows: Array, layout: Layout, cell: int) -> bool:
    return cell != NONE and bool(rows[layout.row[cell] + 1] & bit(layout, cell))


@kernel
def count_bits(word: np.uint64) -> int:
    word -= (word >> ONE) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56)))


@kernel
def note_free_cells(boards: Bitboards, state: SnakeState, layout: Layout) -> None:
    for y in range(layout.height):
        word = ZERO
        for x in range(layout.width):
            cell = np.uint64(y * layout.width + x)
            word |= np.uint64(layout.is_floor[cell] & (state.owner[cell] == FREE)) << np.uint64(x)
        boards.free[y + 1] = word


@kernel
def spread(boards: Bitboards, layout: Layout, top: int, bottom: int) -> tuple[int, int]:
    """One move further, given the rows that the frontier spans. Returns its new span."""
    frontier, unreached, height = boards.frontier, boards.unreached, layout.height
    across, seam = np.uint64(layout.width - 1), np.uint64(layout.wraps)
    first, last = max(top - 1, 1), min(bottom + 1, height)
    above = ZERO
    if layout.wraps:
        first, last, above, frontier[height + 1] = 1, height, frontier[height], frontier[1]
    top, bottom = ROWS, 0
    for y in range(first, last + 1):
        here = frontier[np.uint64(y)]
        beside = here << ONE | here >> ONE | (here & seam) << across | (here >> across) & seam
        wet = (beside | above | frontier[np.uint64(y + 1)]) & unreached[np.uint64(y)]
        unreached[np.uint64(y)] ^= wet
        frontier[np.uint64(y)], above = wet, here
        top, bottom = min(top, y if wet else ROWS), y if wet else bottom
    return top, bottom


@kernel
def flood(reach: Reach, boards: Bitboards, state: SnakeState, layout: Layout, head: int) -> None:
    """Flood the board as if the head had moved to this cell and the body then stood still."""
    snake, eats = state.snakes[0], head == state.food
    tail = snake.tail if eats else int(np.int64(state.onward[snake.tail]))
    for y in range(layout.height + 2):
        boards.unreached[y], boards.frontier[y] = boards.free[y], ZERO
    boards.unreached[layout.row[snake.tail] + 1] |= bit(layout, snake.tail)
    boards.unreached[layout.row[tail] + 1] |= bit(layout, tail)
    top = bottom = layout.row[head] + 1
    boards.unreached[top] &= ~bit(layout, head)
    boards.frontier[top] = bit(layout, head)
    reach.to_food, reach.to_tail, moves = 0 if eats else UNREACHED, UNREACHED, 0
    food = max(state.food, 0)
    food_row, tail_row = np.uint64(layout.row[food] + 1), np.uint64(layout.row[tail] + 1)
    food_bit, tail_bit = ZERO if state.food == NONE else bit(layout, food), bit(layout, tail)
    while top <= bottom:
        top, bottom = spread(boards, layout, top, bottom)
        moves += 1
        if boards.frontier[food_row] & food_bit:
            reach.to_food = moves
        if boards.frontier[tail_row] & tail_bit:
            reach.to_tail = moves
            boards.frontier[tail_row] ^= tail_bit
    reach.cells = layout.floor - snake.length - int(eats) + int(reach.to_tail == UNREACHED)
    for y in range(1, layout.height + 1):
        reach.cells -= count_bits(boards.unreached[y])
