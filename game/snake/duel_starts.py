"""Where the two snakes of a duel start: in opposite quarters, each the other's half-turn."""

from functools import lru_cache

import numpy as np

from game.directions import BACK, DOWN, LEFT, NONE, RIGHT, UP
from game.errors import NeurocadeError
from game.records import Array
from game.snake.level import START_LENGTH, Field


def _line(field: Field, head: int, heading: int) -> list[int]:
    """A straight body, tail first, and the free cell before it; or nothing."""
    neighbour = field.layout.neighbour
    cells = [head, int(neighbour[head, heading])]
    while len(cells) <= START_LENGTH and cells[0] != NONE:
        cells.insert(0, int(neighbour[cells[0], heading ^ BACK]))
    return cells if NONE not in cells and field.layout.is_floor[head] else []


@lru_cache(maxsize=32)
def duel_starts(field: Field) -> Array:
    """Shape (2, START_LENGTH), tails first. A level that is not symmetric gets the nearest fit."""
    cells = field.width * field.height

    def off_target(cell: int) -> int:
        x, y = field.cell(cell)
        return abs(x - field.width // 4) + abs(y - field.height // 4)

    places = [
        (c, way) for c in sorted(range(cells), key=off_target) for way in (RIGHT, DOWN, LEFT, UP)
    ]
    firsts = [_line(field, cell, way) for cell, way in places]
    seconds = [_line(field, cells - 1 - cell, way ^ BACK) for cell, way in places]
    others = ((first, second) for first in filter(None, firsts) for second in seconds)
    for pairs in (zip(firsts, seconds, strict=True), others):
        for first, second in pairs:
            if first and second and set(first).isdisjoint(second):
                return np.array([first[:-1], second[:-1]])
    raise NeurocadeError(f"{field.name}: there is no room for a second snake. Try another level.")
