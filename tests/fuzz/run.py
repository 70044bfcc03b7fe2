"""Seeded trials with bounds checks on: `python -m tests.fuzz.run maze=1000 agent=500`.

A trial makes a file and reads it, which may raise only our own error. It returns a function that
plays what was read, which may raise nothing.
"""

import json
import os
import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # before numba is imported

import pytest

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.snake import rules
from neurocade.game.snake.level import MAX_CELLS, open_field
from neurocade.game.snake.spec import SnakeCourse
from tests.fuzz.agents import agent
from tests.fuzz.levels import field, maze
from tests.fuzz.players import players
from tests.fuzz.recordings import recording
from tests.game.random_games import GAMES


def games(chance, path):
    return lambda: [game(chance) for game in GAMES]


TRIALS = {trial.__name__: trial for trial in (games, maze, field, recording, agent, players)}


def prove_that_bounds_are_checked():
    course = SnakeCourse(open_field(4, 4))
    state = course.new_state(0)
    state.snakes[0].head = MAX_CELLS
    with pytest.raises(IndexError):
        rules.tick(state, course.level.layout, course.level.layout.start.copy() * 0)


def outcome(trial, seed, path):
    try:
        play = trial(random.Random(seed), path)
    except NeurocadeError as error:
        assert "\n" not in str(error)
        return "refused"
    play()
    return "played"


def main(words):
    prove_that_bounds_are_checked()
    counts = {}
    with TemporaryDirectory() as folder:
        for name, rounds in (word.split("=") for word in words):
            counts[name] = Counter()
            for seed in range(int(rounds)):
                try:
                    counts[name][outcome(TRIALS[name], seed, Path(folder, "file"))] += 1
                except Exception as error:
                    raise AssertionError(f"{name}, seed {seed}") from error
    print(json.dumps(counts))


if __name__ == "__main__":
    main(sys.argv[1:])
