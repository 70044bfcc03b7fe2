"""How Pac-Man and the ghosts look to an agent that reacts late, or sees only so far."""

from neurocade.game.pacman.state import WAITING
from neurocade.game.pacman.view import PacManStateView

Sightings = tuple[PacManStateView, ...]  # from the oldest


def _is_in_sight(view: PacManStateView, ghost: int, sight: int) -> bool:
    if not sight:
        return True
    x, y = view.level.cell(view.state.pacman.tile)
    ghost_x, ghost_y = view.level.cell(view.state.ghosts[ghost].tile)
    return abs(x - ghost_x) + abs(y - ghost_y) <= sight


def perceive(
    view: PacManStateView, sightings: Sightings, late: int, sight: int
) -> tuple[PacManStateView, Sightings]:
    """The other side stands where it was last seen, at least `late` of Pac-Man's moves ago.

    The ghosts share their sightings of him. He takes a ghost that is out of sight to be at home.
    """
    ghosts = range(view.level.layout.ghost_count)
    if not sightings or sightings[-1].level is not view.level:
        sightings = (view,)
    elif not view.actor or any(_is_in_sight(view, ghost, sight) for ghost in ghosts):
        sightings = (*sightings, view)
    while len(sightings) > 1 and sightings[1].state.moves <= view.state.moves - late:
        sightings = sightings[1:]
    noticed, seen = PacManStateView(view.state, view.level, view.actor), sightings[0].state
    if view.actor:
        noticed.state.pacman = seen.pacman
        return noticed, sightings
    noticed.state.ghosts = seen.ghosts
    for ghost in ghosts:
        if not _is_in_sight(noticed, ghost, sight):
            noticed.state.ghosts[ghost].mode = WAITING
            noticed.state.ghosts[ghost].route_step = 0
    return noticed, sightings


SPEC = perceive
