"""Senses and a reward from the user's Python file, added to a role's built-in ones."""

import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from neurocade.ai.agents.agent_file import MAX_OWN_SENSES, TrainedAgent
from neurocade.ai.agents.networks import Network, value_moves, workspace
from neurocade.ai.agents.value_search import SearchPolicy
from neurocade.ai.plugins.source import Source, run_file
from neurocade.ai.plugins.tracebacks import from_exception, from_stack
from neurocade.ai.plugins.view import View, public_view
from neurocade.ai.spec import RoleSpec, Senses
from neurocade.ai.stepper.policies import NetworkMemory, NetworkPolicy
from neurocade.ai.stepper.position import SIDES, Position
from neurocade.ai.stopping import check_stop
from neurocade.game.agents import PluginError
from neurocade.game.controller import RIVAL
from neurocade.game.core.compiled import Kernel
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.records import Array
from neurocade.game.spec import Course

LARGEST = 1e6  # far beyond any use, and far from overflowing a float32
NUMBERS = int, float, np.integer, np.floating, np.bool_


class Script:
    """A file with `senses(view, move)`, `reward(before, move, after)`, or both, once run."""

    def __init__(self, source: Source) -> None:
        self.source = source
        module = self._call(run_file, source)
        self._senses: Any = getattr(module, "senses", None)
        self._reward: Any = getattr(module, "reward", None)
        if not callable(self._senses) and not callable(self._reward):
            cause = "it has no `def senses(view, move)` and no `def reward(before, move, after)`"
            raise PluginError(cause, source.name)
        self.has_reward = self._reward is not None

    def labels(self, view: View) -> tuple[str, ...]:
        if self._senses is None:
            return ()
        names = tuple(self._sense(view, view.legal[0]))
        if len(names) > MAX_OWN_SENSES or not all(isinstance(name, str) for name in names):
            raise self._error(self._senses, f"senses must give up to {MAX_OWN_SENSES} named values")
        if taken := [name for name in names if name in view.senses[view.legal[0]]]:
            raise self._error(self._senses, f"'{taken[0]}' is a built-in sense. Rename yours")
        return names

    def fill(self, view: View, labels: tuple[str, ...], out: Array) -> None:
        """Write the last columns of `out`, which has a row for each direction."""
        for move in view.legal if labels else ():
            values = self._sense(view, move)
            if values.keys() != set(labels):
                given = ", ".join(map(str, values)) or "nothing"
                raise self._error(self._senses, f"senses gave {given}, not {', '.join(labels)}")
            out[move, -len(labels) :] = [
                self._number(self._senses, f"the sense '{name}'", values[name]) for name in labels
            ]

    def reward(self, before: View, move: Direction, after: View) -> float:
        value = self._call(self._reward, before, move, after)
        return self._number(self._reward, "the reward", value)

    def _sense(self, view: View, move: Direction) -> Mapping[str, Any]:
        values = self._call(self._senses, view, move) if self._senses else {}
        if not isinstance(values, Mapping):
            cause = f"senses returned {reprlib.repr(values)}, not a dict of names and numbers"
            raise self._error(self._senses, cause)
        return values

    def _number(self, function: Any, what: str, value: Any) -> float:
        if isinstance(value, NUMBERS) and -LARGEST <= value <= LARGEST:
            return float(value)
        cause = f"{what} is {reprlib.repr(value)}, not a number within ±{LARGEST:,.0f}"
        raise self._error(function, cause)

    def _call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            raise from_exception(self.source, error) from error

    def _error(self, function: Any, cause: str) -> PluginError:
        code = getattr(function, "__code__", None)
        return from_stack(
            self.source, cause, [(code.co_filename, code.co_firstlineno)] if code else []
        )


@dataclass(frozen=True, kw_only=True)
class CustomSenses(Senses):
    """Built-in senses followed by a script's. Kernels leave the script's columns alone."""

    built_in: Senses
    script: Script
    own: tuple[str, ...]  # the script's labels, which end `labels`


