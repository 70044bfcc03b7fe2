"""Version 2 of a duelling snake's `board` senses, which show the rival as a snake."""

from neurocade.ai import board
from neurocade.ai.board import FULL, BoardFormat, share
from neurocade.ai.sensing import NoScratch
from neurocade.ai.snake.senses.board import LITTLE_ROOM, NEAR_TAIL, fill_header
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array
from neurocade.game.snake.battle import FULL_HEALTH
from neurocade.game.snake.duel import moves_left
from neurocade.game.snake.level import Layout
from neurocade.game.snake.rules import has_food
from neurocade.game.snake.state import Snake, SnakeState

FORMAT = BoardFormat(
    open_terrain=("floor", "food", "tail", "rival_tail"),
    blocked_terrain=("body", "rival_body", "rival_head"),
    planes=("near_tail", "rival_next"),
    pieces=1,  # the rival's head. Its amounts tell who would win if the heads met
    piece_amounts=("longer_rival", "equal_rival", "shorter_rival"),
    values=(
        *("length", "rival_length", "lead", "rival_lead", "little_room", "time_ending"),
        *("starving", "rival_starving"),
    ),
)
FOOD, TAIL, RIVAL_TAIL, BODY, RIVAL_BODY, RIVAL_HEAD = range(board.FLOOR + 1, len(FORMAT.terrain))
LONGER, EQUAL, SHORTER = range(board.PIECE_AMOUNTS, FORMAT.piece_size)
PIECES_START, PLANES_START = FORMAT.pieces_start, FORMAT.planes_start
FEW_MOVES = 30  # before the time is up; so many read as a half


@kernel
def _lead(length: int, other_length: int) -> int:
    """A lead of one cell reads as a half, as it already decides a meeting of heads."""
    lead = max(0, length - other_length)
    return share(lead, lead + 1)


@kernel
def _fill_values(state: SnakeState, layout: Layout, values: Array) -> None:
    length, rival_length = state.snakes[0].length, state.snakes[1].length
    values[0], values[1] = share(length, layout.floor), share(rival_length, layout.floor)
    values[2], values[3] = _lead(length, rival_length), _lead(rival_length, length)
    values[4] = share(LITTLE_ROOM, LITTLE_ROOM + layout.floor - length - rival_length)
    values[5] = share(FEW_MOVES, FEW_MOVES + max(0, moves_left(state, layout)))
    if state.is_battle:
        values[6] = share(FULL_HEALTH - state.snakes[0].health, FULL_HEALTH)
        values[7] = share(FULL_HEALTH - state.snakes[1].health, FULL_HEALTH)


@kernel
def _fill_rivals_head(state: SnakeState, layout: Layout, piece: Array) -> None:
    snake, rival = state.snakes[0], state.snakes[1]
    piece[board.PIECE_X], piece[board.PIECE_Y] = layout.column[rival.head], layout.row[rival.head]
    piece[board.PIECE_HEADING] = rival.heading
    piece[LONGER] = FULL * (rival.length > snake.length)
    piece[EQUAL] = FULL * (rival.length == snake.length)
    piece[SHORTER] = FULL * (rival.length < snake.length)


@kernel
def _fill_snake(
    state: SnakeState, snake: Snake, body: int, tail: int, terrain: Array, near_tail: Array
) -> None:
    """A tail that lies on stacked parts does not move off yet, so it shows as body."""
    cell = snake.tail
    for place in range(snake.stacked, snake.length):
        terrain[cell] = body if place else tail
        near_tail[cell], cell = share(NEAR_TAIL, NEAR_TAIL + place), state.onward[cell]


@kernel
def _fill_planes(state: SnakeState, layout: Layout, planes: Array) -> None:
    cells, snake, rival = layout.width * layout.height, state.snakes[0], state.snakes[1]
    terrain, near_tail, rival_next = planes, planes[cells:], planes[2 * cells :]
    for cell in range(cells):
        terrain[cell] = FOOD if has_food(state, cell) else board.FLOOR * layout.is_floor[cell]
        near_tail[cell] = rival_next[cell] = 0
    _fill_snake(state, snake, BODY, TAIL, terrain, near_tail)
    if rival.length > 0:
        _fill_snake(state, rival, RIVAL_BODY, RIVAL_TAIL, terrain, near_tail)
        terrain[rival.head] = RIVAL_HEAD
        for way in range(4):
            cell = layout.neighbour[rival.head, way]
            if way != rival.heading ^ BACK and cell != NONE:
                rival_next[cell] = FULL


@kernel
def sense(state: SnakeState, layout: Layout, scratch: NoScratch, out: Array) -> int:
    """Fill `out`, a board array for this level. Returns the legal moves, as bits."""
    snake = state.snakes[0]
    for place in range(PLANES_START):
        out[place] = 0
    fill_header(snake, layout, out)
    _fill_values(state, layout, out[board.HEADER_SIZE :])
    if state.snakes[1].length > 0:  # a duelling agent may also play alone
        _fill_rivals_head(state, layout, out[PIECES_START:])
    _fill_planes(state, layout, out[PLANES_START:])
    return 0b1111 ^ 1 << (snake.heading ^ BACK)
