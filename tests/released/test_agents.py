"""Copies of the agents that release 0.1.0 shipped play the same games."""

import json

import pytest

from tests.released.commands import agent_copy, episodes_of, games_of, run
from tests.released.recorded import assert_as_released

NETWORKS = ["cnn", "codeepneat", "dqn", "hyperneat", "neat", "ppo"]
SHIPPED = {
    "pacman": [*NETWORKS, "ghosts-dqn", "ghosts-neat"],
    "snake": [*NETWORKS, "starter", "duel-dqn", "duel-neat"],
}
ONE_BOARD = "--set pacman.boards_to_win=1"
COURSES = {
    "pacman": [
        f"--games 2 {ONE_BOARD}",
        "--games 1 --seed 5 --level cottage --ghosts arcade --set pacman.board=5"
        " --set pacman.lives=2 --set pacman.boards_to_win=6",
    ],
    "snake": ["--games 2 --size 8x6", "--games 1 --seed 5 --size 7x7 --set snake.wrap=true"],
}
MATCHES = [
    ("pacman", "neat", "ghosts-dqn", ONE_BOARD),
    ("pacman", "dqn", "ghosts-neat", f"{ONE_BOARD} --level garden --ghosts easy"),
    ("snake", "duel-dqn", "duel-neat", "--size 10x10"),
    ("snake", "duel-neat", "duel-dqn", "--level pillars"),
    ("snake", "neat", "duel-neat", "--size 9x9 --set snake.wrap=true"),
]


@pytest.mark.parametrize(
    ("game", "name"),
    [(game, name) for game in SHIPPED for name in SHIPPED[game] if not name.startswith("ghosts")],
)
def test_alone(game, name):
    games = [games_of(game, agent_copy(game, name), flags) for flags in COURSES[game]]
    assert_as_released("agents", f"{game} {name}", [*games[0], *games[1]])


@pytest.mark.parametrize(("game", "name", "rival", "flags"), MATCHES)
def test_against_a_rival(game, name, rival, flags):
    player, other = agent_copy(game, name), agent_copy(game, rival)
    games = games_of(game, player, f"--games 3 {flags} --rival", other)
    assert_as_released("agents", f"{game} {name} against {rival}", games)


@pytest.mark.parametrize(
    ("game", "trial", "flags"),
    [
        ("snake", "takeover", "--size 8x8 --set trials.takeover_moves=20"),
        ("snake", "first-apples", "--size 8x8 --set trials.first_apples=5"),
        ("snake", "handover", "--size 8x8 --set trials.handover_length=10"),
        ("pacman", "takeover", "--set trials.takeover_moves=20"),
        ("pacman", "generated", ONE_BOARD),
    ],
)
def test_in_a_trial(game, trial, flags):
    opener = f"trials.handover_from={agent_copy('snake', 'dqn')}"
    flags = f"--games 2 --trial {trial} {flags} --set"
    games = games_of(game, agent_copy(game, "neat"), flags, opener)
    assert_as_released("agents", f"{game} neat in {trial}", games)


def test_in_a_tournament():
    agents = [agent_copy("snake", name) for name in ("duel-dqn", "duel-neat")]
    table = json.loads(run("tournament snake --size 8x8 --games 2 --seed 4 --json", *agents))
    pairings = {
        (pairing["player"], pairing["rival"]): episodes_of(pairing) for pairing in table["pairings"]
    }
    first, second = map(str, agents)
    assert_as_released("agents", "tournament", pairings[first, second] + pairings[second, first])


@pytest.mark.parametrize("game", SHIPPED)
def test_every_shipped_agent_keeps_its_name(game):
    listed = json.loads(run("agents --json"))
    names = {agent["name"] for agent in listed if agent["game"] == game}
    assert {*SHIPPED[game], "planner", "random"} <= names
