import pytest
import yaml

from ai.senses.catalog import find_senses
from game.course import GAMES
from game.paths import ASSETS


@pytest.mark.parametrize("seat", ["player", "rival"])
@pytest.mark.parametrize("game", GAMES)
def test_every_sense_has_plain_words(game, seat):
    senses = find_senses(game, seat=seat)
    words = yaml.safe_load((ASSETS / "senses.yaml").read_text())[senses.role]
    assert tuple(words) == senses.labels
