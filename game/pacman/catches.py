"""Who made each catch in a game of Pac-Man, and what a person who steers the red ghost earned.

It is all read from the game's timeline, so it holds after a rewind, and for any recording.
"""

from bisect import bisect_left

from neurocade.game.controller import RIVAL
from neurocade.game.core import events
from neurocade.game.core.directions import NONE
from neurocade.game.core.search import shortest_route
from neurocade.game.match import FIRST_RIVAL
from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.state import BLINKY, EYES, ROAMING, PacManState
from neurocade.game.recording.hunt import CATCH_POINTS, TRAP_POINTS, Catch, Hunt
from neurocade.game.recording.timeline import ACTOR_SHIFT, NIBBLE, PERSON, TICK_SHIFT, Timeline

GHOST_NAMES = [name + rank for rank in ("", " II") for name in ("Blinky", "Pinky", "Inky", "Clyde")]
TRAP_TILES = 6  # the furthest from Pac-Man, along the maze, that a ghost closes a way out
TRAP_TICKS = 15  # before a catch, when the catcher is still on one side of him


def catcher_in(state: PacManState, layout: Layout) -> int:
    """Find the ghost that has just caught Pac-Man. If two have, the first has the credit."""
    return next(
        index
        for index, ghost in enumerate(state.ghosts[: layout.ghost_count])
        if ghost.tile == state.pacman.tile and ghost.mode < EYES and not ghost.blue
    )


def closes_trap(state: PacManState, layout: Layout, catcher: int) -> bool:
    """Tell whether the red ghost is near Pac-Man by a way that does not pass the catcher."""
    red, blocked = state.ghosts[BLINKY], int(state.ghosts[catcher].tile)
    if red.mode != ROAMING or red.blue:
        return False
    route = shortest_route(
        int(state.pacman.tile),
        lambda tile: [ahead for ahead in layout.neighbour[tile].tolist() if ahead != blocked],
        lambda tile: tile == red.tile,
    )
    return 0 < len(route) <= TRAP_TILES + 1


def _was_steered(timeline: Timeline, since: int, until: int) -> bool:
    """Tell whether a person asked the red ghost to turn between these ticks.

    Left alone, it is asked only to go straight on, and the arcade's Blinky takes its corners.
    """
    first, last = (bisect_left(timeline.actions, tick << TICK_SHIFT) for tick in (since, until))
    for action in timeline.actions[first:last]:
        tick, way = action >> TICK_SHIFT, (action & NIBBLE) - 1
        is_red = action >> ACTOR_SHIFT & NIBBLE == FIRST_RIVAL
        is_order = is_red and way != NONE and timeline.driver_at(tick, RIVAL) == PERSON
        if is_order and way != timeline.state_at(tick).ghosts[BLINKY].heading:
            return True
    return False


def _catch_at(timeline: Timeline, life_began: int, tick: int) -> Catch:
    state = timeline.state_at(tick)
    layout = timeline.course.level_at(state).layout
    catcher, points = catcher_in(state, layout), 0
    if timeline.driver_at(tick - 1, RIVAL) == PERSON and _was_steered(timeline, life_began, tick):
        if catcher == BLINKY:
            points = CATCH_POINTS
        elif closes_trap(timeline.state_at(tick - TRAP_TICKS), layout, catcher):
            points = TRAP_POINTS
    is_adrift = catcher == BLINKY and not points
    return Catch(tick, GHOST_NAMES[catcher] + " (not steered by you)" * is_adrift, points)


def hunt_of(timeline: Timeline, until: int | None = None) -> Hunt:
    """Judge a game up to a tick, or to its end."""
    end = timeline.end if until is None else until
    deaths = [tick for tick, event in timeline.landmarks if event & events.DIED and tick <= end]
    lives = zip([timeline.start, *deaths], deaths, strict=False)
    return Hunt(
        [_catch_at(timeline, began, ended) for began, ended in lives],
        int(timeline.state_at(timeline.start).lives),
        bool(timeline.state_at(end).lives == 0),
    )
