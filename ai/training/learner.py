"""What a run gives a learner, what it asks of one, and how it finds one."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from difflib import get_close_matches
from pkgutil import resolve_name
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import Network
from neurocade.ai.extras import needs
from neurocade.ai.learners.registry import algorithms_for, learner_spec
from neurocade.ai.spec import Senses, find_role, find_senses
from neurocade.ai.stepper.game import Outcome
from neurocade.ai.training.curriculum import (
    EpisodeSetup,
    Lesson,
    make_lessons,
    read_lessons,
    rewards_model,
)
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Config, Section, Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

# Types for the learners' settings.
Share = Annotated[float, Field(ge=0, le=1)]  # or a probability
Widths = Annotated[list[Annotated[int, Field(ge=1, le=1024)]], Field(max_length=4)]  # of layers


class SensesSettings(Settings):
    """This is the `senses` section of the settings."""

    without: list[str]


@dataclass(frozen=True)
class LearningTask:
    """This is what a learner is to learn. It reads the learner's section of the settings."""

    algorithm: str
    config: Config
    senses: Senses
    seed: int
    rivals: Sequence[Agent] = ()  # in place of its lessons' opponents

    @property
    def role_section(self) -> str:
        return f"{self.algorithm}.{self.senses.role.name}"

    def settings(self, model: type[Section]) -> Section:
        return self.config.read(self.algorithm, model)

    def role_settings(self, model: type[Section]) -> Section:
        return self.config.read(self.role_section, model)

    def lessons(self, key: str = "curriculum") -> list[Lesson]:
        """Makes the lessons that are listed under this key, each with its rewards."""
        role = self.senses.role
        given = self.config.read(f"{self.role_section}.rewards", rewards_model(role))
        listed = read_lessons(self.config, role, f"{self.role_section}.{key}")
        rewards = role.weights(**given.model_dump())
        return make_lessons(self.config, self.senses, listed, rewards, self.rivals)

    def unused_senses(self) -> list[int]:
        """Lists the places in a row of the senses that are switched off."""
        names, parts = self.config.read("senses", SensesSettings).without, self.senses.parts
        for name in names:
            if name not in parts:
                close = ", ".join(get_close_matches(name, parts, 1) or parts)
                cause = f"{self.senses.role.name} has no sense '{name}'"
                raise NeurocadeError(f"senses.without: {cause}. Try: {close}.")
        return [place for name in names for place in parts[name]]


@dataclass
class TrainingContext:
    """This is what a run has reached. It decides which games a learner plays next."""

    mastery: float = 0.0  # the best progress so far in the first validation lesson
    pool: list[Network] = field(default_factory=list)  # for self-play, oldest first


class Generation(NamedTuple):
    """This is a whole population, and the first game that they all played."""

    networks: list[Network]
    species: list[int]  # each network's
    setup: EpisodeSetup
    outcomes: list[Outcome]  # each network's, in that game


@dataclass
class TrainResult:
    """This is what one call of `advance` did."""

    steps: int
    episodes: list[Outcome]
    generations: int = 0
    metrics: dict[str, float] = field(default_factory=dict)  # by column of metrics.csv
    generation: Generation | None = None


class OwnValidation(NamedTuple):
    """This is how good a learner finds its network, where validation games are not to decide."""

    result: float  # the higher, the better
    metrics: dict[str, float]


class Learner(ABC):
    """This is a learning algorithm at work. A LearnerSpec names a subclass, made from a task."""

    validate_every: int  # generations if it has them, or else steps

    def __init__(self, task: LearningTask) -> None:
        self.task, self.unused_senses = task, task.unused_senses()
        self.lessons: list[Lesson] = []  # all that it plays

    @abstractmethod
    def compile(self) -> None:
        """Run each kernel once, and learn nothing from it."""

    @abstractmethod
    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        """Learn for one round or generation. It may overrun `steps_left`."""

    @abstractmethod
    def network(self) -> Network:
        """Returns the network to validate and save."""

    @abstractmethod
    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Returns JSON and arrays for the checkpoint."""

    @abstractmethod
    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        """Carry on from a `snapshot`."""

    def start_from(self, agent: TrainedAgent) -> None:
        """Make the agent's network its own. It has been given its spec's `shape_settings`."""
        raise NotImplementedError

    def read_recordings(self) -> list[str]:
        """Reads what a learner that `imitates` learns from. Returns what to tell the user."""
        raise NotImplementedError

    def own_validation(self) -> OwnValidation | None:
        return None

    def agent_fields(self) -> dict[str, Any]:
        """Returns any fields of AgentInfo that this algorithm adds to its agent's file."""
        return {}

    def move_to(self, device: str) -> None:
        """Compute the updates on this torch device. It is asked only if its spec `uses_gpu`."""
        raise NotImplementedError


def senses_for(
    algorithm: str, game: str, seat: Seat = PLAYER, name: str = "", version: int | None = None
) -> Senses:
    """Finds the named senses, or else the learner's default, if it can learn from them here."""
    spec, role = learner_spec(algorithm), find_role(game, seat)
    if not spec.learns(role.name):
        hint = f"Try: {', '.join(algorithms_for(role.name))}."
        raise NeurocadeError(f"{algorithm} does not learn {role.plural}. {hint}")
    senses = find_senses(game, name or spec.senses[0], seat, version or spec.senses_version)
    if senses.name not in spec.senses:
        hint = f"Try: {', '.join(spec.senses)}."
        raise NeurocadeError(f"{algorithm} does not learn from '{name}' senses. {hint}")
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


def make_learner(
    algorithm: str,
    config: Config,
    senses: Senses,
    seed: int,
    rivals: Sequence[Agent] = (),
) -> Learner:
    """Makes an untrained learner, which checks its settings."""
    return find_learner(algorithm)(LearningTask(algorithm, config, senses, seed, rivals))


def _gpu_fault() -> str:
    """Why torch cannot use a GPU, or nothing if it can.

    It also calls a card available that its build has no kernels for, so the card is tried.
    """
    import torch

    if not torch.cuda.is_available():
        return "torch finds no GPU"
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = torch.ones(1, 1, 1, 1, device="cuda")
            torch.conv2d(picture, picture).sum().item()
    except (RuntimeError, AssertionError) as error:
        cause = str(error).strip().partition("\n")[0]
        return f"this build of torch cannot use the GPU ({cause})"
    return ""


def device_for(algorithm: str, wanted: str = "auto") -> str:
    """Returns `cpu` or `cuda`. `auto` is a GPU, if the learner uses one and one works.

    The device is no setting of a run, which may resume on another machine.
    """
    find_learner(algorithm)
    if wanted == "cpu":
        return "cpu"
    fault = _gpu_fault() if learner_spec(algorithm).uses_gpu else f"{algorithm} uses no GPU"
    if fault and wanted == "cuda":
        raise NeurocadeError(f"--device cuda: {fault}. Use --device cpu or auto.")
    return "cpu" if fault else "cuda"
