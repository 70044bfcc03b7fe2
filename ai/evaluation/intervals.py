"""95% confidence intervals: Student's for means, Wilson's for shares, Welch's for differences."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

import numpy as np

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    mean: float
    interval: tuple[float, float] | None  # one value alone gives none


def student_t(freedom: float) -> float:
    """The two-sided critical value. The angle atan(t / √freedom) has density cos^(freedom - 1)."""
    edges = np.linspace(0, math.pi / 2, 100_001)
    mass = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(CONFIDENCE * mass[-1], mass, edges[1:]))


def _around(mean: float, reach: float) -> Estimate:
    return Estimate(mean, (mean - reach, mean + reach))


def mean_of(values: Sequence[float]) -> Estimate:
    if len(values) < 2:
        return Estimate(fmean(values), None)
    error = math.sqrt(variance(values) / len(values))
    return _around(fmean(values), student_t(len(values) - 1) * error)


def share_of(values: Sequence[float]) -> Estimate:
    """Each value is 0 or 1."""
    share, pull = fmean(values), NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / len(values)
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Estimate(share, (min(share, centre - reach), max(share, centre + reach)))


def difference_of(first: Sequence[float], second: Sequence[float]) -> Estimate:
    """The first mean less the second, for independent samples of two values or more."""
    gap = fmean(first) - fmean(second)
    parts = [(variance(sample) / len(sample), len(sample) - 1) for sample in (first, second)]
    total = sum(spread for spread, _ in parts)
    if total == 0:
        return _around(gap, 0)
    freedom = 1 / sum((spread / total) ** 2 / own for spread, own in parts)
    return _around(gap, student_t(freedom) * math.sqrt(total))
