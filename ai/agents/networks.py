"""Networks as flat arrays, played by compiled code without neat or torch.

Senses fill a row for each move, `value_moves` gives each move a value, and the best is taken.

- A genome, or `dense_network`, scores each legal move from that move's row. One output is the
  value; two are a dueling head's advantage and state value.
- `convolutional_network` does the same, with convolutions before the dense layers. It reads a row
  of the `grid` senses as a picture of shape (side, side, planes).
- `dense_network` with 3 or 4 outputs is a policy, as trained on a Gymnasium environment. It has an
  output for each action: Snake's straight, right and left, or Pac-Man's four directions. It reads
  the rows end to end in that order, with zeros for a move that is not legal, as far as its first
  layer reaches: all of `moves`, or the first 14 of `basic`. That is the environment's observation.
  As there, a tie goes to the first action, and Pac-Man may choose a wall.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array

MAX_WIDTH = 4096  # nodes in a layer, or in a genome with its inputs
ACTIVATIONS = ("identity", "relu", "abs", "clamped", "tanh", "sigmoid")  # as neat-python has them
AGGREGATIONS = ("sum", "product", "max", "min")
IDENTITY, RELU, ABS, CLAMPED, TANH, SIGMOID = range(6)
SUM, PRODUCT, MAX, MIN = range(4)
BETWEEN_LAYERS = ("relu", "tanh")  # as torch has them
TURNS = (0, 3, 1)  # Snake's actions, added to its heading: straight, right, left
CONVOLUTION_FIELDS = 3


class Network(NamedTuple):
    """A network of layers has `widths`; a genome has links and nodes instead.

    A genome's values are numbered inputs first, then nodes; the last is the output.
    """

    weights: Array  # float32. Each layer's (inputs, outputs) matrix, or a genome's by link
    biases: Array  # float32, by node; a convolution has one for each filter
    widths: Array  # int64 from here on. Inputs first
    sources: Array  # by link: the value that it carries
    link_ends: Array  # by node: where its links end, and the next node's begin
    activations: Array  # by node. Layers have one of BETWEEN_LAYERS for all, or none for ReLU
    aggregations: Array
    convolutions: Array  # the fields of a Convolution for each of the first layers


class Convolution(NamedTuple):
    """Square and without padding. Its inputs, and so a filter's, are ordered (y, x, plane)."""

    side: int  # of its input
    size: int  # of a filter
    stride: int

    @property
    def side_out(self) -> int:
        return (self.side - self.size) // self.stride + 1


class Layer(NamedTuple):
    weights: Array  # (inputs, outputs), or (a filter's inputs, filters)
    biases: Array
    convolution: Convolution | None


def network_from(**tables: Sequence[float] | Array) -> Network:
    """Tables that are not given are empty."""
    kinds = {"weights": np.float32, "biases": np.float32}
    return Network(*(np.array(tables.get(n, []), kinds.get(n, np.int64)) for n in Network._fields))


def dense_network(layers: Sequence[tuple[Array, Array]], activation: str = "relu") -> Network:
    """From (weight, bias) pairs in torch's shapes: (outputs, inputs) and (outputs,)."""
    return network_from(
        weights=np.concatenate([weight.T.ravel() for weight, _ in layers]),
        biases=np.concatenate([bias for _, bias in layers]),
        widths=[layers[0][0].shape[1], *(len(bias) for _, bias in layers)],
        activations=[] if activation == "relu" else [BETWEEN_LAYERS.index(activation)],
    )


def convolutional_network(
    side: int, filters: Sequence[tuple[Array, Array, int]], dense: Sequence[tuple[Array, Array]]
) -> Network:
    """`filters` are each Conv2d's weight, bias and stride. `dense` takes (y, x, filter) order."""
    network = dense_network(dense)
    weights, widths, shapes = [], [], []
    for weight, _, stride in filters:
        weights.append(weight.transpose(2, 3, 1, 0).ravel())
        widths.append(side * side * weight.shape[1])
        shapes.append(Convolution(side, weight.shape[2], stride))
        side = shapes[-1].side_out
    return network_from(
        weights=np.concatenate([*weights, network.weights]),
        biases=np.concatenate([*(bias for _, bias, _ in filters), network.biases]),
        widths=[*widths, *network.widths],
        convolutions=np.ravel(shapes),
    )


