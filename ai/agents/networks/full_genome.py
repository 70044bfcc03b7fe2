"""A genome with any of neat-python's functions, in double precision: a saved one, or a CPPN.

It runs on the interpreter of genome.py. The rarer functions are here, so that the loops that play
games need not compile them.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from neurocade.ai.agents.networks import genome as common
from neurocade.ai.agents.networks.genome import activate, aggregate, interpreter, signal_on
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array

ACTIVATIONS = (
    *common.ACTIVATIONS,
    *("cube", "elu", "exp", "gauss", "hat", "inv"),
    *("lelu", "log", "selu", "sin", "softplus", "square"),
)
AGGREGATIONS = (*common.AGGREGATIONS, "maxabs", "mean", "median")
CUBE, ELU, EXP, GAUSS, HAT, INV, LELU, LOG, SELU, SIN, SOFTPLUS, SQUARE = range(6, 18)
MAXABS, MEAN, MEDIAN = range(4, 7)
SELU_SCALE, SELU_ALPHA = 1.0507009873554805, 1.6732632423543772


class FullNode(NamedTuple):
    """One node, with the links into it."""

    activation: str
    aggregation: str
    bias: float
    links: Sequence[tuple[int, float]]  # the number of the source's value, and the weight
    response: float = 1.0


class FullGenome(NamedTuple):
    """The tables of a Genome, and a response for each node, which scales what it aggregates."""

    weights: Array
    sources: Array
    link_ends: Array
    biases: Array
    responses: Array
    activations: Array
    aggregations: Array


def full_genome(nodes: Sequence[FullNode]) -> FullGenome:
    """The caller checks the sources, as compiled code checks no bounds."""
    links = [link for node in nodes for link in node.links]
    return FullGenome(
        np.array([weight for _, weight in links], np.float64),
        np.array([source for source, _ in links], np.int64),
        np.array([*accumulate(len(node.links) for node in nodes)], np.int64),
        np.array([node.bias for node in nodes], np.float64),
        np.array([node.response for node in nodes], np.float64),
        np.array([ACTIVATIONS.index(node.activation) for node in nodes], np.int64),
        np.array([AGGREGATIONS.index(node.aggregation) for node in nodes], np.int64),
    )


@kernel
def _clip(z: float, limit: float) -> float:
    return max(-limit, min(limit, z))


@kernel
def _activate(kind: int, z: float) -> float:
    """Each function is scaled and clipped as neat-python does it."""
    if kind == CUBE:
        return math.pow(z, 3.0)
    if kind == ELU:
        return z if z > 0 else math.exp(z) - 1
    if kind == EXP:
        return math.exp(_clip(z, 60.0))
    if kind == GAUSS:
        return math.exp(-5 * _clip(z, 3.4) ** 2)
    if kind == HAT:
        return max(0.0, 1 - abs(z))
    if kind == INV:
        return 1 / z if z else 0.0
    if kind == LELU:
        return z if z > 0 else 0.005 * z
    if kind == LOG:
        return math.log(max(1e-7, z))
    if kind == SELU:
        return SELU_SCALE * z if z > 0 else SELU_SCALE * SELU_ALPHA * (math.exp(z) - 1)
    if kind == SIN:
        return math.sin(_clip(5 * z, 60.0))
    if kind == SOFTPLUS:
        return 0.2 * math.log(1 + math.exp(_clip(5 * z, 60.0)))
    return z * z if kind == SQUARE else activate(kind, z)


@kernel
def _ranked_signal(genome: FullGenome, values: Array, first: int, end: int, rank: int) -> float:
    """Find the signal that sorting would put at `rank`. Each miss narrows where it can lie."""
    low, high = -math.inf, math.inf
    for candidate in range(first, end):
        guess = signal_on(genome, values, candidate)
        if low < guess < high:
            below = equal = 0
            for link in range(first, end):
                below += signal_on(genome, values, link) < guess
                equal += signal_on(genome, values, link) == guess
            if below <= rank < below + equal:
                return guess
            low, high = (low, guess) if rank < below else (guess, high)
    return math.nan  # it is not finite


@kernel
def _aggregate(genome: FullGenome, values: Array, node: int, first: int, end: int) -> float:
    kind, count, total = genome.aggregations[node], end - first, 0.0
    if kind < MAXABS:
        total = aggregate(genome, values, node, first, end)
    elif kind == MAXABS:
        for link in range(first, end):
            signal = signal_on(genome, values, link)
            total = signal if abs(signal) > abs(total) else total
    elif kind == MEAN and count:
        for link in range(first, end):
            total += signal_on(genome, values, link)
        total /= count
    elif kind == MEDIAN and count:
        lower = _ranked_signal(genome, values, first, end, (count - 1) // 2)
        total = (lower + _ranked_signal(genome, values, first, end, count // 2)) / 2
    return float(genome.responses[node] * total)


_run_nodes = interpreter(_activate, _aggregate)


@kernel
def run_cases(genome: FullGenome, read: Array, written: Array, inputs: int) -> None:
    """Compute the nodes for each row of two arrays of values, which may be one array."""
    for case in range(len(read)):
        _run_nodes(genome, read[case], written[case], inputs)
