import pytest

from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import default_config
from neurocade.game.difficulty import DIFFICULTIES
from neurocade.game.ladder import is_as_rated, ladder_of, win_chance

LADDERS = [("pacman", RIVAL), ("snake", RIVAL), ("pacman", PLAYER)]


@pytest.mark.parametrize(("game", "seat"), LADDERS)
def test_eight_different_opponents_rise_in_rating(game, seat):
    ladder = ladder_of(game, seat)
    assert tuple(ladder) == DIFFICULTIES
    ratings = [each.rating for each in ladder.values()]
    assert ratings == sorted(set(ratings))
    for feature in ("name", "face", "plays", "weakness"):
        assert len({getattr(each, feature) for each in ladder.values()}) == 8


def test_a_seat_with_no_difficulties_has_no_ladder():
    assert ladder_of("snake", PLAYER) == {}


@pytest.mark.parametrize("key", ["difficulty.pacman.hard.lapses", "pacman.lives"])
def test_a_changed_opponent_is_not_as_rated(key):
    assert is_as_rated(default_config(), "pacman", "hard")
    assert not is_as_rated(default_config().updated({key: 1}, "--set"), "pacman", "hard")


def test_a_lead_of_400_points_wins_ten_to_one():
    assert win_chance(1400, 1000) == pytest.approx(10 / 11)
    assert win_chance(1000, 1400) == pytest.approx(1 / 11)