def is_policy(network: Network) -> bool:
    return len(network.widths) > 0 and bool(network.widths[-1] > 2)


def convolutions_of(network: Network) -> list[Convolution]:
    rows = network.convolutions.reshape(-1, CONVOLUTION_FIELDS).tolist()
    return [Convolution(*row) for row in rows]


def matrix_shapes(network: Network) -> list[tuple[int, int]]:
    """Of each layer's weights."""
    shapes = list(pairwise(network.widths.tolist()))
    for index, each in enumerate(convolutions_of(network)):
        inputs, outputs = shapes[index]
        shapes[index] = inputs // each.side**2 * each.size**2, outputs // each.side_out**2
    return shapes


def layers_of(network: Network) -> Iterator[Layer]:
    """As views of its tables."""
    weights, biases, convolutions = network.weights, network.biases, iter(convolutions_of(network))
    for inputs, outputs in matrix_shapes(network):
        matrix = weights[: inputs * outputs].reshape(inputs, outputs)
        yield Layer(matrix, biases[:outputs], next(convolutions, None))
        weights, biases = weights[inputs * outputs :], biases[outputs:]


def without_senses(network: Network, senses: Sequence[int]) -> Network:
    """As if those inputs were always 0. A convolution loses their whole planes."""
    blind = network._replace(weights=network.weights.copy())
    if len(network.widths) == 0:
        blind.weights[np.isin(network.sources, senses)] = 0
        return blind
    weights, _, convolution = next(layers_of(blind))
    by_plane = weights.reshape(convolution.size**2 if convolution else 1, -1, weights.shape[1])
    by_plane[:, [sense % by_plane.shape[1] for sense in senses]] = 0
    return blind


def workspace() -> Array:
    """For `value_moves` to compute in. One for each thread."""
    return np.zeros((3, MAX_WIDTH), np.float32)


@kernel
def _activate(kind: int, z: float) -> float:
    if kind == RELU:
        return max(z, 0.0)
    if kind == ABS:
        return abs(z)
    if kind == CLAMPED:
        return max(-1.0, min(1.0, z))
    if kind == TANH:
        return math.tanh(2.5 * z)
    if kind == SIGMOID:
        return 1.0 / (1.0 + math.exp(-max(-60.0, min(60.0, 5.0 * z))))
    return z


@kernel
def _aggregate(network: Network, values: Array, kind: int, first: int, end: int) -> float:
    total = 1.0 if kind == PRODUCT else 0.0
    for link in range(first, end):
        signal = float(np.float64(values[network.sources[link]]) * network.weights[link])
        if kind == SUM:
            total += signal
        elif kind == PRODUCT:
            total *= signal
        elif link == first or (signal > total) == (kind == MAX):
            total = signal
    return total


@kernel
def _run_genome(network: Network, senses: Array, values: Array) -> float:
    inputs, first = len(senses), 0
    for index in range(inputs):
        values[index] = senses[index]
    for node in range(len(network.biases)):
        end = network.link_ends[node]
        z = network.biases[node] + _aggregate(
            network, values, network.aggregations[node], first, end
        )
        values[inputs + node], first = _activate(network.activations[node], z), end
    return float(np.float64(values[inputs + len(network.biases) - 1]))


@kernel
def _run_layer(weights: Array, biases: Array, inputs: Array, outputs: Array, floor: float) -> None:
    """Adds whole rows, which vectorises without reordering any sum: every CPU gives the same."""
    width = len(biases)
    for node in range(width):
        outputs[node] = biases[node]
    for index in range(len(inputs)):
        signal = inputs[index]
        if signal != 0:
            row = weights[index * width :]
            for node in range(width):
                outputs[node] += signal * row[node]
    for node in range(width):
        outputs[node] = max(outputs[node], np.float32(floor))


