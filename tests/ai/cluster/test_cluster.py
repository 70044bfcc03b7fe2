import json
import os
import shutil
import socket
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.cluster import executor
from neurocade.ai.cluster.fingerprint import fingerprint
from neurocade.ai.learners.registry import LEARNERS, learner_spec
from neurocade.ai.workers import open_workers
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED, LEVELS, SOURCES
from neurocade.game.recording.file import load_recording
from tests.ai.cluster.machines import Machines

slow = pytest.mark.slow
SHORT = "--set", "validation.snake=[{games: 3, moves: 40}]"
SMALL = "--algo", "neat", "--size", "5x5", "--generations", 2, "--set", "neat.population=10"
FATAL_SENSES = """\
import itertools, os
from scale import SCALE
calls = itertools.count()
def senses(view, move):
    if os.environ.get("MACHINE") == "first" and next(calls) == 20:
        os._exit(9)
    return {"up": SCALE * (move == 0)}
"""
PLUGIN = """\
from pathlib import Path
import choosing
LAST = int((Path(__file__).parent / "data" / "last.txt").read_text())
def act(view):
    return choosing.choose(view, LAST)
"""
CHOOSING = """\
import random
def choose(view, last):
    if view.score > last:
        raise ValueError("too long")
    return min(view.legal, key=lambda m: (view.distance(view.ahead(m), view.food), random.random()))
"""


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    with closing(Machines(tmp_path_factory.mktemp("machines"))) as started:
        yield started


@pytest.fixture
def address(machines, tmp_path, monkeypatch):
    """Of two workers. The test's relative paths mean nothing to them."""
    machines.start_workers("first", "second")
    monkeypatch.chdir(tmp_path)
    return machines.address


@pytest.fixture
def closed_port():
    with socket.socket() as held:  # bound, so that nothing else takes it, but not listening
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def here_and_there(cli, address):
    def run(*words, status=0):
        here, there = cli(*words, "--workers", 1), cli(*words, "--cluster", address)
        assert (there.status, here.status) == (status, status), there.err + here.err
        assert there.out == here.out
        return json.loads(there.out)

    return run


def train_both(cli, address, *words):
    for folder, where in (("here", ("--workers", 1)), ("there", ("--cluster", address))):
        result = cli("train", *words, "--out", folder, *where)
        assert result.status == 0, result.err
    for file in ("best.safetensors", "final.safetensors"):
        here, there = (load_agent(Path(folder, file)) for folder in ("here", "there"))
        for ours, theirs in zip(here.network, there.network, strict=True):
            assert np.asarray(ours).tobytes() == np.asarray(theirs).tobytes()
        assert here.info.budget.steps == there.info.budget.steps
        assert here.info.validation == there.info.validation
    assert there.info.budget.steps > 0


