"""EnvironmentSpec: what a game supplies to be a Gymnasium environment."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from neurocade.ai.spec import RoleSpec, Senses
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.compiled import Kernel
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Record
from neurocade.game.games import ai_part


class GameStatus(NamedTuple):
    """How a game stands for one actor, after a step or a restart."""

    score: int
    progress: float
    lives: int
    legal: int  # a bit for each action


@dataclass(frozen=True, eq=False, kw_only=True)
class EnvironmentSpec:
    """A game's environment. It is the `SPEC` in the game's environment.py under ai/.

    Its step, its reward terms, its actions and its observations are those of its `role`.
    """

    role: RoleSpec
    # Kernel: (setup, states, index, layout, seed). Starts a game in `states[index]`. For the
    # player's seat, it also plays it up to the first choice.
    restart: Kernel
    setup: Callable[[Any], Record] = lambda course: course.new_state(0)  # made once, for `restart`
    status: Kernel  # (state, layout, actor) -> GameStatus
    text: Callable[[Any], list[str]]  # a view as lines, for the `ansi` render mode
    moves_a_second: int = 8  # when it is rendered
    rival: "EnvironmentSpec | None" = None  # of the rival's seat, and of both seats in a duel
    # For PettingZoo's `state()`: `board` senses that show both seats, and the sides that they need
    # for any generated level.
    whole_position: Senses | None = None
    largest_generated: tuple[int, int] = (0, 0)

    def of_seat(self, seat: Seat) -> "EnvironmentSpec":
        if seat == PLAYER:
            return self
        if self.rival is None:
            raise NeurocadeError(f"{self.role.title} has no environment for a rival.")
        return self.rival


def find_environment(game: str) -> EnvironmentSpec:
    spec: EnvironmentSpec = ai_part(game, "environment")
    return spec
