"""Snake's `grid` senses: the board as planes of bytes.

No plane holds a compass direction, so the picture may be turned or mirrored.
"""

from typing import Annotated

import numpy as np

from neurocade.ai.grid import FULL, MOST_READINGS, GridFrame, clear_planes, fill_rows
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import MAX_SIDE, Layout
from neurocade.game.snake.rules import has_food
from neurocade.game.snake.state import SnakeState

PLANES = ("wall", "food", "head", "neck", "body")
DUEL_PLANES = (*PLANES, "rival_head", "rival_neck", "rival_body")
WALL, FOOD, HEAD, NECK, BODY = range(5)
PLANES_A_SNAKE = 3
LOCAL_PLANES = tuple(plane for plane in PLANES if plane != "head")  # as an agent sees them


@kernel
def _draw_snake(state: SnakeState, layout: Layout, index: int, out: Array) -> None:
    """The body brightens from the tail to the head, so it shows when each cell will be free."""
    snake, shift = state.snakes[index], PLANES_A_SNAKE * index
    cell = snake.tail
    for place in range(1, snake.length + 1):
        y, x = layout.row[cell], layout.column[cell]
        out[BODY + shift, y, x] = max(FULL * place // snake.length, 1)
        out[NECK + shift, y, x] = FULL * (place == snake.length - 1)
        out[HEAD + shift, y, x] = FULL * (place == snake.length)
        cell = state.onward[cell] if place > snake.stacked else cell


@kernel
def fill_planes(state: SnakeState, layout: Layout, out: Array) -> None:
    """Fill `out`, which is zero and has shape (planes, height, width)."""
    for y in range(layout.height):
        for x in range(layout.width):
            out[WALL, y, x] = 0 if layout.is_floor[y * layout.width + x] else FULL
    for cell in range(layout.width * layout.height if state.is_battle else 0):
        out[FOOD, layout.row[cell], layout.column[cell]] = FULL * has_food(state, cell)
    if state.food != NONE:
        out[FOOD, layout.row[state.food], layout.column[state.food]] = FULL
    for index in range((len(out) - HEAD) // PLANES_A_SNAKE):
        _draw_snake(state, layout, index, out)


class Scratch(Record):
    """Working memory for the square of cells around the player."""

    board: Annotated[Array, np.uint8, (len(PLANES), MAX_SIDE, MAX_SIDE)]
    upright: Annotated[Array, np.uint8, MOST_READINGS]  # the square before it is turned


@kernel
def sense(state: SnakeState, layout: Layout, scratch: Scratch, out: Array) -> int:
    """Fill `out`, shape (4, senses), and return the legal moves as bits. A rival shows as wall."""
    snake, board, cell = state.snakes[0], scratch.board, state.snakes[1].tail
    clear_planes(board, layout.width, layout.height)
    fill_planes(state, layout, board)
    for _ in range(state.snakes[1].length):
        board[WALL, layout.row[cell], layout.column[cell]] = FULL
        cell = state.onward[cell]
    x, y, wraps = layout.column[snake.head], layout.row[snake.head], layout.wraps
    frame = GridFrame(x, y, layout.width, layout.height, wraps, wraps, wraps, HEAD)
    return fill_rows(board, frame, 0b1111 ^ 1 << (snake.heading ^ BACK), scratch.upright, out)
