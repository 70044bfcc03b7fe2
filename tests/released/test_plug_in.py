"""A plug-in is shown the same views in every seat, and plays the same games."""

import json
import shutil
from pathlib import Path

import gymnasium as gym
import pytest

import neurocade
from tests.released.commands import FILES, agent_copy, games_of
from tests.released.recorded import assert_as_released, checksum, digest

PATIENT = "--workers 1 --set plugins.move_seconds=60 --set plugins.start_seconds=600"
SMALL_MAZE = "--level tiny --set pacman.boards_to_win=2"
PLAYER_CASES = {
    "snake": ("snake", "--level pillars --set snake.wrap=true --games 1 --seed 3", None),
    "duel": ("snake", "--size 8x7 --games 3", "duel-neat"),
    "pacman": ("pacman", f"{SMALL_MAZE} --games 2", None),
}


@pytest.fixture
def plug_in():
    return shutil.copy(FILES / "whole_view.py", "whole_view.py")


def views_logged():
    lines = Path("whole_view.log").read_text(encoding="utf-8").splitlines()
    views = [json.loads(line) for line in lines]
    rows = [row for view in views for row in view["senses"]]
    return {
        "views": len(views),
        "exact": digest([view["exact"] for view in views]),
        "senses": {name: checksum([row[name] for row in rows]) for name in rows[0]},
    }


@pytest.mark.parametrize("case", PLAYER_CASES)
def test_as_the_player(plug_in, case):
    game, flags, rival = PLAYER_CASES[case]
    more = ["--rival", agent_copy(game, rival)] if rival else []
    games = games_of(game, plug_in, f"{flags} {PATIENT}", *more)
    assert_as_released("plug_in", case, {"games": games, **views_logged()})


def test_as_the_ghosts_in_eval(plug_in):
    flags = f"{SMALL_MAZE} --games 1 {PATIENT} --rival {plug_in}"
    games = games_of("pacman", agent_copy("pacman", "neat"), flags)
    assert_as_released("plug_in", "ghosts in eval", games)


@pytest.mark.parametrize(("name", "level"), [("PacMan", "cottage"), ("Snake", "9x9")])
def test_as_the_rival_in_an_environment(plug_in, name, level):
    with gym.make(f"Neurocade/{name}-v0", level=level, rival=plug_in) as env:
        _, info = env.reset(seed=1)
        scores = []
        for step in range(120):
            legal = info["action_mask"].nonzero()[0]
            *_, terminated, truncated, info = env.step(legal[step // 3 % len(legal)])
            scores.append(int(info["score"]))
            if terminated or truncated:
                _, info = env.reset()
    assert_as_released("plug_in", f"rival in {name}", {"scores": digest(scores), **views_logged()})


def test_the_exported_names():
    assert {"Direction", "Ghost", "PacManView", "SnakeView", "View"} <= set(neurocade.__all__)
    assert isinstance(neurocade.__version__, str)
    assert [(way.name, way, way.opposite, way.step) for way in neurocade.Direction] == [
        ("UP", 0, 2, (0, -1)),
        ("LEFT", 1, 3, (-1, 0)),
        ("DOWN", 2, 0, (0, 1)),
        ("RIGHT", 3, 1, (1, 0)),
    ]
    ghost = neurocade.Ghost((1, 2), neurocade.Direction.UP, blue=False, eyes=True)
    position, heading, blue, eyes = ghost
    assert (position, heading, blue, eyes, ghost.dangerous) == ((1, 2), 0, False, True, False)
