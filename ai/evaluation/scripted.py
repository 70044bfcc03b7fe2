"""A scripted stand-in for a sensible person, against whom the difficulties are measured.

It knows where it is, as people plan their own moves ahead. It sees its rival as it was a reaction
time ago, and assumes that the rival has kept going.
"""

import random
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from neurocade.game.controller import Controller
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.core.records import Array
from neurocade.game.pacman.level import ENERGIZER, FAR, distances_from
from neurocade.game.pacman.state import LEAVING, ROAMING, RUNNING, SECOND
from neurocade.game.snake.spec import SPEEDS
from neurocade.game.snake.view import body_cells

REACTION_SECONDS = 0.25
GUESS_TILES = 2  # what a ghost covers in that time
LOOK_TILES = 7  # how far Pac-Man checks that a way stays clear
MARGIN_TILES = 1  # by which he wants to be first to a tile
GLANCE_TICKS = 8  # he thinks again at each tile, and this often within one
KEPT_DISTANCES = 2_000_000  # all of them up to 1,400 tiles


class _Map:
    def __init__(self, level: Any) -> None:
        places = getattr(level.layout, "tiles", level.width * level.height)
        self.neighbours: list[list[int]] = level.layout.neighbour[:places].tolist()
        self.distances = lru_cache(KEPT_DISTANCES // int(places))(self._distances)

    def _distances(self, origin: int) -> Array:
        return np.array(distances_from(self.neighbours, origin))

    def straight_on(self, place: int, heading: int, steps: int) -> list[int]:
        """From this place, as far as there is no wall."""
        line = [place]
        while len(line) <= steps and self.neighbours[line[-1]][heading] != NONE:
            line.append(self.neighbours[line[-1]][heading])
        return line


_map_of = lru_cache(maxsize=4)(_Map)


class _Scripted:
    is_person = True  # read every tick, as a keyboard is
    lag: int  # in ticks

    def __init__(self) -> None:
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


class ScriptedPacMan(_Scripted):
    """Makes for the nearest dot, by a way that no ghost can close within a few tiles."""

    lag = round(REACTION_SECONDS * SECOND)

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._tile, self._way = NONE, Direction.LEFT

    def act(self, view: Any) -> Direction:
        seen, state = self._seen(view), view.state
        tile = int(state.pacman.tile)
        if tile != self._tile or (state.tick % GLANCE_TICKS == 0 and state.phase == RUNNING):
            self._tile, self._way = tile, self._choose(view, seen)
        return self._way

    def _choose(self, view: Any, seen: Any) -> Direction:
        maze, layout, here = _map_of(view.level), view.level.layout, int(view.state.pacman.tile)
        eaten = np.unpackbits(view.state.eaten, count=layout.tiles, bitorder="little")
        food = layout.food[: layout.tiles] * (1 - eaten)
        danger = np.full(layout.tiles, FAR)  # tiles from the nearest ghost
        for ghost in seen.ghosts[: layout.ghost_count]:
            harmless = ghost.blue and seen.fright_ticks > SECOND
            if ghost.mode in (LEAVING, ROAMING) and not harmless:
                guess = maze.straight_on(int(ghost.tile), ghost.heading, GUESS_TILES)[-1]
                danger = np.minimum(danger, maze.distances(guess))
        heading, dots = view.heading, food > 0

        def merit(way: Direction) -> tuple[int, ...]:
            ahead = maze.neighbours[here][way]
            clear = _clear_tiles(maze, here, ahead, danger, food)
            to_dot = maze.distances(ahead)[dots].min(initial=FAR)
            return clear, danger[ahead] * (clear < LOOK_TILES), -to_dot, way != heading.opposite

        return max(self._shuffled(view), key=merit)


def _clear_tiles(maze: _Map, here: int, ahead: int, danger: Array, food: Array) -> int:
    """How far he can get by this way before any ghost. An energizer is as good as an escape."""
    front, passed = {ahead}, {NONE, here}
    for steps in range(LOOK_TILES):
        front = {tile for tile in front if danger[tile] > steps + 1 + MARGIN_TILES}
        if not front:
            return steps
        if any(food[tile] == ENERGIZER for tile in front):
            break
        passed |= front
        front = {onward for tile in front for onward in maze.neighbours[tile]} - passed
    return LOOK_TILES


class ScriptedSnake(_Scripted):
    """Makes for the food, and keeps out of pockets and away from the rival's head."""

    lag = round(REACTION_SECONDS * SPEEDS["normal"])

    def act(self, view: Any) -> Direction:
        seen, field = self._seen(view), _map_of(view.level)
        own, rival = body_cells(view.state).tolist(), body_cells(seen, 1).tolist()
        age = len(self._states) - 1
        guess = field.straight_on(rival[0], seen.snakes[1].heading, age)
        blocked = {NONE, *own[:-1], *rival[: len(rival) - age], *guess}
        to_food = field.distances(own[0] if seen.food == NONE else int(seen.food))
        to_rival, heading = field.distances(rival[0]), view.heading

        def merit(way: Direction) -> tuple[int, ...]:
            ahead = field.neighbours[own[0]][way]
            if ahead in blocked:
                return (0,)
            room = _room(field, ahead, {*blocked, own[0]}, len(own))
            berth = min(int(to_rival[ahead]), age + 2)  # any nearer, and the rival could be there
            return room, berth, -int(to_food[ahead]), way == heading

        return max(self._shuffled(view), key=merit)


def _room(field: _Map, start: int, blocked: set[int], enough: int) -> int:
    reached, blocked = [start], blocked | {start}
    for cell in reached:
        if len(reached) >= enough:
            return enough
        reached += [ahead for ahead in field.neighbours[cell] if ahead not in blocked]
        blocked.update(field.neighbours[cell])
    return len(reached)


SCRIPTED: dict[str, Callable[[], Controller]] = {"pacman": ScriptedPacMan, "snake": ScriptedSnake}
