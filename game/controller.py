"""Whoever fills a seat: a keyboard, a network, a planner or chance."""

import random
from typing import Any, Protocol

from game.directions import Direction


class Controller(Protocol):
    """Only `act` is required. A match also looks for:

    - `is_person = True`: read every tick, and obeyed at once. Agents are asked once a move.
    - `reset(seed)`: called on taking the seat, with a seed for the controller's own randomness.
    """

    def act(self, view: Any) -> Direction | None:
        """The direction wanted, or None to carry on."""


class RandomController:
    """Uniform over the legal moves."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def reset(self, seed: int) -> None:
        self._random.seed(seed)

    def act(self, view: Any) -> Direction | None:
        legal: list[Direction] = view.legal
        return self._random.choice(legal)
