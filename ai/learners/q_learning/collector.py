"""Playing for experience: a network explores its lessons, and each of its steps is logged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network
from neurocade.ai.learners.q_learning.exploration import Exploration
from neurocade.ai.plugins.custom_senses import network_policy
from neurocade.ai.seeds import training_seed
from neurocade.ai.spec import RoleSpec
from neurocade.ai.stepper.game import Outcome, SteppedGame
from neurocade.ai.stepper.policies import NetworkPolicy, SeatPolicy
from neurocade.ai.stepper.position import Position
from neurocade.ai.stepper.steps import kernel_if_possible
from neurocade.ai.training.curriculum import Lesson, LessonGame
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array
from neurocade.game.spec import Course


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
            senses=np.empty((steps + 1, *senses.shape), senses.dtype),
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
    open_lessons: Sequence[Lesson]


class _Log(NamedTuple):
    """This is what an explorer writes its rollout from, and where."""

    rows: Array  # the network's latest senses, flat
    values: Array  # of its latest moves
    draws: Array  # of the Exploration
    rollout: Rollout
    flat_senses: Array  # the rollout's, with one flat row for each state
    taken: Array  # the steps so far, in an array of one


@kernel
def _log_state(log: _Log, best: int) -> int:
    """Writes down what the network has just seen and valued. Returns the legal moves, as bits."""
    step, rollout, legal = log.taken[0], log.rollout, 0
    senses = log.flat_senses[step]
    for index in range(len(log.rows)):
        senses[index] = log.rows[index]
    for way in range(4):
        rollout.values[step, way] = log.values[way]
        legal |= (log.values[way] != -np.inf) << way
    rollout.legal[step], rollout.best[step] = legal, best
    return legal


@cache
def _exploring(choose_best: Kernel, pick: Kernel) -> Kernel:
    @kernel_if_possible
    def choose(position: Position, actor: int, memory: tuple[Any, _Log]) -> int:
        player, log = memory
        best = choose_best(position, actor, player)
        move: int = pick(log.draws[log.taken[0]], _log_state(log, best), best, log.values)
        return move

    return choose


@cache
def _logging(note_reward: Kernel, endings: int) -> Kernel:
    @kernel_if_possible
    def note(
        position: Position, memory: tuple[Any, _Log], move: int, reward: float, happened: int
    ) -> float:
        player, log = memory
        paid: float = note_reward(position, player, move, reward, happened)
        step, rollout = log.taken[0], log.rollout
        rollout.moves[step], rollout.rewards[step] = move, paid
        rollout.is_final[step] = happened & endings != 0
        log.taken[0] += 1
        return paid

    return note


@dataclass(frozen=True, eq=False)
class _Explorer(SeatPolicy):
    """This policy strays from a network's moves, and logs each step."""

    policy: NetworkPolicy
    pick: Kernel  # of the Exploration
    player: Any  # the memory of `policy`
    log: _Log

    def chooser(self, role: RoleSpec) -> Kernel:
        return _exploring(self.policy.chooser(role), self.pick)

    def noter(self, role: RoleSpec) -> Kernel:
        return _logging(self.policy.noter(role), role.endings)

    def memory(self, course: Course, level: Any) -> Any:
        return self.player, self.log


def _roll_out(game: SteppedGame, lesson: Lesson, behaviour: Behaviour, draws: Array) -> Rollout:
    """Plays a step for each draw, or fewer if the game ends or stalls."""
    policy = network_policy(behaviour.network, lesson.senses, is_rewarded=True)
    player = policy.memory(game.course, game.level)
    rollout = Rollout.with_room(len(draws), player.rows)
    flat_senses = rollout.senses.reshape(len(draws) + 1, -1)
    log = _Log(player.rows.ravel(), player.values, draws, rollout, flat_senses, np.zeros(1, int))
    explorer = _Explorer(policy, behaviour.exploration.pick, player, log)
    game.advance(explorer, lesson.rewards, len(draws), stays_on_level=True)
    _log_state(log, policy.chooser(game.role)(game.position, game.actor, player))
    return rollout.first(int(log.taken[0]))


class Collector:
    """A collector plays its lessons in turn. A game goes on from one round to the next.

    With `sees_end_late`, it finds that a game is over only when it tries to play on. That changes
    nothing but the order of random draws, on which a seed's agent depends.
    """

    def __init__(self, lessons: list[Lesson], sees_end_late: bool = False) -> None:
        self._lessons, self._turns, self._sees_end_late = lessons, cycle(lessons), sees_end_late
        self._playing: tuple[Lesson, LessonGame] | None = None

    def can_play(self, open_lessons: Sequence[Lesson]) -> bool:
        return any(lesson in open_lessons for lesson in self._lessons)

    def collect(
        self, behaviour: Behaviour, steps: int, generator: np.random.Generator
    ) -> Iterator[tuple[Rollout, Outcome | None]]:
        """Plays exactly so many steps. Yields each rollout, with the outcome if its game ended."""
        while steps > 0:
            lesson, game = self._playing = self._playing or self._next_game(behaviour, generator)
            wanted = min(steps, lesson.settings.moves - game.steps)
            draws = behaviour.exploration.draws(wanted, behaviour.random_share, generator)
            rollout = _roll_out(game, lesson, behaviour, draws)
            steps -= len(rollout.moves)
            is_over = len(rollout.moves) < wanted if self._sees_end_late else game.is_over
            if is_over or game.steps == lesson.settings.moves:
                game.close()
                self._playing = None
            yield rollout, None if self._playing else game.outcome

    def _next_game(
        self, behaviour: Behaviour, generator: np.random.Generator
    ) -> tuple[Lesson, LessonGame]:
        lesson = next(each for each in self._turns if each in behaviour.open_lessons)
        setup = lesson.start(training_seed(generator), behaviour.pool)
        return lesson, setup.game(lesson.senses.role)
