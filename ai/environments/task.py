"""From an environment's arguments to what it plays, shows and rewards."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from numbers import Integral, Real

from neurocade.ai.environments import pacman_steps, snake_steps
from neurocade.ai.environments.observers import Observer, observer_named
from neurocade.game.core.config import MAX_NUMBER, Config, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.snake.level import parse_size
from neurocade.game.spec import Course, course_from

TERMS: dict[str, tuple[str, ...]] = {  # by role
    "pacman": pacman_steps.Terms._fields,
    "snake": snake_steps.Terms._fields,
    "duel": snake_steps.DuelTerms._fields,
}


def weights_for(config: Config, role: str, rewards: str | Mapping[str, float]) -> dict[str, float]:
    """Every term of the role, in order. Those that are not named weigh nothing."""
    presets, terms = config.tree["reward_presets"][role], TERMS[role]
    if isinstance(rewards, str) and rewards in presets:
        rewards = presets[rewards]
    if not isinstance(rewards, Mapping):
        cure = f"Try {', '.join(presets)}, or a dict such as {{'{terms[0]}': 1}}."
        raise NeurocadeError(f"rewards: {role} has no preset named {rewards!r}. {cure}")
    for term, weight in rewards.items():
        if term not in terms:
            close = ", ".join(get_close_matches(str(term), terms, 1) or terms)
            raise NeurocadeError(f"rewards: {role} has no term named {term!r}. Try: {close}.")
        if not isinstance(weight, Real) or not abs(weight) <= MAX_NUMBER:
            cure = f"Use a finite number, up to {MAX_NUMBER:,}."
            raise NeurocadeError(f"rewards: '{term}' cannot weigh {weight!r:.40}. {cure}")
    return {term: float(rewards.get(term, 0)) for term in terms}


Name = str | os.PathLike[str]
Size = str | int | Sequence[int]


@dataclass(frozen=True)
class Task:
    config: Config
    course: Course
    observer: Observer
    weights: dict[str, float]
    rival: str | None

    @property
    def actions(self) -> int:
        return 4 if self.course.game == "pacman" else 3


def _text(name: Name, argument: str) -> str:
    if not isinstance(name, str | os.PathLike):
        raise NeurocadeError(f"{argument}: {name!r} is neither a name nor a path.")
    return os.fspath(name)


def _size_text(size: Size) -> str:
    sides = (size, size) if isinstance(size, Integral) else size
    text = "x".join(map(str, sides)) if isinstance(sides, tuple | list) else str(sides)
    return "{}x{}".format(*parse_size(text))


def task_for(
    game: str,
    *,
    senses: str = "moves",
    level: Name | None = None,
    size: Size | None = None,
    ghosts: str | None = None,
    rival: Name | None = None,
    rewards: str | Mapping[str, float] = "default",
    config: Config | None = None,
) -> Task:
    config = config or default_config()
    if size is not None:
        if game != "snake":
            raise NeurocadeError("`size` is for Snake. Choose a maze with `level`.")
        if level is not None:
            raise NeurocadeError("A level has its own size. Give `level` or `size`, not both.")
        level = _size_text(size)
    if level is not None:
        config = config.updated({f"{game}.level": _text(level, "level")}, "level")
    if ghosts is not None:
        if game != "pacman":
            raise NeurocadeError("`ghosts` is for Pac-Man. Leave it out.")
        config = config.updated({"pacman.ghosts": ghosts}, "ghosts")
    course, role = course_from(config, game), game
    if rival is not None:
        rival, course = _text(rival, "rival"), course.with_rival()
        role = "duel" if game == "snake" else game
    observer = observer_named(senses, role, course.level)
    return Task(config, course, observer, weights_for(config, role, rewards), rival)
