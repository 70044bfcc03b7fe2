"""The feed-forward genome that NEAT evolves: any graph of nodes that has no cycle."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from neurocade.ai.agents.networks.base import (
    MAX_WIDTH,
    WRONG_SHAPES,
    Network,
    NetworkKind,
    NodeDiagram,
    best_scoring_move,
)
from neurocade.ai.grid import LocalGrid
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array

ACTIVATIONS = ("identity", "relu", "abs", "clamped", "tanh", "sigmoid")  # as neat-python has them
AGGREGATIONS = ("sum", "product", "max", "min")
IDENTITY, RELU, ABS, CLAMPED, TANH, SIGMOID = range(6)
SUM, PRODUCT, MAX, MIN = range(4)


@kernel
def activate(kind: int, z: float) -> float:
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
def signal_on(genome: Any, values: Array, link: int) -> float:
    return float(np.float64(values[genome.sources[link]]) * genome.weights[link])


@kernel
def aggregate(genome: Any, values: Array, node: int, first: int, end: int) -> float:
    """Combine the signals on a node's links, which run from `first` to before `end`."""
    kind = genome.aggregations[node]
    total = 1.0 if kind == PRODUCT else 0.0
    for link in range(first, end):
        signal = signal_on(genome, values, link)
        if kind == SUM:
            total += signal
        elif kind == PRODUCT:
            total *= signal
        elif link == first or (signal > total) == (kind == MAX):
            total = signal
    return total


def interpreter(activation: Kernel, aggregation: Kernel) -> Kernel:
    """Make the kernel that computes a genome's nodes in order, with these two functions."""

    @kernel
    def run_nodes(genome: Any, read: Array, written: Array, inputs: int) -> None:
        """Both arrays hold the inputs and then the nodes. Feeding forward, they are one array."""
        first = 0
        for node in range(len(genome.biases)):
            end = genome.link_ends[node]
            total = genome.biases[node] + aggregation(genome, read, node, first, end)
            written[inputs + node] = activation(genome.activations[node], total)
            first = end

    return run_nodes


_run_nodes = interpreter(activate, aggregate)


@kernel
def _score(network: Network, senses: Array, work: Array) -> tuple[float, float]:
    values, inputs = work[0], len(senses)
    for index in range(inputs):
        values[index] = senses[index]
    _run_nodes(network, values, values, inputs)
    return float(np.float64(values[inputs + len(network.biases) - 1])), 0.0


def _function_name(aggregation: int, activation: int) -> str:
    """Name a node, as in "max relu". A sum or the identity goes unsaid, unless that is all."""
    if activation == IDENTITY:
        return AGGREGATIONS[aggregation]
    prefix = "" if aggregation == SUM else f"{AGGREGATIONS[aggregation]} "
    return prefix + ACTIVATIONS[activation]


class Genome(NetworkKind):
    """Values are numbered senses first, then nodes. The last node's value is the move's score.

    `weights` and `sources` are by link, and the other tables by node. `link_ends` tells where a
    node's links end, and the next node's begin.
    """

    name = "genome"
    tables = ("weights", "sources", "biases", "link_ends", "activations", "aggregations")
    value_moves = staticmethod(best_scoring_move(_score))

    def fault(self, inputs: int, actions: int | None) -> str:
        network = self.network
        nodes, ends = len(network.biases), network.link_ends
        if not 0 < nodes <= MAX_WIDTH - inputs:
            return f"a genome must have 1 to {MAX_WIDTH - inputs:,} nodes"
        if not nodes == len(ends) == len(network.activations) == len(network.aggregations):
            return WRONG_SHAPES
        if ends.min() < 0 or np.diff(ends, prepend=0).min() < 0:
            return WRONG_SHAPES
        if not ends[-1] == len(network.sources) == len(network.weights):
            return WRONG_SHAPES
        functions = (network.activations, ACTIVATIONS), (network.aggregations, AGGREGATIONS)
        if any(used.min() < 0 or used.max() >= len(known) for used, known in functions):
            return "a node has an unknown function"
        if np.any((network.sources < 0) | (network.sources >= self._targets(inputs))):
            return "a link is out of range, or makes a cycle"
        return ""

    def without_senses(self, senses: Sequence[int]) -> Network:
        weights = self.network.weights.copy()
        weights[np.isin(self.network.sources, senses)] = 0
        return self.network._replace(weights=weights)

    def signals(self, senses: Array, legal: int, move: int, work: Array) -> Array:
        signals: Array = work[0, : senses.shape[1] + len(self.network.biases)].copy()
        return signals

    def picture(self, signals: Array, grid: LocalGrid | None) -> NodeDiagram:
        network = self.network
        functions = map(_function_name, network.aggregations.tolist(), network.activations.tolist())
        targets = self._targets(len(signals) - len(network.biases))
        return NodeDiagram(list(functions), network.sources, targets, network.weights)

    def _targets(self, inputs: int) -> Array:
        """Give each link the number of the value that it feeds."""
        ends = self.network.link_ends
        return inputs + np.repeat(np.arange(len(ends)), np.diff(ends, prepend=0))
