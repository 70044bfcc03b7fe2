"""DQN: its settings, its network, its learning target and its training loop.

In each round, collectors play with the last round's network and fill the replay, while this
round's updates are made. rollout.py has the collectors, and replay.py the replay.
"""

from abc import ABC, abstractmethod
from concurrent.futures import Executor
from copy import deepcopy
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import Network, dense_network, without_senses
from neurocade.ai.compiled_play import Outcome
from neurocade.ai.learners.adam import adam_arrays, restore_adam
from neurocade.ai.learners.dqn.replay import Replay, Transitions
from neurocade.ai.learners.dqn.rollout import Collector
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.learners.torch_layers import arrays_of, load_layers
from neurocade.ai.seeds import training_seed
from neurocade.ai.training.curriculum import Lesson, PartialSettings, unlocked
from neurocade.ai.training.learner import (
    Learner,
    LearningTask,
    Share,
    TrainingContext,
    TrainResult,
    Widths,
)
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

ROUND_STEPS = 8000
WARM_UP_SHARE = 0.1  # of the replay is filled before any update, also after resuming
LOGIT_GAIN = 0.05  # brings a policy's outputs down to the size of Q-values
_DIRECTION_BITS = torch.tensor([1, 2, 4, 8])


class QLearningSettings(PartialSettings):
    """The settings of Q-learning with any network. config.yaml explains them under `dqn`."""

    double: bool
    dueling: bool
    prioritized: bool
    priority_exponent: Share
    importance_exponent: Share
    replay: int = Field(ge=1, le=10_000_000)
    batch: int = Field(ge=1, le=65_536)
    steps_per_update: int = Field(ge=1)
    learning_rate: float = Field(gt=0, le=1)
    learning_rate_halves: int = Field(ge=1)
    target_rate: float = Field(gt=0, le=1)
    average_rate: float = Field(gt=0, le=1)
    exploration_steps: int = Field(ge=1)


class DqnSettings(QLearningSettings):
    """The `dqn` section of config.yaml."""

    hidden: Widths
    validate_every: int = Field(ge=1)


class QRoleSettings(PartialSettings):
    """The settings of Q-learning that each role has for itself."""

    discount: float = Field(ge=0, lt=1)
    n_step: int = Field(ge=1, le=100)
    advantage_learning: float = Field(ge=0, lt=1)
    exploration: Share


def legal_mask(bits: Tensor) -> Tensor:
    """From the legal moves as bits, (...), to booleans, (..., 4)."""
    return (bits.unsqueeze(-1) & _DIRECTION_BITS.to(bits.device)) > 0


class QFunction(nn.Module, ABC):
    """A torch model that gives each legal move a Q-value, from that move's own senses.

    With a dueling head (Wang et al., 2016), a move has two outputs: its advantage, and its
    estimate of the state's value.
    """

    linears: list[nn.Linear]

    def weighted_layers(self) -> list[nn.Linear | nn.Conv2d]:
        """In the order of the flattened network's."""
        return [*self.linears]

    def features(self, senses: Tensor, legal: Tensor, rows: Tensor) -> Tensor:
        """What `heads` takes for each legal move. A row is state * 4 + direction."""
        return senses.flatten(0, 1).index_select(0, rows).float()

    @abstractmethod
    def heads(self, features: Tensor) -> Tensor:
        """From (moves, features) to (moves, 1), or (moves, 2) for a dueling head."""

    @abstractmethod
    def flattened(self) -> Network:
        """The same function as flat arrays, which play without torch."""

    def forward(self, senses: Tensor, legal: Tensor) -> Tensor:
        """From (n, 4, senses) and (n, 4) to Q-values, (n, 4), with -inf where not legal."""
        rows = legal.flatten().nonzero().squeeze(1)
        outputs = self.heads(self.features(senses, legal, rows))
        heads = outputs.new_zeros(legal.numel(), outputs.shape[1]).index_copy(0, rows, outputs)
        advantage, value = heads[:, 0].view(-1, 4), heads[:, -1].view(-1, 4)
        baseline = (value - advantage).sum(1, keepdim=True) / legal.sum(1, keepdim=True)
        return torch.masked_fill(advantage + baseline, ~legal, -torch.inf)


