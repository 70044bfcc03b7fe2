"""A batch of games in one array, and the compiled loop that steps them all.

The single environment is a batch of one.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.compiled_play import NO_LIMIT
from neurocade.ai.environments.spec import EnvironmentSpec
from neurocade.ai.environments.task import Task
from neurocade.ai.seeds import FIRST_TRAINING_SEED, training_seed
from neurocade.game.controller import RIVAL
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, Record, boxed
from neurocade.game.core.rng import Rng, checked_seed, random_below
from neurocade.game.match import Match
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
    score: int  # before the move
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
    mask: Array  # (games, actions)


@kernel
def _are_actions(actions: Array, choices: int) -> bool:
    lowest = highest = 0
    for index in range(len(actions)):
        lowest, highest = min(lowest, actions[index]), max(highest, actions[index])
    return lowest >= 0 and highest < choices


@kernel
def _begin(episode: EpisodeState) -> None:
    """A game's seed is the one that was given, or else the next of its own series."""
    if not episode.is_seed_given:
        episode.seed = FIRST_TRAINING_SEED + random_below(episode.later_seeds, TRAINING_SEEDS)
    episode.steps, episode.happened, episode.is_seed_given = 0, 0, False


def _play_alone(step: Kernel, direction: Kernel) -> Kernel:
    @kernel
    def play(episode: EpisodeState, state: Any, layout: Any, action: int, weights: Any) -> Any:
        terms, episode.happened = step(state, layout, direction(state, action), weights, None)
        return terms

    return play


def _play_after_match(terms_after: Kernel, status: Kernel) -> Kernel:
    """Against a rival, a Match has made the move, and left its events in the episode."""

    @kernel
    def play(episode: EpisodeState, state: Any, layout: Any, action: int, weights: Any) -> Any:
        points = status(state, layout).score - episode.score
        return terms_after(state, layout, episode.happened, points)

    return play


@cache
def _batch_loop(spec: EnvironmentSpec, has_rival: bool) -> Kernel:
    restart, status = spec.restart, spec.status
    if has_rival:
        assert spec.role.terms_after
        play = _play_after_match(spec.role.terms_after, status)
    else:
        assert spec.role.step
        play = _play_alone(spec.role.step, spec.direction)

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
        mask: Array,
    ) -> None:
        """A game that is over starts again instead of moving. The last seven are a StepResult."""
        setup, layout = setups[0], layouts[0]
        for index in range(len(states)):
            episode, state, action = episodes[index], states[index], actions[index]
            if action == RESTART or (episode.over and action != CARRY_ON):
                _begin(episode)
                restart(setup, states, index, layout, episode.seed)
            elif action != CARRY_ON:
                episode.steps, total = episode.steps + 1, 0.0
                for term, amount in enumerate(play(episode, state, layout, action, weights)):
                    terms[index, term] = part = weights[term] * amount + 0.0  # never -0.0
                    total += part
                reward[index] = total
            now, has_ended = status(state, layout), state.end != events.PLAYING
            is_cut_short = (now.stalled and not has_ended) or episode.steps >= most_steps
            terminated[index], truncated[index] = has_ended, is_cut_short
            score[index], progress[index] = now.score, now.progress
            for way in range(MOST_ACTIONS):  # a fixed count, so that the loop is unrolled
                if way < mask.shape[1]:
                    mask[index, way] = now.legal >> way & 1
            episode.score, episode.over = now.score, has_ended or is_cut_short

    return step_all


class _RivalMatches:
    """A Match for each game, with an agent as its rival. This object is the player in them all."""

    def __init__(self, task: Task, agent: str, games: int) -> None:
        self._task, self._direction = task, Direction.UP
        registry, game = AgentRegistry(task.config), task.course.game
        self._rivals = [registry.load(game, agent, RIVAL)[1] for _ in range(games)]
        self._matches: dict[int, Match] = {}

    def begin(self, index: int, state: Any, seed: int) -> None:
        self._matches[index] = Match(self._task.course, seed, self, state, self._rivals[index])

    def move(self, index: int, action: int) -> int:
        """Returns the events."""
        match = self._matches[index]
        self._direction = DIRECTIONS[self._task.spec.direction(match.state, action)]
        return match.move()

    def act(self, view: Any) -> Direction:
        return self._direction

    def close(self) -> None:
        for rival in self._rivals:
            if close := getattr(rival, "close", None):
                close()


