"""Ratings, and how often their intervals hold the truth."""

import math

import numpy as np
import pytest

from neurocade.ai.evaluation.ratings import ELO_SCALE, rating_intervals, ratings


def test_ratings_are_on_the_elo_scale_and_finite():
    strong, weak = ratings(np.array([[0, 99.5], [9.5, 0]]))  # ten to one, with the added draw
    assert (strong, weak) == (1700, 1300)
    assert ratings(np.zeros((1, 1))) == [1500]
    sweep = ratings(np.triu(np.full((30, 30), 100_000.0), 1))
    assert sweep == sorted(set(sweep), reverse=True)
    assert all(map(math.isfinite, sweep))


def test_ratings_do_not_depend_on_the_order():
    points, order = np.random.default_rng(0).integers(50, size=(5, 5)), [3, 0, 4, 2, 1]
    np.fill_diagonal(points, 0)
    assert ratings(points[order][:, order]) == [ratings(points)[place] for place in order]


def simulated_points(chance, truth, seeds, luck):
    """Duels between agents of these ratings. With `luck`, all games on a seed go the same way."""
    count, truth = len(truth), np.array(truth)
    odds = 1 / (1 + np.exp((truth[None, :] - truth[:, None]) / ELO_SCALE))
    throws = chance.random((2, seeds, count, count))
    if luck:
        throws[:] = chance.random((seeds, 1, 1))
    won = np.triu((throws < odds).sum(axis=0), 1)
    return won + np.triu(2 - won, 1).swapaxes(1, 2)


def coverage(truth, seeds, luck, tournaments):
    chance, held = np.random.default_rng(1), []
    for _ in range(tournaments):
        intervals = rating_intervals(simulated_points(chance, truth, seeds, luck))
        held += [low <= true <= high for true, (low, high) in zip(truth, intervals, strict=True)]
    return np.mean(held)


@pytest.mark.parametrize("luck", [False, True])
def test_about_19_in_20_intervals_hold_the_true_rating(monkeypatch, luck):
    monkeypatch.setattr("neurocade.ai.evaluation.ratings.RESAMPLES", 120)
    assert 0.87 <= coverage([1650, 1500, 1350], 50, luck, tournaments=100) <= 0.99


def test_a_clean_sweep_is_not_taken_for_certain():
    """With two agents the interval is Jeffreys's, which for 10 wins of 10 starts at 78.3%."""
    (low, high), _ = rating_intervals(np.tile([[0, 1], [0, 0]], (10, 1, 1)))
    assert 1 / (1 + 10 ** (-2 * (low - 1500) / 400)) == pytest.approx(0.783, abs=0.03)
    assert high > 2000
