"""The `board` senses of one ghost at a junction: the maze, with Pac-Man and its team as pieces."""

from dataclasses import replace

from neurocade.ai import board
from neurocade.ai.board import FULL
from neurocade.ai.pacman.senses import board as pacman_board
from neurocade.ai.pacman.senses.board import (
    Scratch,
    along,
    fill_ghost,
    fill_header,
    fill_terrain,
    fill_values,
    relative_speed,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array
from neurocade.game.pacman.ghosts import ghost_speed
from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.state import PacManState
from neurocade.game.pacman.targets import hunting_options

# Pac-Man's own format with more at the ends. He is the first piece, and the other ghosts follow.
FORMAT = replace(
    pacman_board.FORMAT,
    piece_amounts=(*pacman_board.FORMAT.piece_amounts, "pacman", "pacman_along"),
    values=(
        *pacman_board.FORMAT.values,
        *("own_speed", "own_reversing", "is_blinky", "is_pinky", "is_inky", "is_clyde"),
    ),
)
PACMAN, PACMAN_ALONG = (
    board.PIECE_AMOUNTS + FORMAT.piece_amounts.index(name) for name in ("pacman", "pacman_along")
)
OWN_SPEED, OWN_REVERSING, OWN_CHARACTER = (
    FORMAT.values.index(name) for name in ("own_speed", "own_reversing", "is_blinky")
)
PIECES_START, PIECE_SIZE, PLANES_START = FORMAT.pieces_start, FORMAT.piece_size, FORMAT.planes_start


@kernel
def _fill_own_values(state: PacManState, layout: Layout, index: int, values: Array) -> None:
    """Fill in a ghost's own values. Its character lets two on one tile learn to split up."""
    values[OWN_SPEED] = relative_speed(state, ghost_speed(state, layout, index))
    values[OWN_REVERSING] = FULL * state.ghosts[index].reversing
    values[OWN_CHARACTER + index % 4] = FULL


@kernel
def _fill_pacman(state: PacManState, layout: Layout, piece: Array) -> None:
    pacman = state.pacman
    piece[board.PIECE_X], piece[board.PIECE_Y] = layout.column[pacman.tile], layout.row[pacman.tile]
    piece[board.PIECE_HEADING] = pacman.heading
    piece[PACMAN], piece[PACMAN_ALONG] = FULL, along(pacman)


@kernel
def sense(state: PacManState, layout: Layout, scratch: Scratch, out: Array, index: int) -> int:
    """Fill `out`, a board array in which this ghost is the mover. Returns its ways on, as bits."""
    ghost = state.ghosts[index]
    for place in range(PLANES_START):
        out[place] = 0
    fill_header(ghost, layout, out)
    fill_values(state, out[board.HEADER_SIZE :])
    _fill_own_values(state, layout, index, out[board.HEADER_SIZE :])
    _fill_pacman(state, layout, out[PIECES_START:])
    start = PIECES_START
    for teammate in range(layout.ghost_count):
        if teammate != index:
            start += PIECE_SIZE
            fill_ghost(state, layout, teammate, out[start:])
    fill_terrain(state, layout, scratch, out[PLANES_START:])
    return hunting_options(layout, ghost.tile, ghost.heading)
