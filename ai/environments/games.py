"""A batch of games, and the compiled loop that steps them all if they have no rival.

The single environment is a batch of one.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded

from neurocade.ai.compiled_play import NO_LIMIT
from neurocade.ai.environments.spec import EnvironmentSpec
from neurocade.ai.environments.task import Task
from neurocade.ai.seeds import FIRST_TRAINING_SEED, training_seed
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, Record
from neurocade.game.core.rng import Rng, checked_seed, random_below
from neurocade.game.spec import find_game

TRAINING_SEEDS = 1 << 62
MOST_ACTIONS = 4
CARRY_ON, RESTART = -1, -2  # in place of an action


class EpisodeState(Record):
    """What an environment keeps about a game, beside the game's own state."""

    seed: int
    is_seed_given: bool  # and not yet played
    later_seeds: Rng
    steps: int
    happened: int  # the last move's events
    over: bool


class StepResult(NamedTuple):
    """An entry for each game. `reward` and `terms` start at zero."""

    reward: Array
    terminated: Array
    truncated: Array
    terms: Array  # (games, terms), weighted
    score: Array
    progress: Array
    lives: Array
    mask: Array  # (games, actions)


@kernel
def _are_actions(actions: Array, choices: int) -> bool:
    lowest = highest = 0
    for index in range(len(actions)):
        lowest, highest = min(lowest, actions[index]), max(highest, actions[index])
    return lowest >= 0 and highest < choices


@kernel
def begin_episode(episode: EpisodeState) -> None:
    """A game's seed is the one that was given, or else the next of its own series."""
    if not episode.is_seed_given:
        episode.seed = FIRST_TRAINING_SEED + random_below(episode.later_seeds, TRAINING_SEEDS)
    episode.steps, episode.happened, episode.is_seed_given = 0, 0, False


def beginning_games(episodes: Array, actions: Array) -> list[int]:
    """The games that start again instead of moving."""
    beginning = (actions == RESTART) | (episodes["over"] & (actions != CARRY_ON))
    indices: list[int] = np.flatnonzero(beginning).tolist()
    return indices


@cache
def _batch_loop(spec: EnvironmentSpec) -> Kernel:
    assert spec.role.step
    restart, status, step, direction = spec.restart, spec.status, spec.role.step, spec.direction

    @kernel
    def step_all(
        setups: Array,
        layouts: Array,
        episodes: Array,
        states: Array,
        actions: Array,
        weights: Any,
        most_steps: int,
        reward: Array,
        terminated: Array,
        truncated: Array,
        terms: Array,
        score: Array,
        progress: Array,
        lives: Array,
        mask: Array,
    ) -> None:
        """A game that is over starts again instead of moving. The last eight are a StepResult."""
        setup, layout = setups[0], layouts[0]
        for index in range(len(states)):
            episode, state, action = episodes[index], states[index], actions[index]
            if action == RESTART or (episode.over and action != CARRY_ON):
                begin_episode(episode)
                restart(setup, states, index, layout, episode.seed)
            elif action != CARRY_ON:
                episode.steps, total, choice = episode.steps + 1, 0.0, direction(state, action)
                amounts, episode.happened = step(state, layout, choice, weights, None)
                for term, amount in enumerate(amounts):
                    terms[index, term] = part = weights[term] * amount + 0.0  # never -0.0
                    total += part
                reward[index] = total
            now, has_ended = status(state, layout), state.end != events.PLAYING
            is_cut_short = (now.stalled and not has_ended) or episode.steps >= most_steps
            terminated[index], truncated[index] = has_ended, is_cut_short
            score[index], progress[index], lives[index] = now.score, now.progress, now.lives
            for way in range(MOST_ACTIONS):  # a fixed count, so that the loop is unrolled
                if way < mask.shape[1]:
                    mask[index, way] = now.legal >> way & 1
            episode.over = has_ended or is_cut_short

    return step_all


def checked_actions(actions: Any, games: int, choices: int) -> Array:
    """Kernels check no bounds."""
    actions = np.asarray(actions)
    if actions.shape != (games,):
        raise NeurocadeError(f"Give one action a game: shape ({games},), not {actions.shape}.")
    if actions.dtype.kind in "iu":
        checked: Array = actions.astype(np.int64)
        if _are_actions(checked, choices):
            return checked
        actions = actions[(checked < 0) | (checked >= choices)]
    cure = f"Use a whole number from 0 to {choices - 1}."
    raise NeurocadeError(f"An action cannot be {actions.tolist()[0]!r}. {cure}")