@kernel
def _convolve(
    shape: Array, weights: Array, biases: Array, inputs: Array, outputs: Array, patch: Array
) -> tuple[int, int]:
    """Returns how many weights and biases it has used. ReLU follows."""
    side, size, stride = shape[0], shape[1], shape[2]
    planes, side_out = len(inputs) // side**2, (side - size) // stride + 1
    filters, span = len(outputs) // side_out**2, size * planes
    for place in range(side_out**2):
        top, left = place // side_out * stride, place % side_out * stride
        for y in range(size):
            seen, copy = inputs[((top + y) * side + left) * planes :], patch[y * span :]
            for index in range(span):
                copy[index] = seen[index]
        _run_layer(weights, biases[:filters], patch[: size * span], outputs[place * filters :], 0.0)
    return size * span * filters, filters


@kernel
def _run_layers(network: Network, senses: Array, work: Array) -> int:
    """Returns the row of `work` that holds the outputs. `senses` may lie in `work[0]`."""
    inputs, weight, node, last = senses, 0, 0, len(network.widths) - 1
    is_tanh = len(network.activations) > 0 and network.activations[0] > 0
    for layer in range(1, last + 1):
        width = network.widths[layer]
        weights, outputs = network.weights[weight:], work[layer % 2][:width]
        if CONVOLUTION_FIELDS * layer <= len(network.convolutions):
            shape = network.convolutions[CONVOLUTION_FIELDS * (layer - 1) :]
            used = _convolve(shape, weights, network.biases[node:], inputs, outputs, work[2])
        else:
            floor = -np.inf if layer == last or is_tanh else 0.0
            _run_layer(weights, network.biases[node : node + width], inputs, outputs, floor)
            used = len(inputs) * width, width
        if is_tanh and layer < last:
            for index in range(width):
                outputs[index] = math.tanh(outputs[index])
        inputs, weight, node = outputs, weight + used[0], node + used[1]
    return last % 2


@kernel
def _way_of(action: int, actions: int, legal: int) -> int:
    """For a policy. A snake heads away from its one move that is not legal."""
    if actions == len(TURNS):
        for way in range(4):
            if not legal >> way & 1:
                return ((way ^ BACK) + TURNS[action]) % 4
    return action


@kernel
def _follow_policy(network: Network, senses: Array, legal: int, work: Array, values: Array) -> int:
    observation, actions, row = work[0][: network.widths[0]], network.widths[-1], senses.shape[1]
    for action in range(actions):
        way, part = _way_of(action, actions, legal), observation[action * row : (action + 1) * row]
        for index in range(len(part)):
            part[index] = senses[way, index] if legal >> way & 1 else 0
    outputs, best = work[_run_layers(network, observation, work)], 0
    for way in range(4):
        values[way] = -np.inf
    for action in range(actions):
        values[_way_of(action, actions, legal)] = outputs[action]
        if outputs[action] > outputs[best]:
            best = action
    return _way_of(best, actions, legal)


@kernel
def value_moves(network: Network, senses: Array, legal: int, work: Array, values: Array) -> int:
    """Fill `values`, -inf where it has no choice, and return the best. Ties go up, left, down."""
    if len(network.widths) > 0 and network.widths[-1] > 2:
        return _follow_policy(network, senses, legal, work, values)
    best, baseline, moves = NONE, 0.0, 0
    for way in range(4):
        values[way] = -np.inf
        if legal >> way & 1:
            if len(network.widths) == 0:
                values[way] = _run_genome(network, senses[way], work[0])
            else:
                outputs = work[_run_layers(network, senses[way], work)][: network.widths[-1]]
                values[way] = outputs[0]
                baseline += np.float64(outputs[-1]) - values[way]
            moves += 1
            if best == NONE or values[way] > values[best]:
                best = way
    for way in range(4):
        values[way] += baseline / max(moves, 1)
    return best
