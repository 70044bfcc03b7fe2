"""The one breadth-first search in Python, for whatever reads a level outside compiled code."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np

from neurocade.game.core.directions import DX, DY, NONE
from neurocade.game.core.records import Array

FAR = 30_000  # the distance to a place out of reach
KEPT_DISTANCES = 2_000_000  # all of them up to 1,400 places

Place = TypeVar("Place", bound=Hashable)


def neighbour_table(places: Array, wraps: bool) -> Array:
    """Give each cell of a grid the place beside it in each direction: shape (rows, columns, 4).

    The grid holds the places' numbers, and NONE for a wall.
    """
    height, width = places.shape
    framed = np.full((height + 2, width + 2), NONE)
    framed[1:-1, 1:-1] = places
    if wraps:
        framed[0], framed[-1] = framed[-2], framed[1]
        framed[:, 0], framed[:, -1] = framed[:, -2], framed[:, 1]
    table = np.empty((height, width, 4), int)
    for way in range(4):
        table[..., way] = framed[1 + DY[way] :, 1 + DX[way] :][:height, :width]
    return table


def breadth_first(
    start: Place, neighbours: Callable[[Place], Iterable[Place]]
) -> Iterator[tuple[Place, Place]]:
    """Yields each place within reach, nearest first, with the place before it.

    The start comes first, paired with itself. A neighbour that is NONE stands for a wall.
    """
    yield start, start
    queue, seen = [start], {start, NONE}
    for place in queue:
        for ahead in neighbours(place):
            if ahead not in seen:
                seen.add(ahead)
                queue.append(ahead)
                yield ahead, place


def within_reach(start: Place, neighbours: Callable[[Place], Iterable[Place]]) -> Iterator[Place]:
    """Yields the start, and then each place that can be reached from it, nearest first."""
    return map(itemgetter(0), breadth_first(start, neighbours))


def shortest_route(
    start: Place, neighbours: Callable[[Place], Iterable[Place]], is_goal: Callable[[Place], object]
) -> list[Place]:
    """Returns the places from the start to the nearest goal, or none if no goal is within reach."""
    came_from = {}
    for place, before in breadth_first(start, neighbours):
        came_from[place] = before
        if is_goal(place):
            route = [place]
            while route[-1] != start:
                route.append(came_from[route[-1]])
            return route[::-1]
    return []


def distances_from(origin: int, neighbours: Sequence[Sequence[int]]) -> list[int]:
    """Returns the moves to each numbered place, given a row of neighbours for each."""
    distances = [FAR] * len(neighbours)
    for place, before in breadth_first(origin, neighbours.__getitem__):
        distances[place] = 0 if place == origin else distances[before] + 1
    return distances


class LevelGraph:
    """This holds the places of a level, each with its neighbours by direction."""

    def __init__(self, level: Any) -> None:
        self.neighbours: list[list[int]] = level.layout.neighbour[: level.places].tolist()
        self.distances = lru_cache(KEPT_DISTANCES // level.places)(self._distances)

    def _distances(self, origin: int) -> Array:
        return np.array(distances_from(origin, self.neighbours))

    def straight_on(self, place: int, heading: int, steps: int) -> list[int]:
        """Returns the places in a line from this one, up to a wall or so many steps."""
        line = [place]
        while len(line) <= steps and self.neighbours[line[-1]][heading] != NONE:
            line.append(self.neighbours[line[-1]][heading])
        return line


graph_of = lru_cache(maxsize=4)(LevelGraph)
