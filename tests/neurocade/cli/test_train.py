import json
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.extras import needs
from neurocade.game.core.paths import SOURCES

QUICK = ["train", "snake", "--algo", "neat", "--size", "5x5", "--set", "neat.population=8"]


def generations(folder):
    return load_agent(folder / "final.safetensors").info.budget.generations


def test_each_run_gets_a_new_folder_and_says_how_to_watch_it(cli, scratch_home):
    for number in (1, 2):
        result = cli(*QUICK, "--generations", number)
        folder = scratch_home / "runs" / f"snake-neat-{number}"
        assert f"play snake --agent {folder / 'best.safetensors'}" in result.out
    assert [generations(folder) for folder in sorted(scratch_home.glob("runs/*"))] == [1, 2]
    assert "snake-neat-2" in [card["name"] for card in json.loads(cli("agents", "--json").out)]


def test_a_named_run_is_never_overwritten_but_resumes(cli, scratch_home):
    cli(*QUICK, "--generations", 1, "--name", "mine")
    assert "already exists" in cli(*QUICK, "--generations", 2, "--name", "mine").err
    assert "reached its limit" in cli("train", "--resume", "mine").err
    assert "trains neat on snake" in cli("train", "pacman", "--resume", "mine").err
    assert cli("train", "--resume", "mine", "--generations", 3).status == 0
    assert generations(scratch_home / "runs" / "mine") == 3


def test_ctrl_c_saves_and_stops(cli, tmp_path, monkeypatch):
    from neurocade.ai.learners.neat.neat import NeatLearner

    advance, handler = NeatLearner.advance, signal.getsignal(signal.SIGINT)

    def interrupted_in_the_third(learner, *others):
        if learner.population.generation == 2:
            signal.raise_signal(signal.SIGINT)
        return advance(learner, *others)

    monkeypatch.setattr(NeatLearner, "advance", interrupted_in_the_third)
    result = cli(*QUICK, "--generations", 5, "--out", tmp_path / "run")
    assert (result.status, generations(tmp_path / "run")) == (0, 3)
    assert "Stopped and saved" in result.out and "train --resume" in result.out
    assert signal.getsignal(signal.SIGINT) is handler
    assert "Finished" in cli("train", "--resume", tmp_path / "run").out
    assert generations(tmp_path / "run") == 5


WITHOUT_LEARNERS = """
import sys
sys.modules["torch"] = None
from neurocade.cli.app import main
from neurocade.cli.play import open_window
from neurocade.game.ui.arcade import build_arcade
assert main("eval snake neat --size 5x5 --games 1".split()) == 0
assert main("train snake --algo neat".split()) == 2
assert main("train snake --algo dqn".split()) == 2
"""


def test_without_the_learning_packages_games_play_and_training_names_them(tmp_path):
    (tmp_path / "neat.py").write_text('"""The unrelated package of the same name."""')
    paths = os.pathsep.join(map(str, (tmp_path, SOURCES)))
    result = subprocess.run(
        [sys.executable, "-c", WITHOUT_LEARNERS],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    assert needs("neat-python") in result.stderr and needs("torch") in result.stderr


def test_plot_draws_the_chosen_metric_for_each_run_under_its_own_name(cli, tmp_path):
    import matplotlib

    runs = [tmp_path / "_first", tmp_path / "$second$"]
    for run in runs:
        cli(*QUICK, "--generations", 1, "--out", run)
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        cli(
            "plot",
            *runs,
            "--metric",
            "species",
            "--against",
            "seconds",
            "--out",
            tmp_path / "a.svg",
        )
    texts = set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert {"_first", "$second$", "species", "seconds"} <= texts
    assert cli("plot", runs[0]).status == 0
    assert (runs[0] / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert "fitness" in cli("plot", *runs, "--metric", "loss").err
    assert ".png" in cli("plot", *runs, "--out", runs[0] / "metrics.csv").err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("steps;score\n1;2\n", "line 1"),
        ("steps,score\n1,2\n3,x\n", "line 3"),
        ("steps\n1,2\n", "line 2"),
    ],
)
def test_plot_names_the_line_that_it_cannot_read(cli, tmp_path, text, cause):
    (tmp_path / "metrics.csv").write_text(text)
    assert f"metrics.csv, {cause}" in cli("plot", tmp_path, "--metric", "score").err


@pytest.mark.parametrize("name", [[], ["--name", "mine"]])
def test_a_read_only_saves_folder_names_the_cure(cli, scratch_home, tmp_path, monkeypatch, name):
    make = os.mkdir

    def read_only(path, *others, **more):
        if str(path).startswith(str(scratch_home / "runs")):
            raise PermissionError(13, "Permission denied", path)
        make(path, *others, **more)

    monkeypatch.setattr(os, "mkdir", read_only)
    result = cli(*QUICK, "--generations", 1, *name)
    assert result.status == 2 and "Permission denied" in result.err and "--out" in result.err
    assert cli(*QUICK, "--generations", 1, "--out", tmp_path / "elsewhere").status == 0


@pytest.mark.parametrize(("name", "cause"), [("bot.py", "plug-in's name"), ("mine", "is taken")])
def test_a_run_cannot_take_a_name_that_means_something_else(cli, scratch_home, name, cause):
    scratch_home.mkdir(exist_ok=True)
    (scratch_home / "mine.safetensors").touch()
    assert cause in cli(*QUICK, "--generations", 1, "--name", name).err
    assert not (scratch_home / "runs").exists()
