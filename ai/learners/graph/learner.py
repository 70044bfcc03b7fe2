"""A round: actors play with the last round's weights while this round's updates are made."""

from concurrent.futures import Executor
from typing import Any

import numpy as np
from pydantic import Field

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.graph.design import (
    MAX_FORKS,
    MAX_ROUTES,
    Design,
    board_sizes,
    rows_by_sense,
)
from neurocade.ai.agents.graph.forward import new_sweep
from neurocade.ai.agents.graph.vectors import aligned_copy
from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.networks.graph import Graph, graph_network
from neurocade.ai.compiled_play import Outcome
from neurocade.ai.learners.graph.actor import Behaviour, Experience, LessonActor, TargetRule
from neurocade.ai.learners.graph.updates import Optimiser, ShortReplay, first_weights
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

ROUND_STEPS = 5000
SAVED_TABLES = ("weights", "average", "mean", "mean_square")  # of the Optimiser


class GraphSettings(PartialSettings):
    """The `graph` section of config.yaml."""

    priority_exponent: Share
    importance_exponent: Share
    replay: int = Field(ge=ROUND_STEPS, le=50_000)  # at most 0.6 GB, on the largest level
    batch: int = Field(ge=1, le=10_000)
    steps_per_update: int = Field(ge=1, le=ROUND_STEPS)
    learning_rate: float = Field(gt=0, le=1)
    learning_rate_halves: int = Field(ge=1)
    average_rate: float = Field(gt=0, le=1)
    exploration_steps: int = Field(ge=1)
    validate_every: int = Field(ge=1)


class GraphRoleSettings(PartialSettings):
    """Its part for one role, besides the rewards and the curriculum."""

    routes: int = Field(ge=1, le=MAX_ROUTES)
    reach: int = Field(ge=0, le=10_000)
    per_move: bool
    forks: int = Field(ge=0, le=MAX_FORKS)
    discount: float = Field(ge=0, lt=1)
    trace_decay: Share
    advantage_learning: float = Field(ge=0, lt=1)
    exploration: Share
    temperature: float = Field(ge=0, le=1000)


class GraphLearner(Learner):
    """Q-learning with a graph network. It needs no torch, as its gradient is compiled."""

    def __init__(self, task: LearningTask) -> None:
        super().__init__(task)
        self._settings, self.lessons = task.settings(GraphSettings), task.lessons()
        self._role = role = task.role_settings(GraphRoleSettings)
        assert task.senses.board
        sweep = role.routes, role.reach, int(role.per_move), role.forks
        self._design = Design(*board_sizes(task.senses.board), *sweep)
        self._rule = TargetRule(role.discount, role.trace_decay, role.advantage_learning)
        self._actors = [
            LessonActor(lesson, self._rule)
            for lesson in self.lessons
            for _ in range(lesson.settings.games)
        ]
        rows = rows_by_sense(self._design)
        self._unused_rows = [row for sense in self.unused_senses for row in rows[sense]]
        weights = first_weights(self._design, np.random.default_rng(task.seed))
        weights[self._unused_rows] = 0
        self._optimiser = Optimiser(self._design, weights)
        self._replay, self._actors_sweep = ShortReplay(self._settings.replay), new_sweep()
        self.steps, self._loss = 0, 0.0

    def start_from(self, agent: TrainedAgent) -> None:
        for table in (self._optimiser.weights, self._optimiser.average):
            table[:] = Graph(agent.network).table
            table[self._unused_rows] = 0

    @property
    def validation_due(self) -> bool:
        return self.steps % self._settings.validate_every == 0

    @property
    def exploration(self) -> float:
        """Falls in a straight line from 1."""
        left = max(0.0, 1 - self.steps / self._settings.exploration_steps)
        return self._role.exploration + (1 - self._role.exploration) * left

    def compile(self) -> None:
        generator, lesson, replay = np.random.default_rng(0), self.lessons[0], ShortReplay(1)
        lesson.start(0)._replace(moves=1).play(self.network(), lesson.senses)
        actor = LessonActor(lesson, self._rule)
        replay.add(actor.collect(self._behaviour(), self._actors_sweep, 1, generator)[0][0])
        self._optimiser.gradient(replay.held, np.zeros(1, np.int64), np.ones(1))

    def network(self) -> Network:
        """A running average of the weights: it plays more steadily than they do."""
        return graph_network(self._design, self._optimiser.average)

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        settings, before = self._settings, self.steps
        to_validation = settings.validate_every - before % settings.validate_every
        steps, every = min(ROUND_STEPS, steps_left, to_validation), settings.steps_per_update
        acting, learning = np.random.default_rng([self.task.seed, before]).spawn(2)
        played = workers.submit(self._act, self._behaviour(), steps, context.mastery, acting)
        if len(self._replay) and (updates := (before + steps) // every - before // every):
            self._learn(updates, learning)
        parts, episodes = played.result()
        for part in parts:
            self._replay.add(part)
        self.steps += steps
        metrics = {"loss": self._loss, "exploration": self.exploration}
        return TrainResult(steps, episodes, metrics=metrics)

    def _behaviour(self) -> Behaviour:
        weights = aligned_copy(self._optimiser.weights)
        return Behaviour(self._design, weights, self.exploration, self._role.temperature)

    def _act(
        self, behaviour: Behaviour, steps: int, mastery: float, generator: np.random.Generator
    ) -> tuple[list[Experience], list[Outcome]]:
        lessons = unlocked(self.lessons, mastery)
        actors = [actor for actor in self._actors if actor.lesson in lessons]
        parts, episodes = [], []
        for index, actor in enumerate(actors):
            share = (steps + index) // len(actors)
            played, ended = actor.collect(behaviour, self._actors_sweep, share, generator)
            parts += played
            episodes += ended
        return parts, episodes

    def _learn(self, updates: int, generator: np.random.Generator) -> None:
        settings, losses = self._settings, []
        exponents = settings.priority_exponent, settings.importance_exponent
        batches = self._replay.sample((updates, settings.batch), exponents, generator)
        learning_rate = settings.learning_rate / (1 + self.steps / settings.learning_rate_halves)
        for slots, importance in zip(*batches, strict=True):
            loss, gradient = self._optimiser.gradient(self._replay.held, slots, importance)
            if not np.isfinite(gradient).all():
                raise NeurocadeError("Training diverged. Lower graph.learning_rate or the rewards.")
            gradient[self._unused_rows] = 0
            self._optimiser.step(gradient, learning_rate, settings.average_rate)
            losses.append(loss)
        self._loss = float(np.mean(losses))

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Without the replay, which refills in a second."""
        tables = {name: getattr(self._optimiser, name).copy() for name in SAVED_TABLES}
        return {"steps": self.steps, "updates": self._optimiser.updates}, tables

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.steps, self._optimiser.updates = int(data["steps"]), int(data["updates"])
        for name in SAVED_TABLES:
            table = getattr(self._optimiser, name)
            table[:] = arrays[name].reshape(table.shape)
