"""Bounds checks are chosen as numba is imported, so the trials run in a process of their own."""

import json
import subprocess
import sys

import pytest

from neurocade.game.core.paths import SOURCES

ROUNDS = {"games": 15, "maze": 80, "field": 80, "recording": 80, "agent": 300}


def run(rounds):
    words = [f"{name}={count}" for name, count in rounds.items()]
    command = [sys.executable, "-m", "tests.fuzz.run", *words]
    done = subprocess.run(command, cwd=SOURCES, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("times", [1, pytest.param(10, marks=pytest.mark.slow)])
def test_the_rules_hold_and_a_spoiled_file_plays_or_gets_our_own_error(times):
    counts = run({name: count * times for name, count in ROUNDS.items()})
    assert counts.pop("games") == {"played": ROUNDS["games"] * times}
    for name, count in counts.items():  # or the trials would prove little
        assert min(count["played"], count["refused"]) > ROUNDS[name] * times / 5, counts


@pytest.mark.slow
def test_senses_and_planners_stay_in_bounds_on_odd_levels():
    assert run({"players": 120})["players"]["played"] > 100
