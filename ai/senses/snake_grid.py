"""Snake's `grid` senses: the board as planes of bytes.

No plane holds a compass direction, so the picture may be turned or mirrored.
"""

from game.compiled import kernel
from game.directions import NONE
from game.records import Array
from game.snake.level import Layout
from game.snake.state import SnakeState

VERSION = 1
PLANES = ("wall", "food", "head", "neck", "body")
DUEL_PLANES = (*PLANES, "rival_head", "rival_neck", "rival_body")
WALL, FOOD, HEAD, NECK, BODY = range(5)
PLANES_A_SNAKE = 3
FULL = 255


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
        cell = state.onward[cell]


@kernel
def sense(state: SnakeState, layout: Layout, out: Array) -> None:
    """Fill `out`, which is zero and has shape (planes, height, width)."""
    for y in range(layout.height):
        for x in range(layout.width):
            out[WALL, y, x] = 0 if layout.is_floor[y * layout.width + x] else FULL
    if state.food != NONE:
        out[FOOD, layout.row[state.food], layout.column[state.food]] = FULL
    for index in range((len(out) - HEAD) // PLANES_A_SNAKE):
        _draw_snake(state, layout, index, out)
