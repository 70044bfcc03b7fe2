"""Snake's `board` senses: the cells, how soon each part of the body moves off, and the trail."""

import numpy as np

from neurocade.ai import board
from neurocade.ai.board import FULL, BoardFormat, share
from neurocade.ai.sensing import NoScratch
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array
from neurocade.game.snake.level import Layout
from neurocade.game.snake.rules import MOST_VISITS, STALL_LAPS
from neurocade.game.snake.state import Snake, SnakeState

FORMAT = BoardFormat(
    open_terrain=("floor", "food", "tail"),
    blocked_terrain=("body",),
    planes=("near_tail", "visits"),
    values=("length", "little_room", "hunger", "odd_width", "odd_height"),
)
FOOD, TAIL, BODY = (FORMAT.terrain.index(kind) for kind in ("food", "tail", "body"))
PLANES_START = FORMAT.planes_start
NEAR_TAIL, LITTLE_ROOM = 12, 12  # the cells from the tail, and the free cells, that read as a half
VISITS = np.array([FULL * count // (count + 2) for count in range(MOST_VISITS + 1)], np.uint8)


@kernel
def fill_header(snake: Snake, layout: Layout, out: Array) -> None:
    out[board.WIDTH], out[board.HEIGHT] = layout.width, layout.height
    out[board.WRAPS], out[board.PLAYER_HEADING] = layout.wraps, snake.heading
    out[board.PLAYER_X], out[board.PLAYER_Y] = layout.column[snake.head], layout.row[snake.head]


@kernel
def _fill_values(state: SnakeState, layout: Layout, values: Array) -> None:
    length = state.snakes[0].length
    values[0] = share(length, layout.floor)
    values[1] = share(LITTLE_ROOM, LITTLE_ROOM + layout.floor - length)
    values[2] = share(state.hunger, STALL_LAPS * layout.floor)
    values[3], values[4] = FULL * (layout.width % 2), FULL * (layout.height % 2)


@kernel
def _fill_planes(state: SnakeState, layout: Layout, planes: Array) -> None:
    """A rival shows as wall."""
    cells, snake, rival = layout.width * layout.height, state.snakes[0], state.snakes[1]
    terrain, near_tail, visits = planes, planes[cells:], planes[2 * cells :]
    for cell in range(cells):
        terrain[cell], near_tail[cell] = board.FLOOR * layout.is_floor[cell], 0
        visits[cell] = VISITS[state.visits[cell]]
    cell = snake.tail
    for place in range(snake.stacked, snake.length):
        terrain[cell], near_tail[cell] = BODY, share(NEAR_TAIL, NEAR_TAIL + place)
        visits[cell], cell = 0, state.onward[cell]
    terrain[snake.tail], cell = BODY if snake.stacked else TAIL, rival.tail
    for _ in range(rival.stacked, rival.length):
        terrain[cell], cell = board.WALL, state.onward[cell]
    if state.food != NONE:
        terrain[state.food] = FOOD


@kernel
def sense(state: SnakeState, layout: Layout, scratch: NoScratch, out: Array) -> int:
    """Fill `out`, a board array for this level. Returns the legal moves, as bits."""
    snake = state.snakes[0]
    fill_header(snake, layout, out)
    _fill_values(state, layout, out[board.HEADER_SIZE :])
    _fill_planes(state, layout, out[PLANES_START:])
    return 0b1111 ^ 1 << (snake.heading ^ BACK)
