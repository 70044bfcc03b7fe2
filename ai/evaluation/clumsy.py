"""A scripted stand-in for a beginner. It leaves the positions for the takeover trial."""

import random
from typing import Any

from neurocade.game.core.directions import NONE, Direction
from neurocade.game.pacman.level import distances_from
from neurocade.game.pacman.rules import food_at
from neurocade.game.snake.rules import is_fatal

SLIPS = 0.2  # the share of moves made at random


class ClumsyPlayer:
    """Makes for the nearest food with no thought of ghosts or traps. It never hits what it sees."""

    def __init__(self, level: Any) -> None:
        layout = level.layout
        places = getattr(layout, "tiles", level.width * level.height)
        self._neighbours: list[list[int]] = layout.neighbour[:places].tolist()
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._goal, self._distances = NONE, list[int]()

    def _nearest_dot(self, view: Any) -> int:
        state, layout = view.state, view.level.layout
        if self._goal != NONE and food_at(state, layout, self._goal):
            return self._goal
        queue = [int(state.pacman.tile)]
        seen = {NONE, *queue}
        for tile in queue:
            if food_at(state, layout, tile):
                break
            queue += [ahead for ahead in self._neighbours[tile] if ahead not in seen]
            seen.update(self._neighbours[tile])
        return tile

    def act(self, view: Any) -> Direction:
        state, ways = view.state, list[Direction](view.legal)
        if view.game == "snake":
            ahead, goal = self._neighbours[state.snakes[0].head], int(state.food)
            ways = [way for way in ways if not is_fatal(state, ahead[way])]
        else:
            ahead, goal = self._neighbours[state.pacman.tile], self._nearest_dot(view)
        if goal != self._goal:
            self._goal, self._distances = goal, distances_from(self._neighbours, goal)
        self._random.shuffle(ways)
        if self._random.random() >= SLIPS:
            ways.sort(key=lambda way: self._distances[ahead[way]])
        return ways[0] if ways else Direction(view.heading)
