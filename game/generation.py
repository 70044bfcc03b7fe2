"""What the level generators share: repeatable random choices, and shapes made of cells."""

import random
from collections.abc import Sequence
from typing import TypeVar

from neurocade.game.core.search import within_reach

Item = TypeVar("Item")


class StableRandom:
    """Random choices that are the same on every computer and Python version.

    They are built on `Random.random` alone: Python promises its sequence, and no other method's.
    """

    def __init__(self, seed: int) -> None:
        self._share = random.Random(seed).random

    def happens(self, probability: float) -> bool:
        return self._share() < probability

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._share() * len(items))]

    def order(self, weighted: Sequence[tuple[Item, float]]) -> list[Item]:
        """Shuffle the items, with the heavier ones more often in front."""
        return [item for item, _ in sorted(weighted, key=lambda pair: self._share() / pair[1])]


Cell = tuple[int, int]  # (x, y)
Shape = tuple[Cell, ...]  # in reading order, with the first cell at (0, 0)


def orientations(picture: str) -> list[Shape]:
    """Every turn and mirror image of a picture of `#`, whose rows are divided by `/`."""
    rows = enumerate(picture.split("/"))
    cells = [(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"]
    shapes = set()
    for _ in range(4):
        cells = [(-y, x) for x, y in cells]
        for image in (cells, [(-x, y) for x, y in cells]):
            ordered = sorted(image, key=lambda cell: cell[::-1])
            shapes.add(tuple((x - ordered[0][0], y - ordered[0][1]) for x, y in ordered))
    return sorted(shapes)


def beside(cell: Cell) -> set[Cell]:
    x, y = cell
    return {(x, y - 1), (x - 1, y), (x, y + 1), (x + 1, y)}


def islands(cells: set[Cell]) -> list[list[Cell]]:
    """Returns the connected groups, in no fixed order."""
    left, found = set(cells), []
    while left:
        found.append(list(within_reach(left.pop(), lambda cell: beside(cell) & cells)))
        left.difference_update(found[-1])
    return found
