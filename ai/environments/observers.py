"""Senses as observations: their spaces, their labels, and their values for a batch of states."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box

from neurocade.ai.environments import batch_senses
from neurocade.ai.pacman.senses import grid as pacman_grid
from neurocade.ai.snake.senses import basic as snake_basic
from neurocade.ai.snake.senses import grid as snake_grid
from neurocade.ai.spec import Senses, find_senses
from neurocade.game.controller import RIVAL
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, boxed


class Moves:
    """A row of senses for each action, end to end: learning libraries expect a flat vector."""

    def __init__(self, role: str, level: Any) -> None:
        self._role, self._level = role, level
        self.labels = self._senses.labels
        rows, low = (4, 0) if role == "pacman" else (len(snake_basic.TURNS), -1)
        self.space = Box(low, 1, (rows * len(self.labels),), np.float32)

    @property
    def _senses(self) -> Senses:
        return find_senses("snake", seat=RIVAL) if self._role == "duel" else find_senses(self._role)

    def read(self, states: Array) -> Array:
        games, level = len(states), self._level
        rows: Array = np.zeros((games, 4, len(self.labels)), np.float32)
        batch_senses.moves(self._senses.kernel)(
            states, level.layout, self._senses.scratch(level), rows
        )
        if self._role != "pacman":
            ways = (states["snakes"]["heading"][:, :1] + snake_basic.TURNS) % 4
            rows = rows[np.arange(games)[:, None], ways]
        return rows.reshape(games, -1)


class Basic:
    def __init__(self, role: str, level: Any) -> None:
        self._layout = boxed(level.layout)
        self.labels: tuple[str, ...] = snake_basic.LABELS
        self.space = Box(0, 1, (len(self.labels),), np.float32)

    def read(self, states: Array) -> Array:
        out = np.empty((len(states), len(self.labels)), np.float32)
        batch_senses.basic(states, self._layout, out)
        return out


class Grid:
    def __init__(self, role: str, level: Any) -> None:
        self._role, self._level = role, level
        self.labels: tuple[str, ...] = {
            "pacman": pacman_grid.PLANES,
            "snake": snake_grid.PLANES,
            "duel": snake_grid.DUEL_PLANES,
        }[role]
        self.space = Box(0, 255, (len(self.labels), level.height, level.width), np.uint8)

    def read(self, states: Array) -> Array:
        out = np.zeros((len(states), *self.space.shape), np.uint8)
        fill = batch_senses.pacman_planes if self._role == "pacman" else batch_senses.snake_planes
        fill(states, self._level.layout, out)
        return out


Observer = Moves | Basic | Grid


def observer_named(name: str, role: str, level: Any) -> Observer:
    offered: dict[str, type[Observer]] = {"moves": Moves, "grid": Grid}
    if role != "pacman":
        offered["basic"] = Basic
    if not isinstance(name, str) or name not in offered:
        raise NeurocadeError(f"senses: {role} has none named {name!r}. Try: {', '.join(offered)}.")
    return offered[name](role, level)
