"""EnvironmentSpec: what a game supplies to be a Gymnasium environment, and its observers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box

from neurocade.ai.spec import RoleSpec, Senses
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array, Record
from neurocade.game.games import ai_part
from neurocade.game.spec import Course


class GameStatus(NamedTuple):
    """How a game stands after a step or a restart."""

    score: int
    progress: float
    stalled: bool
    legal: int  # a bit for each action


@kernel
def _action_is_direction(state: Any, action: int) -> int:
    return action


@dataclass(frozen=True, eq=False, kw_only=True)
class EnvironmentSpec:
    """A game's environment. It is the `SPEC` in the game's environment.py under ai/.

    The step, the reward terms and the number of actions are those of its `role`.
    """

    role: RoleSpec
    observers: Mapping[str, "Observer"]  # by `senses`. An id's observations never change
    # Kernel: (setup, states, index, layout, seed). Starts a game in `states[index]`, under the
    # course's rules version, and plays it up to the first choice.
    restart: Kernel
    setup: Callable[[Any], Record] = lambda course: course.new_state(0)  # made once, for `restart`
    status: Kernel  # (state, layout) -> GameStatus
    direction: Kernel = _action_is_direction  # (state, action) -> the direction that it means
    text: Callable[[Any], list[str]]  # a view as lines, for the `ansi` render mode
    moves_a_second: int = 8  # when it is rendered
    duel: "EnvironmentSpec | None" = None  # takes this one's place when the course is a duel


def find_environment(game: str) -> EnvironmentSpec:
    spec: EnvironmentSpec = ai_part(game, "environment")
    return spec


def environment_of(course: Course) -> EnvironmentSpec:
    spec = find_environment(course.game)
    return spec.duel if spec.duel and course.is_duel else spec


Reader = Callable[[Array], Array]  # from states, a new array with an observation for each


class Observer(ABC):
    """One kind of observation. `labels` names its values, or its planes."""

    labels: tuple[str, ...]

    @abstractmethod
    def on(self, spec: EnvironmentSpec, level: Any, layouts: Array) -> tuple[Box, Reader]:
        """Its space and its reader for one level. `layouts` holds just that level's layout."""


@cache
def _for_each_game(fill: Kernel) -> Kernel:
    @kernel
    def fill_all(states: Array, layouts: Array, out: Array) -> None:
        for index in range(len(states)):
            fill(states[index], layouts[0], out[index])

    return fill_all


class VectorObserver(Observer):
    """Numbers from 0 to 1. The kernel `fill(state, layout, out)` writes every one."""

    def __init__(self, labels: tuple[str, ...], fill: Kernel) -> None:
        self.labels, self._fill = labels, fill

    def on(self, spec: EnvironmentSpec, level: Any, layouts: Array) -> tuple[Box, Reader]:
        fill_all, size = _for_each_game(self._fill), len(self.labels)

        def read(states: Array) -> Array:
            out = np.empty((len(states), size), np.float32)
            fill_all(states, layouts, out)
            return out

        return Box(0, 1, (size,), np.float32), read


class PlaneObserver(Observer):
    """The whole level as planes of bytes. The kernel `fill(state, layout, out)` draws on zeros."""

    def __init__(self, labels: tuple[str, ...], fill: Kernel) -> None:
        self.labels, self._fill = labels, fill

    def on(self, spec: EnvironmentSpec, level: Any, layouts: Array) -> tuple[Box, Reader]:
        fill_all, shape = _for_each_game(self._fill), (len(self.labels), level.height, level.width)

        def read(states: Array) -> Array:
            out = np.zeros((len(states), *shape), np.uint8)
            fill_all(states, layouts, out)
            return out

        return Box(0, 255, shape, np.uint8), read


@cache
def _rows_by_action(sense: Kernel, direction: Kernel) -> Kernel:
    @kernel
    def sense_all(states: Array, layouts: Array, scratch: Any, rows: Array, out: Array) -> None:
        width = rows.shape[1]
        for index in range(len(states)):
            for way in range(4):
                for place in range(width):
                    rows[way, place] = 0
            sense(states[index], layouts[0], scratch, rows)
            for action in range(out.shape[1] // width):
                row = rows[direction(states[index], action)]
                for place in range(width):
                    out[index, action * width + place] = row[place]

    return sense_all


class RowObserver(Observer):
    """A network's row of senses for each action, end to end, as libraries expect a flat vector."""

    def __init__(self, senses: Senses, lowest: float = 0) -> None:
        self.labels, self._senses, self._lowest = senses.labels, senses, lowest

    def on(self, spec: EnvironmentSpec, level: Any, layouts: Array) -> tuple[Box, Reader]:
        senses, size = self._senses, spec.role.actions * len(self.labels)
        sense_all = _rows_by_action(senses.kernel, spec.direction)

        def read(states: Array) -> Array:
            out = np.empty((len(states), size), np.float32)
            sense_all(states, layouts, senses.scratch(level), senses.blank(), out)
            return out

        return Box(self._lowest, 1, (size,), np.float32), read
