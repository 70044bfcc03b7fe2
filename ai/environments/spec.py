"""EnvironmentSpec: what a game supplies to be a Gymnasium environment, and its observers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box

from neurocade.ai.plugins.answer import ExplainedMove, is_move
from neurocade.ai.spec import RoleSpec, Senses
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, Record, boxed
from neurocade.game.games import ai_part


class GameStatus(NamedTuple):
    """How a game stands after a step or a restart."""

    score: int
    progress: float
    lives: int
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
    rival: "EnvironmentSpec | None" = None  # of the rival's seat, and of both seats in a duel
    rivals: Callable[[Any], int] = lambda level: 1  # the actors that the rival's seat steers
    # The reward terms of a step in the rival's seat, from the state as that seat sees it, the
    # layout, and the events of each tick.
    rival_terms: Callable[[Any, Any, list[int]], Sequence[float]] | None = None

    def of_seat(self, seat: Seat) -> "EnvironmentSpec":
        if seat == PLAYER:
            return self
        if self.rival is None:
            raise NeurocadeError(f"{self.role.title} has no environment for a rival.")
        return self.rival

    def observer(self, senses: str) -> "Observer":
        if not isinstance(senses, str) or senses not in self.observers:
            cure = f"Try: {', '.join(self.observers)}."
            raise NeurocadeError(f"senses: {self.role.name} has none named {senses!r}. {cure}")
        return self.observers[senses]

    def observation(self, senses: str, view: Any) -> Array:
        """Of a state view. So are the next three."""
        return self.read_view(*_reader(self, self.observer(senses), view.level), view)

    def read_view(self, space: Box, read: "Reader", view: Any) -> Array:
        team, out = self.role.team, np.empty(space.shape, space.dtype)
        read(boxed(team.position(view.state, view.actor) if team else view.state), out[None])
        return out

    def moves(self, view: Any) -> list[Direction]:
        """The direction that each action means."""
        actions = range(self.role.actions)
        return [DIRECTIONS[self.direction(view.state, action)] for action in actions]

    def action_for(self, view: Any, move: Any) -> int:
        """A move that no action means, such as a snake's into its neck, keeps the heading."""
        if isinstance(move, ExplainedMove):
            move = move.move
        if not is_move(move):
            raise NeurocadeError(f"{move!r:.60} is not a move. Give one of view.legal.")
        moves = self.moves(view)
        return moves.index(move if move in moves else view.heading)


@lru_cache(maxsize=64)
def _reader(spec: EnvironmentSpec, observer: "Observer", level: Any) -> tuple[Box, "Reader"]:
    return observer.on(spec, level, boxed(level.layout))


def find_environment(game: str) -> EnvironmentSpec:
    spec: EnvironmentSpec = ai_part(game, "environment")
    return spec


Reader = Callable[[Array, Array], None]  # (states, out): writes an observation for each state


class Observer(ABC):
    """One kind of observation. `labels` names its values, or its planes."""

    labels: tuple[str, ...]
    shows_level = False  # so its shape depends on the level's size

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
        fill_all, space = _for_each_game(self._fill), Box(0, 1, (len(self.labels),), np.float32)
        return space, lambda states, out: fill_all(states, layouts, out)


class PlaneObserver(Observer):
    """The whole level as planes of bytes. The kernel `fill(state, layout, out)` draws on zeros."""

    shows_level = True

    def __init__(self, labels: tuple[str, ...], fill: Kernel) -> None:
        self.labels, self._fill = labels, fill

    def on(self, spec: EnvironmentSpec, level: Any, layouts: Array) -> tuple[Box, Reader]:
        fill_all, shape = _for_each_game(self._fill), (len(self.labels), level.height, level.width)

        def read(states: Array, out: Array) -> None:
            out.fill(0)
            fill_all(states, layouts, out)

        return Box(0, 255, shape, np.uint8), read


@cache
def _board_of_each_game(sense: Kernel) -> Kernel:
    @kernel
    def sense_all(states: Array, layouts: Array, scratch: Any, out: Array) -> None:
        for index in range(len(states)):
            sense(states[index], layouts[0], scratch, out[index])

    return sense_all


class BoardObserver(Observer):
    """The `board` senses: the flat array of bytes that ai/board.py describes."""

    shows_level = True

    def __init__(self, senses: Senses) -> None:
        self.labels, self._senses = senses.labels, senses

    def on(self, spec: EnvironmentSpec, level: Any, layouts: Array) -> tuple[Box, Reader]:
        senses, sense_all = self._senses, _board_of_each_game(self._senses.kernel)

        def read(states: Array, out: Array) -> None:
            sense_all(states, layouts, senses.scratch(level), out)

        return Box(0, 255, senses.blank(level).shape, np.uint8), read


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

        def read(states: Array, out: Array) -> None:
            sense_all(states, layouts, senses.scratch(level), senses.blank(), out)

        return Box(self._lowest, 1, (size,), np.float32), read
