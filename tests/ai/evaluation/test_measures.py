import numpy as np
import pytest

from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.measures import difference_of, mean_of, share_of, student_t
from neurocade.ai.evaluation.spec import measures_of
from neurocade.game.core.config import load_config
from neurocade.game.spec import course_from


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (2, 4.303), (4, 2.776), (29, 2.045), (99_999, 1.960)]
)
def test_critical_values_match_the_tables(freedom, tabled):
    assert student_t(freedom) == pytest.approx(tabled, abs=0.001)


def test_a_mean_has_students_interval():
    assert mean_of([1, 2, 3, 4, 5]).interval == pytest.approx((1.037, 4.963), abs=0.001)
    assert mean_of([7]) == (7, None)


def test_a_share_has_wilsons_interval_which_stays_wide_at_the_ends():
    assert share_of([1] * 81 + [0] * 182).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share_of([1] * 30).interval == pytest.approx((0.8865, 1), abs=1e-4)


def test_one_in_twenty_differences_between_equal_means_looks_clear():
    chance = np.random.default_rng(0)
    gaps = [difference_of([*chance.normal(0, 1, 5)], [*chance.normal(0, 4, 5)]) for _ in range(400)]
    assert 10 <= sum(not low <= 0 <= high for _, (low, high) in gaps) <= 32


def test_samples_without_spread_differ_by_their_gap():
    assert difference_of([3, 3], [1, 1]) == (2, (2, 2))


@pytest.mark.parametrize(("boards", "highest"), [(25, 25), (0, 23.333 + 7.171)])
def test_pacmans_interval_stops_at_the_boards_that_win(boards, highest):
    course = course_from(load_config(None, [f"pacman.boards_to_win={boards}"]), "pacman")
    games = [Episode(0, 0, 0, progress, "died") for progress in (25, 25, 20)]
    interval = measures_of(course)[0].estimate(games).interval
    assert interval == pytest.approx((23.333 - 7.171, highest), abs=0.001)
