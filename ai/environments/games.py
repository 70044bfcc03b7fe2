"""A batch of games, which start again as they end. The single environment is a batch of one."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from neurocade.ai.environments.batch_step import (
    CARRY_ON,
    RESTART,
    RESUME,
    EpisodeState,
    StepResult,
    are_actions,
    begin_episode,
    observe_all_for,
    step_all_for,
)
from neurocade.ai.environments.task import Task
from neurocade.ai.plugins.local import any_agent
from neurocade.ai.seeds import training_seed
from neurocade.ai.spec import role_in
from neurocade.ai.stepper.game import NO_LIMIT, OTHER_SEAT, enter_next_level
from neurocade.ai.stepper.policies import SeatPolicy, policy_of
from neurocade.ai.stepper.position import Position, Turns
from neurocade.ai.stepper.steps import stepper_for
from neurocade.game.agents import SOMEBODY, Agent
from neurocade.game.controller import RIVAL
from neurocade.game.core import events
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, boxed
from neurocade.game.core.rng import checked_seed
from neurocade.game.match import controller_seed
from neurocade.game.spec import find_game


def checked_actions(actions: Any, games: int, choices: int) -> Array:
    """Check the actions and give them as integers, since kernels check no bounds."""
    actions = np.asarray(actions)
    if actions.shape != (games,):
        raise NeurocadeError(f"Give one action a game: shape ({games},), not {actions.shape}.")
    if actions.dtype.kind in "iu":
        checked: Array = actions.astype(np.int64)
        if are_actions(checked, choices):
            return checked
        actions = actions[(checked < 0) | (checked >= choices)]
    hint = f"Use a whole number from 0 to {choices - 1}."
    raise NeurocadeError(f"An action cannot be {actions.tolist()[0]!r}. {hint}")


def _require_rivals(task: Task) -> None:
    if task.seat == RIVAL and not task.rivals:
        name = task.course.level.name
        raise NeurocadeError(f"{name} has no rival to steer. Choose another level.")


def _opponents(task: Task, count: int) -> list[Agent]:
    """Make the agents of the other seat: none, one that all games share, or one for each."""
    if task.rival is None:
        return []
    seat = role_in(task.course, OTHER_SEAT[task.seat]).seat
    agent = any_agent(task.rival, task.course.game, seat, task.config)
    if policy_of(agent).is_shared:
        return [agent]
    agent.close()
    copies = [agent.copy() for _ in range(count)]
    for copy in copies:
        copy.meet(SOMEBODY)
    return copies


class _Group:
    """The games that one call of a kernel serves: they share a level, and an opponent."""

    def __init__(self, task: Task, level: Any, opponent: Agent | None) -> None:
        self.task, self.level, self.layouts = task, level, boxed(level.layout)
        self.policy: SeatPolicy | None = policy_of(opponent) if opponent else None
        self.indices: Array = np.zeros(0, np.uint64)
        course, senses, seat = task.course, task.senses, task.seat
        choose = self.policy.chooser(role_in(course, OTHER_SEAT[seat])) if self.policy else None
        self.stepper = stepper_for(task.spec.role, seat, choose, course.changes_level)
        self.step_all = step_all_for(task.spec, self.stepper)
        self.observe_all = observe_all_for(senses.observer, self.stepper.actor)
        self._memories: dict[int, tuple[Any, Array, Array]] = {}

    def memory(self) -> tuple[Any, Array, Array]:
        """This thread's working memory: the opponent's, and the senses' scratch and rows."""
        if (thread := threading.get_ident()) not in self._memories:
            course, senses = self.task.course, self.task.senses
            other = self.policy.memory(course, self.level) if self.policy else None
            self._memories[thread] = other, boxed(senses.scratch(self.level)), senses.blank_rows()
        return self._memories[thread]


