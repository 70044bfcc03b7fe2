"""Playing for experience: epsilon-greedy rollouts in the compiled loop, and n-step returns."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network, value_moves, workspace
from neurocade.ai.compiled_play import (
    CompiledPlayer,
    Outcome,
    compiled_opponent,
    compiled_player,
    outcome_of,
    reward_of,
    step_of,
)
from neurocade.ai.learners.dqn.replay import Transitions
from neurocade.ai.plugins.custom_senses import CustomGame, CustomSenses
from neurocade.ai.seeds import training_seed
from neurocade.ai.training.curriculum import EpisodeSetup, Lesson
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array


class Rollout(NamedTuple):
    """Consecutive steps of one game. `senses` and `legal` have one more row: the state after."""

    senses: Array
    legal: Array
    random_actions: Array  # drawn beforehand: -1 for the greedy move, or n for the nth legal one
    moves: Array
    explored: Array  # 1 where the move was not the best
    rewards: Array
    final: Array  # 1 where a life or the game ended, so that nothing later counts


@kernel
def _nth_move(legal: int, number: int) -> int:
    """The legal move of this number. The count wraps around."""
    way = 0
    while True:
        if legal >> way & 1:
            if number == 0:
                return way
            number -= 1
        way = (way + 1) % 4


@cache
def _rollout_kernel(sense: Kernel, take_step: Kernel, is_over: Kernel, endings: int) -> Kernel:
    @kernel
    def rollout(
        state: Any, layout: Any, player: CompiledPlayer, opponent: Any, weights: Any, out: Rollout
    ) -> int:
        """Returns the steps taken: fewer than `out` has room for if the game ended or stalled."""
        step = 0
        while True:
            legal = out.legal[step] = sense(state, layout, player.scratch, out.senses[step])
            if step == len(out.moves) or is_over(state, layout):
                return step
            best = value_moves(player.network, out.senses[step], legal, player.work, player.values)
            pick = out.random_actions[step]
            choice = best if pick < 0 else _nth_move(legal, pick)
            terms, happened = take_step(state, layout, choice, weights, opponent)
            out.rewards[step] = reward_of(terms, weights)
            out.moves[step], out.explored[step] = choice, choice != best
            out.final[step] = bool(happened & endings)
            step += 1

    return rollout


def _python_rollout(game: CustomGame, network: Network, endings: int, out: Rollout) -> int:
    """The same, with senses or a reward that only Python can work out."""
    step, work, values = 0, workspace(), np.zeros(4)
    while True:
        legal = out.legal[step] = game.sense(out.senses[step])
        if step == len(out.moves) or game.is_over:
            return step
        best = value_moves(network, out.senses[step], legal, work, values)
        pick = out.random_actions[step]
        choice = best if pick < 0 else _nth_move(legal, pick)
        out.rewards[step], happened = game.move(choice)
        out.moves[step], out.explored[step] = choice, choice != best
        out.final[step] = bool(happened & endings)
        step += 1


@kernel
def n_step_returns(
    rollout: Rollout, n: int, discount: float, returns: Array, discounts: Array, ends: Array
) -> None:
    """A return stops short of an exploring move, which says nothing of the greedy policy."""
    steps = len(returns)
    for start in range(steps):
        total, factor, end, limit = 0.0, 1.0, start, min(start + n, steps)
        while end < limit and factor > 0 and (end == start or not rollout.explored[end]):
            total += factor * rollout.rewards[end]
            factor *= 0.0 if rollout.final[end] else discount
            end += 1
        returns[start], discounts[start], ends[start] = total, factor, end


def n_step_transitions(rollout: Rollout, steps: int, n: int, discount: float) -> Transitions:
    returns, discounts = np.empty(steps, np.float32), np.empty(steps, np.float32)
    ends = np.empty(steps, np.int64)
    bare = rollout._replace(senses=rollout.rewards)  # numba cannot take senses stored as float16
    n_step_returns(bare, n, discount, returns, discounts, ends)
    pairs = np.stack([np.arange(steps), ends], axis=1)
    return Transitions(
        rollout.senses[pairs], rollout.legal[pairs], rollout.moves[:steps], returns, discounts
    )


class Collector:
    """Plays one lesson, game after game. A game goes on from one round to the next."""

    def __init__(self, lesson: Lesson, n_step: int, discount: float) -> None:
        self.lesson, self._weights = lesson, lesson.rewards
        self._n_step, self._discount = n_step, discount
        self._setup: EpisodeSetup | None = None  # of the game in progress
        self._reward, self._moves_left = 0.0, 0

    def collect(
        self,
        network: Network,
        pool: Sequence[Network],
        steps: int,
        epsilon: float,
        generator: np.random.Generator,
    ) -> tuple[list[Transitions], list[Outcome]]:
        """Exactly `steps` transitions, and the games that ended meanwhile."""
        transitions, episodes = [], []
        while steps > 0:
            if self._setup is None:
                self._setup = self.lesson.start(training_seed(generator), pool)
                self._reward, self._moves_left = 0.0, self._setup.moves
            rollout = self._empty_rollout(min(steps, self._moves_left), epsilon, generator)
            taken = self._play(self._setup, network, rollout)
            stored = rollout._replace(senses=self.senses_to_store(rollout, taken + 1))
            transitions.append(n_step_transitions(stored, taken, self._n_step, self._discount))
            steps, self._moves_left = steps - taken, self._moves_left - taken
            self._reward += float(rollout.rewards.sum())
            state = self.lesson.senses.role.state_of(self._setup.state)
            outcome = outcome_of(self._setup.course, state, self._reward)
            if outcome.end != events.PLAYING or self._moves_left == 0:
                episodes.append(outcome)
                self._setup = None
        return transitions, episodes

    def senses_buffer(self, states: int) -> Array:
        """Room for the senses of a rollout."""
        return np.zeros((states, 4, len(self.lesson.senses.labels)), np.float32)

    def senses_to_store(self, rollout: Rollout, states: int) -> Array:
        """The senses of its first states, as the replay is to hold them."""
        return rollout.senses[:states].astype(self.lesson.senses.stored_as, copy=False)

    def _play(self, setup: EpisodeSetup, network: Network, out: Rollout) -> int:
        senses, role, level = self.lesson.senses, self.lesson.senses.role, setup.course.level
        if isinstance(senses, CustomSenses):
            game = setup.own_game(senses)
            return _python_rollout(game, network, role.endings, out)
        step = step_of(senses, setup.opponent)
        rollout = _rollout_kernel(senses.kernel, step, role.is_over, role.endings)
        player = compiled_player(network, senses, level)
        opponent = compiled_opponent(setup.opponent, level)
        return int(rollout(setup.state, level.layout, player, opponent, self._weights, out))

    def _empty_rollout(self, steps: int, epsilon: float, generator: np.random.Generator) -> Rollout:
        picks = generator.integers(12, size=steps)  # 12 divides evenly among 1 to 4 legal moves
        return Rollout(
            senses=self.senses_buffer(steps + 1),
            legal=np.zeros(steps + 1, np.int64),
            random_actions=np.where(generator.random(steps) < epsilon, picks, -1),
            moves=np.zeros(steps, np.int64),
            explored=np.zeros(steps, np.int64),
            rewards=np.zeros(steps),
            final=np.zeros(steps, np.int64),
        )
