"""Playing for experience: epsilon-greedy moves in the compiled loop, as n-step transitions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ai.compiled_play import Outcome, opponent_of, outcome_of
from ai.learners.dqn.replay import Transitions
from ai.learners.dqn.settings import DqnSyllabus
from ai.networks import Network, Opponent, value_moves, workspace
from ai.plugins.own_play import OwnGame
from ai.plugins.own_senses import OwnSenses
from ai.roles.any_role import is_over, rewarded_move, sense
from ai.seeds import training_seed
from ai.senses.catalog import Senses
from ai.training.curriculum import Bout, Lesson
from game import events
from game.compiled import kernel
from game.records import Array


class Trail(NamedTuple):
    """Consecutive steps of one game. `senses` and `legal` have one more row: the state after."""

    senses: Array
    legal: Array
    whims: Array  # drawn beforehand: -1 for the best move, or a number that picks a random one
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


@kernel
def _walk(
    state: Any,
    layout: Any,
    scratch: Any,
    network: Network,
    opponent: Opponent,
    terms: Any,
    endings: int,
    trail: Trail,
    work: Array,
    values: Array,
) -> int:
    """Returns the steps taken: fewer than the trail holds if the game ended or stalled."""
    step = 0
    while True:
        legal = trail.legal[step] = sense(scratch, state, layout, trail.senses[step])
        if step == len(trail.moves) or is_over(scratch, state, layout):
            return step
        best = value_moves(network, trail.senses[step], legal, work, values)
        choice = best if trail.whims[step] < 0 else _nth_move(legal, trail.whims[step])
        trail.rewards[step], happened = rewarded_move(
            scratch, state, layout, choice, terms, opponent
        )
        trail.moves[step], trail.explored[step] = choice, choice != best
        trail.final[step] = bool(happened & endings)
        step += 1


def _walk_own(game: OwnGame, network: Network, endings: int, trail: Trail) -> int:
    """`_walk`, with senses or a reward that only Python can work out."""
    step, work, values = 0, workspace(), np.zeros(4)
    while True:
        legal = trail.legal[step] = game.sense(trail.senses[step])
        if step == len(trail.moves) or game.is_over:
            return step
        best = value_moves(network, trail.senses[step], legal, work, values)
        choice = best if trail.whims[step] < 0 else _nth_move(legal, trail.whims[step])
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

    def __init__(self, lesson: Lesson, senses: Senses, rewards: Any, syllabus: DqnSyllabus) -> None:
        self.lesson, self._senses, self._rewards, self._syllabus = lesson, senses, rewards, syllabus
        self._bout: Bout | None = None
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
        transitions, episodes, syllabus = [], [], self._syllabus
        while steps > 0:
            if self._bout is None:
                self._bout = self.lesson.start(training_seed(generator), pool)
                self._reward, self._moves_left = 0.0, self._bout.moves
            trail = self._blank_trail(min(steps, self._moves_left), exploration, generator)
            taken = self._walk(self._bout, network, trail)
            kept = trail._replace(senses=self._kept(trail, taken + 1))
            transitions.append(n_step_transitions(kept, taken, syllabus.n_step, syllabus.discount))
            steps, self._moves_left = steps - taken, self._moves_left - taken
            self._reward += float(trail.rewards.sum())
            outcome = outcome_of(self._bout.course, self._bout.state, self._reward)
            if outcome.end != events.PLAYING or self._moves_left == 0:
                episodes.append(outcome)
                self._bout = None
        return transitions, episodes

    def _walk(self, bout: Bout, network: Network, trail: Trail) -> int:
        level, opponent = bout.course.level, opponent_of(self._senses, bout.opponent)
        game = bout.state, level.layout, self._senses.scratch(level)
        # Pac-Man plays on after clearing a board.
        endings = events.DIED | events.CLEARED * (self._senses.game == "snake")
        if isinstance(self._senses, OwnSenses):
            return _walk_own(bout.own_game(self._senses, self._rewards), network, endings, trail)
        return _walk(
            *game, network, opponent, self._rewards, endings, trail, workspace(), np.zeros(4)
        )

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
            whims=np.where(generator.random(steps) < exploration, picks, -1),
            moves=np.zeros(steps, np.int64),
            explored=np.zeros(steps, np.int64),
            rewards=np.zeros(steps),
            final=np.zeros(steps, np.int64),
        )
