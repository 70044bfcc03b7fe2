"""Ctrl-C and time limits reach into games that would go on for ever."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import wait
from itertools import count
from threading import Event

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.screens.training.history import read_history
from neurocade.ai.stepper import game as stepped
from neurocade.ai.stopping import Stopped, stopping_when
from neurocade.ai.training import run as runs
from neurocade.ai.training.curves import read_metrics
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import load_config
from neurocade.game.core.paths import SOURCES
from neurocade.game.spec import course_from
from tests.ai.games import play

PATIENCE = 600  # seconds; only a game that never stops takes this long
ENDLESS = "pacman.boards_to_win=0"


@pytest.fixture
def ring(tmp_path):
    """A maze with no ghost."""
    (tmp_path / "ring.txt").write_text("######\n#P...#\n#.##.#\n#....#\n######\n")
    return tmp_path / "ring.txt"


def endless_game(ring, agent):
    course = course_from(load_config(None, [f"pacman.level={ring}", ENDLESS]), "pacman")
    return play_episode(course, 0, AgentRegistry().load("pacman", agent))


@pytest.mark.parametrize("agent", ["neat", "random"])  # compiled, and through a Match
@pytest.mark.parametrize("workers", [1, 2])
def test_a_game_stops_when_its_caller_says(ring, agent, workers):
    checks = count()
    with open_workers(workers) as pool, stopping_when(lambda: next(checks) == 3):  # noqa: SIM117
        with pytest.raises(Stopped):
            pool.submit(endless_game, ring, agent).result(PATIENCE)


def test_an_error_stops_the_games_of_the_pool_that_it_closes(ring):
    begun = threading.Event()
    with pytest.raises(KeyboardInterrupt), open_workers(2) as pool:
        with stopping_when(lambda: bool(begun.set())):
            game = pool.submit(endless_game, ring, "neat")
        begun.wait(PATIENCE)
        raise KeyboardInterrupt
    wait([game], PATIENCE)
    assert isinstance(game.exception(0), Stopped)


def test_stretches_change_no_game(monkeypatch):
    def played():
        course = course_from(load_config(None, ["pacman.boards_to_win=1"]), "pacman")
        agent = AgentRegistry().load("pacman", "neat")
        weights = agent.senses.role.weights(dot=0.1, step=-0.007)
        return play(course, course.new_state(0), agent.network, agent.senses, weights)

    whole = played()
    monkeypatch.setattr(stepped, "FIRST_STRETCH", 1)
    assert played() == whole


TELLING = """
import sys
from neurocade.ai.stepper import game
from neurocade.cli.app import main

check = game.check_stop
game.check_stop = lambda: (print("playing", flush=True), check())
sys.exit(main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_ends_an_endless_eval(ring, workers):
    words = ["eval", "pacman", "neat", "--level", ring, "--set", ENDLESS, "--workers", workers]
    command, pipe = [sys.executable, "-c", TELLING, *words], subprocess.PIPE
    with subprocess.Popen(command, cwd=SOURCES, stdout=pipe, stderr=pipe, text=True) as child:
        try:
            assert all(child.stdout.readline() for _ in range(3))
            child.send_signal(signal.SIGINT)
            errors = child.communicate(timeout=PATIENCE)[1]
        finally:
            child.kill()
    assert (child.returncode, errors) == (130, "")


@pytest.mark.parametrize("slow", ["validation.pacman", "neat.pacman.curriculum"])
def test_a_time_limit_ends_a_run_whose_games_are_too_many(tmp_path, monkeypatch, slow):
    monkeypatch.setattr(runs, "GRACE", 0.1)
    monkeypatch.setattr(runs, "LONG_STEP_SECONDS", 0)
    settings = ["validation.pacman=[{moves: 5}]", f"{slow}=[{{level: classic, games: 10000}}]"]
    folder, activities = tmp_path / "run", set()
    run = runs.Run.start(
        folder, load_config(None, settings), "pacman", "neat", 0, Limits(minutes=0.01)
    )
    run.on_long_step = lambda share, activity: activities.add(activity)
    list(run.train(open_workers(2)))
    assert run.finished and run.budget.generations == 0 and "validating" in activities
    assert (load_agent(folder / "best.safetensors").info.validation is None) == ("valid" in slow)
    assert runs.Run.resume(folder).budget == run.budget


def give_up(*_):
    raise Stopped


def test_a_first_validation_that_was_given_up_is_made_on_resuming(tmp_path, monkeypatch):
    folder, config = tmp_path / "run", load_config(None, ["validation.snake=[{moves: 5}]"])
    run, stop = runs.Run.start(folder, config, "snake", "dqn", 0, Limits(steps=50)), Event()
    monkeypatch.setattr(run.validation, "judge", give_up)
    stop.set()
    list(run.train(open_workers(1), stop))
    list(runs.Run.resume(folder).train(open_workers(1)))
    assert [row["steps"] for row in read_metrics(folder)] == [0, 50]
    assert load_agent(folder / "untrained.safetensors").info.budget.steps == 0


def test_a_run_whose_last_validation_was_given_up_is_shown_as_finished(tmp_path, monkeypatch):
    folder, config = tmp_path / "run", load_config(None, ["validation.snake=[{moves: 5}]"])
    run = runs.Run.start(folder, config, "snake", "dqn", 0, Limits(steps=50))
    for _ in run.train(open_workers(1)):
        monkeypatch.setattr(run.validation, "judge", give_up)
    history = read_history(folder)
    assert len(history.metrics) == 1 and history.finished
