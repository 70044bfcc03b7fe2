"""Where each ghost wants to go, which way it turns, and when a rival may choose for it."""

import numpy as np

from neurocade.game.core.compiled import allocating_kernel, kernel
from neurocade.game.core.directions import BACK, DX, DY, NONE, UP
from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.motion import past_centre
from neurocade.game.pacman.state import (
    BLINKY,
    GULPING,
    INKY,
    PINKY,
    ROAMING,
    RUNNING,
    GhostActor,
    PacManState,
)

CLYDE_SHYNESS = 8  # tiles
ONLY_WAY = (NONE, 0, 1, NONE, 2, NONE, NONE, NONE, 3, *(NONE,) * 7)  # by options; NONE if several


@kernel
def elroy_stage(state: PacManState, index: int) -> int:
    """0, or 1 and 2 as Blinky speeds up towards the end of a board."""
    if index != BLINKY or state.elroy_suspended:
        return 0
    left, board = state.food_left, state.board
    return int(left <= board.elroy_1_dots) + int(left <= board.elroy_2_dots)


@kernel
def _gap(layout: Layout, tile: int, x: int, y: int) -> int:
    """The square of the straight-line distance, in tiles."""
    dx, dy = layout.column[tile] - x, layout.row[tile] - y
    return int(dx * dx + dy * dy)


@kernel
def target(state: PacManState, layout: Layout, index: int) -> tuple[int, int]:
    """A tile (x, y). It may lie in a wall or off the maze."""
    home, character = layout.homes[index], index % 4
    if state.wave % 2 == 0 and elroy_stage(state, index) == 0:
        return home.corner_x, home.corner_y
    pacman = state.pacman
    x, y = layout.column[pacman.tile], layout.row[pacman.tile]
    dx = -1 if pacman.heading == UP else DX[pacman.heading]  # the arcade's overflow, kept
    dy = DY[pacman.heading]
    if character == BLINKY:
        return x, y
    if character == PINKY:
        return x + 4 * dx, y + 4 * dy
    if character == INKY:
        partner = state.ghosts[index - INKY].tile
        return 2 * (x + 2 * dx) - layout.column[partner], 2 * (y + 2 * dy) - layout.row[partner]
    if _gap(layout, state.ghosts[index].tile, x, y) >= CLYDE_SHYNESS * CLYDE_SHYNESS:
        return x, y
    return home.corner_x, home.corner_y


@kernel
def hunting_options(layout: Layout, tile: int, heading: int) -> int:
    """A dangerous ghost's ways on, as bits: it also keeps to the no-up zones."""
    options = int(np.int64(layout.options[tile, heading]))
    return options & ~(1 << UP) if layout.no_up[tile] and options != 1 << UP else options


@kernel
def nearest_way(layout: Layout, tile: int, options: int, goal: tuple[int, int]) -> int:
    """The option whose tile is nearest the goal in a straight line. Ties go up, left, down."""
    best, least = NONE, 1 << 62
    for way in range(4):
        if options >> way & 1:
            gap = _gap(layout, layout.neighbour[tile, way], goal[0], goal[1])
            if gap < least:
                best, least = way, gap
    return best


@kernel
def choose_turn(state: PacManState, layout: Layout, index: int, tile: int, heading: int) -> int:
    options = hunting_options(layout, tile, heading)
    if ONLY_WAY[options] != NONE:
        return ONLY_WAY[options]
    return nearest_way(layout, tile, options, target(state, layout, index))


@allocating_kernel
def hunters_way(state: PacManState, layout: Layout, index: int, flank: bool) -> int:
    """The first step of a shortest path to Pac-Man, or NONE.

    A flanking path passes no teammate, so it reaches him by an exit that is still open. Hunters
    ignore the no-up zones.
    """
    taken = 4
    first_step = np.full(layout.tiles, NONE, np.int8)
    queue = np.empty(layout.tiles, np.int16)
    for other in range(layout.ghost_count if flank else 0):
        if state.ghosts[other].mode == ROAMING and not state.ghosts[other].blue:
            first_step[state.ghosts[other].tile] = taken
    origin = state.ghosts[index].tile
    options = layout.options[origin, state.ghosts[index].heading]
    queue[0], first_step[origin], done, found = origin, taken, 0, 1
    while done < found:
        tile = queue[done]
        done += 1
        for way in range(4):
            ahead = layout.neighbour[tile, way]
            allowed = options >> way & 1 != 0 if tile == origin else ahead != NONE
            if allowed and first_step[ahead] == NONE:
                first_step[ahead] = way if tile == origin else first_step[tile]
                if ahead == state.pacman.tile:
                    return int(first_step[ahead])
                queue[found] = ahead
                found += 1
    return NONE


@kernel
def _is_choosing(ghost: GhostActor, layout: Layout) -> bool:
    if ghost.mode != ROAMING or ghost.blue or past_centre(ghost) > 0:
        return False
    is_free = ghost.turn != NONE and ghost.turn != ghost.heading ^ BACK
    return is_free and ONLY_WAY[hunting_options(layout, ghost.tile, ghost.heading)] == NONE


@kernel
def choosing_ghosts(state: PacManState, layout: Layout) -> int:
    """A bit for each dangerous ghost that has entered a junction and not yet passed its centre."""
    choosing = 0
    if state.phase == RUNNING or state.phase == GULPING:
        for index in range(layout.ghost_count):
            choosing |= int(_is_choosing(state.ghosts[index], layout)) << index
    return choosing
