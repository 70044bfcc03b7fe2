"""The convolutional Q-network in torch."""

import numpy as np
import torch
from torch import Tensor, nn

from neurocade.ai.agents.networks import MAX_WIDTH, Convolution, Network, convolutional_network
from neurocade.ai.grid import FULL, LocalGrid
from neurocade.ai.learners.cnn.settings import CnnSettings
from neurocade.ai.learners.dqn.model import QNetwork, arrays_of
from neurocade.game.core.errors import NeurocadeError


def _widths(grid: LocalGrid, settings: CnnSettings) -> list[int]:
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
    """Takes one picture of bytes for a position, as `WindowActor` keeps it, and turns it itself."""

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
        return convolutional_network(self._side, filters, list(map(arrays_of, self.linears)))
