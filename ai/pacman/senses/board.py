"""Pac-Man's `board` senses: the maze's cells, the ghosts as pieces, and the clocks."""

from typing import Annotated

import numpy as np

from neurocade.ai import board
from neurocade.ai.board import FULL, BoardFormat, share
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.boards import WAVE_TICKS, WAVES
from neurocade.game.pacman.ghosts import ghost_speed
from neurocade.game.pacman.level import BARE, MAX_TILES, TILE, Layout
from neurocade.game.pacman.maze_text import MAX_GHOSTS
from neurocade.game.pacman.motion import past_centre
from neurocade.game.pacman.state import EYES, LEAVING, SECOND, Actor, PacManState

FORMAT = BoardFormat(
    open_terrain=("floor", "dot", "energizer", "fruit", "tunnel", "no_up"),
    pieces=MAX_GHOSTS,
    piece_amounts=(
        *("ghost", "ghost_along", "ghost_speed", "ghost_reversing", "ghost_leaving"),
        *("blue_ghost", "blue_time", "eyes", "blinky", "pinky", "inky", "clyde"),
    ),
    values=(
        *("fright_time", "fright_length", "chase", "wave_ending"),
        *("board_speed", "few_dots", "hunger", "along"),
    ),
)
FRUIT, TUNNEL, NO_UP = (FORMAT.terrain.index(kind) for kind in ("fruit", "tunnel", "no_up"))
GHOST, ALONG, SPEED, REVERSING, IS_LEAVING, BLUE, BLUE_TIME, EYE_PAIR, CHARACTERS = range(
    board.PIECE_AMOUNTS, board.PIECE_AMOUNTS + 9
)
PIECES_START, PIECE_SIZE, PLANES_START = FORMAT.pieces_start, FORMAT.piece_size, FORMAT.planes_start
LONGEST_FRIGHT = 6 * SECOND
FEW_DOTS, HUNGRY = 8, 60  # the dots left, and the moves without one, that read as a half


class Scratch(Record):
    """This working memory holds what never changes in a maze. It is filled on first use."""

    is_filled: bool
    cell: Annotated[Array, np.uint16, MAX_TILES]  # by tile: its place in a plane
    bare: Annotated[Array, np.uint8, MAX_TILES]  # by tile: its terrain once it is eaten
    uneaten: Annotated[Array, np.uint8, MAX_TILES]  # the terrain's plane as a board begins


@kernel
def _bare_terrain(layout: Layout, tile: int) -> int:
    """The ghosts' door, which has ways out but none in, is a wall."""
    for way in range(4):
        beside = layout.neighbour[tile, way]
        if beside != NONE and layout.neighbour[beside, way ^ BACK] == tile:
            return TUNNEL if layout.tunnel[tile] else NO_UP if layout.no_up[tile] else board.FLOOR
    return board.WALL


@kernel
def _fill_scratch(layout: Layout, scratch: Scratch) -> None:
    for tile in range(layout.tiles):
        bare, food = _bare_terrain(layout, tile), layout.food[tile]
        scratch.cell[tile] = layout.row[tile] * layout.width + layout.column[tile]
        scratch.uneaten[scratch.cell[tile]] = bare if food == BARE else board.FLOOR + food
        scratch.bare[tile] = bare
    scratch.is_filled = True


@kernel
def along(actor: Actor) -> int:
    """Returns how far it has come through its tile, as a byte."""
    return share(past_centre(actor) + TILE // 2, TILE)


@kernel
def relative_speed(state: PacManState, speed: int) -> int:
    """The byte reads as 0 at three quarters of Pac-Man's speed, and as 1 at five quarters."""
    return share(4 * speed - 3 * state.board.pacman_speed, 2 * state.board.pacman_speed)


@kernel
def fill_ghost(state: PacManState, layout: Layout, index: int, piece: Array) -> None:
    """A ghost that is leaving the house shows on the tile outside the door."""
    ghost, home = state.ghosts[index], layout.homes[index]
    is_leaving = ghost.mode == LEAVING
    tile = int(np.int64(home.route[0])) if is_leaving else ghost.tile
    piece[board.PIECE_X], piece[board.PIECE_Y] = layout.column[tile], layout.row[tile]
    piece[board.PIECE_HEADING] = ghost.heading
    if ghost.mode >= EYES:
        piece[EYE_PAIR] = FULL
    elif ghost.blue:
        piece[BLUE], piece[BLUE_TIME] = FULL, share(state.fright_ticks, LONGEST_FRIGHT)
    elif is_leaving:
        piece[IS_LEAVING] = share(home.route_length - ghost.route_step, home.route_length)
    else:
        piece[GHOST] = piece[CHARACTERS + index % 4] = FULL
        piece[ALONG], piece[REVERSING] = along(ghost), FULL * ghost.reversing
        piece[SPEED] = relative_speed(state, ghost_speed(state, layout, index))


@kernel
def fill_header(mover: Actor, layout: Layout, out: Array) -> None:
    out[board.WIDTH], out[board.HEIGHT], out[board.WRAPS] = layout.width, layout.height, True
    out[board.PLAYER_X], out[board.PLAYER_Y] = layout.column[mover.tile], layout.row[mover.tile]
    out[board.PLAYER_HEADING] = mover.heading


@kernel
def fill_values(state: PacManState, values: Array) -> None:
    values[0] = share(state.fright_ticks, LONGEST_FRIGHT)
    values[1] = share(state.board.fright_ticks, LONGEST_FRIGHT)
    values[2] = FULL * (state.wave % 2)
    if state.wave < WAVES:
        ticks_left = WAVE_TICKS[state.board.tier, state.wave] - state.wave_ticks
        values[3] = share(SECOND, SECOND + ticks_left + state.fright_ticks)
    values[4] = relative_speed(state, state.board.ghost_speed)
    values[5] = share(FEW_DOTS, FEW_DOTS + state.food_left)
    values[6] = share(state.hunger, HUNGRY + state.hunger)
    values[7] = along(state.pacman)


@kernel
def fill_terrain(state: PacManState, layout: Layout, scratch: Scratch, terrain: Array) -> None:
    if not scratch.is_filled:
        _fill_scratch(layout, scratch)
    for cell in range(len(terrain)):
        terrain[cell] = scratch.uneaten[cell]
    for group in range((layout.tiles + 7) // 8):
        eaten = state.eaten[group]
        if eaten != 0:
            for tile in range(8 * group, 8 * group + 8):
                if eaten >> (tile & 7) & 1:
                    terrain[scratch.cell[tile]] = scratch.bare[tile]
    if state.fruit_ticks > 0:
        terrain[scratch.cell[layout.fruit.tile]] = FRUIT


@kernel
def sense(state: PacManState, layout: Layout, scratch: Scratch, out: Array) -> int:
    """Fill `out`, a board array for this maze. Returns the legal moves, as bits."""
    for place in range(PLANES_START):
        out[place] = 0
    fill_header(state.pacman, layout, out)
    fill_values(state, out[board.HEADER_SIZE :])
    for index in range(layout.ghost_count):
        fill_ghost(state, layout, index, out[PIECES_START + index * PIECE_SIZE :])
    fill_terrain(state, layout, scratch, out[PLANES_START:])
    here, legal = state.pacman.tile, 0
    for way in range(4):
        legal |= int(layout.neighbour[here, way] != NONE) << way
    return legal
