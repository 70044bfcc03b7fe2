"""Why a network chose one move over the next best.

To weigh a sense, both moves are given the mean of their two readings of it. Its weight is how much
of the best move's lead then goes. So a sense that reads the same for both has none.
Where hundreds differ, as in a grid, whole groups are weighed, and the weightiest are split in two.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network, kind_of, value_moves
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.records import Array

REASONS = 3
MOST_SINGLE_REASONS = 8  # where each sense is weighed by itself
MOST_WEIGHED_SINGLY = 64  # senses
ROUNDING = 1e-6  # as a share of the two values: networks compute in single precision


class Reason(NamedTuple):
    """A sense, and its weight in a choice."""

    sense: int
    weight: float  # below 0, the move was chosen in spite of this sense


@dataclass(frozen=True)
class Choice:
    """One decision of a network, with its reasons."""

    senses: Array  # (4, senses)
    values: dict[Direction, float]  # of the moves that it chose among
    best: Direction
    runner_up: Direction | None
    reasons: list[Reason]  # the weightiest first
    signals: Array  # for the best move: its senses, then each node in order

    @property
    def saliency(self) -> Array | None:
        """How much each cell of the level counts in the choice, if its reasons are cells."""
        return None

    def is_higher_for_best(self, reason: Reason) -> bool:
        """Whether the best move has more of this sense than the runner-up has."""
        assert self.runner_up is not None
        best, runner_up = self.senses[[self.best, self.runner_up], reason.sense]
        return bool(best > runner_up)

    def readings(self, place: int) -> list[tuple[Direction, float]]:
        """Give the two figures to show beside one of the reasons: here, each move's sense."""
        assert self.runner_up is not None
        sense = self.reasons[place].sense
        return [(way, float(self.senses[way, sense])) for way in (self.best, self.runner_up)]


def explain(network: Network, senses: Array, legal: int, work: Array) -> Choice:
    """The arguments are those of `value_moves`. At least one move must be legal."""
    scores = np.zeros(4)
    best = Direction(value_moves(network, senses, legal, work, scores))
    values = {
        way: float(scores[way]) for way in DIRECTIONS if legal >> way & 1 or scores[way] > -np.inf
    }
    others = [way for way in values if way != best]
    runner_up = max(others, key=values.__getitem__, default=None)
    reasons = [] if runner_up is None else _reasons(network, senses, legal, [best, runner_up], work)
    kind = kind_of(network)
    value_moves(network, senses, legal if kind.reads_all_moves else 1 << best, work, scores)
    signals = kind.signals(senses, legal, best, work)
    return Choice(senses, values, best, runner_up, reasons, signals)


def _reasons(
    network: Network, senses: Array, legal: int, pair: list[Direction], work: Array
) -> list[Reason]:
    scores, (best, other) = np.zeros(4), pair
    asked = legal if kind_of(network).reads_all_moves else 1 << best | 1 << other
    mean = senses[pair].mean(0)

    def lead(averaged: Array) -> float:
        readings = senses.copy()
        readings[best, averaged] = readings[other, averaged] = mean[averaged]
        value_moves(network, readings, asked, work, scores)
        return float(scores[best] - scores[other])

    differing = np.flatnonzero(senses[best] != senses[other])
    whole = lead(differing[:0])
    least = ROUNDING * np.abs(scores[pair]).max()
    groups = [differing] if len(differing) > MOST_WEIGHED_SINGLY else list(differing[:, None])
    while any(len(group) > 1 for group in groups):
        halves = [half for group in groups for half in np.array_split(group, 2) if len(half)]
        groups = sorted(halves, key=lambda half: -abs(whole - lead(half)))[:REASONS]
    weighed = (Reason(int(group[0]), whole - lead(group)) for group in groups)
    reasons = [reason for reason in weighed if abs(reason.weight) > least]
    return sorted(reasons, key=lambda reason: -abs(reason.weight))[:MOST_SINGLE_REASONS]
