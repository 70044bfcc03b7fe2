"""Training games with a file's senses and reward: the compiled loop's steps, taken from Python."""

from typing import Any

import numpy as np

from neurocade.ai.agents.networks import Network, value_moves, workspace
from neurocade.ai.compiled_play import Outcome, opponent_of, outcome_of, reward_of, step_of
from neurocade.ai.plugins.own_senses import OwnSenses
from neurocade.ai.plugins.view import View, public_view
from neurocade.game.core.directions import DIRECTIONS
from neurocade.game.core.records import Array
from neurocade.game.spec import Course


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
        self._game, self._step = (state, course.level.layout), step_of(senses)
        self._has_reward = terms is not None and senses.script.has_reward
        self._terms = terms or senses.role.weights()
        self._opponent: Any = opponent_of(senses, opponent, course.level)
        self._opponent_is_self = opponent_is_self
        if self._opponent and opponent_is_self:
            self._opponent = self._opponent._replace(rows=senses.blank())
        self._view = self._look()

    def _look(self) -> View:
        return public_view(self._senses.role.view(self._course, self._state))

    @property
    def is_over(self) -> bool:
        return bool(self._senses.role.is_over(*self._game))

    def sense(self, out: Array) -> int:
        """Returns the legal moves, as bits. The file never sees a game that has ended."""
        legal = int(self._senses.kernel(*self._game, self._senses.scratch(self._course.level), out))
        if self._view.end == "playing":
            self._senses.script.fill(self._view, self._senses.own, out)
        return legal

    def move(self, choice: int) -> tuple[float, int]:
        """Returns the reward and the events."""
        script = self._senses.script
        if self._opponent_is_self:
            theirs = public_view(self._course.view(self._state, 1))
            script.fill(theirs, self._senses.own, self._opponent.rows)
        terms, happened = self._step(*self._game, choice, self._terms, self._opponent)
        reward = reward_of(terms, self._terms)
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
        return outcome_of(self._course, self._senses.role.state_of(self._state), total)