def with_script(senses: Senses, source: Source, course: Course) -> CustomSenses:
    """Runs the file, and adds the senses that it names at the start of a game."""
    script, is_rival = Script(source), senses.seat == RIVAL
    course = course.with_rival() if is_rival else course
    own = script.labels(public_view(course.view(course.new_state(0), int(is_rival))))
    return with_labels(senses, script, own)


def with_labels(senses: Senses, script: Script, own: tuple[str, ...]) -> CustomSenses:
    parts = {field.name: getattr(senses, field.name) for field in fields(senses)}
    parts["labels"] += own
    parts["stored_as"] = np.float32  # a script's values can be large
    return CustomSenses(**parts, built_in=senses, script=script, own=own)


def scripted_network(agent: TrainedAgent, source: Source) -> Callable[[View], Direction]:
    """A trained agent, with the file that it needs, as a plug-in's `act`."""
    script, own, senses = Script(source), tuple(agent.info.own_senses), agent.senses
    work, values = workspace(), np.zeros(4)

    def act(view: View) -> Direction:
        seen = view._seen
        built_in, legal = senses.read(seen.state, seen.level, seen.actor)
        inputs = np.hstack([built_in, np.zeros((4, len(own)), np.float32)])
        script.fill(view, own, inputs)
        return Direction(value_moves(agent.network, inputs, legal, work, values))

    return act


@dataclass
class _ScriptMemory:
    """A network's memory, with what its script needs besides."""

    inner: NetworkMemory
    course: Course
    senses: CustomSenses
    view: View | None = None  # at the latest choice
    next_view: View | None = None  # made for the reward, and used again for the next choice

    @property
    def rows(self) -> Array:
        return self.inner.rows

    @property
    def values(self) -> Array:
        return self.inner.values


def _choose_with_script(position: Position, actor: int, memory: _ScriptMemory) -> int:
    """Choose a move on the script's senses. The script never sees a game that has ended."""
    check_stop()
    senses, (network, scratches, rows, work, values) = memory.senses, memory.inner
    view = memory.next_view or public_view(memory.course.view(position.states[0], actor))
    memory.view, memory.next_view = view, None
    legal = senses.sensor(position.states, position.layouts, actor, scratches, rows)
    if view.end == "playing":
        senses.script.fill(view, senses.own, rows)
    return value_moves(network, rows, legal, work, values)


def _add_scripts_reward(
    position: Position, memory: _ScriptMemory, choice: int, reward: float, happened: int
) -> float:
    actor = int(position.turns[0].actors[SIDES[memory.senses.role.trains_in]])
    memory.next_view = after = public_view(memory.course.view(position.states[0], actor))
    assert memory.view
    return reward + memory.senses.script.reward(memory.view, DIRECTIONS[choice], after)


@dataclass(frozen=True, eq=False)
class ScriptedPolicy(NetworkPolicy):
    """A network on custom senses, which only Python can work out."""

    senses: CustomSenses
    is_rewarded: bool = False  # whether the script's reward is added, as it is not in validation

    def chooser(self, role: RoleSpec) -> Kernel:
        return _choose_with_script

    def noter(self, role: RoleSpec) -> Kernel:
        has_reward = self.is_rewarded and self.senses.script.has_reward
        return _add_scripts_reward if has_reward else super().noter(role)

    def memory(self, course: Course, level: Any) -> Any:
        return _ScriptMemory(super().memory(course, level), course, self.senses)


def network_policy(network: Network, senses: Senses, is_rewarded: bool = False) -> NetworkPolicy:
    """The policy of a network in training, whose senses may be custom ones."""
    if isinstance(senses, CustomSenses):
        return ScriptedPolicy(network, senses, is_rewarded)
    return SearchPolicy(network, senses) if senses.search else NetworkPolicy(network, senses)
