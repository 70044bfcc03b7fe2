"""RoleOutlook: what a role hopes for and fears when it imagines how play goes on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from neurocade.ai.spec import RoleSpec
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.config import Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.games import optional_ai_part


class ThinkSettings(Settings):
    """The `think` section of config.yaml. All of it is counted in moves, and none in time."""

    horizon: int = Field(ge=1, le=1000)
    samples: int = Field(ge=0, le=100)
    sample_moves: int = Field(ge=1, le=1000)
    most_moves: int = Field(ge=1, le=10_000)


@kernel
def _never(states: Any, layouts: Any) -> bool:
    return False


@dataclass(frozen=True, eq=False, kw_only=True)
class RoleOutlook:
    """How one role thinks. The `SPEC` in a game's thinking.py under ai/ has one for each role."""

    role: RoleSpec
    rewards: Mapping[str, float]  # by which lines are compared
    discount: float
    fears: int = 0  # events that end a line in trouble
    hopes: int = 0  # if there are any, a line that ends without one of these events is in trouble
    endings: int = 0  # other events that end a line
    # It also tries the other moves if one of the next `wary_steps` has a reward below zero.
    wary_steps: int = 0
    reach: float = 1.0  # the share of the horizon that it looks ahead
    # Whether the horizon is counted from its next meal, so that a line that never eats is seen.
    looks_past_meal: bool = False
    imagined: tuple[str, ...] = ()  # shipped agents for the other seat, the likeliest first
    reseed: Kernel  # (state, seed): replace its random numbers. The seed 0 wipes them, as in a view
    place: Kernel  # (state, layout, actor) -> that actor's x and y
    # Kernel: (states, layouts), each boxed -> whether chance could soon bring trouble.
    is_exposed: Kernel = _never


def find_outlook(role: RoleSpec) -> RoleOutlook:
    outlooks: tuple[RoleOutlook, ...] = optional_ai_part(role.game, "thinking", ())
    for outlook in outlooks:
        if outlook.role is role:
            return outlook
    raise NeurocadeError(f"{role.title} has no way to think ahead.")
