"""The `grid` senses of an agent: a game's planes, on a square of cells around the player.

The square is centred on the player and turned so that the move faces up, so it fits any board.
The player's own plane is left out, as it would always show the centre. Whatever is there reads
from a half to 1, so that the dim end of a snake stands out from bare floor. The outer ring also
shows all that lies beyond it, walls aside: each far cell falls on the nearest cell of the ring,
the fainter the farther, and the brightest counts. Every reading is a whole number of 255ths.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import DX, DY
from neurocade.game.core.records import Array

FULL = 255
WALL = 0  # the first plane of every game
MOST_READINGS = 4096
GROUP = 4  # the cells in 32 bits. A row of a plane holds whole groups
GRID_RADII = {"grid": 5, "wide_grid": 8}


class Place(NamedTuple):
    """What one sense of a grid shows."""

    plane: str
    x: int  # cells to the right of the player, who faces the move
    y: int  # cells behind: the move leads to (0, -1)

    @property
    def bearing(self) -> str:
        """Tells where the cell lies, in words such as "2 ahead, 1 left"."""
        parts = (self.y, "ahead", "behind"), (self.x, "left", "right")
        return ", ".join(f"{abs(n)} {ways[n > 0]}" for n, *ways in parts if n) or "here"


@dataclass(frozen=True)
class LocalGrid:
    """The square of cells that an agent sees. A row is (side, side, planes), flattened."""

    planes: tuple[str, ...]
    radius: int  # the cells at this distance are the ring

    @property
    def side(self) -> int:
        return 2 * self.radius + 1

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Gives the plane and the cell that each number of a row describes, in the row's order."""
        span = range(-self.radius, self.radius + 1)
        return tuple(Place(plane, x, y) for y in span for x in span for plane in self.planes)


class GridFrame(NamedTuple):
    """How the square lies on a board."""

    x: int
    y: int
    width: int
    height: int
    wraps_across: bool
    wraps_down: bool
    is_torus: bool  # far cells lie the shorter way round
    own_plane: int


@kernel
def clear_planes(board: Array, width: int, height: int) -> None:
    """Clear whole groups of cells, as `_pool_far` reads them."""
    groups = board.view(np.uint32)
    for plane in range(len(board)):
        for y in range(height):
            row = groups[plane, y]
            for group in range((width + GROUP - 1) // GROUP):
                row[group] = 0


@kernel
def _brightness(value: int) -> int:
    return (FULL + int(np.int64(value)) + 1) // 2 if value else 0


@kernel
def _copy_near(board: Array, frame: GridFrame, radius: int, upright: Array) -> None:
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
def _nearest_cell(frame: GridFrame, radius: int, x: int, y: int) -> tuple[int, int]:
    """Find the square's cell on which a cell of the board falls, and how far beyond it that is."""
    dx = _offset(x, frame.x, frame.width, frame.is_torus)
    dy = _offset(y, frame.y, frame.height, frame.is_torus)
    ring_x, ring_y = min(max(dx, -radius), radius), min(max(dy, -radius), radius)
    cell = (ring_y + radius) * (2 * radius + 1) + ring_x + radius
    return cell, abs(dx - ring_x) + abs(dy - ring_y)


@kernel
def _pool_far(board: Array, frame: GridFrame, radius: int, upright: Array) -> None:
    """Most planes are nearly empty, so a group of cells is passed over at once."""
    planes, side, groups = len(board) - 1, 2 * radius + 1, board.view(np.uint32)
    for shown in range(WALL + 1, planes):
        plane = shown + (shown >= frame.own_plane)
        for y in range(frame.height):
            for group in range((frame.width + GROUP - 1) // GROUP):
                if not groups[plane, y, group]:
                    continue
                for x in range(GROUP * group, GROUP * (group + 1)):
                    if board[plane, y, x]:
                        cell, beyond = _nearest_cell(frame, radius, x, y)
                        faded = _brightness(board[plane, y, x]) * side // (side + beyond)
                        index = cell * planes + shown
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
def fill_rows(board: Array, frame: GridFrame, legal: int, upright: Array, out: Array) -> int:
    """The width of `out` tells the size of the square."""
    planes = len(board) - 1
    radius = int(math.sqrt(out.shape[1] // planes)) // 2
    _copy_near(board, frame, radius, upright)
    _pool_far(board, frame, radius, upright)
    for way in range(4):
        if legal >> way & 1:
            _turn(upright, planes, radius, way, out[way])
    return legal
