"""Two changes to neat-python's crossover, for a fitness that is as noisy as a game's.

With such a fitness, selection hardly removes a bad gene, so crossover must not spread one.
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
    """Makes a genome with the shape of the first, and the mean weights of all."""
    genome = deepcopy(ranked[0])
    _take_means(genome, ranked)
    return genome


class LinkKeepingGenome(DefaultGenome):  # type: ignore[misc]
    """A child's link is enabled if it is enabled in the fitter parent.

    neat-python disables it in seven cases of eight if either parent has it disabled. That spreads
    through a population faster than selection can undo it.
    """

    def configure_crossover(self, first: Any, second: Any, config: Any) -> None:
        super().configure_crossover(first, second, config)
        fitter = first if first.fitness > second.fitness else second
        for key, link in self.connections.items():
            link.enabled = fitter.connections[key].enabled


class AveragingGenome(LinkKeepingGenome):
    """A child has the shape of its fitter parent, and the mean weights of both.

    This is intermediate recombination in evolution strategies. A mean cancels what chance gave each
    genome, and keeps what they were all chosen for.
    """

    def configure_crossover(self, first: Any, second: Any, config: Any) -> None:
        super().configure_crossover(first, second, config)
        _take_means(self, [first, second])