class Games(ABC):
    """Many games of one task, which start again as they end. A subclass makes the moves."""

    states: Any  # by game

    def __init__(self, task: Task, count: int, most_steps: int | None) -> None:
        self.task, self._most_steps = task, most_steps or NO_LIMIT
        self.tasks = [task] * count  # by game; they differ only in the level
        self.episodes = np.zeros(count, EpisodeState.dtype)
        self._weights = task.spec.role.weights(**task.weights)
        self.has_begun = False

    def reset(
        self,
        task: Task,
        seeds: Sequence[int | None],
        generator: np.random.Generator,
        chosen: Array | None = None,
    ) -> tuple[Array, StepResult]:
        """Start the chosen games again, or all. `generator` seeds those that never had a seed."""
        if chosen is None:
            chosen = np.ones(len(self.tasks), bool)
        elif not chosen.all():
            self.require_reset()
            if task is not self.task:
                raise NeurocadeError("A new level is for all the games. Leave out reset_mask.")
        for index in np.flatnonzero(chosen).tolist():
            seed = seeds[index]
            if seed is not None or not self.has_begun:
                self._give_seed(index, training_seed(generator) if seed is None else seed)
        if task is not self.task:
            self.task, self.tasks = task, [task] * len(self.tasks)
        self.has_begun = True
        return self._observed(np.where(chosen, RESTART, CARRY_ON))

    def step(self, actions: Any) -> tuple[Array, StepResult]:
        """A game that ended on the last step starts again, and ignores its action."""
        self.require_reset()
        return self._observed(checked_actions(actions, len(self.tasks), self.task.actions))

    def restart(self, chosen: Array) -> tuple[Array, StepResult]:
        """Start these games again now. The observations are theirs alone."""
        result = self._advance(np.where(chosen, RESTART, CARRY_ON), None)
        return self.observe(np.flatnonzero(chosen)), result

    def view(self, index: int) -> Any:
        """The state view of whoever the next action steers."""
        self.require_reset()
        return self.tasks[index].course.view(self.states[index])

    def observe(self, indices: Array) -> Array:
        return np.stack([self.tasks[index].observe(self.view(index)) for index in indices.tolist()])

    @abstractmethod
    def close(self) -> None: ...

    def require_reset(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("Call reset() first.")

    def _give_seed(self, index: int, seed: int) -> None:
        episode = self.episodes[index]
        episode.seed, episode.is_seed_given = checked_seed(seed), True
        episode.later_seeds.word = ~np.uint64(seed)  # apart from the game's own generator

    def _observed(self, actions: Array) -> tuple[Array, StepResult]:
        space = self.task.space
        observations = np.empty((len(self.tasks), *space.shape), space.dtype)
        return observations, self._advance(actions, observations)

    def _advance(self, actions: Array, observations: Array | None) -> StepResult:
        games = len(self.tasks)
        result = StepResult(
            reward=np.zeros(games),
            terminated=np.empty(games, bool),
            truncated=np.empty(games, bool),
            terms=np.zeros((games, len(self._weights))),
            score=np.empty(games, np.int64),
            progress=np.empty(games),
            lives=np.empty(games, np.int64),
            mask=np.empty((games, self.task.actions), np.int8),
        )
        for index in beginning_games(self.episodes, actions) if self.task.changes_level else ():
            begin_episode(episode := self.episodes[index])
            episode.is_seed_given = True  # so that the game starts from this same seed
            self.tasks[index] = self.task.for_game(int(episode.seed))
        self._play(actions, result, observations)
        return result

    @abstractmethod
    def _play(self, actions: Array, result: StepResult, observations: Array | None) -> None:
        """Move or restart each game, and fill in the result and the observations."""


class CompiledGames(Games):
    """Games without a rival, in one array. Each worker steps its share in two compiled calls."""

    def __init__(self, task: Task, count: int, most_steps: int | None, workers: int) -> None:
        super().__init__(task, count, most_steps)
        self.states = np.zeros(count, find_game(task.course.game).state.dtype)
        workers = min(workers, count)
        edges = [count * worker // workers for worker in range(workers + 1)]
        self._shares = [slice(*ends) for ends in pairwise(edges)]
        self._threads: ThreadPoolExecutor | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_threads": None}

    def observe(self, indices: Array) -> Array:
        if self.task.changes_level:
            return super().observe(indices)
        space, read = self.task.reader
        observations = np.empty((len(indices), *space.shape), space.dtype)
        read(self.states.take(indices), observations)
        return observations

    def close(self) -> None:
        if self._threads:
            self._threads.shutdown()
        self._threads = None

    def _play(self, actions: Array, result: StepResult, observations: Array | None) -> None:
        if self.task.changes_level:
            for index in range(len(self.tasks)):
                self._play_share(slice(index, index + 1), actions, result, observations)
            return
        own, *others = self._shares
        if not others:
            self._step_games(self.task, self.episodes, self.states, actions, result, observations)
            return
        self._threads = threads = self._threads or ThreadPoolExecutor(len(others))
        work = actions, result, observations
        futures = [threads.submit(self._play_share, share, *work) for share in others]
        try:
            self._play_share(own, *work)
        finally:
            for future in futures:
                future.result()

    def _play_share(
        self, share: slice, actions: Array, result: StepResult, observations: Array | None
    ) -> None:
        games = self.tasks[share.start], self.episodes[share], self.states[share], actions[share]
        out = None if observations is None else observations[share]
        self._step_games(*games, [entries[share] for entries in result], out)

    def _step_games(
        self,
        task: Task,
        episodes: Array,
        states: Array,
        actions: Array,
        result: Sequence[Array],
        observations: Array | None,
    ) -> None:
        step_all, games = _batch_loop(task.spec), (episodes, states, actions)
        step_all(task.setups, task.layouts, *games, self._weights, self._most_steps, *result)
        if observations is not None:
            task.reader[1](states, observations)
