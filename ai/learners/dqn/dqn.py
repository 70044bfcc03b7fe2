"""DQN: its settings, its torch network, and its updates. q_learning/ has the round loop."""

import math
from abc import ABC, abstractmethod
from copy import deepcopy
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import Network, dense_network, without_senses
from neurocade.ai.learners.dqn.targets import NStepReturns, Transitions, td_target
from neurocade.ai.learners.q_learning.exploration import EpsilonGreedy
from neurocade.ai.learners.q_learning.replay import Replay
from neurocade.ai.learners.q_learning.rounds import (
    QLearner,
    QModel,
    RoundRoleSettings,
    RoundSettings,
)
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.learners.torch_layers import arrays_of, load_layers
from neurocade.ai.learners.torch_state import restore_torch, torch_arrays
from neurocade.ai.training.learner import (
    LearningTask,
    Widths,
)
from neurocade.game.core.records import Array

LOGIT_GAIN = 0.05  # brings a policy's outputs down to the size of Q-values
_DIRECTION_BITS = torch.tensor([1, 2, 4, 8])


class QLearningSettings(RoundSettings):
    """These are the settings of DQN with any network."""

    double: bool
    dueling: bool
    prioritized: bool
    target_rate: float = Field(gt=0, le=1)


class DqnSettings(QLearningSettings):
    """This is the `dqn` section of the settings."""

    hidden: Widths
    validate_every: int = Field(ge=1)


class QRoleSettings(RoundRoleSettings):
    """Each role has these settings of DQN for itself."""

    n_step: int = Field(ge=1, le=100)


def legal_mask(bits: Tensor) -> Tensor:
    """Turns the legal moves from bits, (...), into booleans, (..., 4)."""
    return (bits.unsqueeze(-1) & _DIRECTION_BITS.to(bits.device)) > 0


class QFunction(nn.Module, ABC):
    """This torch model gives each legal move a Q-value, from that move's own senses.

    With a dueling head (Wang et al., 2016), a move has two outputs: its advantage, and its
    estimate of the state's value.
    """

    linears: list[nn.Linear]

    def weighted_layers(self) -> list[nn.Linear | nn.Conv2d]:
        """Lists the layers in the order that the flattened network has them."""
        return [*self.linears]

    def features(self, senses: Tensor, legal: Tensor, rows: Tensor) -> Tensor:
        """Returns what `heads` takes for each legal move. A row is state * 4 + direction."""
        return senses.flatten(0, 1).index_select(0, rows).float()

    @abstractmethod
    def heads(self, features: Tensor) -> Tensor:
        """Maps (moves, features) to (moves, 1), or (moves, 2) for a dueling head."""

    @abstractmethod
    def flattened(self) -> Network:
        """Returns the same function as flat arrays, which play without torch."""

    def forward(self, senses: Tensor, legal: Tensor) -> Tensor:
        """Maps (n, 4, senses) and (n, 4) to Q-values, (n, 4), with -inf where not legal."""
        rows = legal.flatten().nonzero().squeeze(1)
        outputs = self.heads(self.features(senses, legal, rows))
        heads = outputs.new_zeros(legal.numel(), outputs.shape[1]).index_copy(0, rows, outputs)
        advantage, value = heads[:, 0].view(-1, 4), heads[:, -1].view(-1, 4)
        baseline = (value - advantage).sum(1, keepdim=True) / legal.sum(1, keepdim=True)
        return torch.masked_fill(advantage + baseline, ~legal, -torch.inf)


class QNetwork(QFunction):
    """This is a stack of dense layers, with ReLU between them."""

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


