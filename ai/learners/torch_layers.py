"""Copying weights between torch's layers and a flat network."""

from collections.abc import Sequence

import torch
from torch import nn

from neurocade.ai.agents.networks import Network, kind_of
from neurocade.ai.agents.networks.dense import Dense
from neurocade.game.core.records import Array


def arrays_of(layer: nn.Linear | nn.Conv2d) -> tuple[Array, Array]:
    """Returns a layer's weight and its bias."""
    assert layer.bias is not None
    return layer.weight.numpy(force=True), layer.bias.numpy(force=True)


@torch.no_grad()
def load_layers(layers: Sequence[nn.Linear | nn.Conv2d], network: Network, gain: float = 1) -> None:
    """Gives the layers the network's weights, with its outputs multiplied by `gain`.

    They may add a dueling head, or drop one, and still choose the same moves.
    """
    kind = kind_of(network)
    assert isinstance(kind, Dense)
    for layer, (weights, biases) in zip(layers, kind.layers(), strict=True):
        assert layer.bias is not None
        if layer is layers[-1]:
            outputs = [min(output, len(biases) - 1) for output in range(len(layer.bias))]
            weights, biases = gain * weights[:, outputs], gain * biases[outputs]
        if isinstance(layer, nn.Conv2d):
            weights = weights.reshape(*layer.kernel_size, -1, len(biases)).transpose(3, 2, 0, 1)
        else:
            weights = weights.T
        layer.weight.copy_(torch.tensor(weights))
        layer.bias.copy_(torch.tensor(biases))
