"""Genomes and dense networks as flat arrays, played by compiled code without neat or torch.

One network scores each legal move from that move's senses, and the best score is taken.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.directions import NONE
from game.records import Array

MAX_WIDTH = 4096  # nodes in a layer, or in a genome with its inputs
ACTIVATIONS = ("identity", "relu", "abs", "clamped", "tanh", "sigmoid")  # as neat-python has them
AGGREGATIONS = ("sum", "product", "max", "min")
IDENTITY, RELU, ABS, CLAMPED, TANH, SIGMOID = range(6)
SUM, PRODUCT, MAX, MIN = range(4)


class Network(NamedTuple):
    """A dense network has `widths`; a genome has the other tables instead.

    Dense: ReLU between layers. One output is the move's value; two are a dueling head's advantage
    and state value. Genome: values are numbered inputs first, then nodes; the last is the output.
    """

    weights: Array  # float32. Dense: each layer's (inputs, outputs) matrix. Genome: by link
    biases: Array  # float32, by node
    widths: Array  # int64 from here on. Inputs first
    sources: Array  # by link: the value that it carries
    link_ends: Array  # by node: where its links end, and the next node's begin
    activations: Array  # by node
    aggregations: Array


class Opponent(NamedTuple):
    """The network in the other seat of a compiled game, and its working memory."""

    network: Network
    senses: Array
    work: Array
    values: Array


def network_from(**tables: Sequence[float] | Array) -> Network:
    """Tables that are not given are empty."""
    kinds = {"weights": np.float32, "biases": np.float32}
    return Network(*(np.array(tables.get(n, []), kinds.get(n, np.int64)) for n in Network._fields))


def dense_network(layers: Sequence[tuple[Array, Array]]) -> Network:
    """From (weight, bias) pairs in torch's shapes: (outputs, inputs) and (outputs,)."""
    return network_from(
        weights=np.concatenate([weight.T.ravel() for weight, _ in layers]),
        biases=np.concatenate([bias for _, bias in layers]),
        widths=[layers[0][0].shape[1], *(len(bias) for _, bias in layers)],
    )


def without_senses(network: Network, senses: Sequence[int]) -> Network:
    """A network that plays as this one would if those inputs were always 0."""
    weights = network.weights.copy()
    if len(network.widths):
        inputs, outputs = network.widths[:2]
        weights[: inputs * outputs].reshape(inputs, outputs)[list(senses)] = 0
    else:
        weights[np.isin(network.sources, senses)] = 0
    return network._replace(weights=weights)


def workspace() -> Array:
    """For `value_moves` to compute in. One for each thread."""
    return np.zeros((2, MAX_WIDTH), np.float32)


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
def _run_dense(network: Network, senses: Array, work: Array) -> tuple[float, float]:
    inputs, weight, node, last = senses, 0, 0, len(network.widths) - 1
    for layer in range(1, last + 1):
        width, outputs = network.widths[layer], work[layer % 2]
        biases, floor = network.biases[node : node + width], -np.inf if layer == last else 0.0
        _run_layer(network.weights[weight:], biases, inputs, outputs, floor)
        inputs, weight, node = outputs[:width], weight + len(inputs) * width, node + width
    return float(np.float64(inputs[0])), float(np.float64(inputs[-1]))


@kernel
def value_moves(network: Network, senses: Array, legal: int, work: Array, values: Array) -> int:
    """Fill `values`, -inf where not legal, and return the best move. Ties go up, left, down."""
    best, baseline, moves = NONE, 0.0, 0
    for way in range(4):
        values[way] = -np.inf
        if legal >> way & 1:
            if len(network.widths) == 0:
                values[way] = _run_genome(network, senses[way], work[0])
            else:
                values[way], state_value = _run_dense(network, senses[way], work)
                baseline += state_value - values[way]
            moves += 1
            if best == NONE or values[way] > values[best]:
                best = way
    for way in range(4):
        values[way] += baseline / max(moves, 1)
    return best
