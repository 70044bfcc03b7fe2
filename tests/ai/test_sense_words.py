import pytest
import yaml

from neurocade.ai.spec import find_senses
from neurocade.game.core.paths import ASSETS, SOURCES
from neurocade.game.games import GAMES


@pytest.mark.parametrize("seat", ["player", "rival"])
@pytest.mark.parametrize("game", GAMES)
def test_every_sense_has_plain_words(game, seat):
    senses = find_senses(game, seat=seat)
    words = yaml.safe_load((ASSETS / "senses.yaml").read_text())[senses.role.name]
    assert tuple(words) == senses.labels
    page = (SOURCES / "docs" / "learning.md").read_text(encoding="utf-8")
    assert [label for label in words if f"`{label}` | {words[label]} |" not in page] == []


def test_so_have_the_basic_senses_and_every_plane():
    words = yaml.safe_load((ASSETS / "senses.yaml").read_text())
    assert tuple(words["basic"]) == find_senses("snake", "basic").labels
    for game in GAMES:
        assert tuple(words[f"{game}_grid"]) == find_senses(game, "grid").grid.planes
        for seat in ("player", "rival"):
            senses = find_senses(game, "board", seat)
            assert tuple(words[senses.glossary]) == senses.labels
