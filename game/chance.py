"""Random choices for the level generators, the same on every computer and Python version."""

import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """Built on `Random.random` alone: Python promises its sequence, and no other method's."""

    def __init__(self, seed: int) -> None:
        self._share = random.Random(seed).random

    def happens(self, probability: float) -> bool:
        return self._share() < probability

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._share() * len(items))]

    def order(self, weighted: Sequence[tuple[Item, float]]) -> list[Item]:
        """Shuffled, with the heavier items more often in front."""
        return [item for item, _ in sorted(weighted, key=lambda pair: self._share() / pair[1])]
