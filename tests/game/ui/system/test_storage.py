"""What the window says of a stored file that it cannot use."""

import json

import pytest

from neurocade.game.core.config import default_config
from neurocade.game.ui.system.history import Scores
from neurocade.game.ui.system.storage import Preferences

TABLE = {"game": "snake", "level": "a", "digest": "0", "settings": ""}
SCORE = {"table": TABLE, "score": -1, "initials": "AAA", "agents": [], "day": "2026-01-01"}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("settings", {"choices": {"window.volume": 101}}, "a bad value: window.volume: Input"),
        ("settings", {"choices": {"snake.wrap": "maybe"}}, "a bad value: snake.wrap: "),
        ("settings", {"choices": {"window.volum": 1}}, "Did you mean 'window.volume'?"),
        ("settings", {"choices": []}, "a bad value: choices: "),
        ("scores", {"entries": [SCORE]}, "a bad value: entries.0.score: "),
        ("scores", '{"version": 1,\n"entries": [,]}', "line 2 column 13"),
    ],
)
def test_the_key_or_the_line_is_named_and_the_file_is_kept(scratch_home, name, content, words):
    path, warnings = scratch_home / f"{name}.json", []
    text = content if isinstance(content, str) else json.dumps({"version": 1} | content)
    path.write_text(text)
    Scores(warnings.append)
    Preferences(default_config(), warnings.append).choose("window.muted", True)
    assert len(warnings) == 1 and words in warnings[0] and warnings[0].count(path.name) == 1
    assert path.read_text() == text
