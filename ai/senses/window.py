"""The `grid` senses of an agent: a game's planes, seen through a square window.

The window is centred on the player and turned so that the move faces up, so it fits any board.
The player's own plane is left out, as it would always show the centre. Whatever is there reads
from a half to 1, so that the dim end of a snake stands out from bare floor. The outer ring also
shows all that lies beyond it, walls aside: each far cell falls on the nearest cell of the ring,
the fainter the farther, and the brightest counts. Every reading is a whole number of 255ths.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

import numpy as np

from ai.senses import pacman_grid, snake_grid
from game.compiled import kernel
from game.directions import BACK, DX, DY, NONE
from game.pacman import level as mazes
from game.pacman import maze_text
from game.pacman.state import PacManState
from game.records import Array, Record
from game.snake import level as fields
from game.snake.state import SnakeState

VERSION = 1
FULL = 255
WALL = 0  # the first plane of both games
MOST_READINGS = 4096


class Place(NamedTuple):
    plane: str
    x: int  # cells to the right of the player, who faces the move
    y: int  # cells behind: the move leads to (0, -1)

    @property
    def bearing(self) -> str:
        """Such as "2 ahead, 1 left"."""
        parts = (self.y, "ahead", "behind"), (self.x, "left", "right")
        return ", ".join(f"{abs(n)} {ways[n > 0]}" for n, *ways in parts if n) or "here"


@dataclass(frozen=True)
class Window:
    """A row of senses is an array of shape (side, side, planes), flattened."""

    planes: tuple[str, ...]
    radius: int  # the cells at this distance are the ring

    @property
    def side(self) -> int:
        return 2 * self.radius + 1

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """By sense."""
        span = range(-self.radius, self.radius + 1)
        return tuple(Place(plane, x, y) for y in span for x in span for plane in self.planes)


PACMAN_PLANES = tuple(plane for plane in pacman_grid.PLANES if plane != "pacman")
SNAKE_PLANES = tuple(plane for plane in snake_grid.PLANES if plane != "head")
_PACMAN_BOARD = len(pacman_grid.PLANES), maze_text.MAX_SIDE, maze_text.MAX_SIDE
_SNAKE_BOARD = len(snake_grid.PLANES), fields.MAX_SIDE, fields.MAX_SIDE


class Frame(NamedTuple):
    """How the window lies on a board."""

    x: int
    y: int
    width: int
    height: int
    wraps_across: bool
    wraps_down: bool
    is_torus: bool  # far cells lie the shorter way round
    own_plane: int


class PacManScratch(Record):
    maze: Annotated[Array, np.uint8, _PACMAN_BOARD]
    upright: Annotated[Array, np.uint8, MOST_READINGS]  # the window before it is turned


class SnakeScratch(Record):
    board: Annotated[Array, np.uint8, _SNAKE_BOARD]
    upright: Annotated[Array, np.uint8, MOST_READINGS]


@kernel
def _clear(board: Array, width: int, height: int) -> None:
    for plane in range(len(board)):
        for y in range(height):
            row = board[plane, y]
            for x in range(width):
                row[x] = 0


@kernel
def _brightness(value: int) -> int:
    return (FULL + int(np.int64(value)) + 1) // 2 if value else 0


@kernel
def _copy_near(board: Array, frame: Frame, radius: int, upright: Array) -> None:
    """Off the board, all is wall."""
    index = 0
    for dy in range(-radius, radius + 1):
        y = (frame.y + dy) % frame.height if frame.wraps_down else frame.y + dy
        for dx in range(-radius, radius + 1):
            x = (frame.x + dx) % frame.width if frame.wraps_across else frame.x + dx
            on_board = 0 <= x < frame.width and 0 <= y < frame.height
            for plane in range(len(board)):
                if plane != frame.own_plane:
                    off_board = FULL * (plane == WALL)
                    upright[index] = _brightness(board[plane, y, x]) if on_board else off_board
                    index += 1


@kernel
def _offset(there: int, here: int, side: int, is_torus: bool) -> int:
    return (there - here + side // 2) % side - side // 2 if is_torus else there - here


@kernel
def _pool_far(board: Array, frame: Frame, radius: int, upright: Array) -> None:
    planes, side = len(board) - 1, 2 * radius + 1
    for shown in range(WALL + 1, planes):
        for y in range(frame.height):
            row = board[shown + (shown >= frame.own_plane), y]
            for x in range(frame.width):
                if row[x]:
                    dx = _offset(x, frame.x, frame.width, frame.is_torus)
                    dy = _offset(y, frame.y, frame.height, frame.is_torus)
                    ring_x, ring_y = min(max(dx, -radius), radius), min(max(dy, -radius), radius)
                    beyond = abs(dx - ring_x) + abs(dy - ring_y)
                    index = ((ring_y + radius) * side + ring_x + radius) * planes + shown
                    faded = _brightness(row[x]) * side // (side + beyond)
                    upright[index] = max(faded, np.int64(upright[index]))


@kernel
def _turn(upright: Array, planes: int, radius: int, way: int, out: Array) -> None:
    side, index = 2 * radius + 1, 0
    for y in range(-radius, radius + 1):
        for x in range(-radius, radius + 1):
            dx, dy = -x * DY[way] - y * DX[way], x * DX[way] - y * DY[way]
            cell = upright[((dy + radius) * side + dx + radius) * planes :]
            for plane in range(planes):
                out[np.uint64(index + plane)] = np.float32(cell[plane]) * np.float32(1 / FULL)
            index += planes


@kernel
def _look(board: Array, frame: Frame, legal: int, upright: Array, out: Array) -> int:
    """The width of `out` tells the size of the window."""
    planes = len(board) - 1
    radius = int(math.sqrt(out.shape[1] // planes)) // 2
    _copy_near(board, frame, radius, upright)
    _pool_far(board, frame, radius, upright)
    for way in range(4):
        if legal >> way & 1:
            _turn(upright, planes, radius, way, out[way])
    return legal


@kernel
def _has_tunnels(walls: Array, width: int, height: int) -> tuple[bool, bool]:
    """Across, and down."""
    across = down = False
    for y in range(height):
        across |= walls[y, 0] == 0 and walls[y, width - 1] == 0
    for x in range(width):
        down |= walls[0, x] == 0 and walls[height - 1, x] == 0
    return across, down


@kernel
def sense_pacman(
    state: PacManState, layout: mazes.Layout, scratch: PacManScratch, out: Array
) -> int:
    """Fill `out`, shape (4, senses), for the legal moves. Returns those moves, as bits."""
    tile, maze, legal = state.pacman.tile, scratch.maze, 0
    for way in range(4):
        legal |= int(layout.neighbour[tile, way] != NONE) << way
    _clear(maze, layout.width, layout.height)
    pacman_grid.sense(state, layout, maze)
    across, down = _has_tunnels(maze[WALL], layout.width, layout.height)
    x, y, own = layout.column[tile], layout.row[tile], pacman_grid.PACMAN
    frame = Frame(x, y, layout.width, layout.height, across, down, False, own)
    return _look(maze, frame, legal, scratch.upright, out)


@kernel
def sense_snake(state: SnakeState, layout: fields.Layout, scratch: SnakeScratch, out: Array) -> int:
    """The same for Snake. A rival shows as wall."""
    snake, board, cell = state.snakes[0], scratch.board, state.snakes[1].tail
    _clear(board, layout.width, layout.height)
    snake_grid.sense(state, layout, board)
    for _ in range(state.snakes[1].length):
        board[WALL, layout.row[cell], layout.column[cell]] = FULL
        cell = state.onward[cell]
    x, y, wraps = layout.column[snake.head], layout.row[snake.head], layout.wraps
    frame = Frame(x, y, layout.width, layout.height, wraps, wraps, wraps, snake_grid.HEAD)
    return _look(board, frame, 0b1111 ^ 1 << (snake.heading ^ BACK), scratch.upright, out)
