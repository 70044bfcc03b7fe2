"""The examples in docs/plugins.md."""

import json
import re

import neurocade
from neurocade.game.core.paths import SOURCES

PAGE = (SOURCES / "docs" / "plugins.md").read_text(encoding="utf-8")
_, CAREFUL, EXPLAINING, SENSES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_the_class_beats_random(cli, tmp_path):
    (tmp_path / "bot.py").write_text(CAREFUL)
    line = "--size", "8x8", "--games", 5, "--workers", 1, "--json"
    results = json.loads(cli("eval", "snake", tmp_path / "bot.py", *line).out)["results"]
    careful, chance = (result["summary"]["score"]["mean"] for result in results)
    assert careful > chance + 5


def test_the_explained_move_plays():
    exec(EXPLAINING, names := {})
    assert neurocade.evaluate("snake", names["act"], games=3, size=8).summary["score"]["mean"] > 2


def test_the_senses_train(cli, tmp_path):
    (tmp_path / "mine.py").write_text(SENSES)
    small = "neat.population=10", "neat.heats=[]", "validation.snake=[{games: 1}]"
    line = "snake", "--algo", "neat", "--size", "4x4", "--generations", 1
    settings = (word for setting in small for word in ("--set", setting))
    assert cli("train", *line, *settings, "--senses", tmp_path / "mine.py").status == 0
