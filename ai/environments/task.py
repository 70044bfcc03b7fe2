"""From an environment's arguments to what it plays, shows and rewards."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from functools import cached_property
from numbers import Integral, Real
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from neurocade.ai.environments.spec import EnvironmentSpec, find_environment
from neurocade.ai.plugins.answer import ExplainedMove, is_move
from neurocade.ai.seeds import training_seed
from neurocade.ai.spec import RoleSpec, Senses, find_observation, find_role
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.config import MAX_NUMBER, Config, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, boxed
from neurocade.game.games import GAMES
from neurocade.game.levels import level_files
from neurocade.game.spec import Course, course_from, find_game, generated_course, with_options

GENERATED = "random"  # as a level: a new one for each game
SETTINGS = {"lives", "board", "wrap"}  # arguments that are keys of a game's own section
COURSE_ARGUMENTS = ("level", "size", "ghosts", *sorted(SETTINGS), "mode")

Name = str | os.PathLike[str]
Rewards = str | Mapping[str, float]


def weights_for(config: Config, role: RoleSpec, rewards: Rewards) -> dict[str, float]:
    """A weight for each term, in order, from a preset's name or a dict. Those not named are 0."""
    presets, terms = config.tree["reward_presets"][role.name], role.terms._fields
    if isinstance(rewards, str) and rewards in presets:
        rewards = presets[rewards]
    if not isinstance(rewards, Mapping):
        hint = f"Try {', '.join(presets)}, or a dict such as {{'{terms[0]}': 1}}."
        raise NeurocadeError(f"rewards: {role.name} has no preset named {rewards!r}. {hint}")
    for term, weight in rewards.items():
        if term not in terms:
            close = ", ".join(get_close_matches(str(term), terms, 1) or terms)
            raise NeurocadeError(f"rewards: {role.name} has no term named {term!r}. Try: {close}.")
        if not isinstance(weight, Real) or not abs(weight) <= MAX_NUMBER:
            hint = f"Use a finite number, up to {MAX_NUMBER:,}."
            raise NeurocadeError(f"rewards: '{term}' cannot weigh {weight!r:.40}. {hint}")
    return {term: float(rewards.get(term, 0)) for term in terms}


@dataclass(frozen=True, eq=False)
class Task:
    """What all the games of an environment share: the course, the observations and the rewards."""

    config: Config
    course: Course
    senses_name: str
    senses_version: int
    rewards: Rewards
    seat: Seat = PLAYER  # that the actions steer
    rival: Any = None  # the agent in the other seat: a name, a path or a Python object
    changes_level: bool = False  # each game has a generated level of its own

    def __reduce__(self) -> Any:
        """A copy finds its spec again, as kernels and their working memory cannot be copied."""
        return Task, tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def spec(self) -> EnvironmentSpec:
        return find_environment(self.course.game).of_seat(self.course.agent_seat(self.seat))

    @cached_property
    def weights(self) -> dict[str, float]:
        return weights_for(self.config, self.spec.role, self.rewards)

    @cached_property
    def setups(self) -> Array:
        return boxed(self.spec.setup(self.course))

    @cached_property
    def senses(self) -> Senses:
        return find_observation(self.spec.role, self.senses_name, self.senses_version)

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """The shape of an observation."""
        return self.senses.observation_shape(self.course.level)

    @cached_property
    def space(self) -> Box:
        form: Any = self.senses.form
        return Box(form.lowest, form.highest, self.shape, form.dtype)

    @property
    def actions(self) -> int:
        return self.spec.role.actions

    @property
    def rivals(self) -> int:
        """The most actors that the rival's seat steers."""
        team = find_role(self.course.game, RIVAL).team
        return team.size(self.course) if team else 1

    def require_steady_shape(self) -> None:
        if self.course.changes_level and self.senses.form.shows_level:
            effect = f"the `{self.senses_name}` senses would change shape"
            hint = "Choose senses that do not show the whole level."
            raise NeurocadeError(f"mode: this mode's levels differ in size, so {effect}. {hint}")

    def action_for(self, view: Any, move: Any) -> int:
        """Find a move's action. One that has none, as into a snake's neck, keeps the heading."""
        if isinstance(move, ExplainedMove):
            move = move.move
        if not is_move(move):
            raise NeurocadeError(f"{move!r:.60} is not a move. Give one of view.legal.")
        moves = self.spec.role.moves(view)
        return moves.index(move if move in moves else view.heading)

    def after_reset(self, options: Mapping[str, Any] | None, *also_known: str) -> "Task":
        """The task from a reset on, given that reset's options."""
        known = ["level", *also_known]
        for option in (options or {}).keys() - known:
            message = f"reset has no option {option!r}, and ignores it. Try: {', '.join(known)}."
            warnings.warn(message, stacklevel=3)
        if not options or options.get("level") is None:
            return self
        level, changes_level = _first_level(self.course.game, options["level"])
        task = self._on(level, changes_level)
        if task.shape != self.shape:
            shapes = f"shape {task.shape}, not {self.shape}"
            hint = "Choose a level of the same size, or make another environment."
            senses = f"the `{self.senses_name}` senses"
            raise NeurocadeError(f"On {level}, {senses} have {shapes}. {hint}")
        return task

    def for_game(self, seed: int) -> "Task":
        """Give one game's task. If levels change, seed N gets random:N, if its size fits."""
        if not self.changes_level:
            return self
        others = np.random.default_rng(seed)
        while True:
            task = replace(self, course=generated_course(self.course, seed), changes_level=False)
            if task.shape == self.shape:
                return task
            seed = training_seed(others)

    def _on(self, level: str, changes_level: bool) -> "Task":
        course = self.course.settings().model_copy(update={"level": level}).course()
        course = course.with_rival() if self.course.is_duel else course
        return replace(self, course=course, changes_level=changes_level)


