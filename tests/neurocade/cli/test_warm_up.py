"""What a first start compiles, and in which order."""

import json
import shutil
import time
from contextlib import closing

import pytest

from neurocade.cli import warm_up
from neurocade.cli.warm_up import AGENT, NEW_STATE, RULES, Part, WarmUp, Worker
from neurocade.game.controller import PLAYER, RIVAL


class Children:
    """In place of the workers' processes. A part is compiled when the test says so."""

    def __init__(self):
        self.running, self.begun = [], []
        self.have_died = False

    def __call__(self):
        children = self

        class Child:
            def begin(self, part):
                self.part = part
                children.running.append(part)
                children.begun.append(part)

            def has_finished(self):
                if children.have_died:
                    raise EOFError
                return self.part not in children.running

            def close(self):
                children.running.clear()

        return Child()

    def finish(self, compiler, until):
        """The oldest part each time."""
        while not until():
            del self.running[0]
            compiler.poll()


@pytest.fixture
def children(tmp_path, monkeypatch):
    monkeypatch.setenv("NEUROCADE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(warm_up, "_stamp_folder", lambda: tmp_path / "stamps")
    monkeypatch.setattr(warm_up, "Worker", Children())
    return warm_up.Worker


def started(*choice):
    compiler = WarmUp()
    compiler.start(*choice)
    return compiler


def test_the_game_and_the_agent_on_the_command_line_come_first(children):
    compiler = started("snake", "cnn")
    assert children.running == [Part(RULES, "snake"), Part(NEW_STATE, "snake")]
    children.finish(compiler, lambda: len(children.begun) == 3)
    assert children.begun[2] == Part(AGENT, "snake", PLAYER, "cnn")


def test_what_is_asked_for_goes_to_the_front_after_the_rules_that_it_needs(children):
    compiler = started()
    children.finish(compiler, lambda: compiler.is_ready("snake", "greedy", RIVAL))
    wanted = [Part(RULES, "snake"), Part(RULES, "snake", RIVAL)]
    wanted.append(Part(AGENT, "snake", RIVAL, "greedy"))
    assert [part for part in children.begun if part in wanted] == wanted
    assert len(children.begun) <= 2 * len(wanted) + 2  # the other worker is not kept idle
    assert children.begun[2] == wanted[0]


def test_the_notice_never_comes_back_and_the_rest_leaves_a_worker_free(children):
    compiler = started()
    children.finish(compiler, lambda: not compiler.busy)
    assert len(children.running) == 1
    assert not compiler.is_ready("snake", "greedy", RIVAL)
    compiler.poll()
    assert Part(RULES, "snake", RIVAL) in children.running and not compiler.busy
    compiler.close()

    compiler = started()
    assert compiler.is_ready("pacman") and not compiler.busy and len(children.running) == 1
    children.finish(compiler, lambda: not children.running)
    assert Part(AGENT, "pacman", PLAYER, "champion") in children.begun
    assert started().is_ready("snake", "my-own") and not children.running


def test_thinking_and_reviews_are_compiled_by_a_child_when_they_are_first_asked_for(children):
    compiler = started()
    children.finish(compiler, lambda: not children.running)
    assert not any(part.is_optional for part in children.begun)
    for ask, words in (
        ("is_ready", ("snake", "think:dqn")),
        ("can_review", ("snake", RIVAL, True)),
    ):
        compiler = started()
        assert not getattr(compiler, ask)(*words) and not compiler.busy
        compiler.poll()
        children.finish(compiler, lambda: not children.running)
        assert getattr(compiler, ask)(*words) and getattr(started(), ask)(*words)


def test_when_a_child_dies_the_window_does_not_wait(children):
    compiler = started()
    children.have_died = True
    compiler.poll()
    assert compiler.is_ready("snake") and not compiler.busy and not children.running
    children.have_died = False
    assert started().busy


def test_a_real_worker_outlasts_an_agent_that_cannot_be_loaded():
    with closing(Worker()) as worker:
        for part in (Part(AGENT, "snake", PLAYER, "gone"), Part(RULES, "snake")):
            worker.begin(part)
            while not worker.has_finished():
                time.sleep(0.02)
        assert not worker.has_finished()  # it is alive, or this would raise


@pytest.mark.slow
def test_the_benchmark_times_a_first_start(cli):
    figures = json.loads(cli("bench", "start", "--game", "snake", "--json").out)["figures"]
    menu, keys, tab = (figure["value"] for figure in figures)
    assert 0 < menu < keys < tab


@pytest.fixture
def stamps(tmp_path, monkeypatch):
    """Tells their folder, for a copy of the sources."""
    for package in ("game", "ai"):
        shutil.copytree(
            warm_up.SOURCES / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc")
        )
    monkeypatch.setattr(warm_up, "SOURCES", tmp_path)
    return warm_up._stamp_folder.__wrapped__


@pytest.mark.parametrize("file", ["game/snake/rules.py", "ai/snake/roles.py"])
def test_no_stamp_outlives_a_change_to_a_games_kernels(stamps, tmp_path, file):
    before = stamps()
    assert stamps() == before
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes() + b"\n")
    assert stamps() != before


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("sys.version", "3.99.0"),
        ("numba.__version__", "99.0"),
        ("llvmlite.binding.get_host_cpu_name", lambda: "another"),
        ("numba.core.codegen.get_host_cpu_features", lambda: "+another"),
    ],
)
def test_no_stamp_outlives_an_upgrade_or_another_cpu(monkeypatch, name, value):
    before = warm_up._stamp_folder.__wrapped__()
    monkeypatch.setattr(name, value)
    assert warm_up._stamp_folder.__wrapped__() != before