class QNetwork(QFunction):
    """A stack of dense layers, with ReLU between them."""

    def __init__(self, inputs: int, hidden: list[int], dueling: bool, seed: int) -> None:
        super().__init__()
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            widths = pairwise([inputs, *hidden, 2 if dueling else 1])
            self.linears = [nn.Linear(*pair) for pair in widths]
        self.layers = nn.ModuleList(self.linears)

    def heads(self, features: Tensor) -> Tensor:
        for layer in self.linears[:-1]:
            features = layer(features).relu_()
        outputs: Tensor = self.linears[-1](features)
        return outputs

    def flattened(self) -> Network:
        return dense_network(list(map(arrays_of, self.linears)))


@torch.no_grad()
def soft_update(target: QFunction, online: QFunction, tau: float) -> None:
    """Moves the weights of `target` this share of the way to those of `online`."""
    for own, theirs in zip(target.parameters(), online.parameters(), strict=True):
        own.lerp_(theirs, tau)


def td_target(
    q: Tensor,
    next_q_target: Tensor,
    next_q_online: Tensor,
    moves: Tensor,
    returns: Tensor,
    discounts: Tensor,
    advantage_learning: float,
) -> Tensor:
    """What each move is to be worth. `q` is the target network's, in the state before the move.

    In Double DQN (van Hasselt et al., 2016) the online network chooses the next move, and the
    target network values it. Advantage learning (Bellemare et al., 2016) lowers a move's target
    by a share of its action gap.
    """
    next_value = next_q_target.gather(1, next_q_online.argmax(1, keepdim=True)).squeeze(1)
    action_gap = q.amax(1) - q.gather(1, moves.unsqueeze(1)).squeeze(1)
    return returns + discounts * next_value - advantage_learning * action_gap


