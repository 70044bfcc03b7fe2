"""Why a network chose one move over the next best.

A sense's weight in the choice is how much of the lead goes when both moves are given the mean of
their two readings. A sense that reads the same for both has none, however large it is.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ai.networks import Network, value_moves
from game.directions import DIRECTIONS, Direction
from game.records import Array

REASONS = 3
ROUNDING = 1e-6  # as a share of the two values: networks compute in single precision


class Reason(NamedTuple):
    sense: int
    weight: float  # below 0, the move was chosen in spite of this sense


@dataclass(frozen=True)
class Choice:
    senses: Array  # (4, senses)
    values: dict[Direction, float]  # of the legal moves
    best: Direction
    runner_up: Direction | None
    reasons: list[Reason]  # the weightiest first
    signals: Array  # for the best move: its senses, then each node in order


def explain(network: Network, senses: Array, legal: int, work: Array) -> Choice:
    """The arguments are those of `value_moves`. At least one move must be legal."""
    scores = np.zeros(4)
    best = Direction(value_moves(network, senses, legal, work, scores))
    values = {way: float(scores[way]) for way in DIRECTIONS if legal >> way & 1}
    others = [way for way in values if way != best]
    runner_up = max(others, key=values.__getitem__, default=None)
    reasons = [] if runner_up is None else _reasons(network, senses, [best, runner_up], work)
    return Choice(senses, values, best, runner_up, reasons, _signals(network, senses, best, work))


def _reasons(network: Network, senses: Array, pair: list[Direction], work: Array) -> list[Reason]:
    scores, (best, other) = np.zeros(4), pair

    def lead(readings: Array) -> float:
        value_moves(network, readings, 1 << best | 1 << other, work, scores)
        return float(scores[best] - scores[other])

    whole, reasons = lead(senses), []
    least = ROUNDING * np.abs(scores[pair]).max()
    for sense in np.flatnonzero(senses[best] != senses[other]).tolist():
        levelled = senses.copy()
        levelled[:, sense] = (senses[best, sense] + senses[other, sense]) / 2
        if abs(weight := whole - lead(levelled)) > least:
            reasons.append(Reason(sense, weight))
    return sorted(reasons, key=lambda reason: -abs(reason.weight))[:REASONS]


def _signals(network: Network, senses: Array, move: Direction, work: Array) -> Array:
    if not len(network.widths):
        value_moves(network, senses, 1 << move, work, np.zeros(4))
        signals: Array = work[0, : senses.shape[1] + len(network.biases)].copy()
        return signals
    layers, weights, biases = [senses[move]], network.weights, network.biases
    for layer, (inputs, outputs) in enumerate(pairwise(network.widths.tolist()), 2):
        sums = layers[-1] @ weights[: inputs * outputs].reshape(inputs, outputs) + biases[:outputs]
        layers.append(sums if layer == len(network.widths) else np.maximum(sums, 0))
        weights, biases = weights[inputs * outputs :], biases[outputs:]
    return np.concatenate(layers)
