"""What always holds in play. The checks are in random_games.py, which other processes run too."""

import random

import pytest

from neurocade.game.core.records import bytes_of
from tests.game.random_games import GAMES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(10))
def test_the_rules_hold_on_a_random_level_and_the_game_repeats(game, seed):
    assert bytes_of(game(random.Random(seed))) == bytes_of(game(random.Random(seed)))