class Games:
    """Many games of one task. Each worker steps its share of them in compiled calls."""

    def __init__(
        self, task: Task, count: int, most_steps: int | None = None, workers: int = 1
    ) -> None:
        _require_rivals(task)
        self.task, self._most_steps = task, most_steps or NO_LIMIT
        # By game: the task that it was given, and that of its current game, whose level may be a
        # generated one. Tasks differ only in the level.
        self.orders, self.tasks = [task] * count, [task] * count
        self.states = np.zeros(count, find_game(task.course.game).state.dtype)
        self.episodes = np.zeros(count, EpisodeState.dtype)
        self.has_begun = False
        self._weights = task.spec.role.weights(**task.weights)
        self._opponents = _opponents(task, count)
        self._workers = min(workers, count) if len(self._opponents) < 2 else 1
        self._threads: ThreadPoolExecutor | None = None
        self._levels = [task.course.level] * count
        self._groups: dict[tuple[Any, ...], _Group] = {}
        self._shares: list[list[_Group]] = []  # by worker; empty when they must be made again
        first = self._group_games()[0][0]
        self._turns = np.zeros(count if first.stepper.needs_turns else 0, Turns.dtype)
        self._resets_opponent = first.policy is not None and first.policy.needs_reset
        self._has_generated_levels, self._is_tour = task.changes_level, task.course.changes_level
        self._observations = (count, *task.shape), task.senses.form.dtype
        self._masks, self._terms = (count, task.actions), (count, len(self._weights))

    def __getstate__(self) -> dict[str, Any]:
        """A copy makes threads and working memory of its own."""
        return vars(self) | {"_threads": None, "_groups": {}, "_shares": []}

    def reset(
        self,
        orders: list[Task],
        seeds: Sequence[int | None],
        generator: np.random.Generator,
        chosen: Array | None = None,
    ) -> tuple[Array, StepResult]:
        """Start the chosen games again, or all. `generator` seeds those that never had a seed."""
        if chosen is None:
            chosen = np.ones(len(self.tasks), bool)
        elif not chosen.all():
            self.require_reset()
            if orders != self.orders:
                raise NeurocadeError("A new level is for all the games. Leave out reset_mask.")
        if orders != self.orders:
            self._take_orders(orders)
        for index in np.flatnonzero(chosen).tolist():
            seed = seeds[index]
            if seed is not None or not self.has_begun:
                self._give_seed(index, training_seed(generator) if seed is None else seed)
        self.has_begun = True
        return self._advance(np.where(chosen, RESTART, CARRY_ON))

    def step(self, actions: Any) -> tuple[Array, StepResult]:
        """A game that ended on the last step starts again, and ignores its action."""
        self.require_reset()
        return self._advance(checked_actions(actions, *self._masks))

    def restart(self, chosen: Array) -> tuple[Array, StepResult]:
        """Start these games again now. The observations are theirs alone."""
        observations, result = self._advance(np.where(chosen, RESTART, CARRY_ON), chosen)
        return observations[chosen], result

    def view(self, index: int) -> Any:
        """The state view of whoever the next action steers."""
        self.require_reset()
        actor = int(self._turns[index].actors[1]) if self.task.seat == RIVAL else 0
        return self.tasks[index].course.view(self.states[index], actor)

    def close(self) -> None:
        if self._threads:
            self._threads.shutdown()
        self._threads = None
        for opponent in self._opponents:
            opponent.close()

    def require_reset(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("Call reset() first.")

    def _take_orders(self, orders: list[Task]) -> None:
        for task in set(orders):
            _require_rivals(task)
        self.task, self.orders, self.tasks = orders[0], orders, list(orders)
        self._levels, self._shares = [task.course.level for task in orders], []
        self._has_generated_levels = any(task.changes_level for task in orders)

    def _give_seed(self, index: int, seed: int) -> None:
        episode = self.episodes[index]
        episode.seed, episode.is_seed_given = checked_seed(seed), True
        episode.later_seeds.word = ~np.uint64(seed)  # apart from the game's own generator

    def _opponent_of(self, index: int) -> Agent | None:
        return self._opponents[index % len(self._opponents)] if self._opponents else None

    def _group_games(self) -> list[list[_Group]]:
        """Sort the games into each worker's groups. A group that stays keeps its memory."""
        members, count = defaultdict(list), len(self.tasks)
        opponents = max(1, len(self._opponents))
        for index, (task, level) in enumerate(zip(self.tasks, self._levels, strict=True)):
            members[index * self._workers // count, task, level, index % opponents].append(index)
        known, self._groups = self._groups, {}
        self._shares = [[] for _ in range(self._workers)]
        for key, indices in members.items():
            worker, task, level, opponent = key
            group = known.get(key) or _Group(task, level, self._opponent_of(opponent))
            group.indices, self._groups[key] = np.array(indices, np.uint64), group
            self._shares[worker].append(group)
        return self._shares

    def _place(self, index: int, task: Task, level: Any) -> None:
        if task is not self.tasks[index] or level is not self._levels[index]:
            self.tasks[index], self._levels[index], self._shares = task, level, []

    def _prepare(self, index: int) -> None:
        """Do the part of a restart that needs Python: choose the level, and reset the opponent."""
        begin_episode(episode := self.episodes[index])
        episode.is_seed_given = True  # so that the kernel starts the game from this same seed
        task, seat = self.orders[index].for_game(int(episode.seed)), OTHER_SEAT[self.task.seat]
        self._place(index, task, task.course.level)
        if self._resets_opponent and (opponent := self._opponent_of(index)):
            seed = controller_seed(int(episode.seed), seat)
            policy_of(opponent).reset(self._turns[index : index + 1], seat, seed)

    def _enter_next_levels(self) -> Array | None:
        """Move won games to their next levels. Return the actions that play on there, if any."""
        actions = np.full(len(self.tasks), CARRY_ON)
        for index in np.flatnonzero(self.states["end"] == events.WON).tolist():
            task, one = self.tasks[index], slice(index, index + 1)
            layouts = boxed(self._levels[index].layout)
            if enter_next_level(task.course, Position(self.states[one], layouts, self._turns[one])):
                self._place(index, task, task.course.level_at(self.states[index]))
                actions[index] = RESUME
        return actions if (actions == RESUME).any() else None

    def _advance(self, actions: Array, shown: Array | None = None) -> tuple[Array, StepResult]:
        """Move or restart each game. If `shown` picks some, only those are observed."""
        games, observations = len(self.tasks), np.empty(*self._observations)
        reward, terms = np.zeros(games), np.zeros(self._terms)
        terminated, truncated = np.empty(games, bool), np.empty(games, bool)
        score, lives = np.empty(games, np.int64), np.empty(games, np.int64)
        progress, mask = np.empty(games), np.empty(self._masks, np.int8)
        result = StepResult(reward, terminated, truncated, terms, score, progress, lives, mask)
        if self._is_tour or self._has_generated_levels or self._resets_opponent:
            beginning = (actions == RESTART) | (self.episodes["over"] & (actions >= 0))
            for index in np.flatnonzero(beginning).tolist():
                self._prepare(index)
        self._play(actions, result, observations, shown)
        while self._is_tour and (resuming := self._enter_next_levels()) is not None:
            self._play(resuming, result, observations, resuming == RESUME)
        return observations, result

    def _play(self, *work: Any) -> None:
        own, *others = self._shares or self._group_games()
        if not others:
            self._play_share(own, *work)
            return
        self._threads = threads = self._threads or ThreadPoolExecutor(len(others))
        futures = [threads.submit(self._play_share, share, *work) for share in others]
        try:
            self._play_share(own, *work)
        finally:
            for future in futures:
                future.result()

    def _play_share(
        self,
        groups: list[_Group],
        actions: Array,
        result: StepResult,
        observations: Array,
        shown: Array | None,
    ) -> None:
        for group in groups:
            indices, (other, scratches, rows) = group.indices, group.memory()
            games = self.states, group.layouts, self._turns
            rules = group.task.setups, self.episodes, actions, self._weights, self._most_steps
            group.step_all(indices, *games, other, *rules, *result)
            indices = indices if shown is None else indices[shown[indices]]
            group.observe_all(indices, *games, scratches, rows, observations)
