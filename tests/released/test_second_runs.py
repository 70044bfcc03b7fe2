"""Runs that the second release trained are resumed, and their agents play as they did."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from tests.released.commands import SAMPLES, games_of, run, second_copy
from tests.released.recorded import assert_as_released

RUNS = SAMPLES / "second-release" / "runs"
NAMES = ["pacman-dqn", "pacman-graph", "ghosts-dqn", "ghosts-neat", "duel-dqn"]


def steps_in(folder):
    with (folder / "metrics.csv").open(encoding="utf-8") as file:
        return [int(row["steps"]) for row in csv.DictReader(file)]


@pytest.mark.parametrize("name", NAMES)
def test_a_run_resumes(name):
    folder = shutil.copytree(RUNS / name, Path("run"))
    before = steps_in(folder)
    run(f"train --resume {folder} --steps {before[-1] + 300} --workers 1")
    after = steps_in(folder)
    assert after[: len(before)] == before and after[-1] >= before[-1] + 300
    checked = json.loads(run("check --json", folder / "final.safetensors"))
    assert checked["algorithm"] == name.split("-")[1]


@pytest.mark.parametrize("name", NAMES)
def test_the_best_of_a_run_plays_as_it_did(name):
    role, maze = name.split("-")[0], "--games 2 --level tiny --set pacman.boards_to_win=1"
    if role == "pacman":
        games = games_of("pacman", RUNS / name, maze)
    elif role == "ghosts":
        games = games_of("pacman", second_copy("pacman", "neat"), f"{maze} --rival", RUNS / name)
    else:
        rival = ["--rival", second_copy("snake", "duel-neat")] if role == "duel" else []
        games = games_of("snake", RUNS / name, "--games 2 --size 6x6", *rival)
    assert_as_released("second_agents", f"run {name}", games)