class TorchModel(QModel):
    """This model trains a QFunction by Adam, against a target network that follows slowly."""

    def __init__(self, task: LearningTask, settings: QLearningSettings, online: QFunction) -> None:
        torch.set_num_threads(1)  # faster at this size, and the same on every core count
        self._settings, self._unused_senses = settings, task.unused_senses()
        self.advantage_learning = task.role_settings(QRoleSettings).advantage_learning
        self._device = torch.device("cpu")
        self.use(online)

    def use(self, online: QFunction) -> None:
        """Learns on from this function, with a fresh optimiser."""
        self.online, self.target, self.average = online, deepcopy(online), deepcopy(online)
        self._optimiser = torch.optim.Adam(online.parameters(), fused=True)

    def start_from(self, agent: TrainedAgent) -> None:
        maker = LEARNERS.get(agent.info.algorithm)
        gain = 1 if maker and maker.gives_q_values else LOGIT_GAIN
        load_layers(self.online.weighted_layers(), agent.network, gain)
        self.use(self.online)

    def latest(self) -> Network:
        return without_senses(self.online.flattened(), self._unused_senses)

    def averaged(self) -> Network:
        return without_senses(self.average.flattened(), self._unused_senses)

    def compile(self, replay: Replay) -> None:
        replay.sample(1, np.random.default_rng(0))

    def learn(
        self, replay: Replay, updates: int, learning_rate: float, generator: np.random.Generator
    ) -> float:
        settings, losses = self._settings, []
        self._optimiser.param_groups[0]["lr"] = learning_rate
        for _ in range(updates):
            slots, batch, importance = replay.sample(settings.batch, generator)
            errors = self._td_errors(batch)
            # Squared, not Huber: a rare death has to weigh as much as it costs.
            weights = torch.from_numpy(importance).to(self._device)
            loss: Any = (weights * errors.square()).mean()
            if not loss.isfinite():
                return math.nan
            self._optimiser.zero_grad()
            loss.backward()
            self._optimiser.step()
            soft_update(self.target, self.online, settings.target_rate)
            soft_update(self.average, self.online, settings.average_rate)
            replay.update_priorities(slots, errors.numpy(force=True))
            losses.append(loss.item())
        return float(np.mean(losses))

    def _td_errors(self, batch: Transitions) -> Tensor:
        """Returns how far each move's Q-value lies above its target."""
        senses, bits, moves, returns, discounts = (
            torch.from_numpy(table).to(self._device) for table in batch
        )
        legal = legal_mask(bits)
        with torch.no_grad():
            both = self.target(senses.flatten(0, 1), legal.flatten(0, 1)).view(-1, 2, 4)
            q, next_q_target = both[:, 0], both[:, 1]
            next_q_online = (
                self.online(senses[:, 1], legal[:, 1]) if self._settings.double else next_q_target
            )
            target = td_target(
                q, next_q_target, next_q_online, moves, returns, discounts, self.advantage_learning
            )
        q_online: Tensor = self.online(senses[:, 0], legal[:, 0])
        return q_online.gather(1, moves.unsqueeze(1)).squeeze(1) - target

    def _functions(self) -> dict[str, QFunction]:
        return {"online": self.online, "target": self.target, "average": self.average}

    def move_to(self, device: str) -> None:
        self._device = torch.device(device)
        for function in self._functions().values():
            function.to(self._device)
        self._optimiser.load_state_dict(self._optimiser.state_dict())  # moves its moments too

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        return {}, torch_arrays(self._functions(), self._optimiser)

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        restore_torch(self._functions(), self._optimiser, arrays)


class DeepQLearner(QLearner):
    """This is DQN with any QFunction. A subclass reads its settings and makes that function."""

    round_steps = 8000
    warm_up_share = 0.1
    rule_type: ClassVar[type[NStepReturns]] = NStepReturns
    model: TorchModel

    def __init__(
        self,
        task: LearningTask,
        settings: QLearningSettings,
        online: QFunction,
        validate_every: int,
    ) -> None:
        role = task.role_settings(QRoleSettings)
        if not settings.prioritized:
            settings = settings.model_copy(update={"priority_exponent": 0.0})
        model = TorchModel(task, settings, online)
        stored_as, unused_senses = task.senses.stored_as, task.unused_senses()
        rule = self.rule_type(role.n_step, role.discount, stored_as, unused_senses)
        super().__init__(task, settings, validate_every, model, rule, EpsilonGreedy())

    def move_to(self, device: str) -> None:
        """Compute the updates on this device. Games are still played on the CPU."""
        self.model.move_to(device)


class DqnLearner(DeepQLearner):
    """This is DQN with a dense network."""

    def __init__(self, task: LearningTask) -> None:
        settings = task.settings(DqnSettings)
        online = QNetwork(len(task.senses.labels), settings.hidden, settings.dueling, task.seed)
        super().__init__(task, settings, online, settings.validate_every)
