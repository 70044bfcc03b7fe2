import json

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.training.run_folder import read_record
from neurocade.game.core.paths import BUNDLED
from tests.game.recording.games import course_of

LIGHT = "--set", "validation.snake=[{games: 2, moves: 100}]", "--workers", 1, "--size", "8x8"
LIMITS = {
    "neat": ("--generations", 1),
    "hyperneat": ("--generations", 1),
    "codeepneat": ("--steps", 1),
}
SMALL = {
    "neat": ["neat.population=8", "neat.snake.curriculum=[{moves: 50}]"],
    "hyperneat": ["hyperneat.population=8", "hyperneat.snake.curriculum=[{moves: 50}]"],
    "codeepneat": [
        f"codeepneat.{each}"
        for each in ("steps=400", "assemblies=2", "updates=2", "final_updates=2", "examples=200")
    ],
}


def game_of(path):
    agent = load_agent(path)
    player = NetworkPlayer(agent.network, agent.senses)
    return play_episode(course_of("snake", "snake.level=8x8"), 0, player, moves=300)


@pytest.mark.parametrize(
    "name", ["neat", "dqn", "cnn", "graph", "ppo", "starter", "hyperneat", "codeepneat"]
)
def test_a_run_begins_as_its_agent_and_leaves_that_unchanged(cli, scratch_home, name):
    shipped = BUNDLED / "snake" / f"{name}.safetensors"
    before, small = (
        shipped.read_bytes(),
        [word for each in SMALL.get(name, ()) for word in ("--set", each)],
    )
    limit = LIMITS.get(name, ("--steps", 200))
    result = cli("train", "snake", "--from", name, "--name", "more", *limit, *LIGHT, *small)
    assert result.status == 0, result.err
    run = scratch_home / "runs" / "more"
    assert game_of(run / "untrained.safetensors") == game_of(shipped)
    info = load_agent(run / "final.safetensors").info
    assert (info.algorithm, info.origin) == (name, name) and f"--from {name}" in info.command
    assert info.budget.steps > 0 and shipped.read_bytes() == before
    assert read_record(run).settings["snake"]["level"] == "8x8"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--from", "planner"], "is code, and not a network"),
        (["--from", "neat", "--algo", "dqn"], "cannot start from neat's network. Try: neat"),
        (["--from", "dqn", "--set", "dqn.hidden=[8]"], "must stay [64, 64]"),
    ],
)
def test_what_cannot_be_fine_tuned_is_refused_before_a_run_is_made(cli, scratch_home, words, cause):
    result = cli("train", "snake", *words)
    assert result.status == 2 and cause in result.err
    assert not list(scratch_home.glob("runs/*"))


def test_a_clone_agrees_with_unseen_games_and_can_be_fine_tuned(cli, scratch_home, tmp_path):
    games = tmp_path / "games"
    cli("eval", "snake", "baseline", "--size", "8x8", "--games", 10, "--record", games)
    words = "--recordings", games, "--name", "me", "--steps", 200_000
    result = cli("train", "snake", "--algo", "clone", *words, *LIGHT)
    assert result.status == 0 and "by baseline, in 10 games" in result.err
    agreement = load_agent(scratch_home / "runs" / "me" / "best.safetensors").info.agreement
    assert agreement.games == 2 and agreement.share > 0.9 > agreement.straight_on
    assert cli("export", "snake", "me", "--out", tmp_path / "me.onnx").status == 0
    for shared in (tmp_path / "me.onnx", *scratch_home.glob("runs/me/*.safetensors")):
        assert tmp_path.name.encode() not in shared.read_bytes()
    assert cli("plot", "me", "--out", tmp_path / "me.svg").status == 0
    assert "agreement" in (tmp_path / "me.svg").read_text(encoding="utf-8")
    measured = json.loads(cli("eval", "snake", "me", "--size", "8x8", "--games", 5, "--json").out)
    assert measured["results"][0]["summary"]["progress"]["mean"] > 0.4
    assert cli("train", "snake", "--from", "me", "--steps", 200, "--name", "on", *LIGHT).status == 0
    assert read_record(scratch_home / "runs" / "on").algorithm == "dqn"


def test_a_clone_says_how_much_play_it_needs(cli, scratch_home):
    result = cli("train", "pacman", "--algo", "clone")
    assert result.status == 2 and "It has 0 moves by a person, in 0 games, and needs" in result.err
    assert not list(scratch_home.glob("runs/*"))


INI = """
[NEAT]
fitness_threshold = 3.9
pop_size = 12
[DefaultGenome]
num_inputs = 2
num_outputs = 3
activation_default = tanh
activation_options = tanh cube
conn_add_prob = 0.7
initial_connection = partial_direct 0.5
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_neat_python_configuration_is_followed_and_each_override_named(
    cli, scratch_home, tmp_path, encoding
):
    (tmp_path / "mine.ini").write_text(INI, encoding, newline="\r\n")
    words = "--neat-config", tmp_path / "mine.ini", "--generations", 1, "--name", "mine"
    result = cli("train", "snake", "--algo", "neat", *words, *LIGHT)
    assert result.status == 0
    for key in ("num_inputs", "num_outputs", "fitness_threshold", "activation_options"):
        assert f"mine.ini: {key} is overridden" in result.err
    assert "pop_size" not in result.err
    settings = read_record(scratch_home / "runs" / "mine").settings["neat"]
    assert (settings["population"], settings["add_link"], settings["activations"]) == (
        12,
        0.7,
        ["tanh"],
    )
    first = load_agent(scratch_home / "runs" / "mine" / "untrained.safetensors")
    assert len(first.network.weights) == round(len(first.senses.labels) / 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[NEAT]\npop_size = many", "pop_size must be a whole number"),
        ("[DefaultGenome]\nconn_ad_prob = 1", "Did you mean 'conn_add_prob'?"),
        ("pop_size = 3", "not a neat-python configuration"),
    ],
)
def test_a_bad_configuration_names_its_fault(cli, tmp_path, text, cause):
    (tmp_path / "mine.ini").write_text(text)
    result = cli("train", "snake", "--algo", "neat", "--neat-config", tmp_path / "mine.ini")
    assert result.status == 2 and cause in result.err and "mine.ini" in result.err
