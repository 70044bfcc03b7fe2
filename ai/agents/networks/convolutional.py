"""The convolutional network, which reads a row of the `grid` senses as a picture."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from neurocade.ai.agents.networks.base import (
    MAX_WEIGHTS,
    PATCH_ROW,
    WRONG_SHAPES,
    LayerDiagram,
    Network,
    best_scoring_move,
)
from neurocade.ai.agents.networks.dense import (
    Dense,
    TorchLayers,
    run_layer,
    run_layers,
    score_and_offset,
)
from neurocade.ai.grid import LocalGrid
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array

WALL_LIGHT = 0.04  # how brightly the picture shows a wall


class Convolution(NamedTuple):
    """Square and without padding. Its inputs, and so a filter's, are ordered (y, x, plane)."""

    side: int  # of its input
    size: int  # of a filter
    stride: int

    @property
    def side_out(self) -> int:
        return (self.side - self.size) // self.stride + 1


FIELDS = len(Convolution._fields)


@kernel
def _convolve(
    shape: Array, weights: Array, biases: Array, inputs: Array, outputs: Array, work: Array
) -> tuple[int, int]:
    """Returns how many weights and biases it has used. ReLU follows."""
    side, size, stride = shape[0], shape[1], shape[2]
    planes, side_out = len(inputs) // side**2, (side - size) // stride + 1
    filters, span, patch = len(outputs) // side_out**2, size * planes, work[PATCH_ROW]
    for place in range(side_out**2):
        top, left = place // side_out * stride, place % side_out * stride
        for y in range(size):
            seen, copy = inputs[((top + y) * side + left) * planes :], patch[y * span :]
            for index in range(span):
                copy[index] = seen[index]
        nodes = outputs[place * filters :]
        run_layer(weights, biases[:filters], patch[: size * span], nodes, 0.0, work)
    return size * span * filters, filters


@kernel
def _score(network: Network, senses: Array, work: Array) -> tuple[float, float]:
    inputs, weight, bias, count = senses, 0, 0, len(network.convolutions) // FIELDS
    for layer in range(1, count + 1):
        shape = network.convolutions[FIELDS * (layer - 1) :]
        weights, outputs = network.weights[weight:], work[layer % 2][: network.widths[layer]]
        used = _convolve(shape, weights, network.biases[bias:], inputs, outputs, work)
        inputs, weight, bias = outputs, weight + used[0], bias + used[1]
    row = run_layers(network, inputs, work, count + 1, weight, bias)
    return score_and_offset(network, work[row])


class Convolutional(Dense):
    """A dense network whose first layers are `convolutions`, with one bias for each filter.

    A convolution's matrix has the shape (a filter's inputs, filters).
    """

    name = "convolutional"
    tables = (*Dense.tables, "convolutions")
    value_moves = staticmethod(best_scoring_move(_score))

    def picture(self, signals: Array, grid: LocalGrid | None) -> LayerDiagram:
        """The senses are shown as one picture of the board."""
        (_, senses), *hidden = self._layer_diagram(signals).layers
        planes = senses.reshape(self._convolutions()[0].side ** 2, -1)
        board = np.maximum(WALL_LIGHT * planes[:, 0], planes[:, 1:].max(1, initial=0))
        return LayerDiagram([("its view", board), *hidden])

    def _convolutions(self) -> list[Convolution]:
        return [Convolution(*row) for row in self.network.convolutions.reshape(-1, FIELDS).tolist()]

    def _widths_fault(self, inputs: int, actions: int | None) -> str:
        network = self.network
        if fault := super()._widths_fault(inputs, actions):
            return fault
        count, rest = divmod(len(network.convolutions), FIELDS)
        if rest or not 0 < count <= len(network.widths) - 2 or network.activations.any():
            return "its convolutions must use ReLU, and lead to a dense layer of 1 or 2 outputs"
        widths, side, products = network.widths.tolist(), int(network.convolutions[0]), 0
        for index, each in enumerate(self._convolutions()):
            if not (each.side == side and 1 <= each.size <= side and 1 <= each.stride <= side):
                return "a filter does not fit its picture"
            if widths[index] % side**2 or widths[index + 1] % each.side_out**2:
                return WRONG_SHAPES
            products += widths[index] // side**2 * each.size**2 * widths[index + 1]
            side = each.side_out
        if products > MAX_WEIGHTS:
            return f"it takes more than {MAX_WEIGHTS:,} products a move"
        return ""

    def _matrix_shapes(self) -> list[tuple[int, int]]:
        shapes = super()._matrix_shapes()
        for index, each in enumerate(self._convolutions()):
            inputs, outputs = shapes[index]
            shapes[index] = inputs // each.side**2 * each.size**2, outputs // each.side_out**2
        return shapes

    def _rows_reading(self, senses: Sequence[int], rows: int) -> Array:
        """A filter serves every cell, so the senses' whole planes go."""
        planes = rows // self._convolutions()[0].size ** 2
        return np.isin(np.arange(rows) % planes, np.array(senses, int) % planes)

    def _patches(self, layer: int, inputs: Array) -> Array:
        convolutions = self._convolutions()
        if layer >= len(convolutions):
            return inputs
        side, size, stride = convolutions[layer]
        picture = inputs.reshape(side, side, -1)
        patch = size, size, picture.shape[2]
        return sliding_window_view(picture, patch)[::stride, ::stride].reshape(-1, np.prod(patch))


def convolutional_network(
    side: int, filters: Sequence[tuple[Array, Array, int]], dense: TorchLayers
) -> Network:
    """`filters` are each Conv2d's weight, bias and stride. `dense` takes (y, x, filter) order."""
    network = Dense.from_layers(dense)
    weights, widths, shapes = [], [], []
    for weight, _, stride in filters:
        weights.append(weight.transpose(2, 3, 1, 0).ravel())
        widths.append(side * side * weight.shape[1])
        shapes.append(Convolution(side, weight.shape[2], stride))
        side = shapes[-1].side_out
    return Convolutional.build(
        weights=np.concatenate([*weights, network.weights]),
        biases=np.concatenate([*(bias for _, bias, _ in filters), network.biases]),
        widths=[*widths, *network.widths],
        convolutions=np.ravel(shapes),
    )