class QLearner(Learner):
    """Q-learning of any QFunction. A subclass reads its settings and makes its model."""

    collector_type: ClassVar[type[Collector]] = Collector
    settings_key: ClassVar[str] = ""  # where `settings` are, if not right in its section

    def __init__(
        self, task: LearningTask, settings: QLearningSettings, model: QFunction, validate_every: int
    ) -> None:
        super().__init__(task)
        torch.set_num_threads(1)  # faster at this size, and the same on every core count
        self.settings, self.role_settings = settings, task.role_settings(QRoleSettings)
        self.lessons = task.lessons()
        self._collectors = [
            self._new_collector(lesson)
            for lesson in self.lessons
            for _ in range(lesson.settings.games)
        ]
        alpha = settings.priority_exponent if settings.prioritized else 0.0
        self.replay = Replay(settings.replay, alpha, settings.importance_exponent)
        self.steps, self._loss, self._validate_every = 0, 0.0, validate_every
        self._device = torch.device("cpu")
        self.use_model(model)

    def use_model(self, model: QFunction) -> None:
        """Learn on from this model, with a fresh optimiser. The replay stays."""
        self.online, self.target, self.average = model, deepcopy(model), deepcopy(model)
        self._optimiser = torch.optim.Adam(model.parameters(), fused=True)

    def start_from(self, agent: TrainedAgent) -> None:
        maker = LEARNERS.get(agent.info.algorithm)
        gain = 1 if maker and maker.gives_q_values else LOGIT_GAIN
        load_layers(self.online.weighted_layers(), agent.network, gain)
        self.use_model(self.online)

    @property
    def validation_due(self) -> bool:
        return self.steps % self._validate_every == 0

    @property
    def epsilon(self) -> float:
        """The share of random moves. It falls in a straight line from 1."""
        left = max(0.0, 1 - self.steps / self.settings.exploration_steps)
        return self.role_settings.exploration + (1 - self.role_settings.exploration) * left

    def network(self) -> Network:
        """A running average of the online weights: it plays more steadily than they do."""
        return without_senses(self.average.flattened(), self.unused_senses)

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        """One round. It ends at a validation, or at `steps_left`, if that comes sooner."""
        before, every = self.steps, self.settings.steps_per_update
        steps = min(ROUND_STEPS, steps_left, self._validate_every - before % self._validate_every)
        acting, learning = np.random.default_rng([self.task.seed, before]).spawn(2)
        policy = without_senses(self.online.flattened(), self.unused_senses)
        experience = workers.submit(self._collect, policy, steps, context, acting)
        updates = (before + steps) // every - before // every
        if updates and len(self.replay) >= WARM_UP_SHARE * self.settings.replay:
            self._loss = float(np.mean([self._update(learning) for _ in range(updates)]))
        transitions, episodes = experience.result()
        transitions.senses[..., self.unused_senses] = 0
        self.replay.add(transitions)
        self.steps += steps
        return TrainResult(steps, episodes, 0, {"loss": self._loss, "exploration": self.epsilon})

    def _collect(
        self, policy: Network, steps: int, context: TrainingContext, generator: np.random.Generator
    ) -> tuple[Transitions, list[Outcome]]:
        """The collectors of the open lessons share the steps."""
        lessons = unlocked(self.lessons, context.mastery)
        collectors = [collector for collector in self._collectors if collector.lesson in lessons]
        parts, episodes = [], []
        for index, collector in enumerate(collectors):
            share = (steps + index) // len(collectors)
            made, ended = collector.collect(policy, context.pool, share, self.epsilon, generator)
            parts += made
            episodes += ended
        return Transitions(*map(np.concatenate, zip(*parts, strict=True))), episodes

    def _update(self, generator: np.random.Generator) -> float:
        """One step of gradient descent on a batch from the replay. Returns the loss."""
        settings, gap_share = self.settings, self.role_settings.advantage_learning
        slots, batch, weights = self.replay.sample(settings.batch, generator)
        senses, bits, moves, returns, discounts, importance = (
            torch.from_numpy(array).to(self._device) for array in (*batch, weights)
        )
        legal = legal_mask(bits)
        with torch.no_grad():
            both = self.target(senses.flatten(0, 1), legal.flatten(0, 1)).view(-1, 2, 4)
            q, next_q_target = both[:, 0], both[:, 1]
            next_q_online = (
                self.online(senses[:, 1], legal[:, 1]) if settings.double else next_q_target
            )
            target = td_target(
                q, next_q_target, next_q_online, moves, returns, discounts, gap_share
            )
        q_online = self.online(senses[:, 0], legal[:, 0]).gather(1, moves.unsqueeze(1)).squeeze(1)
        td_errors = q_online - target
        # Squared, not Huber: a rare death has to weigh as much as it costs.
        loss = (importance * td_errors.square()).mean()
        if not loss.isfinite():
            key = ".".join(filter(None, [self.task.algorithm, self.settings_key, "learning_rate"]))
            raise NeurocadeError(f"Training diverged. Lower {key} or the rewards.")
        self._optimiser.zero_grad()
        loss.backward()
        decay = 1 + self.steps / settings.learning_rate_halves
        self._optimiser.param_groups[0]["lr"] = settings.learning_rate / decay
        self._optimiser.step()
        soft_update(self.target, self.online, settings.target_rate)
        soft_update(self.average, self.online, settings.average_rate)
        self.replay.update_priorities(slots, td_errors.numpy(force=True))
        return float(loss.item())

    def _new_collector(self, lesson: Lesson) -> Collector:
        own = self.role_settings
        return self.collector_type(lesson, own.n_step, own.discount)

    def _models(self) -> dict[str, QFunction]:
        return {"online": self.online, "target": self.target, "average": self.average}

    def compile(self) -> None:
        generator, network, replay = np.random.default_rng(0), self.network(), Replay(1, 0, 0)
        for lesson in self.lessons:
            setup = lesson.start(training_seed(generator), [network])
            setup._replace(moves=1).play(network, lesson.senses)
            made, _ = self._new_collector(lesson).collect(network, [network], 1, 0.0, generator)
            replay.add(made[0])
        replay.sample(1, generator)

    def move_to(self, device: str) -> None:
        """Games are still played on the CPU."""
        self._device = torch.device(device)
        for model in self._models().values():
            model.to(self._device)
        self._optimiser.load_state_dict(self._optimiser.state_dict())  # moves its moments too

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Without the replay, which is large and refills in a second."""
        weights = {
            f"{name}.{key}": tensor.numpy(force=True)
            for name, model in self._models().items()
            for key, tensor in model.state_dict().items()
        }
        return {"steps": self.steps}, weights | adam_arrays(self._optimiser)

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.steps = int(data["steps"])
        for name, model in self._models().items():
            keys = model.state_dict()
            model.load_state_dict({key: torch.tensor(arrays[f"{name}.{key}"]) for key in keys})
        restore_adam(self._optimiser, arrays)


class DqnLearner(QLearner):
    """Q-learning with a dense network."""

    def __init__(self, task: LearningTask) -> None:
        settings = task.settings(DqnSettings)
        model = QNetwork(len(task.senses.labels), settings.hidden, settings.dueling, task.seed)
        super().__init__(task, settings, model, settings.validate_every)
