"""The one breadth-first search in Python, for whatever reads a level outside compiled code."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from neurocade.game.core.directions import NONE

FAR = 30_000  # the distance to a place out of reach

Place = TypeVar("Place", bound=Hashable)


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
    return (place for place, _ in breadth_first(start, neighbours))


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
