"""TD(lambda): a network learns to predict how its own searched games go on."""

from concurrent.futures import Executor
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import Network, without_senses
from neurocade.ai.agents.value_search import search_of
from neurocade.ai.learners.dqn.dqn import QNetwork, soft_update
from neurocade.ai.learners.td.self_play import SelfPlay, ValuedPositions
from neurocade.ai.learners.torch_layers import load_layers
from neurocade.ai.learners.torch_state import restore_torch, torch_arrays
from neurocade.ai.seeds import FIRST_TRAINING_SEED, training_seed
from neurocade.ai.training.curriculum import (
    SELF,
    Lesson,
    PartialSettings,
    make_lessons,
    read_lessons,
    unlocked,
)
from neurocade.ai.training.learner import (
    Learner,
    LearningTask,
    OwnValidation,
    Share,
    TrainingContext,
    TrainResult,
)
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array


class TdSettings(PartialSettings):
    """This is the `td` section of defaults.yaml."""

    nodes: int = Field(ge=0, le=1_000_000)
    exploration: Share
    trace: Share
    patience: float = Field(ge=0.1)
    replay: int = Field(ge=1, le=2_000_000)
    reuse: float = Field(gt=0, le=100)
    batch: int = Field(ge=1, le=65_536)
    learning_rate: float = Field(gt=0, le=1)
    learning_rate_halves: int = Field(ge=1)
    average_rate: float = Field(gt=0, le=1)
    validate_every: int = Field(ge=1)


def _random_value(widths: tuple[int, ...], seed: int) -> QNetwork:
    """Make ReLU layers whose one output is the log-odds of winning."""
    value = QNetwork(widths[0], [*widths[1:-1]], False, seed)
    generator = torch.Generator().manual_seed(seed)
    for layer in value.linears:
        nn.init.normal_(layer.weight, std=layer.in_features**-0.5, generator=generator)
        nn.init.zeros_(layer.bias)
    return value


def _lessons_of(task: LearningTask) -> list[Lesson]:
    """Only winning counts, so the lessons have no rewards."""
    role = task.senses.role
    listed = read_lessons(task.config, role, f"{task.role_section}.curriculum")
    if any(lesson.opponent != SELF for lesson in listed):
        raise NeurocadeError(f"{task.algorithm} plays only against itself. Name no other rival.")
    return make_lessons(task.config, task.senses, listed, role.weights())


class TdLearner(Learner):
    """Each round plays the games of every lesson, and then learns from the latest positions."""

    def __init__(self, task: LearningTask) -> None:
        super().__init__(task)
        torch.set_num_threads(1)  # faster at this size, and the same on every core count
        self._settings, self.lessons = task.settings(TdSettings), _lessons_of(task)
        self._online = _random_value(search_of(task.senses).widths, task.seed)
        self._average = deepcopy(self._online)
        self._optimiser = torch.optim.Adam(self._online.parameters(), fused=True)
        inputs = np.zeros((0, len(task.senses.labels)), np.float16)
        self._replay = ValuedPositions(inputs, np.zeros(0, np.float32))
        self.steps, self.validate_every = 0, self._settings.validate_every

    def start_from(self, agent: TrainedAgent) -> None:
        for model in self._models().values():
            load_layers(model.linears, agent.network)

    def compile(self) -> None:
        setup = self.lessons[0].start(FIRST_TRAINING_SEED, [self.network()])
        self._self_play().play(setup._replace(moves=1), 0)

    def own_validation(self) -> OwnValidation:
        return OwnValidation(self.steps, {"loss": self._loss()} if self.steps else {})

    def network(self) -> Network:
        return without_senses(self._average.flattened(), self.unused_senses)

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        generator = np.random.default_rng([self.task.seed, self.steps])
        self_play = self._self_play()
        pending = [
            workers.submit(self_play.play, lesson.start(seed, [self_play.network]), seed)
            for lesson in unlocked(self.lessons, context.mastery)
            for seed in [training_seed(generator) for _ in range(lesson.settings.games)]
        ]
        examples, outcomes = zip(*(game.result() for game in pending), strict=True)
        turns = sum(outcome.steps for outcome in outcomes)
        inputs, chances = zip(self._replay, *examples, strict=True)
        # At first the network changes fast, and what it thought a few rounds ago only misleads.
        kept = slice(-min(self._settings.replay, 2 * turns + self.steps // 4), None)
        self._replay = ValuedPositions(
            np.concatenate(inputs, dtype=np.float16)[kept],
            np.concatenate(chances, dtype=np.float32)[kept],
        )
        self._replay.inputs[:, self.unused_senses] = 0
        self._learn(2 * turns, generator)
        self.steps += turns
        return TrainResult(turns, [*outcomes], metrics={"loss": self._loss()})

    def _self_play(self) -> SelfPlay:
        settings = self._settings.model_dump(include={"nodes", "exploration", "trace", "patience"})
        return SelfPlay(self.network(), self.task.senses, **settings)

    def _loss_of(self, model: QNetwork, rows: Array | slice) -> Tensor:
        inputs, chances = (torch.from_numpy(part[rows]).float() for part in self._replay)
        return binary_cross_entropy_with_logits(model.heads(inputs)[:, 0], chances)

    @torch.no_grad()
    def _loss(self) -> float:
        return self._loss_of(self._average, slice(None, None, 50)).item()

    def _learn(self, new_positions: int, generator: np.random.Generator) -> None:
        settings = self._settings
        decay = 1 + self.steps / settings.learning_rate_halves
        self._optimiser.param_groups[0]["lr"] = settings.learning_rate / decay
        for _ in range(1 + int(new_positions * settings.reuse / settings.batch)):
            rows = generator.integers(len(self._replay.chances), size=settings.batch)
            self._optimiser.zero_grad()
            torch.autograd.backward(self._loss_of(self._online, rows))
            self._optimiser.step()
            soft_update(self._average, self._online, settings.average_rate)

    def _models(self) -> dict[str, QNetwork]:
        return {"online": self._online, "average": self._average}

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        arrays = torch_arrays(self._models(), self._optimiser)
        return {"steps": self.steps}, arrays | self._replay._asdict()

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.steps = int(data["steps"])
        restore_torch(self._models(), self._optimiser, arrays)
        chances = arrays["chances"].astype(np.float32).ravel()
        inputs = arrays["inputs"].astype(np.float16)
        self._replay = ValuedPositions(
            inputs.reshape(len(chances), len(self.task.senses.labels)), chances
        )