def checked_count(value: Any, argument: str, most: int, least: int = 1) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise NeurocadeError(f"{argument} cannot be {value!r}. Use {least} to {most:,}.")
    return int(value)


def _text(level: Name) -> str:
    if not isinstance(level, str | os.PathLike):
        raise NeurocadeError(f"level: {level!r} is neither a name nor a path.")
    return os.fspath(level)


def _first_level(game: str, level: Name) -> tuple[str, bool]:
    """Name the first level, and tell whether each game is to have a new one."""
    changes_level = level == GENERATED and GENERATED not in level_files(game)
    return f"{GENERATED}:0" if changes_level else _text(level), changes_level


def _check_arguments(given: Iterable[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            close = ", ".join(get_close_matches(name, known, 1) or known)
            raise NeurocadeError(f"There is no argument named `{name}`. Try: {close}.")


def configured(
    game: str,
    arguments: Mapping[str, Any],
    others: Sequence[str] = (),
    config: Config | None = None,
) -> Config:
    """The settings, with the arguments that choose a course laid over them.

    `others` are the caller's remaining arguments, to suggest in place of a misspelt one.
    """
    _check_arguments(arguments, [*others, *COURSE_ARGUMENTS])
    given = {name: value for name, value in arguments.items() if value is not None}
    config = config or default_config()
    for name in given.keys() & SETTINGS:
        if name not in find_game(game).settings.model_fields:
            owners = [each for each in map(find_game, GAMES) if name in each.settings.model_fields]
            titles = " and ".join(owner.title for owner in owners)
            raise NeurocadeError(f"`{name}` is for {titles}. Leave it out.")
        config = config.updated({f"{game}.{name}": given.pop(name)}, name)
    if "level" in given:
        given["level"] = _text(given["level"])
    return with_options(config, game, "`{}`", **given)


def task_for(
    game: str,
    others: Sequence[str] = (),
    /,
    *,
    senses: str = "moves",
    senses_version: int = 1,
    rewards: Rewards = "default",
    rival: Any = None,
    seat: Seat = PLAYER,
    config: Config | None = None,
    **arguments: Any,
) -> Task:
    """Make a task from the arguments of `gymnasium.make`: these, and COURSE_ARGUMENTS.

    `others` are as in `configured`.
    """
    if seat not in (PLAYER, RIVAL):
        raise NeurocadeError(f"seat cannot be {seat!r}. Try: {PLAYER}, {RIVAL}.")
    changes_level = False
    if arguments.get("level") is not None:
        arguments["level"], changes_level = _first_level(game, arguments["level"])
    others = ["senses", "senses_version", "rewards", "rival", "seat", "render_mode", *others]
    config = configured(game, arguments, others, config)
    course = course_from(config, game)
    if seat == RIVAL and rival is None and (rivalry := find_role(game, RIVAL).rivalry):
        rival = rivalry.usual_opponents[-1]
    course = course if rival is None else course.with_rival()
    rival = os.fspath(rival) if isinstance(rival, os.PathLike) else rival
    task = Task(config, course, senses, senses_version, rewards, seat, rival, changes_level)
    task.require_steady_shape()
    return task
