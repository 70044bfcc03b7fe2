"""The round loop of Q-learning, and the parts that a learner gives it.

In each round, collectors play with the last round's network while this round's updates are made.
A target rule then turns what they played into examples for the replay.
"""

import math
from abc import ABC, abstractmethod
from concurrent.futures import Executor
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import Network
from neurocade.ai.learners.q_learning.collector import Behaviour, Collector, Rollout
from neurocade.ai.learners.q_learning.exploration import Exploration
from neurocade.ai.learners.q_learning.replay import NewExamples, Replay
from neurocade.ai.seeds import training_seed
from neurocade.ai.stepper.game import Outcome
from neurocade.ai.training.curriculum import PartialSettings, unlocked
from neurocade.ai.training.learner import (
    Learner,
    LearningTask,
    Share,
    TrainingContext,
    TrainResult,
)
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array


class RoundSettings(PartialSettings):
    """These settings hold for any Q-learning. The defaults of `dqn` explain them."""

    priority_exponent: Share
    importance_exponent: Share
    replay: int = Field(ge=1, le=10_000_000)
    batch: int = Field(ge=1, le=65_536)
    steps_per_update: int = Field(ge=1)
    learning_rate: float = Field(gt=0, le=1)
    learning_rate_halves: int = Field(ge=1)
    average_rate: float = Field(gt=0, le=1)
    exploration_steps: int = Field(ge=1)


class RoundRoleSettings(PartialSettings):
    """Each role has these settings of Q-learning for itself."""

    discount: float = Field(ge=0, lt=1)
    advantage_learning: float = Field(ge=0, lt=1)
    exploration: Share


class TargetRule(ABC):
    """A target rule says what a network is to learn from the steps that were played."""

    @abstractmethod
    def examples(self, rollout: Rollout) -> NewExamples:
        """Returns an example for each step, which the replay is to hold."""


class QModel(ABC):
    """This is a network that learns Q-values, with its optimiser."""

    @abstractmethod
    def latest(self) -> Network:
        """Returns a copy of the network as the last update left it."""

    @abstractmethod
    def averaged(self) -> Network:
        """Returns a running average of the weights, which plays more steadily than they do."""

    @abstractmethod
    def learn(
        self, replay: Replay, updates: int, learning_rate: float, generator: np.random.Generator
    ) -> float:
        """Updates the weights from so many batches. Returns the mean loss: NaN if it diverged."""

    @abstractmethod
    def compile(self, replay: Replay) -> None:
        """Runs each kernel that `learn` needs, and learns nothing from it."""

    @abstractmethod
    def start_from(self, agent: TrainedAgent) -> None:
        """Takes the weights of an agent that has the same shape."""

    @abstractmethod
    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Returns JSON and arrays for the checkpoint."""

    @abstractmethod
    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        """Carries on from a `snapshot`."""


class QLearner(Learner):
    """A Q-learner learns by rounds. A subclass reads its settings, and makes the parts."""

    round_steps: ClassVar[int]
    warm_up_share: ClassVar[float] = 0.0  # of the replay is filled before any update
    sees_end_late: ClassVar[bool] = False  # as Collector explains
    settings_key: ClassVar[str] = ""  # where the settings are, if not right in its section

    def __init__(
        self,
        task: LearningTask,
        settings: RoundSettings,
        validate_every: int,
        model: QModel,
        rule: TargetRule,
        exploration: Exploration,
    ) -> None:
        super().__init__(task)
        self.model, self._rule, self._exploration = model, rule, exploration
        self._settings, self.validate_every = settings, validate_every
        self._least_random_share = task.role_settings(RoundRoleSettings).exploration
        self.lessons = task.lessons()
        games = [lesson for lesson in self.lessons for _ in range(lesson.settings.games)]
        # An opponent in Python may need a process for each game, so those games take turns.
        groups = [[lesson] for lesson in games if lesson.is_compiled]
        groups.append([lesson for lesson in games if not lesson.is_compiled])
        self._collectors = [Collector(group, self.sees_end_late) for group in groups if group]
        exponents = settings.priority_exponent, settings.importance_exponent
        self.replay = Replay(settings.replay, *exponents)
        self.steps, self._loss = 0, 0.0

    @property
    def random_share(self) -> float:
        """The share of moves that are random falls in a straight line from 1."""
        left = max(0.0, 1 - self.steps / self._settings.exploration_steps)
        return self._least_random_share + (1 - self._least_random_share) * left

    def network(self) -> Network:
        return self.model.averaged()

    def start_from(self, agent: TrainedAgent) -> None:
        self.model.start_from(agent)

    def compile(self) -> None:
        generator, network, replay = np.random.default_rng(0), self.network(), Replay(1, 0, 0)
        behaviour = Behaviour(network, self._exploration, 0.0, [network], self.lessons)
        for lesson in self.lessons:
            setup = lesson.start(training_seed(generator), [network])
            setup._replace(moves=1).play(network, lesson.senses)
            played = Collector([lesson]).collect(behaviour, 1, generator)
            replay.add([self._rule.examples(rollout) for rollout, _ in played])
        self.model.compile(replay)

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        """Plays one round. It ends at a validation, or at `steps_left`, if that comes sooner."""
        to_validation = self.validate_every - self.steps % self.validate_every
        steps = min(self.round_steps, steps_left, to_validation)
        acting, learning = np.random.default_rng([self.task.seed, self.steps]).spawn(2)
        network, lessons = self.model.latest(), unlocked(self.lessons, context.mastery)
        behaviour = Behaviour(network, self._exploration, self.random_share, context.pool, lessons)
        played = workers.submit(self._collect, behaviour, steps, acting)
        self._learn(steps, learning)
        examples, episodes = played.result()
        self.replay.add(examples)
        self.steps += steps
        metrics = {"loss": self._loss, "exploration": self.random_share}
        return TrainResult(steps, episodes, metrics=metrics)

    def _collect(
        self, behaviour: Behaviour, steps: int, generator: np.random.Generator
    ) -> tuple[list[NewExamples], list[Outcome]]:
        """Shares the steps among the collectors of the open lessons."""
        collectors = [each for each in self._collectors if each.can_play(behaviour.open_lessons)]
        examples, episodes = [], []
        for index, collector in enumerate(collectors):
            share = (steps + index) // len(collectors)
            for rollout, outcome in collector.collect(behaviour, share, generator):
                examples.append(self._rule.examples(rollout))
                if outcome:
                    episodes.append(outcome)
        return examples, episodes

    def _learn(self, steps: int, generator: np.random.Generator) -> None:
        """Makes the updates that fall due in a round of so many steps."""
        settings, every = self._settings, self._settings.steps_per_update
        updates = (self.steps + steps) // every - self.steps // every
        if not updates or len(self.replay) < max(1, self.warm_up_share * settings.replay):
            return
        learning_rate = settings.learning_rate / (1 + self.steps / settings.learning_rate_halves)
        self._loss = self.model.learn(self.replay, updates, learning_rate, generator)
        if not math.isfinite(self._loss):
            key = ".".join(filter(None, [self.task.algorithm, self.settings_key, "learning_rate"]))
            raise NeurocadeError(f"Training diverged. Lower {key} or the rewards.")

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Leaves out the replay, which is large and refills in a second."""
        data, arrays = self.model.snapshot()
        return {"steps": self.steps} | data, arrays

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.steps = int(data["steps"])
        self.model.restore(data, arrays)
