"""Is one agent better than another? Both played the same seeds, so their games are paired."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from statistics import fmean
from typing import Any, NamedTuple

from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.measures import Estimate, Measure, mean_of, paired_share_difference

MOST_FOR_ALL_PAIRS = 5  # agents. A longer list compares each with the next, as pairs multiply
# With fewer games that differ, even a clean sweep comes by chance more often than 1 time in 20.
FEWEST_DIFFERING = 6


class Comparison(NamedTuple):
    """The difference in one measure between an agent and another that did no better."""

    agent: str
    other: str
    measure: Measure
    difference: Estimate  # the agent's mean less the other's
    differing: int  # the number of seeds on which their figures differ

    @property
    def _leaves_out_zero(self) -> bool:
        interval = self.difference.interval
        return interval is not None and not interval[0] <= 0 <= interval[1]

    @property
    def is_clear(self) -> bool:
        return self._leaves_out_zero and self.differing >= FEWEST_DIFFERING

    @property
    def verdict(self) -> str:
        if self.is_clear:
            return "better"
        return "no clear difference" + (" (too few games)" if self._leaves_out_zero else "")

    def to_json(self) -> dict[str, Any]:
        return {
            "agent": self.agent,
            "other": self.other,
            "measure": self.measure.key,
            "difference": self.difference.mean,
            "interval": self.difference.interval,
            "clear": self.is_clear,
        }


def compare_agents(measure: Measure, games: Mapping[str, Sequence[Episode]]) -> list[Comparison]:
    """Compares agents, best first, given each one's games in the same order of seeds."""
    means = {name: fmean(measure.values(episodes)) for name, episodes in games.items()}
    ranked = sorted(means, key=means.__getitem__, reverse=not measure.lower_is_better)
    pairs = combinations(ranked, 2) if len(ranked) <= MOST_FOR_ALL_PAIRS else pairwise(ranked)
    comparisons = []
    for agent, other in pairs:
        gaps = measure.gaps(games[agent], games[other])
        difference = paired_share_difference(gaps) if measure.is_share else mean_of(gaps)
        differing = sum(gap != 0 for gap in gaps)
        comparisons.append(Comparison(agent, other, measure, difference, differing))
    return comparisons
