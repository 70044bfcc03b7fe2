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


class Observer(ABC):
    """One kind of observation. `labels` names its values, or its planes."""

    labels: tuple[str, ...]

    @abstractmethod
    def space(self, spec: EnvironmentSpec, level: Any) -> Box: ...

    @abstractmethod
    def write(
        self, spec: EnvironmentSpec, level: Any, layouts: Array, states: Array, out: Array
    ) -> None:
        """Fill `out`, which is zero and has an entry for each state. `layouts` holds just one."""


@cache
def _for_each_game(fill: Kernel) -> Kernel:
    @kernel
    def fill_all(states: Array, layouts: Array, out: Array) -> None:
        for index in range(len(states)):
            fill(states[index], layouts[0], out[index])

    return fill_all


class VectorObserver(Observer):
    """Numbers from 0 to 1, which the kernel `fill(state, layout, out)` writes."""

    def __init__(self, labels: tuple[str, ...], fill: Kernel) -> None:
        self.labels, self._fill_all = labels, _for_each_game(fill)

    def space(self, spec: EnvironmentSpec, level: Any) -> Box:
        return Box(0, 1, (len(self.labels),), np.float32)

    def write(
        self, spec: EnvironmentSpec, level: Any, layouts: Array, states: Array, out: Array
    ) -> None:
        self._fill_all(states, layouts, out)


class PlaneObserver(VectorObserver):
    """The whole level as planes of bytes, which a kernel writes in the same way."""

    def space(self, spec: EnvironmentSpec, level: Any) -> Box:
        return Box(0, 255, (len(self.labels), level.height, level.width), np.uint8)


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

    def space(self, spec: EnvironmentSpec, level: Any) -> Box:
        return Box(self._lowest, 1, (spec.role.actions * len(self.labels),), np.float32)

    def write(
        self, spec: EnvironmentSpec, level: Any, layouts: Array, states: Array, out: Array
    ) -> None:
        sense_all = _rows_by_action(self._senses.kernel, spec.direction)
        sense_all(states, layouts, self._senses.scratch(level), self._senses.blank(), out)
