"""Pac-Man's `grid` senses: the maze as planes of bytes.

A heading shows as a wake, the cell behind an actor, so the picture may be turned or mirrored.
"""

from typing import Annotated

import numpy as np

from neurocade.ai.grid import FULL, MOST_READINGS, GridFrame, clear_planes, fill_rows
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, DX, DY, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.level import DOT, ENERGIZER, Layout
from neurocade.game.pacman.maze_text import MAX_SIDE
from neurocade.game.pacman.rules import food_at
from neurocade.game.pacman.state import EYES, SECOND, Actor, PacManState

PLANES = (
    *("wall", "dot", "energizer", "fruit", "pacman", "pacman_wake"),
    *("ghost", "blue_ghost", "ghost_wake", "eyes"),
)
WALLS, DOTS, ENERGIZERS, FRUIT, PACMAN, PACMAN_WAKE, GHOST, BLUE, GHOST_WAKE, EYE_PAIRS = range(10)
LOCAL_PLANES = tuple(plane for plane in PLANES if plane != "pacman")  # as an agent sees them
LONGEST_FRIGHT = 6 * SECOND


@kernel
def _can_be_entered(layout: Layout, tile: int) -> bool:
    """A door has ways out but none in."""
    for way in range(4):
        beside = layout.neighbour[tile, way]
        if beside != NONE and layout.neighbour[beside, way ^ BACK] == tile:
            return True
    return False


@kernel
def _mark(out: Array, plane: int, layout: Layout, tile: int, value: int) -> None:
    out[plane, layout.row[tile], layout.column[tile]] = value


@kernel
def _mark_wake(out: Array, plane: int, layout: Layout, actor: Actor) -> None:
    y = (layout.row[actor.tile] - DY[actor.heading]) % layout.height
    out[plane, y, (layout.column[actor.tile] - DX[actor.heading]) % layout.width] = FULL


@kernel
def _draw_ghosts(state: PacManState, layout: Layout, out: Array) -> None:
    fright_left = min(max(FULL * state.fright_ticks // LONGEST_FRIGHT, 1), FULL)
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        if ghost.mode >= EYES:
            _mark(out, EYE_PAIRS, layout, ghost.tile, FULL)
            continue
        _mark_wake(out, GHOST_WAKE, layout, ghost)
        if ghost.blue:
            _mark(out, BLUE, layout, ghost.tile, fright_left)
        else:
            _mark(out, GHOST, layout, ghost.tile, FULL)


@kernel
def fill_planes(state: PacManState, layout: Layout, out: Array) -> None:
    """Fill `out`, which is zero and has shape (planes, height, width)."""
    for y in range(layout.height):
        for x in range(layout.width):
            out[WALLS, y, x] = FULL
    for tile in range(layout.tiles):
        food = food_at(state, layout, tile)
        _mark(out, WALLS, layout, tile, 0 if _can_be_entered(layout, tile) else FULL)
        _mark(out, DOTS, layout, tile, FULL * (food == DOT))
        _mark(out, ENERGIZERS, layout, tile, FULL * (food == ENERGIZER))
    _mark(out, FRUIT, layout, layout.fruit.tile, FULL * (state.fruit_ticks > 0))
    _mark(out, PACMAN, layout, state.pacman.tile, FULL)
    _mark_wake(out, PACMAN_WAKE, layout, state.pacman)
    _draw_ghosts(state, layout, out)


class Scratch(Record):
    """Working memory for the square of cells around the player."""

    maze: Annotated[Array, np.uint8, (len(PLANES), MAX_SIDE, MAX_SIDE)]
    upright: Annotated[Array, np.uint8, MOST_READINGS]  # the square before it is turned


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
def sense(state: PacManState, layout: Layout, scratch: Scratch, out: Array) -> int:
    """Fill `out`, shape (4, senses), for the legal moves. Returns those moves, as bits."""
    tile, maze, legal = state.pacman.tile, scratch.maze, 0
    for way in range(4):
        legal |= int(layout.neighbour[tile, way] != NONE) << way
    clear_planes(maze, layout.width, layout.height)
    fill_planes(state, layout, maze)
    across, down = _has_tunnels(maze[WALLS], layout.width, layout.height)
    x, y, own = layout.column[tile], layout.row[tile], PACMAN
    frame = GridFrame(x, y, layout.width, layout.height, across, down, False, own)
    return fill_rows(maze, frame, legal, scratch.upright, out)
