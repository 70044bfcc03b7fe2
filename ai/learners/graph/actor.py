"""Playing for experience, and the targets that each move's Q-value is to learn."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.graph.design import Design
from neurocade.ai.agents.graph.forward import Sweep, q_values
from neurocade.ai.compiled_play import Outcome, outcome_of, reward_of, step_of
from neurocade.ai.seeds import training_seed
from neurocade.ai.training.curriculum import EpisodeSetup, Lesson
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array

# The columns of a trajectory's `values`.
REWARD, BEST, TAKEN, GOES_ON = range(4)  # GOES_ON is 0 where later rewards do not count


class Experience(NamedTuple):
    """Moves to learn from. Each array has a row for each."""

    boards: Array
    legal: Array
    moves: Array
    targets: Array
    errors: Array  # how far the actor's own Q-value was from the target


class TargetRule(NamedTuple):
    """The settings of Q(lambda) with advantage learning."""

    discount: float
    trace_decay: float  # lambda
    advantage_learning: float


class Behaviour(NamedTuple):
    """How the actors play in one round."""

    design: Design
    weights: Array
    exploration: float  # the share of moves that are random
    temperature: float  # of the softmax over the Q-values that chooses the others


@kernel
def _noisy_best(values: Array, noise: Array) -> int:
    best = 0
    for way in range(1, 4):
        if values[way] + noise[way] > values[best] + noise[best]:
            best = way
    return best


@cache
def _player(sense: Kernel, take_step: Kernel, is_over: Kernel, endings: int) -> Kernel:
    @kernel
    def play(
        game: tuple[Any, Any, Any, Any],
        design: Design,
        weights: Array,
        sweep: Sweep,
        noise: Array,
        out: Experience,
        values: Array,
    ) -> int:
        """Returns the moves made: fewer than `noise` has rows if the game ended or stalled."""
        state, layout, scratch, rewards = game
        q, step = values[-1], 0
        while True:
            legal = out.legal[step] = sense(state, layout, scratch, out.boards[step])
            best = q_values(design, weights, out.boards[step], legal, sweep, q)
            values[step, BEST] = q[best]
            if step == len(noise) or is_over(state, layout):
                return step
            move = out.moves[step] = _noisy_best(q, noise[step])
            terms, happened = take_step(state, layout, move, rewards, None)
            values[step, REWARD], values[step, TAKEN] = reward_of(terms, rewards), q[move]
            values[step, GOES_ON] = not happened & endings
            step += 1

    return play


@kernel
def fill_targets(rule: TargetRule, values: Array, steps: int, out: Experience) -> None:
    """Each target is a one-step target, plus a share of the next move's error.

    Advantage learning lowers the target of a move that is not the best by a share of its gap.
    """
    error = 0.0
    for step in range(steps - 1, -1, -1):
        later = values[step + 1, BEST] + rule.trace_decay * error
        target = values[step, REWARD] + rule.discount * values[step, GOES_ON] * later
        gap = values[step, BEST] - values[step, TAKEN]
        out.targets[step] = target - rule.advantage_learning * gap
        error = out.targets[step] - values[step, TAKEN]
        out.errors[step] = error


class LessonActor:
    """Plays one lesson, game after game, a stretch at a time."""

    def __init__(self, lesson: Lesson, rule: TargetRule) -> None:
        self.lesson, self._rewards, self._rule = lesson, lesson.rewards, rule
        self._episode: EpisodeSetup | None = None
        self._reward, self._moves_left = 0.0, 0

    def collect(
        self, behaviour: Behaviour, sweep: Sweep, steps: int, generator: np.random.Generator
    ) -> tuple[list[Experience], list[Outcome]]:
        """Exactly `steps` moves, and the games that ended meanwhile."""
        parts, outcomes = [], []
        while steps > 0:
            if self._episode is None:
                self._episode = self.lesson.start(training_seed(generator))
                self._reward, self._moves_left = 0.0, self._episode.moves
            noise = _noise(behaviour, min(steps, self._moves_left), generator)
            parts.append(self._play(self._episode, behaviour, sweep, noise))
            taken = len(parts[-1].moves)
            steps, self._moves_left = steps - taken, self._moves_left - taken
            if taken < len(noise) or self._moves_left == 0:
                outcomes.append(outcome_of(self._episode.course, self._episode.state, self._reward))
                self._episode = None
        return parts, outcomes

    def _play(
        self, episode: EpisodeSetup, behaviour: Behaviour, sweep: Sweep, noise: Array
    ) -> Experience:
        senses, level, rows = self.lesson.senses, episode.course.level, len(noise) + 1
        play = _player(senses.kernel, step_of(senses), senses.role.is_over, senses.role.endings)
        out = blank_experience(rows, len(senses.blank(level)))
        values = np.zeros((rows + 1, 4))  # the kernel keeps a board's Q-values in the last row
        game = episode.state, level.layout, senses.scratch(level), self._rewards
        steps = play(game, behaviour.design, behaviour.weights, sweep, noise, out, values)
        fill_targets(self._rule, values, steps, out)
        self._reward += float(values[:steps, REWARD].sum())
        return Experience(*(array[:steps] for array in out))


def blank_experience(rows: int, board_size: int) -> Experience:
    boards, moves = np.zeros((rows, board_size), np.uint8), np.zeros((2, rows), np.int64)
    return Experience(boards, *moves, *np.zeros((2, rows)))


def _noise(behaviour: Behaviour, steps: int, generator: np.random.Generator) -> Array:
    """Adding Gumbel noise and taking the best is a draw from the softmax."""
    is_random = generator.random((steps, 1)) < behaviour.exploration
    return generator.gumbel(size=(steps, 4)) * np.where(is_random, 1e9, behaviour.temperature)
