"""What a run asks of a learning algorithm."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from difflib import get_close_matches
from importlib import import_module
from typing import Any, ClassVar, NamedTuple, Protocol

from pydantic import Field, create_model

from neurocade.ai.agents.networks import Network
from neurocade.ai.compiled_play import Outcome
from neurocade.ai.extras import needs
from neurocade.ai.grid import GRID_RADII
from neurocade.ai.spec import Senses, find_senses
from neurocade.ai.training.curriculum import Lesson, LessonSettings, make_lessons
from neurocade.ai.training.opponents import TrainingContext
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Config, Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array


class Algorithm(NamedTuple):
    """What is known of a learner without importing it."""

    module: str
    package: str  # that it needs, as imported
    distribution: str  # and as installed
    extra: str = ""  # of ours, that brings the package
    roles: tuple[str, ...] = ("pacman", "snake", "ghosts", "duel")
    senses: tuple[str, ...] = ("moves", "basic", *GRID_RADII)  # the first is its default
    takes_python: bool = True  # a user's file of senses or rewards
    uses_gpu: bool = False  # then its learner has `move_to(device)`


_SB3 = "stable_baselines3", "stable-baselines3", "sb3"
ALGORITHMS = {
    "neat": Algorithm("neurocade.ai.learners.neat.learner", "neat", "neat-python"),
    "dqn": Algorithm(
        "neurocade.ai.learners.dqn.learner", "torch", "torch", senses=("moves", "basic")
    ),
    "cnn": Algorithm(
        "neurocade.ai.learners.cnn.learner",
        "torch",
        "torch",
        roles=("pacman", "snake"),
        senses=tuple(GRID_RADII),
        takes_python=False,
        uses_gpu=True,
    ),
    "ppo": Algorithm(
        "neurocade.ai.learners.sb3.ppo", *_SB3, ("pacman", "snake"), ("moves",), False
    ),
    "starter": Algorithm("neurocade.ai.learners.sb3.starter", *_SB3, ("snake",), ("basic",), False),
    "hyperneat": Algorithm(
        *("neurocade.ai.learners.hyperneat.learner", "neat", "neat-python"),
        roles=("pacman", "snake"),
        senses=("grid", "wide_grid"),
        takes_python=False,
    ),
    "codeepneat": Algorithm(
        *("neurocade.ai.learners.codeepneat.learner", "torch", "torch"),
        roles=("pacman", "snake"),
        takes_python=False,
    ),
}
_ROLE_WORDS = {"pacman": "Pac-Man", "snake": "Snake", "ghosts": "ghost teams", "duel": "duels"}


@dataclass
class TrainResult:
    """What one call of `advance` did."""

    steps: int
    episodes: list[Outcome]
    generations: int = 0
    metrics: dict[str, float] = field(default_factory=dict)  # by column of metrics.csv


class Learner(Protocol):
    columns: ClassVar[tuple[str, ...]]  # its own, in metrics.csv
    has_generations: ClassVar[bool]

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


def algorithms_for(role: str) -> list[str]:
    return [name for name, algorithm in ALGORITHMS.items() if role in algorithm.roles]


def _known(algorithm: str) -> Algorithm:
    if algorithm not in ALGORITHMS:
        raise NeurocadeError(f"No algorithm is named '{algorithm}'. Try: {', '.join(ALGORITHMS)}.")
    return ALGORITHMS[algorithm]


def senses_for(algorithm: str, game: str, seat: Seat = PLAYER, name: str = "") -> Senses:
    """The named senses or else its own, if this learner offers them in this seat."""
    known, role = _known(algorithm), find_senses(game, seat=seat).role.name
    if role not in known.roles:
        cure = f"Try: {', '.join(algorithms_for(role))}."
        raise NeurocadeError(f"{algorithm} does not learn {_ROLE_WORDS[role]}. {cure}")
    senses = find_senses(game, name or known.senses[0], seat)
    if senses.name not in known.senses:
        cure = f"Try: {', '.join(known.senses)}."
        raise NeurocadeError(f"{algorithm} does not learn from '{name}' senses. {cure}")
    return senses


def find_learner(algorithm: str) -> type[Learner]:
    module, package, distribution, extra, *_ = _known(algorithm)
    try:
        learner: type[Learner] = import_module(module).LEARNER
    except ImportError as error:
        if not (error.name or "").startswith(package):
            raise
        rival = "Remove any other package named `neat`. " if package == "neat" else ""
        message = f"{rival}Training {algorithm} {needs(extra or distribution)}"
        raise NeurocadeError(message) from error
    return learner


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
