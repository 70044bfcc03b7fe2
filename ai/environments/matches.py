"""Games with a rival, or on several levels. Each is a Match, which pauses for each action."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any

import numpy as np

from neurocade.ai.environments.games import (
    CARRY_ON,
    Games,
    StepResult,
    begin_episode,
    beginning_games,
)
from neurocade.ai.environments.task import Task
from neurocade.ai.plugins.local import any_agent
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL, THINKING, Seat, Thinking
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.match import FIRST_RIVAL, Match


class SteeredSeat:
    """The controller of a seat that actions steer. It is thinking until it is given one."""

    def __init__(self, task: Task) -> None:
        if task.seat == RIVAL and not task.spec.rivals(task.course.level):
            cure = "Choose another level."
            raise NeurocadeError(f"{task.course.level.name} has no rival to steer. {cure}")
        self.task, self.actor = task, 0 if task.seat == PLAYER else FIRST_RIVAL
        self.asked: Any = None  # the state view for which an action is due
        self.ticks: list[int] = []  # the events of each, since the last reward
        self._move: Direction | None = None
        self._score = 0  # at the last reward

    def act(self, view: Any) -> Direction | Thinking | None:
        if view.actor == 0 and not self.task.course.is_asking(view.state):
            return None  # the pause before the first move
        if self._move is None:
            self.asked, self.actor = view, view.actor
            return THINKING
        move, self._move = self._move, None
        return move

    def give(self, action: int) -> None:
        if self.asked:
            self._move, self.asked = self.task.spec.moves(self.asked)[action], None

    def view(self, state: Any) -> Any:
        return self.asked or self.task.course.view(state, self.actor)

    def mask(self, view: Any) -> Array:
        legal = view.legal
        return np.array([move in legal for move in self.task.spec.moves(view)], np.int8)

    def take_reward(self, view: Any) -> list[float]:
        """Each term's part, for all that has happened since the last call."""
        spec, state, layout = self.task.spec, view.state, view.level.layout
        score = self.task.course.score(state)
        if self.task.seat == PLAYER:
            assert spec.role.terms_after
            happened = reduce(or_, self.ticks, 0)
            amounts = spec.role.terms_after(state, layout, happened, score - self._score)
        else:
            assert spec.rival_terms
            amounts = spec.rival_terms(state, layout, self.ticks)
        self.ticks, self._score = [], score
        pairs = zip(self.task.weights.values(), amounts, strict=True)
        return [weight * amount + 0.0 for weight, amount in pairs]  # never -0.0


class SteppedMatch(Match):
    """A match that plays on from one due action to the next."""

    def __init__(self, seed: int, seats: Mapping[Seat, Any]) -> None:
        self.steered = [each for each in seats.values() if isinstance(each, SteeredSeat)]
        super().__init__(self.steered[0].task.course, seed, seats[PLAYER], rival=seats[RIVAL])
        self.play_on()
        for seat in self.steered:
            seat.take_reward(seat.view(self.state))  # no action earned it

    @property
    def is_cut_short(self) -> bool:
        """As in `eval`, a game stalls only between two of the player's moves."""
        return not self.over and self.course.is_asking(self.state) and self.stalled

    def _ask(self, seat: Seat, actor: int) -> int | None:
        """An agent is not asked while an action is due, as that action may never come."""
        is_early = self.seats[seat] not in self.steered and any(each.asked for each in self.steered)
        return None if is_early else super()._ask(seat, actor)

    def play_on(self) -> int:
        """Returns the events."""
        everything = 0
        while not self.over and not self.is_cut_short:
            happened = self.tick()
            if not self.waiting:
                everything |= happened
                for seat in self.steered:
                    seat.ticks.append(happened)
            elif any(seat.asked for seat in self.steered):
                break
        return everything


class MatchGames(Games):
    """Games that are stepped from Python, one by one. An agent may have the other seat."""

    def __init__(self, task: Task, count: int, most_steps: int | None) -> None:
        super().__init__(task, count, most_steps)
        self._other_seat: Seat = RIVAL if task.seat == PLAYER else PLAYER
        game, seat = task.course.game, RIVAL if task.course.is_duel else self._other_seat
        self._opponents: list[Agent | None]
        if task.rival is None:
            self._opponents = [None] * count
        else:
            rival = any_agent(task.rival, game, seat, task.config)
            self._opponents = [rival, *(rival.copy() for _ in range(count - 1))]
        self._matches: dict[int, SteppedMatch] = {}
        self.states = [None] * count

    def view(self, index: int) -> Any:
        self.require_reset()
        return self._matches[index].steered[0].view(self.states[index])

    def close(self) -> None:
        for opponent in self._opponents:
            if opponent:
                opponent.close()

    def _play(self, actions: Array, result: StepResult, observations: Array | None) -> None:
        beginning = set(beginning_games(self.episodes, actions))
        for index, action in enumerate(actions.tolist()):
            if index in beginning:
                self._begin(index)
            elif action != CARRY_ON:
                self._move(index, action, result)
            view = self.view(index)
            self._report(index, view, result)
            if observations is not None:
                observations[index] = self.tasks[index].observe(view)

    def _begin(self, index: int) -> None:
        episode, task = self.episodes[index], self.tasks[index]
        begin_episode(episode)
        seats = {task.seat: SteeredSeat(task), self._other_seat: self._opponents[index]}
        self._matches[index] = match = SteppedMatch(int(episode.seed), seats)
        self.states[index] = match.state

    def _move(self, index: int, action: int, result: StepResult) -> None:
        episode, match = self.episodes[index], self._matches[index]
        match.steered[0].give(action)
        episode.happened, episode.steps = match.play_on(), episode.steps + 1
        result.terms[index] = parts = match.steered[0].take_reward(self.view(index))
        result.reward[index] = sum(parts)

    def _report(self, index: int, view: Any, result: StepResult) -> None:
        """A game that ends before the first action is due ends at the first step."""
        episode, match = self.episodes[index], self._matches[index]
        now = self.task.spec.status(view.state, view.level.layout)
        result.score[index], result.progress[index], result.lives[index] = now[:3]
        result.mask[index] = match.steered[0].mask(view)
        has_moved, steps = episode.steps > 0, episode.steps
        result.terminated[index] = has_moved and match.over
        result.truncated[index] = has_moved and (match.is_cut_short or steps >= self._most_steps)
        episode.over = result.terminated[index] or result.truncated[index]
