"""Pac-Man's `grid` senses: the maze as planes of bytes.

A heading shows as a wake, the cell behind an actor, so the picture may be turned or mirrored.
"""

from game.compiled import kernel
from game.directions import BACK, DX, DY, NONE
from game.pacman.level import DOT, ENERGIZER, Layout
from game.pacman.rules import food_at
from game.pacman.state import EYES, SECOND, Actor, PacManState
from game.records import Array

VERSION = 1
PLANES = (
    *("wall", "dot", "energizer", "fruit", "pacman", "pacman_wake"),
    *("ghost", "blue_ghost", "ghost_wake", "eyes"),
)
WALLS, DOTS, ENERGIZERS, FRUIT, PACMAN, PACMAN_WAKE, GHOST, BLUE, GHOST_WAKE, EYE_PAIRS = range(10)
FULL = 255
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
def sense(state: PacManState, layout: Layout, out: Array) -> None:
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
