import shutil
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from neurocade.cli import warm_up
from neurocade.cli.warm_up import WarmUp
from neurocade.game.controller import PLAYER, RIVAL


@pytest.mark.slow
def test_a_child_compiles_the_chosen_game_once(tmp_path, monkeypatch):
    monkeypatch.setenv("NEUROCADE_CACHE", str(tmp_path))
    monkeypatch.setattr(warm_up, "_stamp_folder", warm_up._stamp_folder.__wrapped__)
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

    monkeypatch.setattr(warm_up, "_stamp_folder", lambda: tmp_path)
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


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Snake is stamped as compiled, for a copy of the sources. Tells if a start compiles it."""
    for package in ("game", "ai"):
        shutil.copytree(
            warm_up.SOURCES / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc")
        )
    monkeypatch.setenv("NEUROCADE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(warm_up, "SOURCES", tmp_path)
    monkeypatch.setattr(warm_up, "_stamp_folder", warm_up._stamp_folder.__wrapped__)
    child = SimpleNamespace(start=lambda: None, is_alive=lambda: True)
    context = SimpleNamespace(Process=lambda **_: child)
    monkeypatch.setattr("multiprocessing.get_context", lambda _: context)
    warm_up._leave_stamp("snake", PLAYER, warm_up.EVERYTHING)

    def starts_a_child():
        compiler = WarmUp()
        compiler.start("snake")
        return compiler.busy

    return starts_a_child


@pytest.mark.parametrize("file", ["game/snake/rules.py", "ai/snake/roles.py"])
def test_a_change_to_a_games_kernels_is_compiled_in_a_child(compiles, tmp_path, file):
    assert not compiles()
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes() + b"\n")
    assert compiles()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("sys.version", "3.99.0"),
        ("numba.__version__", "99.0"),
        ("llvmlite.binding.get_host_cpu_name", lambda: "another"),
        ("numba.core.codegen.get_host_cpu_features", lambda: "+another"),
    ],
)
def test_an_upgrade_or_another_cpu_is_compiled_for_in_a_child(compiles, monkeypatch, name, value):
    assert not compiles()
    monkeypatch.setattr(name, value)
    assert compiles()
