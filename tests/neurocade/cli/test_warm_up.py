import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from neurocade.cli import warm_up
from neurocade.cli.warm_up import WarmUp
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import compiled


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
    assert list(tmp_path.glob("neurocade.game.snake.rules-*/**/*.nbc"))
    assert not list(tmp_path.glob("neurocade.game.pacman.rules-*/**/*.nbc"))
    with closing(WarmUp()) as second:
        assert second.is_ready("snake", "neat") and not second.busy


def test_rivals_are_compiled_only_when_asked_for_and_after_the_rules(tmp_path, monkeypatch):
    started = []

    def child(target, args, daemon):
        return SimpleNamespace(start=lambda: started.append(args[:2]), is_alive=lambda: True)

    monkeypatch.setattr(warm_up, "cache_of", lambda name: tmp_path)
    monkeypatch.setattr("multiprocessing.get_context", lambda _: SimpleNamespace(Process=child))
    compiler = WarmUp()
    compiler.start(None)
    assert not compiler.is_ready("snake", "greedy", RIVAL)
    assert started == [("pacman", PLAYER), ("snake", PLAYER)]
    warm_up._stamp("snake", PLAYER, warm_up.RULES).touch()
    assert not compiler.is_ready("snake", "greedy", RIVAL)
    assert started[2:] == [("snake", RIVAL)]
    warm_up._stamp("snake", RIVAL, "agent greedy").touch()
    assert compiler.is_ready("snake", "greedy", RIVAL)
