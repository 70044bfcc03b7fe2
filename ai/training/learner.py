"""What a run asks of a learning algorithm."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from difflib import get_close_matches
from pkgutil import resolve_name
from typing import Any, Protocol

from pydantic import Field, create_model

from neurocade.ai.agents.networks import Network
from neurocade.ai.compiled_play import Outcome
from neurocade.ai.extras import needs
from neurocade.ai.learners.registry import algorithms_for, learner_spec
from neurocade.ai.spec import Senses, find_role, find_senses
from neurocade.ai.training.curriculum import Lesson, LessonSettings, make_lessons
from neurocade.ai.training.opponents import TrainingContext
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Config, Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array


@dataclass
class TrainResult:
    """What one call of `advance` did."""

    steps: int
    episodes: list[Outcome]
    generations: int = 0
    metrics: dict[str, float] = field(default_factory=dict)  # by column of metrics.csv


class Learner(Protocol):
    def __init__(self, config: Config, senses: Senses, seed: int) -> None: ...

    @property
    def validation_due(self) -> bool: ...

    def compile(self) -> None:
        """Run each kernel once, and learn nothing from it."""

    def advance(self, workers: Executor, stage: TrainingContext, steps_left: int) -> TrainResult:
        """Learn for a moment. A generation may overrun `steps_left`."""

    def network(self) -> Network:
        """Its best guess so far."""

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """JSON and arrays, for `restore`."""

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None: ...


def senses_for(
    algorithm: str, game: str, seat: Seat = PLAYER, name: str = "", version: int | None = None
) -> Senses:
    """The named senses, or else the learner's default, if it learns from them in this seat."""
    spec, role = learner_spec(algorithm), find_role(game, seat)
    if not spec.learns(role.name):
        cure = f"Try: {', '.join(algorithms_for(role.name))}."
        raise NeurocadeError(f"{algorithm} does not learn {role.plural}. {cure}")
    senses = find_senses(game, name or spec.senses[0], seat, version)
    if senses.name not in spec.senses:
        cure = f"Try: {', '.join(spec.senses)}."
        raise NeurocadeError(f"{algorithm} does not learn from '{name}' senses. {cure}")
    return senses


def find_learner(algorithm: str) -> type[Learner]:
    """Imports the learner's class, or says how to install the library that it needs."""
    spec = learner_spec(algorithm)
    try:
        learner: type[Learner] = resolve_name(spec.learner)
    except ImportError as error:
        package, distribution, extra, advice = spec.requires
        if not (error.name or "").startswith(package):
            raise
        message = f"{advice}Training {algorithm} {needs(extra or distribution)}"
        raise NeurocadeError(message) from error
    return learner


def make_learner(algorithm: str, config: Config, senses: Senses, seed: int) -> Learner:
    """An untrained learner. Making it checks its settings."""
    return find_learner(algorithm)(config, senses, seed)


class RoleSettings(Settings):
    """A learner's section for one role."""

    rewards: dict[str, Any]
    curriculum: list[LessonSettings] = Field(min_length=1)


def read_role_settings(
    config: Config, section: str, senses: Senses, model: type[RoleSettings]
) -> tuple[Any, list[Lesson]]:
    """The reward terms, as kernels take them, and the lessons."""
    terms: Any = dict.fromkeys(senses.role.terms._fields, (float, ...))
    rewards = config.read(f"{section}.rewards", create_model("Rewards", __base__=Settings, **terms))
    lessons = make_lessons(config, senses, config.read(section, model).curriculum)
    return senses.role.terms(**rewards.model_dump()), lessons


class SensesSettings(Settings):
    without: list[str]


def unused_senses(config: Config, senses: Senses) -> list[int]:
    """The places of the senses that are switched off."""
    names, parts = config.read("senses", SensesSettings).without, senses.parts
    for name in names:
        if name not in parts:
            close = ", ".join(get_close_matches(name, parts, 1) or parts)
            raise NeurocadeError(
                f"senses.without: {senses.role.name} has no sense '{name}'. Try: {close}."
            )
    return [place for name in names for place in parts[name]]
