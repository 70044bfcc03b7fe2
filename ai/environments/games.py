"""A batch of games in one array. The single environment is a batch of one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from neurocade.ai.environments import pacman_steps, snake_steps
from neurocade.ai.environments.episode import Episode
from neurocade.ai.environments.rivals import Rivals
from neurocade.ai.environments.steps import CARRY_ON, RESTART, Report, are_actions, step_all
from neurocade.ai.environments.task import Task
from neurocade.ai.seeds import training_seed
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, Record, boxed
from neurocade.game.core.rng import checked_seed
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import GHOST_STYLES, PacManState
from neurocade.game.snake.duel import duel_starts
from neurocade.game.snake.state import SnakeState

NO_LIMIT = 1 << 62


def _setup(task: Task) -> Record:
    course = task.course
    if isinstance(course, PacManCourse):
        maze = pacman_steps.Setup.blank()
        maze.board, maze.has_rival = course.board, task.rival is not None
        maze.opening.style, maze.opening.lives = GHOST_STYLES.index(course.ghosts), course.lives
        maze.opening.boards_to_win = course.boards_to_win
        return maze
    if task.rival is not None:
        duel = snake_steps.DuelSetup.blank()
        duel.bodies[:] = duel_starts(course.level)
        return duel
    alone = snake_steps.Setup.blank()
    alone.counts_closer = task.weights["closer"] != 0
    alone.counts_room = task.weights["cramped"] != 0
    return alone


class Games:
    def __init__(self, task: Task, count: int, most_steps: int | None = None) -> None:
        self.task, self._most_steps = task, most_steps or NO_LIMIT
        self._setup, self._layout = boxed(_setup(task)), boxed(task.course.level.layout)
        kind = PacManState if task.course.game == "pacman" else SnakeState
        self.states, self.episodes = np.zeros(count, kind.dtype), np.zeros(count, Episode.dtype)
        self._weights = np.array(list(task.weights.values()))
        self._rivals = None if task.rival is None else Rivals(task, task.rival, count)
        self.has_begun = False

    def reset(
        self, seeds: Sequence[int | None], chance: np.random.Generator, chosen: Array | None = None
    ) -> Report:
        """Start the chosen games again, or all. `chance` seeds those that never had a seed."""
        if chosen is None:
            chosen = np.ones(len(self.states), bool)
        elif not chosen.all():
            self.require_reset()
        for index in np.flatnonzero(chosen).tolist():
            seed = seeds[index]
            if seed is not None or not self.has_begun:
                self._give_seed(index, training_seed(chance) if seed is None else seed)
        self.has_begun = True
        return self._advance(np.where(chosen, RESTART, CARRY_ON))

    def step(self, actions: Any) -> Report:
        """A game that ended on the last step starts again, and ignores its action."""
        self.require_reset()
        actions = self._checked(np.asarray(actions))
        if self._rivals:
            for index in np.flatnonzero(~self.episodes["over"]).tolist():
                happened = self._rivals.move(index, int(actions[index]))
                self.episodes[index].happened = happened
        return self._advance(actions)

    def observe(self) -> Array:
        return self.task.observer.read(self.states)

    def close(self) -> None:
        if self._rivals:
            self._rivals.close()

    def require_reset(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("Call reset() first.")

    def _give_seed(self, index: int, seed: int) -> None:
        episode = self.episodes[index]
        episode.seed, episode.is_seed_given = checked_seed(seed), True
        episode.later_seeds.word = ~np.uint64(seed)  # apart from the game's own dice

    def _checked(self, actions: Array) -> Array:
        """Kernels check no bounds."""
        games, choices = len(self.states), self.task.actions
        if actions.shape != (games,):
            raise NeurocadeError(f"Give one action a game: shape ({games},), not {actions.shape}.")
        if actions.dtype.kind in "iu":
            checked = actions.astype(np.int64)
            if are_actions(checked, choices):
                return checked
            actions = actions[(checked < 0) | (checked >= choices)]
        cure = f"Use a whole number from 0 to {choices - 1}."
        raise NeurocadeError(f"An action cannot be {actions.tolist()[0]!r}. {cure}")

    def _advance(self, actions: Array) -> Report:
        games = len(self.states)
        report = Report(
            reward=np.zeros(games),
            terminated=np.empty(games, bool),
            truncated=np.empty(games, bool),
            terms=np.zeros((games, len(self._weights))),
            score=np.empty(games, np.int64),
            progress=np.empty(games),
            mask=np.empty((games, self.task.actions), np.int8),
        )
        batch = self.episodes, self.states, actions
        step_all(self._setup, self._layout, *batch, self._weights, self._most_steps, *report)
        if self._rivals:
            begun = (self.episodes["steps"] == 0) & (actions != CARRY_ON)
            for index in np.flatnonzero(begun).tolist():
                self._rivals.begin(index, self.states[index], int(self.episodes[index].seed))
        return report
