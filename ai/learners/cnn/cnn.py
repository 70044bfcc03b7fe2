"""DQN with a convolutional network, and a replay that holds one picture for each state."""

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from neurocade.ai.agents import networks
from neurocade.ai.agents.networks import MAX_WIDTH, Convolution, Network
from neurocade.ai.grid import FULL, LocalGrid
from neurocade.ai.learners.dqn.dqn import DeepQLearner, DqnSettings, QNetwork
from neurocade.ai.learners.dqn.targets import NStepReturns
from neurocade.ai.learners.q_learning.collector import Rollout
from neurocade.ai.learners.torch_layers import arrays_of
from neurocade.ai.training.learner import LearningTask
from neurocade.game.core.config import Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

FIRST_MOVE = np.array([(bits & -bits).bit_length() - 1 for bits in range(16)])  # by legal moves


class ConvolutionSettings(Settings):
    """These settings describe one convolutional layer."""

    filters: int = Field(ge=1, le=256)
    size: int = Field(ge=1, le=17)
    stride: int = Field(ge=1, le=17)


class CnnSettings(DqnSettings):
    """This is the `cnn` section of defaults.yaml."""

    convolutions: list[ConvolutionSettings] = Field(min_length=1, max_length=4)


def _widths(grid: LocalGrid, settings: CnnSettings) -> list[int]:
    """Counts how many outputs each convolution has."""
    side, widths = grid.side, []
    for each in settings.convolutions:
        if max(each.size, each.stride) > side:
            cause = f"a size or stride is larger than its picture, which is {side} cells wide"
            raise NeurocadeError(f"cnn.convolutions: {cause}.")
        side = Convolution(side, each.size, each.stride).side_out
        widths.append(side * side * each.filters)
    if max(widths) > MAX_WIDTH:
        cause = f"a layer has {max(widths):,} outputs, and the limit is {MAX_WIDTH:,}"
        raise NeurocadeError(f"cnn.convolutions: {cause}. Use fewer filters or a longer stride.")
    return widths


class ConvolutionalQNetwork(QNetwork):
    """This network takes one picture for a state, and turns it to face each legal move."""

    turns: Tensor  # by quarter turns: where each cell of the turned picture comes from

    def __init__(self, grid: LocalGrid, settings: CnnSettings, seed: int) -> None:
        super().__init__(_widths(grid, settings)[-1], settings.hidden, settings.dueling, seed)
        self._side, self._planes = grid.side, len(grid.planes)
        self.convolutions: list[nn.Conv2d] = []
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            planes = self._planes
            for each in settings.convolutions:
                self.convolutions.append(nn.Conv2d(planes, each.filters, each.size, each.stride))
                planes = each.filters
        self.first_layers = nn.ModuleList(self.convolutions)
        cells = np.arange(grid.side**2).reshape(grid.side, -1)
        turns = np.stack([np.rot90(cells, -quarters).ravel() for quarters in range(4)])
        self.register_buffer("turns", torch.from_numpy(turns), persistent=False)

    def weighted_layers(self) -> list[nn.Linear | nn.Conv2d]:
        return [*self.convolutions, *self.linears]

    def features(self, senses: Tensor, legal: Tensor, rows: Tensor) -> Tensor:
        positions, first = rows // 4, legal.byte().argmax(1)
        cells = self.turns[(rows - first[positions]) % 4] + positions[:, None] * self._side**2
        turned = senses.reshape(-1, self._planes).index_select(0, cells.flatten())
        pictures = turned.view(-1, self._side, self._side, self._planes)
        signal = pictures.float().mul_(1 / FULL).permute(0, 3, 1, 2)
        for layer in self.convolutions:
            signal = layer(signal).relu_()
        return signal.permute(0, 2, 3, 1).flatten(1)

    def flattened(self) -> Network:
        filters = [(*arrays_of(layer), layer.stride[0]) for layer in self.convolutions]
        dense = list(map(arrays_of, self.linears))
        return networks.convolutional_network(self._side, filters, dense)


class PictureReturns(NStepReturns):
    """This rule keeps only the first legal move's picture, as the others are it, turned."""

    def stored_senses(self, rollout: Rollout) -> Array:
        rows = rollout.senses[np.arange(len(rollout.legal)), FIRST_MOVE[rollout.legal]]
        pictures: Array = np.rint(rows * FULL).astype(np.uint8)
        return pictures


class CnnLearner(DeepQLearner):
    """This is DQN with a convolutional network."""

    rule_type = PictureReturns

    def __init__(self, task: LearningTask) -> None:
        assert task.senses.grid
        settings = task.settings(CnnSettings)
        model = ConvolutionalQNetwork(task.senses.grid, settings, task.seed)
        if fault := networks.network_fault(model.flattened(), len(task.senses.labels)):
            raise NeurocadeError(f"cnn: {fault}. Use smaller `convolutions` or `hidden` layers.")
        super().__init__(task, settings, model, settings.validate_every)
