"""A level's cells and the ways between them, by (x, y)."""

import math
from functools import lru_cache

from neurocade.game.core.directions import NONE
from neurocade.game.pacman.level import FAR, Maze, distances_from
from neurocade.game.snake.level import Field

Cell = tuple[int, int]
KEPT_DISTANCES = 1024  # tables, each from one cell to all others


class Chart:
    def __init__(self, level: Maze | Field) -> None:
        if isinstance(level, Maze):
            self._numbers = level.tile_at
        else:
            floor = level.layout.is_floor.nonzero()[0].tolist()
            self._numbers = {level.cell(number): number for number in floor}
        self._cells = {number: cell for cell, number in self._numbers.items()}
        self._neighbours: list[list[int]] = level.layout.neighbour[: max(self._cells) + 1].tolist()
        self._from = lru_cache(KEPT_DISTANCES)(lambda to: distances_from(self._neighbours, to))

    def _number(self, cell: Cell | None) -> int:
        return NONE if cell is None else self._numbers.get((cell[0], cell[1]), NONE)

    def is_wall(self, cell: Cell | None) -> bool:
        return self._number(cell) == NONE

    def ahead(self, cell: Cell, way: int) -> Cell | None:
        number = self._number(cell)
        return None if number == NONE else self._cells.get(self._neighbours[number][way])

    def distance(self, start: Cell | None, end: Cell | None) -> float:
        first, last = self._number(start), self._number(end)
        steps = FAR if NONE in (first, last) else self._from(last)[first]
        return math.inf if steps == FAR else steps


@lru_cache(maxsize=16)
def chart_of(level: Maze | Field) -> Chart:
    return Chart(level)
