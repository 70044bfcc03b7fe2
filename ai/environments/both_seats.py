"""One game in the stepper, with both seats played from outside."""

import threading
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.environments.batch_step import MOST_ACTIONS
from neurocade.ai.environments.spec import EnvironmentSpec
from neurocade.ai.environments.task import Task
from neurocade.ai.stepper.game import enter_next_level
from neurocade.ai.stepper.position import Position, Turns
from neurocade.ai.stepper.steps import (
    answer_for,
    choose_later,
    clear_turns,
    play_on_for,
    settle_for,
)
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array, boxed
from neurocade.game.spec import find_game

NO_ACTION = -1


class SeatReport(NamedTuple):
    """How a game stands for one seat."""

    is_due: bool  # the next step reads an action of this seat
    actor: int  # whose
    score: int
    progress: float
    lives: int
    legal: int  # a bit for each action


# The mask of each set of legal actions, by their number and their bits.
MASKS = [
    [np.array([legal >> way & 1 for way in range(actions)], np.int8) for legal in range(16)]
    for actions in range(MOST_ACTIONS + 1)
]


@cache
def _seat_kernels(spec: EnvironmentSpec, side: int) -> tuple[Kernel, Kernel]:
    role, status = spec.role, spec.status
    answer, settle = answer_for(role.game), settle_for(role, (PLAYER, RIVAL)[side])
    heading, direction = role.heading, role.direction

    @kernel
    def act(position: Position, action: int) -> None:
        if action != NO_ACTION:
            actor = position.turns[0].actors[side]
            answer(position, side, direction(heading(position.states[0], actor), action))

    @kernel
    def report(position: Position, weights: Array, parts: Array) -> tuple[Any, ...]:
        """Fill in each term's part of the reward, and return the fields of a SeatReport."""
        turns = position.turns[0]
        for term, amount in enumerate(settle(position, weights)[0]):
            parts[term] = weights[term] * amount + 0.0  # never -0.0
        now = status(position.states[0], position.layouts[0], turns.actors[side])
        is_due = turns.is_due[side] != 0
        return is_due, turns.actors[side], now.score, now.progress, now.lives, now.legal

    return act, report


@cache
def _step_both_for(player: EnvironmentSpec, rival: EnvironmentSpec) -> Kernel:
    play_on = play_on_for(player.role, choose_later, choose_later)
    player_acts, player_report = _seat_kernels(player, 0)
    rival_acts, rival_report = _seat_kernels(rival, 1)

    @kernel
    def step_both(
        states: Array,
        layouts: Array,
        turns: Array,
        action: int,
        rival_action: int,
        weights: Array,
        parts: Array,
    ) -> Any:
        """Play up to the next due action. Return both seats' reports, and the game's `end`."""
        position = Position(states, layouts, turns)
        player_acts(position, action)
        rival_acts(position, rival_action)
        play_on(position, None, True)
        first = player_report(position, weights[0], parts[0])
        return first, rival_report(position, weights[1], parts[1]), states[0].end

    return step_both


class BothSeats:
    """A game that plays on from one due action to the next. Its lists are by side."""

    def __init__(self, player: Task, rival: Task, seed: int) -> None:
        self.tasks, self.course = (player, rival), player.course
        states = np.zeros(1, find_game(self.course.game).state.dtype)
        layout = self.course.level.layout
        self.position = Position(states, boxed(layout), np.zeros(1, Turns.dtype))
        self._weights = np.zeros((2, max(len(task.weights) for task in self.tasks)))
        for side, task in enumerate(self.tasks):
            self._weights[side, : len(task.weights)] = list(task.weights.values())
        self.parts = np.zeros_like(self._weights)  # of the reward since the seat last chose
        player.spec.restart(player.setups[0], states, 0, layout, seed)
        clear_turns(self.position)
        self._level = self.course.level
        self._memories: dict[tuple[int, int], tuple[Array, Array]] = {}  # by thread and side
        self._acted = 0  # the side that acted last
        self.step(NO_ACTION, NO_ACTION)

    @property
    def state(self) -> Any:
        return self.position.states[0]

    @property
    def is_over(self) -> bool:
        """Whether it has ended or stalled."""
        return not (self.reports[0].is_due or self.reports[1].is_due)

    @property
    def happened(self) -> int:
        """The events of the last step. They are on the account of a seat that acted in it."""
        return int(self.position.turns[0].accounts[self._acted].happened)

    def step(self, action: int, rival_action: int) -> None:
        step_both = _step_both_for(self.tasks[0].spec, self.tasks[1].spec)
        first, second, end = step_both(
            *self.position, action, rival_action, self._weights, self.parts
        )
        if action != NO_ACTION or rival_action != NO_ACTION:
            self._acted = 1 if action == NO_ACTION else 0
        self.reports = SeatReport(*first), SeatReport(*second)
        self.has_ended = end != events.PLAYING
        if self.has_ended and (position := enter_next_level(self.course, self.position)):
            self.position, self._level = position, self.course.level_at(self.state)
            self._memories = {}
            self.step(NO_ACTION, NO_ACTION)

    def observation(self, side: int) -> Array:
        task, (states, layouts, _) = self.tasks[side], self.position
        out = np.empty(task.shape, task.senses.form.dtype)
        task.senses.observer(states, layouts, self.reports[side].actor, *self._memory(side), out)
        return out

    def _memory(self, side: int) -> tuple[Array, Array]:
        """Give this thread's scratch and rows, as another thread may have reset the game."""
        if (key := (threading.get_ident(), side)) not in self._memories:
            senses = self.tasks[side].senses
            self._memories[key] = boxed(senses.scratch(self._level)), senses.blank_rows()
        return self._memories[key]
