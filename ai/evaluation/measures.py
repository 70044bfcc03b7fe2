"""The figures that are read from a set of games, and their 95% confidence intervals.

The intervals are Student's for means and Wilson's for shares. A difference between independent
samples has Welch's, and one between paired shares has Bonett and Price's.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

import numpy as np

from neurocade.ai.evaluation.episode import Episode

CONFIDENCE = 0.95
NORMAL_CRITICAL = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Estimate(NamedTuple):
    """A mean, and its confidence interval."""

    mean: float
    interval: tuple[float, float] | None  # one value alone gives none


@lru_cache
def student_t(freedom: float) -> float:
    """The two-sided critical value of Student's t with these degrees of freedom."""
    # The angle atan(t / √freedom) has the density cos^(freedom - 1), which is easy to integrate.
    edges = np.linspace(0, math.pi / 2, 100_001)
    mass = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(CONFIDENCE * mass[-1], mass, edges[1:]))


def _around(mean: float, half_width: float) -> Estimate:
    return Estimate(mean, (mean - half_width, mean + half_width))


def mean_of(values: Sequence[float]) -> Estimate:
    if len(values) < 2:
        return Estimate(fmean(values), None)
    error = math.sqrt(variance(values) / len(values))
    return _around(fmean(values), student_t(len(values) - 1) * error)


def share_of(values: Sequence[float]) -> Estimate:
    """Estimates the share of ones among values that are each 0 or 1."""
    share, pull = fmean(values), NORMAL_CRITICAL**2 / len(values)
    centre = (share + pull / 2) / (1 + pull)
    half_width = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Estimate(share, (min(share, centre - half_width), max(share, centre + half_width)))


def paired_share_difference(gaps: Sequence[float]) -> Estimate:
    """Estimates one share less another, from their gap in each game: 1, 0 or -1.

    The interval adds one imagined game in favour of each side, so it is never too sure.
    """
    games = len(gaps) + 2
    ahead, behind = (gaps.count(1) + 1) / games, (gaps.count(-1) + 1) / games
    centre, gap = ahead - behind, fmean(gaps)
    half_width = NORMAL_CRITICAL * math.sqrt((ahead + behind - centre**2) / games)
    return Estimate(gap, (max(-1.0, centre - half_width), min(1.0, centre + half_width)))


def difference_of(first: Sequence[float], second: Sequence[float]) -> Estimate:
    """The first mean less the second, for independent samples of two values or more."""
    gap = fmean(first) - fmean(second)
    parts = [(variance(sample) / len(sample), len(sample) - 1) for sample in (first, second)]
    total = sum(spread for spread, _ in parts)
    if total == 0:
        return _around(gap, 0)
    freedom = 1 / sum((spread / total) ** 2 / own for spread, own in parts)
    return _around(gap, student_t(freedom) * math.sqrt(total))


@dataclass(frozen=True)
class Measure:
    """A figure that each game gives, with its label and its format."""

    key: str  # in JSON
    label: str
    read: Callable[[Episode], float]
    style: str = ".1%"
    most: float = math.inf
    is_share: bool = False  # of games: each one counts as 0 or 1
    lower_is_better: bool = False

    def values(self, episodes: Sequence[Episode]) -> list[float]:
        return [float(self.read(episode)) for episode in episodes]

    def bounded(self, estimate: Estimate) -> Estimate:
        """An interval stops where the measure does."""
        if estimate.interval is None:
            return estimate
        low, high = estimate.interval
        return Estimate(estimate.mean, (max(0.0, low), min(self.most, high)))

    def estimate(self, episodes: Sequence[Episode]) -> Estimate:
        return self.bounded((share_of if self.is_share else mean_of)(self.values(episodes)))

    def gaps(self, first: Sequence[Episode], second: Sequence[Episode]) -> list[float]:
        """The first agent's figure less the second's, seed by seed."""
        return [a - b for a, b in zip(self.values(first), self.values(second), strict=True)]

    def show(self, value: float) -> str:
        return format(value, self.style)

    def show_interval(self, estimate: Estimate) -> str:
        return " to ".join(map(self.show, estimate.interval or ()))


def share(key: str, label: str, counts: Callable[[Episode], bool]) -> Measure:
    return Measure(key, label, counts, most=1.0, is_share=True)


def won_within(steps: int) -> Measure:
    label = f"won within {steps:,} steps"
    return share("won_within", label, lambda e: e.end == "won" and e.steps <= steps)


def progress(label: str = "progress", style: str = ".1%", most: float = math.inf) -> Measure:
    return Measure("progress", label, lambda e: e.progress, style, most)


SCORE = Measure("score", "score", lambda e: e.score, ",.1f")
STEPS = Measure("steps", "steps", lambda e: e.steps, ",.0f")
WON = share("won", "won", lambda e: e.end == "won")
DRAWN = share("draw", "drawn", lambda e: e.end == "draw")
STALLED = share("stalled", "stalled", lambda e: e.end == "stalled")
DUEL_WON = share("won", "won", lambda e: e.wins_duel)
