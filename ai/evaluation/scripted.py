"""Bases for a game's scripted stand-ins for people: a sensible player, and a beginner."""

import random
from abc import abstractmethod
from collections import deque
from typing import Any

from neurocade.game.agents import Agent
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.core.search import graph_of

REACTION_SECONDS, SLOW_SECONDS = 0.25, 0.6  # of a practised player, and of a beginner
SLIPS = 0.2  # the share of a beginner's moves that are random


class ScriptedPlayer(Agent):
    """Stands in for a sensible person, against whom the difficulties are measured.

    It knows where it is, as people plan their own moves ahead. It sees its rival as it was a
    reaction time ago, and assumes that the rival has kept going.
    """

    is_person = True  # read every tick, as a keyboard is
    ticks_a_second: float

    def __init__(self, reaction_seconds: float = REACTION_SECONDS) -> None:
        self.lag = round(reaction_seconds * self.ticks_a_second)
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._states: deque[Any] = deque(maxlen=self.lag + 1)

    def _seen(self, view: Any) -> Any:
        """The state of a reaction time ago."""
        self._states.append(view.state)
        return self._states[0]

    def _shuffled(self, view: Any) -> list[Direction]:
        return self._random.sample(view.legal, len(view.legal))


class ScriptedBeginner(Agent):
    """Makes for the nearest food, with no thought of danger beyond the next move."""

    def __init__(self, level: Any) -> None:
        self._graph = graph_of(level)
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._random, self._goal = random.Random(seed), NONE

    @abstractmethod
    def _look(self, view: Any) -> tuple[int, int, list[Direction]]:
        """Return its place, its goal, and the moves that it considers."""

    def act(self, view: Any) -> Direction:
        place, self._goal, ways = self._look(view)
        ahead, distances = self._graph.neighbours[place], self._graph.distances(self._goal)
        self._random.shuffle(ways)
        if self._random.random() >= SLIPS:
            ways.sort(key=lambda way: distances[ahead[way]])
        return ways[0] if ways else Direction(view.heading)
