"""When a rival that steers the ghosts has a choice to make."""

from game.compiled import kernel
from game.directions import BACK, NONE
from game.pacman.level import Layout
from game.pacman.motion import past_centre
from game.pacman.state import GULPING, ROAMING, RUNNING, Ghost, PacManState
from game.pacman.targets import ONLY_WAY, hunting_options


@kernel
def _is_choosing(ghost: Ghost, layout: Layout) -> bool:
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
