"""Training games with a file's senses and reward: the compiled loop's steps, taken from Python."""

from typing import Any

import numpy as np

from ai.compiled_play import Outcome, opponent_of, outcome_of
from ai.networks import Network, value_moves, workspace
from ai.plugins.own_senses import OwnSenses
from ai.plugins.view import View, public_view
from ai.roles.any_role import REWARDS, is_over, rewarded_move, sense
from game.course import Course
from game.directions import DIRECTIONS
from game.records import Array


class OwnGame:
    """Changes `state`. Without `terms`, as in validation, there is no reward."""

    def __init__(
        self,
        course: Course,
        state: Any,
        senses: OwnSenses,
        terms: Any,
        opponent: Network,
        opponent_is_self: bool,
    ) -> None:
        self._course, self._state, self._senses = course, state, senses
        self._game = senses.scratch(course.level), state, course.level.layout
        self._has_reward = terms is not None and senses.script.has_reward
        self._terms = terms or REWARDS[senses.role](*[0.0] * len(REWARDS[senses.role]._fields))
        self._opponent, self._opponent_is_self = opponent_of(senses, opponent), opponent_is_self
        if opponent_is_self:
            self._opponent = self._opponent._replace(senses=senses.blank())
        self._view = self._look()

    def _look(self) -> View:
        if self._senses.role == "ghosts":
            return public_view(self._course.view(self._state.game, 1 + int(self._state.ghost)))
        return public_view(self._course.view(self._state))

    @property
    def is_over(self) -> bool:
        return bool(is_over(*self._game))

    def sense(self, out: Array) -> int:
        """Returns the legal moves, as bits. The file never sees a game that has ended."""
        legal = int(sense(*self._game, out))
        if self._view.end == "playing":
            self._senses.script.fill(self._view, self._senses.own, out)
        return legal

    def move(self, choice: int) -> tuple[float, int]:
        """Returns the reward and the events."""
        script = self._senses.script
        if self._opponent_is_self:
            theirs = public_view(self._course.view(self._state, 1))
            script.fill(theirs, self._senses.own, self._opponent.senses)
        reward, happened = rewarded_move(*self._game, choice, self._terms, self._opponent)
        before, self._view = self._view, self._look()
        if self._has_reward:
            reward += script.reward(before, DIRECTIONS[choice], self._view)
        return reward, happened

    def play(self, network: Network, moves: int) -> Outcome:
        inputs, work, values, total = self._senses.blank(), workspace(), np.zeros(4), 0.0
        for _ in range(moves):
            if self.is_over:
                break
            total += self.move(value_moves(network, inputs, self.sense(inputs), work, values))[0]
        return outcome_of(self._course, self._state, total)
