"""From an environment's arguments to what it plays, shows and rewards."""

import os
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from numbers import Real
from typing import Any

from neurocade.ai.environments.spec import environment_of
from neurocade.ai.spec import RoleSpec
from neurocade.game.core.config import MAX_NUMBER, Config, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import boxed
from neurocade.game.spec import Course, course_from, with_options

Name = str | os.PathLike[str]
Rewards = str | Mapping[str, float]


def weights_for(config: Config, role: RoleSpec, rewards: Rewards) -> dict[str, float]:
    """A weight for each term, in order, from a preset's name or a dict. Those not named are 0."""
    presets, terms = config.tree["reward_presets"][role.name], role.terms._fields
    if isinstance(rewards, str) and rewards in presets:
        rewards = presets[rewards]
    if not isinstance(rewards, Mapping):
        cure = f"Try {', '.join(presets)}, or a dict such as {{'{terms[0]}': 1}}."
        raise NeurocadeError(f"rewards: {role.name} has no preset named {rewards!r}. {cure}")
    for term, weight in rewards.items():
        if term not in terms:
            close = ", ".join(get_close_matches(str(term), terms, 1) or terms)
            raise NeurocadeError(f"rewards: {role.name} has no term named {term!r}. Try: {close}.")
        if not isinstance(weight, Real) or not abs(weight) <= MAX_NUMBER:
            cure = f"Use a finite number, up to {MAX_NUMBER:,}."
            raise NeurocadeError(f"rewards: '{term}' cannot weigh {weight!r:.40}. {cure}")
    return {term: float(rewards.get(term, 0)) for term in terms}


class Task:
    """What all the games of an environment share: the course, the observations and the rewards."""

    def __init__(
        self, config: Config, course: Course, senses: str, rewards: Rewards, rival: str | None
    ) -> None:
        self.config, self.course, self.senses, self.rival = config, course, senses, rival
        self.spec = spec = environment_of(course)
        if not isinstance(senses, str) or senses not in spec.observers:
            cure = f"Try: {', '.join(spec.observers)}."
            raise NeurocadeError(f"senses: {spec.role.name} has none named {senses!r}. {cure}")
        observer, self.layouts = spec.observers[senses], boxed(course.level.layout)
        self.labels = observer.labels
        self.space, self.observe = observer.on(spec, course.level, self.layouts)
        self.weights, self.actions = weights_for(config, spec.role, rewards), spec.role.actions

    def __reduce__(self) -> Any:
        """A copy finds its spec again, as kernels and their working memory cannot be copied."""
        return Task, (self.config, self.course, self.senses, self.weights, self.rival)


def _text(name: Name | None, argument: str) -> str | None:
    if not isinstance(name, str | os.PathLike | None):
        raise NeurocadeError(f"{argument}: {name!r} is neither a name nor a path.")
    return None if name is None else os.fspath(name)


def task_for(
    game: str,
    *,
    senses: str = "moves",
    level: Name | None = None,
    size: str | int | Sequence[int] | None = None,
    ghosts: str | None = None,
    rival: Name | None = None,
    rewards: Rewards = "default",
    config: Config | None = None,
) -> Task:
    """These are the arguments of `gymnasium.make`."""
    options = {"size": size, "level": _text(level, "level"), "ghosts": ghosts}
    config = with_options(config or default_config(), game, "`{}`", **options)
    course = course_from(config, game)
    course = course if rival is None else course.with_rival()
    return Task(config, course, senses, rewards, _text(rival, "rival"))
