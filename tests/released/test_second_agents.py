"""Copies of the second release's agents play the same games, in either seat and in every mode."""

import json
from pathlib import Path

import pytest

from tests.released.commands import SAMPLES, episodes_of, games_of, run, second_copy
from tests.released.recorded import assert_as_released

ONE_BOARD = "--set pacman.boards_to_win=1"
COURSES = {
    "pacman": [
        f"--games 2 {ONE_BOARD}",
        "--games 1 --seed 5 --level cottage --ghosts hunter --set pacman.board=5"
        " --set pacman.lives=2 --set pacman.boards_to_win=3",
    ],
    "snake": ["--games 2 --size 8x6", "--games 1 --seed 5 --size 7x7 --set snake.wrap=true"],
}
MATCHES = [
    ("pacman", "neat", "ghosts-dqn", ONE_BOARD),
    ("pacman", "dqn", "ghosts-neat", f"{ONE_BOARD} --level garden --ghosts easy"),
    ("pacman", "graph", "ghosts-neat", "--level cottage --set pacman.boards_to_win=3"),
    ("pacman", "ppo", "ghosts-dqn", "--level tiny --mode tour --set pacman.boards_to_win=2"),
    ("pacman", "dqn", "ghosts-dqn", "--level cottage --mode time-attack --set pacman.lives=1"),
    ("pacman", "random", "ghosts-neat", ONE_BOARD),
    ("pacman", "neat", "random", f"{ONE_BOARD} --level cottage"),
    ("snake", "dqn", "duel-neat", "--size 9x9"),
    ("snake", "graph", "duel-dqn", "--size 8x8 --set snake.wrap=true"),
    ("snake", "duel-dqn", "graph", "--size 8x8"),
    ("snake", "duel-neat", "neat", "--level pillars"),
    ("snake", "starter", "cnn", "--size 8x8"),
    ("snake", "duel-neat", "random", "--size 6x6"),
    ("snake", "random", "duel-dqn", "--size 6x6"),
]
MODES = {
    "pacman time-attack": "--level cottage --set pacman.lives=9",
    "pacman tour": "--level tiny --set pacman.boards_to_win=3",
    "snake time-attack": "--size 16x16 --set snake.speed=slow",
    "snake orchard": "--size 8x8",
}


def seated(game, name):
    return name if name == "random" else second_copy(game, name)


@pytest.mark.parametrize("name", ["dqn", "graph", "neat", "random"])
@pytest.mark.parametrize("game", COURSES)
def test_alone(game, name):
    games = [games_of(game, seated(game, name), flags) for flags in COURSES[game]]
    assert_as_released("second_agents", f"{game} {name}", [*games[0], *games[1]])


@pytest.mark.parametrize(("game", "name", "rival", "flags"), MATCHES)
def test_against_a_rival(game, name, rival, flags):
    games = games_of(game, seated(game, name), f"--games 2 {flags} --rival", seated(game, rival))
    assert_as_released("second_agents", f"{game} {name} against {rival}", games)


@pytest.mark.parametrize("name", ["dqn", "graph"])
@pytest.mark.parametrize("case", MODES)
def test_in_a_mode(case, name):
    game, mode = case.split()
    games = games_of(game, second_copy(game, name), f"--games 1 --mode {mode} {MODES[case]}")
    assert_as_released("second_agents", f"{case} {name}", games)


def test_players_and_ghost_teams_in_a_tournament():
    names = ("dqn", "neat", "ghosts-dqn", "ghosts-neat")
    agents = [str(second_copy("pacman", name)) for name in names]
    table = json.loads(run(f"tournament pacman --level tiny --games 2 {ONE_BOARD} --json", *agents))
    pairings = {(pairing["player"], pairing["rival"]): pairing for pairing in table["pairings"]}
    games = [episodes_of(pairings[player, team]) for player in agents[:2] for team in agents[2:]]
    assert_as_released("second_agents", "pacman tournament", games)


@pytest.mark.parametrize("name", ["pacman-onnx", "snake-neat-python"])
def test_a_model_that_was_made_elsewhere(name):
    game, model = name.split("-")[0], SAMPLES / "models" / f"{name}.safetensors"
    assert_as_released("second_agents", name, games_of(game, model, COURSES[game][1]))


def test_an_exported_agent_comes_back_whole():
    """The file's metadata names the senses, so `import` needs no --senses."""
    run("import --game snake --out old.safetensors", SAMPLES / "models" / "snake-export.onnx")
    run("export snake --out new.onnx", second_copy("snake", "dqn"))
    run("import new.onnx --game snake --out new.safetensors")
    for imported in ("old.safetensors", "new.safetensors"):
        games = [games_of("snake", Path(imported), flags) for flags in COURSES["snake"]]
        assert_as_released("second_agents", "snake dqn", [*games[0], *games[1]])


@pytest.mark.parametrize("game", COURSES)
def test_the_agents_that_were_added_keep_their_names(game):
    names = {agent["name"] for agent in json.loads(run("agents --json")) if agent["game"] == game}
    assert {"graph", "baseline", {"pacman": "champion", "snake": "greedy"}[game]} <= names
