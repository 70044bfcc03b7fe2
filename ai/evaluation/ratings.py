"""Bradley-Terry ratings on the Elo scale, and their confidence intervals.

`points[a, b]` is what agent a took from agent b: 1 for a win, and a half for a draw.
"""

import math

import numpy as np

from neurocade.ai.evaluation.measures import CONFIDENCE
from neurocade.game.core.records import Array

ELO_MEAN, ELO_SCALE = 1500, 400 / math.log(10)
ADDED_DRAW = 0.5  # points for each agent of a pair, so that a clean sweep has a finite rating
LEAST_POINTS = 1e-6  # keeps Newton's method solvable when the added draw gets next to no weight
RESAMPLES = 1000


def _strengths(points: Array, start: Array) -> Array:
    """Fits the log of each agent's strength by Newton's method. Their mean is zero."""
    games, strength = points + points.T, start.copy()
    for _ in range(200):
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        slope, spread = (points - games * chance).sum(axis=1), games * chance * (1 - chance)
        step = np.linalg.solve(np.diag(spread.sum(axis=1)) - spread + 1, slope)  # + 1: mean 0
        longest = np.abs(step).max()
        strength += step / max(1, longest)  # short steps while far off
        if longest < 1e-7:
            break
    return strength


def _fitted(points: Array) -> Array:
    count = len(points)
    return _strengths(points + ADDED_DRAW * (1 - np.eye(count)), np.zeros(count))


def _on_elo_scale(strengths: Array) -> list[float]:
    return [round(ELO_MEAN + ELO_SCALE * float(strength), 1) for strength in strengths]


def ratings(points: Array) -> list[float]:
    """Rates the agents by their total points, so the order of the games does not matter."""
    return _on_elo_scale(_fitted(points))


def rating_intervals(points_by_seed: Array) -> list[tuple[float, float]]:
    """Says how far other seeds could move each rating, by the Bayesian bootstrap.

    The shape is (seeds, agents, agents). All games on a seed share its luck, so they share a random
    weight. The added draws get one too: otherwise a clean sweep would seem to be certain.
    """
    seeds, count, _ = points_by_seed.shape
    chance, fitted = np.random.default_rng(0), _fitted(points_by_seed.sum(axis=0))
    fits = []
    for _ in range(RESAMPLES):
        points = np.tensordot(chance.exponential(size=seeds), points_by_seed, axes=1)
        added = chance.gamma(ADDED_DRAW, size=(count, count)) + LEAST_POINTS
        fits.append(_strengths(points + added * (1 - np.eye(count)), fitted))
    low, high = np.quantile(fits, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)
    return list(zip(_on_elo_scale(low), _on_elo_scale(high), strict=True))
