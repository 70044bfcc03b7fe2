"""What Pac-Man and the ghost team look for when they think ahead."""

import numpy as np

from neurocade.ai.pacman.spec import GHOSTS, PACMAN
from neurocade.ai.thinking.spec import RoleOutlook
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array
from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.state import EASY, EYES, NORMAL, PacManState

NEAR_TILES = 12  # by rows and columns; within this, a ghost's random turn may trap him


@kernel
def _reseed(state: PacManState, seed: int) -> None:
    state.rng.word, state.fright_rng.word = np.uint64(seed), np.uint64(3 * seed)


@kernel
def _place(state: PacManState, layout: Layout, actor: int) -> tuple[int, int]:
    tile = state.ghosts[actor - 1].tile if actor else state.pacman.tile
    return layout.column[tile], layout.row[tile]


@kernel
def _is_exposed(states: Array, layouts: Array) -> bool:
    """Gaps go round the edges too, as a tunnel may join them."""
    state, layout = states[0], layouts[0]
    if state.style != EASY and state.style != NORMAL:  # the other ghosts take no random turns
        return False
    x, y = _place(state, layout, 0)
    for index in range(layout.ghost_count):
        ghost_x, ghost_y = _place(state, layout, index + 1)
        across, down = abs(ghost_x - x), abs(ghost_y - y)
        gap = min(across, layout.width - across) + min(down, layout.height - down)
        if gap <= NEAR_TILES and state.ghosts[index].mode < EYES:
            return True
    return False


SPEC = (
    RoleOutlook(
        role=PACMAN,
        rewards={
            "dot": 0.06,
            "board": 3,
            "death": -20,
            "stall": -20,
            "points": 0.0006,
            "reversal": -0.03,
            "twitch": -0.2,
            "hunger": -0.4,
            "late_dot": 0.3,
            "early_energizer": -0.8,
        },
        discount=0.97,
        fears=events.DIED,
        endings=events.CLEARED,
        looks_past_meal=True,
        imagined=("ghosts-dqn", "ghosts-neat"),
        reseed=_reseed,
        place=_place,
        is_exposed=_is_exposed,
    ),
    RoleOutlook(
        role=GHOSTS,
        rewards={"catch": 1},  # the imagined Pac-Man is too unlike the real one for finer terms
        discount=0.95,
        hopes=events.DIED,
        endings=events.CLEARED,
        reach=0.4,
        imagined=("dqn", "neat"),
        reseed=_reseed,
        place=_place,
    ),
)
