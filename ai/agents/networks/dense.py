"""The network of fully connected layers, which scores one move at a time."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import ClassVar, NamedTuple

import numpy as np

from neurocade.ai.agents.networks.base import (
    ACTIVE_ROW,
    MAX_WIDTH,
    WRONG_SHAPES,
    HeatMaps,
    LayerDiagram,
    Network,
    NetworkKind,
    Picture,
    best_scoring_move,
)
from neurocade.ai.agents.vectors import LANES, load_from, splat, store_from
from neurocade.ai.grid import LocalGrid
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array

MAX_LAYERS = 1000
BETWEEN_LAYERS = ("relu", "tanh")  # as torch has them
DRAWN_LAYERS = 4  # counting the senses

TorchLayers = Sequence[tuple[Array, Array]]  # each weight (outputs, inputs), and its bias


class Layer(NamedTuple):
    """One layer's part of a network's tables."""

    weights: Array  # (inputs, outputs)
    biases: Array


@kernel
def _sum_wide(weights: Array, biases: Array, inputs: Array, active: Array, outputs: Array) -> None:
    """Sum LANES nodes at a time, in registers. The last vector may overlap the one before it."""
    width = len(biases)
    for start in range(0, width, LANES):
        first = min(start, width - LANES)
        sums = load_from(biases, first)
        for place in range(len(active)):
            index = int(active[place])
            signal = splat(inputs[np.uint64(index)])
            sums = sums + signal * load_from(weights, index * width + first)
        store_from(outputs, first, sums)


@kernel
def _sum_narrow(
    weights: Array, biases: Array, inputs: Array, active: Array, outputs: Array
) -> None:
    width = len(biases)
    for node in range(width):
        outputs[node] = biases[node]
    for place in range(len(active)):
        index = int(active[place])
        signal, row = inputs[np.uint64(index)], np.uint64(index * width)
        for node in range(width):
            outputs[node] += signal * weights[row + np.uint64(node)]


@kernel
def run_layer(
    weights: Array, biases: Array, inputs: Array, outputs: Array, floor: float, work: Array
) -> None:
    """Each node adds its inputs in order, so every CPU gives the same."""
    # The inputs that are not zero are listed first, as a test among the sums is hard to predict.
    width, active, count = len(biases), work[ACTIVE_ROW], 0
    for index in range(len(inputs)):
        active[np.uint64(count)] = index
        count += inputs[index] != 0
    if width >= LANES:
        _sum_wide(weights, biases, inputs, active[:count], outputs)
    else:
        _sum_narrow(weights, biases, inputs, active[:count], outputs)
    for node in range(width):
        outputs[node] = max(outputs[node], np.float32(floor))


@kernel
def run_layers(
    network: Network, inputs: Array, work: Array, first: int, weight: int, bias: int
) -> int:
    """Run the layers from `first`, counting from 1, whose tables start at `weight` and `bias`.

    Layer n writes into `work[n % 2]`. Returns the row of `work` that holds the outputs.
    """
    last = len(network.widths) - 1
    is_tanh = len(network.activations) > 0 and network.activations[0] > 0
    for layer in range(first, last + 1):
        width = network.widths[layer]
        biases, outputs = network.biases[bias : bias + width], work[layer % 2][:width]
        floor = -np.inf if layer == last or is_tanh else 0.0
        run_layer(network.weights[weight:], biases, inputs, outputs, floor, work)
        if is_tanh and layer < last:
            for index in range(width):
                outputs[index] = math.tanh(outputs[index])
        inputs, weight, bias = outputs, weight + len(inputs) * width, bias + width
    return last % 2


@kernel
def score_and_offset(network: Network, outputs: Array) -> tuple[float, float]:
    """One output is the move's value. Two are a dueling head's advantage and state value."""
    score = float(np.float64(outputs[0]))
    return score, float(np.float64(outputs[network.widths[-1] - 1])) - score


@kernel
def _score(network: Network, senses: Array, work: Array) -> tuple[float, float]:
    return score_and_offset(network, work[run_layers(network, senses, work, 1, 0, 0)])


class Dense(NetworkKind):
    """`widths` are the senses' and then each layer's, and `weights` each layer's matrix in turn.

    `activations` is empty for ReLU, or has one index of BETWEEN_LAYERS for all hidden layers.
    """

    name = "dense"
    tables: ClassVar[tuple[str, ...]] = ("weights", "biases", "widths", "activations")
    value_moves = staticmethod(best_scoring_move(_score))

    @classmethod
    def from_layers(cls, layers: TorchLayers, activation: str = "relu") -> Network:
        return cls.build(
            weights=np.concatenate([weight.T.ravel() for weight, _ in layers]),
            biases=np.concatenate([bias for _, bias in layers]),
            widths=[layers[0][0].shape[1], *(len(bias) for _, bias in layers)],
            activations=[] if activation == "relu" else [BETWEEN_LAYERS.index(activation)],
        )

    def layers(self) -> Iterator[Layer]:
        """List the layers, as views of the tables."""
        weights, biases = self.network.weights, self.network.biases
        for inputs, outputs in self._matrix_shapes():
            yield Layer(weights[: inputs * outputs].reshape(inputs, outputs), biases[:outputs])
            weights, biases = weights[inputs * outputs :], biases[outputs:]

    def fault(self, inputs: int, actions: int | None) -> str:
        network = self.network
        widths, functions = network.widths, network.activations
        if len(widths) - 1 > MAX_LAYERS:
            return f"it has more than {MAX_LAYERS:,} layers"
        if len(widths) < 2 or widths.min() < 1 or widths.max() > MAX_WIDTH or widths[-1] > 4:
            return f"its layers must be 1 to {MAX_WIDTH:,} wide, and end in 1 to 4 outputs"
        if len(functions) > 1 or not all(0 <= each < len(BETWEEN_LAYERS) for each in functions):
            return "its layers have an unknown function"
        if fault := self._widths_fault(inputs, actions):
            return fault
        rows, columns = np.array(self._matrix_shapes()).T
        fits = len(network.weights) == rows @ columns and len(network.biases) == columns.sum()
        return "" if fits else WRONG_SHAPES

    def without_senses(self, senses: Sequence[int]) -> Network:
        blind = self.network._replace(weights=self.network.weights.copy())
        first = next(type(self)(blind).layers()).weights
        first[self._rows_reading(senses, len(first))] = 0
        return blind

    def signals(self, senses: Array, legal: int, move: int, work: Array) -> Array:
        signals, last = [self._inputs(senses, legal, move)], len(self.network.widths) - 2
        for index, (weights, biases) in enumerate(self.layers()):
            sums = np.ravel(self._patches(index, signals[-1]) @ weights + biases)
            if index < last:
                sums = np.tanh(sums) if self.network.activations.any() else np.maximum(sums, 0)
            signals.append(sums)
        return np.concatenate(signals)

    def picture(self, signals: Array, grid: LocalGrid | None) -> Picture:
        """With one weight for each sense of a grid, as HyperNEAT has, the weights are shown."""
        if grid and self.network.widths.tolist() == [len(grid.places), 1]:
            return HeatMaps(grid, self.network.weights)
        return self._layer_diagram(signals)

    def _layer_diagram(self, signals: Array) -> LayerDiagram:
        widths = self.network.widths
        senses, *hidden = np.split(np.abs(signals), np.cumsum(widths))[: len(widths) - 1]
        layers = [(f"{len(nodes)} nodes", nodes / (nodes.max() or 1)) for nodes in hidden]
        return LayerDiagram([(f"{len(senses)} senses", senses), *layers][:DRAWN_LAYERS])

    # The policy and the convolutional network differ from this kind only in what follows.

    def _widths_fault(self, inputs: int, actions: int | None) -> str:
        widths = self.network.widths
        if widths[0] != inputs:
            return f"it takes {widths[0]} senses where there are {inputs}"
        return "it must end in 1 or 2 outputs" if widths[-1] > 2 else ""

    def _matrix_shapes(self) -> list[tuple[int, int]]:
        return list(pairwise(self.network.widths.tolist()))

    def _rows_reading(self, senses: Sequence[int], rows: int) -> Array:
        """Which rows of the first layer's matrix read these senses."""
        return np.array([sense % rows for sense in senses], int)

    def _inputs(self, senses: Array, legal: int, move: int) -> Array:
        return np.asarray(senses[move])

    def _patches(self, layer: int, inputs: Array) -> Array:
        """What that layer's matrix is applied to."""
        return inputs


def dense_network(layers: TorchLayers, activation: str = "relu") -> Network:
    """Build one that scores a move. A Policy has an output for each action instead."""
    assert len(layers[-1][1]) <= 2, "a dense network has 1 or 2 outputs"
    return Dense.from_layers(layers, activation)
