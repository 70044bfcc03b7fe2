"""Whoever fills a seat: a keyboard, a network, a planner or chance."""

import random
from enum import Enum
from typing import Any, Final, Literal, Protocol

from neurocade.game.core.directions import Direction

Seat = Literal["player", "rival"]  # the rival is the ghost team, or the second snake
PLAYER: Final = "player"
RIVAL: Final = "rival"


class Thinking(Enum):
    """The answer of a controller that needs more time."""

    THINKING = "thinking"


THINKING: Final = Thinking.THINKING


class Controller(Protocol):
    """Whatever chooses the moves of a seat. Only `act` is required. A match also looks for:

    - `is_person = True`: read every tick, and obeyed at once. Agents are asked once a move.
    - `reset(seed)`: called on taking the seat, with a seed for the controller's own randomness.

    The window also calls `warm_up(view)` beforehand, to load compiled code that is seldom used.
    """

    def act(self, view: Any) -> Direction | Thinking | None:
        """The direction wanted, or None to carry on. After THINKING, the question comes again."""


def is_person(controller: Controller) -> bool:
    return bool(getattr(controller, "is_person", False))


class RandomController:
    """Picks any legal move, each as likely as the next."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def reset(self, seed: int) -> None:
        self._random.seed(seed)

    def act(self, view: Any) -> Direction | None:
        legal: list[Direction] = view.legal
        return self._random.choice(legal)
