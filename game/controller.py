"""Whoever fills a seat: a keyboard, a network, a planner or chance."""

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
    """

    def act(self, view: Any) -> Direction | Thinking | None:
        """Return a direction, or None to carry on. After THINKING, the question comes again."""


def is_person(controller: Controller) -> bool:
    return bool(getattr(controller, "is_person", False))
