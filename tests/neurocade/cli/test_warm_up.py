import time
from contextlib import closing

import pytest

from game import compiled
from neurocade.cli.warm_up import WarmUp


@pytest.mark.slow
def test_a_child_compiles_the_chosen_game_once(tmp_path, monkeypatch):
    monkeypatch.setenv("NEUROCADE_CACHE", str(tmp_path))
    monkeypatch.setattr("neurocade.cli.warm_up.cache_of", compiled.cache_of.__wrapped__)
    with closing(WarmUp()) as first:
        assert not first.is_ready("snake")
        while not first.is_ready("snake"):
            time.sleep(0.05)
        assert first.busy and not first.is_ready("snake", "neat")
        while first.busy:
            time.sleep(0.05)
    assert list(tmp_path.glob("game.snake.rules-*/**/*.nbc"))
    assert not list(tmp_path.glob("game.pacman.rules-*/**/*.nbc"))
    with closing(WarmUp()) as second:
        assert second.is_ready("snake", "neat") and not second.busy