class Games:
    """The states of many games of one task, which start again as they end."""

    def __init__(self, task: Task, count: int, most_steps: int | None = None) -> None:
        self.task, self._most_steps = task, most_steps or NO_LIMIT
        self.states = np.zeros(count, find_game(task.course.game).state.dtype)
        self.episodes = np.zeros(count, EpisodeState.dtype)
        self._setups = boxed(task.spec.setup(task.course))
        self._weights = task.spec.role.weights(**task.weights)
        self._rivals = None if task.rival is None else _RivalMatches(task, task.rival, count)
        self.has_begun = False

    def reset(
        self,
        seeds: Sequence[int | None],
        generator: np.random.Generator,
        chosen: Array | None = None,
    ) -> StepResult:
        """Start the chosen games again, or all. `generator` seeds those that never had a seed."""
        if chosen is None:
            chosen = np.ones(len(self.states), bool)
        elif not chosen.all():
            self.require_reset()
        for index in np.flatnonzero(chosen).tolist():
            seed = seeds[index]
            if seed is not None or not self.has_begun:
                self._give_seed(index, training_seed(generator) if seed is None else seed)
        self.has_begun = True
        return self._advance(np.where(chosen, RESTART, CARRY_ON))

    def step(self, actions: Any) -> StepResult:
        """A game that ended on the last step starts again, and ignores its action."""
        self.require_reset()
        actions = self._checked(np.asarray(actions))
        if self._rivals:
            for index in np.flatnonzero(~self.episodes["over"]).tolist():
                happened = self._rivals.move(index, int(actions[index]))
                self.episodes[index].happened = happened
        return self._advance(actions)

    def observe(self) -> Array:
        return self.task.observe(self.states)

    def close(self) -> None:
        if self._rivals:
            self._rivals.close()

    def require_reset(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("Call reset() first.")

    def _give_seed(self, index: int, seed: int) -> None:
        episode = self.episodes[index]
        episode.seed, episode.is_seed_given = checked_seed(seed), True
        episode.later_seeds.word = ~np.uint64(seed)  # apart from the game's own generator

    def _checked(self, actions: Array) -> Array:
        """Kernels check no bounds."""
        games, choices = len(self.states), self.task.actions
        if actions.shape != (games,):
            raise NeurocadeError(f"Give one action a game: shape ({games},), not {actions.shape}.")
        if actions.dtype.kind in "iu":
            checked = actions.astype(np.int64)
            if _are_actions(checked, choices):
                return checked
            actions = actions[(checked < 0) | (checked >= choices)]
        cure = f"Use a whole number from 0 to {choices - 1}."
        raise NeurocadeError(f"An action cannot be {actions.tolist()[0]!r}. {cure}")

    def _advance(self, actions: Array) -> StepResult:
        games, task = len(self.states), self.task
        result = StepResult(
            reward=np.zeros(games),
            terminated=np.empty(games, bool),
            truncated=np.empty(games, bool),
            terms=np.zeros((games, len(self._weights))),
            score=np.empty(games, np.int64),
            progress=np.empty(games),
            mask=np.empty((games, task.actions), np.int8),
        )
        step_all = _batch_loop(task.spec, self._rivals is not None)
        batch = self.episodes, self.states, actions
        step_all(self._setups, task.layouts, *batch, self._weights, self._most_steps, *result)
        if self._rivals:
            begun = (self.episodes["steps"] == 0) & (actions != CARRY_ON)
            for index in np.flatnonzero(begun).tolist():
                self._rivals.begin(index, self.states[index], int(self.episodes[index].seed))
        return result
