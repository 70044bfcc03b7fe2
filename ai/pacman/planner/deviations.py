"""Finds the moves that are safe if every ghost takes its usual turn, but fatal if one does not."""

from typing import Annotated

from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.ghosts import set_turn
from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.motion import past_centre
from neurocade.game.pacman.rules import move
from neurocade.game.pacman.state import ARCADE, HUNTER, ROAMING, PacManState
from neurocade.game.pacman.targets import hunting_options

ESCAPE_MOVES = 3  # that he must be able to survive after a deviation
REACH = 5  # tiles from Pac-Man within which a deviation is tried
TURN_ORDER = (0, 1, 3, 2)  # quarter turns: straight on first, and back last


class Deviation(Record):
    """The stack of a depth-first search that starts with one ghost's deviation."""

    states: Annotated[list[PacManState], PacManState, ESCAPE_MOVES + 1]
    tried: Annotated[Array, int, ESCAPE_MOVES + 1]  # directions, at each depth


@kernel
def _next_choice(state: PacManState, layout: Layout, index: int) -> tuple[int, int]:
    """The tile where a ghost next turns, and its possible deviations there, as bits."""
    ghost = state.ghosts[index]
    if ghost.mode != ROAMING or ghost.blue or ghost.turn == NONE:
        return ghost.tile, 0
    tile, heading, turn = ghost.tile, ghost.heading, ghost.turn
    if past_centre(ghost) > 0:
        tile, heading = layout.neighbour[tile, turn], turn
        turn = heading ^ BACK if ghost.reversing else ghost.plan
    options = hunting_options(layout, tile, heading)
    if turn == heading ^ BACK or options == 1 << turn:
        return tile, 0
    return tile, options if state.style == HUNTER else options & ~(1 << turn)


@kernel
def _force_turn(state: PacManState, layout: Layout, index: int, turn: int) -> None:
    if state.style == HUNTER:
        state.style = ARCADE  # a hunter would choose again at the junction
    if past_centre(state.ghosts[index]) > 0:
        state.ghosts[index].plan = turn
    else:
        set_turn(state, layout, index, turn)


@kernel
def _is_within_reach(layout: Layout, tile: int, other: int) -> bool:
    """Ignores walls, and allows for tunnels round either edge."""
    across = abs(layout.column[tile] - layout.column[other])
    down = abs(layout.row[tile] - layout.row[other])
    return bool(min(across, layout.width - across) + min(down, layout.height - down) <= REACH)


@kernel
def _can_survive(deviation: Deviation, layout: Layout) -> bool:
    """Whether any ESCAPE_MOVES moves from the first state leave Pac-Man alive."""
    states, tried, depth = deviation.states, deviation.tried, 0
    tried[0] = 0
    while 0 <= depth < ESCAPE_MOVES and states[depth].end == events.PLAYING:
        if tried[depth] == 4:
            depth -= 1
            continue
        pacman = states[depth].pacman
        way = (pacman.heading + TURN_ORDER[tried[depth]]) % 4
        tried[depth] += 1
        if layout.neighbour[pacman.tile, way] != NONE:
            states[depth + 1] = states[depth]
            if not move(states[depth + 1], layout, way) & events.DIED:
                depth += 1
                tried[depth] = 0
    return depth >= 0


@kernel
def fatal_deviations(deviation: Deviation, state: PacManState, layout: Layout, way: int) -> int:
    """How many other turns, each by one ghost, would kill Pac-Man if he made this move."""
    count = 0
    for index in range(layout.ghost_count):
        tile, turns = _next_choice(state, layout, index)
        if turns == 0 or not _is_within_reach(layout, tile, state.pacman.tile):
            continue
        for turn in range(4):
            if turns >> turn & 1:
                deviation.states[0] = state
                _force_turn(deviation.states[0], layout, index, turn)
                died = move(deviation.states[0], layout, way) & events.DIED
                count += bool(died) or not _can_survive(deviation, layout)
    return count
