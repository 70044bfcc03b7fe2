"""Playing for experience: epsilon-greedy moves in the compiled loop, as n-step transitions."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network, value_moves, workspace
from neurocade.ai.compiled_play import (
    CompiledPlayer,
    Outcome,
    compiled_player,
    opponent_of,
    outcome_of,
    reward_of,
    step_of,
)
from neurocade.ai.learners.dqn.replay import Transitions
from neurocade.ai.learners.dqn.settings import DqnRoleSettings
from neurocade.ai.plugins.custom_senses import CustomGame, CustomSenses
from neurocade.ai.seeds import training_seed
from neurocade.ai.spec import Senses
from neurocade.ai.training.curriculum import EpisodeSetup, Lesson
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array


class Trail(NamedTuple):
    """Consecutive steps of one game. `senses` and `legal` have one more row: the state after."""

    senses: Array
    legal: Array
    random_actions: (
        Array  # drawn beforehand: -1 for the best move, or a number that picks a random one
    )
    moves: Array
    explored: Array  # 1 where the move was not the best
    rewards: Array
    final: Array  # 1 where a life or the game ended, so that nothing later counts


@kernel
def _nth_move(legal: int, number: int) -> int:
    """Counting round and round the legal moves."""
    way = 0
    while True:
        if legal >> way & 1:
            if number == 0:
                return way
            number -= 1
        way = (way + 1) % 4


@cache
def _walker(sense: Kernel, take_step: Kernel, is_over: Kernel, endings: int) -> Kernel:
    @kernel
    def walk(
        state: Any, layout: Any, player: CompiledPlayer, opponent: Any, weights: Any, trail: Trail
    ) -> int:
        """Returns the steps taken: fewer than the trail holds if the game ended or stalled."""
        step = 0
        while True:
            legal = trail.legal[step] = sense(state, layout, player.scratch, trail.senses[step])
            if step == len(trail.moves) or is_over(state, layout):
                return step
            best = value_moves(
                player.network, trail.senses[step], legal, player.work, player.values
            )
            pick = trail.random_actions[step]
            choice = best if pick < 0 else _nth_move(legal, pick)
            terms, happened = take_step(state, layout, choice, weights, opponent)
            trail.rewards[step] = reward_of(terms, weights)
            trail.moves[step], trail.explored[step] = choice, choice != best
            trail.final[step] = bool(happened & endings)
            step += 1

    return walk


def _walk_own(game: CustomGame, network: Network, endings: int, trail: Trail) -> int:
    """`_walk`, with senses or a reward that only Python can work out."""
    step, work, values = 0, workspace(), np.zeros(4)
    while True:
        legal = trail.legal[step] = game.sense(trail.senses[step])
        if step == len(trail.moves) or game.is_over:
            return step
        best = value_moves(network, trail.senses[step], legal, work, values)
        choice = (
            best if trail.random_actions[step] < 0 else _nth_move(legal, trail.random_actions[step])
        )
        trail.rewards[step], happened = game.move(choice)
        trail.moves[step], trail.explored[step] = choice, choice != best
        trail.final[step] = bool(happened & endings)
        step += 1


@kernel
def _look_ahead(
    trail: Trail, steps: int, n: int, discount: float, returns: Array, discounts: Array, ends: Array
) -> None:
    """A return stops short of an exploring move, which says nothing of the greedy policy."""
    for start in range(steps):
        total, factor, end = 0.0, 1.0, start
        while (
            end < min(start + n, steps) and factor > 0 and (end == start or not trail.explored[end])
        ):
            total += factor * trail.rewards[end]
            factor *= 0.0 if trail.final[end] else discount
            end += 1
        returns[start], discounts[start], ends[start] = total, factor, end


def n_step_transitions(trail: Trail, steps: int, n: int, discount: float) -> Transitions:
    returns, discounts = np.empty(steps, np.float32), np.empty(steps, np.float32)
    ends = np.empty(steps, np.int64)
    _look_ahead(trail, steps, n, discount, returns, discounts, ends)
    pairs = np.stack([np.arange(steps), ends], axis=1)
    return Transitions(
        trail.senses[pairs], trail.legal[pairs], trail.moves[:steps], returns, discounts
    )


class Actor:
    """Plays one lesson, game after game, a stretch at a time."""

    def __init__(
        self, lesson: Lesson, senses: Senses, rewards: Any, role_settings: DqnRoleSettings
    ) -> None:
        self.lesson, self._senses, self._rewards, self._role_settings = (
            lesson,
            senses,
            rewards,
            role_settings,
        )
        self._bout: EpisodeSetup | None = None
        self._reward, self._moves_left = 0.0, 0

    def collect(
        self,
        network: Network,
        pool: Sequence[Network],
        steps: int,
        exploration: float,
        generator: np.random.Generator,
    ) -> tuple[list[Transitions], list[Outcome]]:
        """Exactly `steps` transitions, and the games that ended meanwhile."""
        transitions, episodes, role_settings = [], [], self._role_settings
        while steps > 0:
            if self._bout is None:
                self._bout = self.lesson.start(training_seed(generator), pool)
                self._reward, self._moves_left = 0.0, self._bout.moves
            trail = self._blank_trail(min(steps, self._moves_left), exploration, generator)
            taken = self._walk(self._bout, network, trail)
            kept = trail._replace(senses=self._kept(trail, taken + 1))
            transitions.append(
                n_step_transitions(kept, taken, role_settings.n_step, role_settings.discount)
            )
            steps, self._moves_left = steps - taken, self._moves_left - taken
            self._reward += float(trail.rewards.sum())
            state = self._senses.role.state_of(self._bout.state)
            outcome = outcome_of(self._bout.course, state, self._reward)
            if outcome.end != events.PLAYING or self._moves_left == 0:
                episodes.append(outcome)
                self._bout = None
        return transitions, episodes

    def _walk(self, bout: EpisodeSetup, network: Network, trail: Trail) -> int:
        senses, role, level = self._senses, self._senses.role, bout.course.level
        if isinstance(senses, CustomSenses):
            return _walk_own(bout.own_game(senses, self._rewards), network, role.endings, trail)
        walk = _walker(senses.kernel, step_of(senses), role.is_over, role.endings)
        players = compiled_player(network, senses, level), opponent_of(senses, bout.opponent, level)
        return int(walk(bout.state, level.layout, *players, self._rewards, trail))

    def _room_for(self, steps: int) -> Array:
        return np.zeros((steps, 4, len(self._senses.labels)), np.float32)

    def _kept(self, trail: Trail, steps: int) -> Array:
        """Its first senses, as the replay holds them."""
        return trail.senses[:steps]

    def _blank_trail(self, steps: int, exploration: float, generator: np.random.Generator) -> Trail:
        picks = generator.integers(12, size=steps)  # 12 divides evenly among 1 to 4 legal moves
        return Trail(
            senses=self._room_for(steps + 1),
            legal=np.zeros(steps + 1, np.int64),
            random_actions=np.where(generator.random(steps) < exploration, picks, -1),
            moves=np.zeros(steps, np.int64),
            explored=np.zeros(steps, np.int64),
            rewards=np.zeros(steps),
            final=np.zeros(steps, np.int64),
        )
