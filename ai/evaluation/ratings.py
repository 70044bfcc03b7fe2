"""Bradley-Terry ratings on the Elo scale. They depend on the totals, and not on any order."""

import math

import numpy as np

from neurocade.game.core.records import Array

MEAN, SCALE = 1500, 400 / math.log(10)


def ratings(points: Array) -> list[float]:
    """`points[a, b]` is what a took from b: 1 for a win, and a half for a draw.

    Each pair also gets one drawn game, so that a clean sweep has a finite rating.
    """
    count = len(points)
    points = points + 0.5 * (1 - np.eye(count))
    games, strength = points + points.T, np.zeros(count)
    for _ in range(200):  # Newton's method, with short steps while far off
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        slope, spread = (points - games * chance).sum(axis=1), games * chance * (1 - chance)
        step = np.linalg.solve(np.diag(spread.sum(axis=1)) - spread + 1, slope)  # + 1: mean 0
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    return [round(MEAN + SCALE * float(value), 1) for value in strength]
