"""Playing for experience: a network explores its lessons, and each of its steps is logged."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network, value_moves, value_moves_for, workspace
from neurocade.ai.compiled_play import (
    CompiledPlayer,
    Outcome,
    compiled_opponent,
    compiled_player,
    outcome_of,
    reward_of,
    step_of,
)
from neurocade.ai.learners.q_learning.exploration import Exploration
from neurocade.ai.plugins.custom_senses import CustomGame, CustomSenses
from neurocade.ai.seeds import training_seed
from neurocade.ai.training.curriculum import EpisodeSetup, Lesson
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array


class Rollout(NamedTuple):
    """These are consecutive steps of one game, with a row for each.

    The first four tables have one more row, for the state after the last step.
    """

    senses: Array
    legal: Array  # as bits
    values: Array  # of the four moves, as the network that played saw them
    best: Array  # the move that it valued most
    moves: Array
    rewards: Array
    is_final: Array  # a life or the game ended, so that nothing later counts

    @classmethod
    def with_room(cls, steps: int, senses: Array) -> "Rollout":
        """Makes room for so many steps, with senses that are shaped like those given."""
        return cls(
            senses=np.zeros((steps + 1, *senses.shape), senses.dtype),
            legal=np.empty(steps + 1, np.int64),
            values=np.empty((steps + 1, 4)),
            best=np.empty(steps + 1, np.int64),
            moves=np.empty(steps, np.int64),
            rewards=np.empty(steps),
            is_final=np.empty(steps, np.bool_),
        )

    def first(self, steps: int) -> "Rollout":
        unused = len(self.moves) - steps
        return Rollout(*(table[: len(table) - unused] for table in self))


class Behaviour(NamedTuple):
    """This is how the collectors play in one round."""

    network: Network
    exploration: Exploration
    random_share: float
    pool: Sequence[Network]  # for self-play


@cache
def _rollout_kernel(
    sense: Kernel, value: Kernel, pick: Kernel, take_step: Kernel, is_over: Kernel, endings: int
) -> Kernel:
    @kernel
    def rollout(
        game: tuple[Any, Any, Any, Any], player: CompiledPlayer, draws: Array, out: Rollout
    ) -> int:
        state, layout, opponent, weights = game
        step = 0
        while True:
            senses, values = out.senses[step], out.values[step]
            legal = out.legal[step] = sense(state, layout, player.scratch, senses)
            best = out.best[step] = value(player.network, senses, legal, player.work, values)
            if step == len(out.moves) or is_over(state, layout):
                return step
            move = out.moves[step] = pick(draws[step], legal, best, values)
            terms, happened = take_step(state, layout, move, weights, opponent)
            out.rewards[step], out.is_final[step] = reward_of(terms, weights), happened & endings
            step += 1

    return rollout


def _python_rollout(
    game: CustomGame, behaviour: Behaviour, endings: int, draws: Array, out: Rollout
) -> int:
    step, work = 0, workspace()
    while True:
        senses, values = out.senses[step], out.values[step]
        legal = out.legal[step] = game.sense(senses)
        best = out.best[step] = value_moves(behaviour.network, senses, legal, work, values)
        if step == len(out.moves) or game.is_over:
            return step
        move = out.moves[step] = behaviour.exploration.pick(draws[step], legal, best, values)
        out.rewards[step], happened = game.move(move)
        out.is_final[step] = happened & endings
        step += 1


class Collector:
    """It plays one lesson, game after game. A game goes on from one round to the next.

    With `sees_end_late`, it finds that a game is over only when it tries to play on. That changes
    nothing but the order of random draws, on which a seed's agent depends.
    """

    def __init__(self, lesson: Lesson, sees_end_late: bool = False) -> None:
        self.lesson, self._sees_end_late = lesson, sees_end_late
        self._setup: EpisodeSetup | None = None  # of the game in progress
        self._reward, self._moves_left = 0.0, 0

    def collect(
        self, behaviour: Behaviour, steps: int, generator: np.random.Generator
    ) -> Iterator[tuple[Rollout, Outcome | None]]:
        """Plays exactly so many steps. Yields each rollout, with the outcome if its game ended."""
        while steps > 0:
            if self._setup is None:
                self._setup = self.lesson.start(training_seed(generator), behaviour.pool)
                self._reward, self._moves_left = 0.0, self._setup.moves
            wanted = min(steps, self._moves_left)
            draws = behaviour.exploration.draws(wanted, behaviour.random_share, generator)
            rollout = self._play(self._setup, behaviour, draws)
            taken = len(rollout.moves)
            steps, self._moves_left = steps - taken, self._moves_left - taken
            self._reward += float(rollout.rewards.sum())
            state = self.lesson.senses.role.state_of(self._setup.state)
            outcome = outcome_of(self._setup.course, state, self._reward)
            is_over = taken < wanted if self._sees_end_late else outcome.end != events.PLAYING
            if is_over or self._moves_left == 0:
                self._setup = None
            yield rollout, None if self._setup else outcome

    def _play(self, setup: EpisodeSetup, behaviour: Behaviour, draws: Array) -> Rollout:
        senses, role, level = self.lesson.senses, self.lesson.senses.role, setup.course.level
        out = Rollout.with_room(len(draws), senses.blank(level))
        if isinstance(senses, CustomSenses):
            game = setup.own_game(senses)
            return out.first(_python_rollout(game, behaviour, role.endings, draws, out))
        step, value = step_of(senses, setup.opponent), value_moves_for(senses.board)
        pick = behaviour.exploration.pick
        rollout = _rollout_kernel(senses.kernel, value, pick, step, role.is_over, role.endings)
        player = compiled_player(behaviour.network, senses, level)
        opponent = compiled_opponent(setup.opponent, level)
        position = setup.state, level.layout, opponent, setup.rewards
        return out.first(rollout(position, player, draws, out))