def test_tasks_run_on_both_workers_and_fail_alone(address):
    def where(number):
        time.sleep(0.02)
        return os.environ["MACHINE"], 12 // number

    with open_workers(cluster=address) as workers:
        failed, *done = (workers.submit(where, number) for number in range(13))
        names, values = zip(*(future.result() for future in done), strict=True)
        assert isinstance(failed.exception(), ZeroDivisionError)
    assert set(names) == {"first", "second"}
    assert values == tuple(12 // number for number in range(1, 13))


def test_a_level_and_an_agent_travel_and_recordings_come_back(cli, address, scratch_home):
    shutil.copy(BUNDLED / "snake" / "neat.safetensors", scratch_home / "mine.safetensors")
    Path("yard.txt").write_text("......\n..P...\n...#..\n......\n")
    line = "eval", "snake", "mine", "--level", "yard.txt", "--games", 4, "--json", "--record"
    here, there = cli(*line, "here"), cli(*line, "there", "--cluster", address)
    assert (there.status, there.out) == (0, here.out)
    # A file's name holds a digest of its game.
    assert sorted(os.listdir("there")) == sorted(os.listdir("here"))
    assert len([load_recording(path).timeline() for path in Path("there").iterdir()]) == 8


def test_training_gives_the_same_weights_though_a_worker_dies_in_a_game(cli, machines, address):
    Path("mine.py").write_text(FATAL_SENSES)
    Path("scale.py").write_text("SCALE = 0.5")
    lessons = "--set", "neat.snake.curriculum=[{moves: 20}]"
    train_both(cli, address, "snake", *SMALL, *SHORT, *lessons, "--senses", "mine.py")
    assert [worker.poll() for worker in machines.workers.values()] == [9, None]


@slow
@pytest.mark.parametrize("algorithm", LEARNERS)
@pytest.mark.parametrize("game", ["snake", "pacman"])
def test_every_evolutionary_learner_trains_as_it_does_here(cli, address, game, algorithm):
    if not learner_spec(algorithm).has_generations:
        pytest.skip("it trains on one machine")
    short = "--set", f"validation.{game}=[{{games: 3, moves: 200}}]"
    train_both(cli, address, game, "--algo", algorithm, "--generations", 2, *short)


@slow
@pytest.mark.parametrize("game", ["snake", "pacman"])
def test_rivals_train_as_they_do_here(cli, address, game):
    words = "--seat", "rival", "--algo", "neat", "--generations", 2, "--set", "neat.population=10"
    train_both(cli, address, game, *words)


@slow
def test_a_plugin_travels_with_its_files_and_its_errors_name_them(here_and_there):
    Path("data").mkdir()
    Path("data/last.txt").write_text("3")
    Path("mine.py").write_text(PLUGIN)
    Path("choosing.py").write_text(CHOOSING)
    Path("broken.py").write_text("def act(")
    line = "eval", "snake", "mine.py", "broken.py", "--size", "6x6", "--games", 6, "--json"
    mine, broken, _ = here_and_there(*line, status=2)["results"]
    blamed = {game["error"]["file"] for game in mine["episodes"] if "error" in game}
    assert blamed == {os.path.abspath("choosing.py")}
    assert {game["end"] for game in broken["episodes"]} == {"error"}


def test_a_plugin_in_the_home_folder_is_refused(cli, address, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    Path("mine.py").write_text("def act(view): return view.legal[0]")
    result = cli("eval", "snake", "mine.py", "--size", "6x6", "--games", 1, "--cluster", address)
    assert (result.status, result.out) == (2, "") and "a folder of its own" in result.err


@slow
@pytest.mark.parametrize(
    "line",
    [
        "eval pacman neat --level maze.txt",
        "eval pacman neat --trial generated",
        "eval pacman neat --difficulty easy",
        "eval snake neat --size 6x6 --trial takeover",
        "eval snake untrained-neat planner --size 6x6 --trial first-apples",
        "tournament snake greedy duel-neat random --size 8x8",
        "tournament pacman neat random ghosts-neat still --level maze.txt",
    ],
)
def test_results_equal_the_local_ones(here_and_there, line):
    shutil.copy(LEVELS / "pacman" / "garden.txt", "maze.txt")
    assert here_and_there(*line.split(), "--games", 3, "--json")["game"] == line.split()[1]


@slow
def test_a_study_is_the_same_and_its_dqn_trains_here(cli, address):
    Path("study.yaml").write_text(
        "{games: snake, learners: [neat, dqn], seeds: 2, test_games: 4, budget: {steps: 2500},"
        " settings: {snake.level: 5x5, neat.population: 10, dqn.replay: 1000, dqn.hidden: [4],"
        " validation.snake: [{games: 3}]}}"
    )
    found = []
    for folder, where in (("here", ("--workers", 1)), ("there", ("--cluster", address))):
        result = cli("compare", "study.yaml", "--out", folder, *where)
        assert result.status == 0, result.err
        games = [path.read_text() for path in sorted(Path(folder).rglob("test-*.json"))]
        agents = map(load_agent, sorted(Path(folder).rglob("final.safetensors")))
        found.append((games, [agent.network.weights.tobytes() for agent in agents]))
    assert found[0] == found[1] and len(found[0][1]) == 4


@pytest.mark.parametrize("part", ["Neurocade's rules", "Neurocade's senses"])
def test_another_version_is_refused_at_the_start_and_with_each_batch(machines, monkeypatch, part):
    machines.start_workers("second")
    with open_workers(cluster=machines.address) as workers:
        monkeypatch.setattr(executor, "fingerprint", lambda: fingerprint() | {part: "older"})
        with pytest.raises(NeurocadeError, match=f"a worker on .* another version of {part}"):
            workers.submit(abs, 1).result()
    with pytest.raises(NeurocadeError, match=f"another version of {part}"):
        open_workers(cluster=machines.address)


@slow
def test_a_cluster_that_is_empty_outdated_or_lost(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(executor, "FIRST_WORKER_SECONDS", 0)
    monkeypatch.setattr(executor, "NO_WORKER_SECONDS", 0)
    for package in ("game", "ai", "neurocade"):
        shutil.copytree(SOURCES / package, tmp_path / "old" / package, symlinks=True)
    with (tmp_path / "old" / "game" / "snake" / "rules.py").open("a") as rules:
        rules.write("RULES_VERSION = 0\n")
    with closing(Machines(tmp_path)) as machines:
        line = "eval", "snake", "random", "--cluster", machines.address
        assert f"no workers. Start some: dask worker {machines.address}" in cli(*line).err
        machines.start_workers("old", sources=tmp_path / "old")
        assert "another version of Neurocade's rules" in cli(*line).err
        (old := machines.workers.pop("old")).kill()
        old.wait()
        for victim, words in (("only", "has no workers"), ("scheduler", "lost the scheduler")):
            machines.start_workers("only")
            with open_workers(cluster=machines.address) as workers:
                future = workers.submit(time.sleep, 600)
                (process := machines.workers.get(victim, machines.scheduler)).kill()
                process.wait()
                with pytest.raises(NeurocadeError, match=words):
                    future.result(60)


def test_an_unreachable_scheduler_is_one_line_and_leaves_no_run(cli, closed_port, scratch_home):
    result = cli("train", "snake", *SMALL, "--cluster", closed_port)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert f"no scheduler answers at tcp://{closed_port}" in result.err
    assert not list(scratch_home.iterdir())


@slow
def test_dqn_says_that_a_cluster_does_not_help_and_trains_here(cli, closed_port):
    words = "--algo", "dqn", "--size", "5x5", "--steps", 10, "--set", "dqn.replay=1000", *SHORT
    result = cli("train", "snake", *words, "--cluster", closed_port)
    assert result.status == 0
    assert result.err.startswith("A cluster does not help dqn")


def test_a_missing_extra_is_named(cli, closed_port, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "neurocade.ai.cluster.executor")
    result = cli("eval", "snake", "random", "--cluster", closed_port)
    assert result.status == 2
    assert "`cluster` extra. Run: " in result.err and "dask[distributed]>=" in result.err


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" 127.0.0.1:9000 ", ("tcp", "127.0.0.1", 9000)),
        ("tcp://localhost/", ("tcp", "localhost", 8786)),
        ("TLS://[::1]:9000", ("tls", "::1", 9000)),
    ],
)
def test_addresses_as_people_type_them(typed, meant):
    assert executor.parse_address(typed) == meant


@pytest.mark.parametrize(
    "typed", ["", ":1", "localhost:port", "localhost:99999", "http://localhost"]
)
def test_what_is_no_address(typed):
    with pytest.raises(NeurocadeError, match="is not a scheduler's address"):
        executor.parse_address(typed)
