"""Runs command lines in this process, and finds the files that they are given."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from neurocade.cli.app import main

FILES = Path(__file__).resolve().parent / "files"
SAMPLES = FILES.parents[1] / "samples"
EPISODE_FIELDS = ("seed", "score", "steps", "progress", "end")


def agent_copy(game, name):
    """The file that release 0.1.0 shipped under this name."""
    return SAMPLES / "first-release" / game / f"{name}.safetensors"


def second_copy(game, name):
    """The file that the second release shipped under this name. Some are those of the first."""
    retrained = SAMPLES / "second-release" / game / f"{name}.safetensors"
    return retrained if retrained.exists() else agent_copy(game, name)


def run(line, *more, status=0):
    """The standard output of `line`, split as by a shell, with `more` as further words."""
    words = [*shlex.split(line), *map(str, more)]
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        found = main(words)
    assert found == status, f"{words}: {errors.getvalue()}"
    return out.getvalue()


def games_of(game, agent, flags, *more):
    """One agent's games in `eval`, each as a list of EPISODE_FIELDS."""
    line = f"eval {game} {shlex.quote(str(agent))} --json {flags}"
    results = json.loads(run(line, *more))["results"]
    return episodes_of(next(result for result in results if result["agent"] == str(agent)))


def episodes_of(result):
    return [[episode[field] for field in EPISODE_FIELDS] for episode in result["episodes"]]
