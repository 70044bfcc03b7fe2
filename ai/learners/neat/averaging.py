"""Crossover by averaging, which is intermediate recombination in evolution strategies.

When fitness is noisy, selection hardly removes a bad mutation. A mean of several genomes cancels
what chance gave each of them, and keeps what they were all chosen for.
"""

from collections.abc import Sequence
from copy import deepcopy
from statistics import fmean
from typing import Any

from neat import DefaultGenome


def _take_means(genome: Any, parents: Sequence[Any]) -> None:
    """Each weight and bias becomes the mean over the parents that have that gene."""
    for key, link in genome.connections.items():
        link.weight = fmean(p.connections[key].weight for p in parents if key in p.connections)
    for key, node in genome.nodes.items():
        node.bias = fmean(p.nodes[key].bias for p in parents if key in p.nodes)


def mean_genome(ranked: Sequence[Any]) -> Any:
    """The shape of the first, with the mean weights of all."""
    genome = deepcopy(ranked[0])
    _take_means(genome, ranked)
    return genome


class AveragingGenome(DefaultGenome):  # type: ignore[misc]
    """A child has the shape of its fitter parent, and the mean weights of both."""

    def configure_crossover(self, first: Any, second: Any, config: Any) -> None:
        super().configure_crossover(first, second, config)
        _take_means(self, [first, second])
        # neat-python mostly disables a link that either parent has disabled. That spreads
        # through a population faster than noisy selection can undo it.
        fitter = first if first.fitness > second.fitness else second
        for key, link in self.connections.items():
            link.enabled = fitter.connections[key].enabled
