"""A game that the source has never heard of plays through all the shared code."""

import json

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from neurocade.ai.agents.networks import dense_network
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.spec import find_senses
from neurocade.game.core import events
from neurocade.game.core.config import default_config
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.spec import course_from

COINS = "Neurocade/Coins-v0"


@pytest.fixture
def course():
    return course_from(default_config(), "coins")


def greedy():
    """A network of one weight, which takes the move that leads nearest to the coin."""
    return NetworkPlayer(dense_network([(np.ones((1, 1)), np.zeros(1))]), find_senses("coins"))


def test_a_network_plays_the_same_in_a_match_as_in_the_compiled_loop(course):
    match, state = Match(course, 3, greedy()), course.new_state(3)
    assert (match.play_out(), match.score) == (events.WON, 5)
    assert play_episode(course, 3, greedy(), state).end == "won"
    assert bytes_of(state) == bytes_of(match.state)


def test_eval_measures_it_with_the_default_measures(cli):
    words = "eval", "coins", "random", "--games", 4, "--set", "coins.goal=3"
    board = json.loads(cli(*words, "--json").out)
    assert (board["game"], board["level"], board["rules_version"]) == ("coins", "random:2", 2)
    [result] = board["results"]
    assert list(result["summary"]) == ["progress", "score", "steps", "won"]
    assert [(game["score"], game["end"]) for game in result["episodes"]] == [(3, "won")] * 4
    assert "coins on random:2 (3 coins to win): 4 games" in cli(*words).out


@pytest.mark.parametrize(("trial", "measure"), [("generated", "won"), ("takeover", "survived")])
def test_the_shared_trials_serve_it(cli, trial, measure):
    words = "--trial", trial, "--games", 2, "--set", "trials.takeover_moves=5", "--json"
    [result] = json.loads(cli("eval", "coins", "random", *words).out)["results"]
    assert result["summary"][measure]["mean"] == 1


def test_a_game_that_eval_records_is_proven_by_check(cli, tmp_path):
    board = cli("eval", "coins", "random", "--games", 1, "--record", tmp_path, "--json")
    [game], [file] = json.loads(board.out)["results"][0]["episodes"], tmp_path.iterdir()
    facts = json.loads(cli("check", file, "--json").out)
    assert (facts["game"], facts["goal"], facts["players"]) == ("coins", 5, ["random"])
    assert (facts["score"], facts["moves"]) == (game["score"], game["steps"])


def test_levels_and_check_read_its_levels(cli, scratch_home):
    file = scratch_home / "levels" / "coins" / "yard.txt"
    file.parent.mkdir(parents=True)
    file.write_text("...\n.P.\n")
    facts = {"game": "coins", "width": 3, "height": 2, "floor": 6}
    assert json.loads(cli("check", file, "--json").out) == {"kind": "level", **facts}
    assert {"name": "yard", **facts} in json.loads(cli("levels", "--json").out)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("eval coins random --size 8x8", "--size is for Snake"),
        ("eval coins random --rival random", "coins has no rival seat"),
        ("eval coins random --trial handover", "Try: takeover, generated"),
        ("tournament coins random", "coins has no rival seat"),
    ],
)
def test_what_it_lacks_is_refused_in_words(cli, line, cause):
    result = cli(*line.split())
    assert result.status == 2 and cause in result.err


def test_its_environment_passes_the_checker_and_plays_the_game_of_a_match(course):
    env = gym.make(COINS, render_mode="ansi", rewards={"coin": 10, "step": -1})
    check_env(env.unwrapped, skip_render_check=True)
    match, (observation, _) = Match(course, 3, greedy()), env.reset(seed=3)
    assert env.render().startswith("P") and env.render().count("$") == 1
    match.play_out()
    total, terminated = 0, False
    for _ in range(match.state.moves):
        observation, reward, terminated, _, info = env.step(observation.argmax())
        total += reward
    assert (terminated, info["score"], total) == (True, 5, 50 - match.state.moves)


def test_a_batch_equals_single_environments():
    batch, singles = (gym.make_vec(COINS, 3, mode) for mode in ("vector_entry_point", "sync"))
    observations, _ = first = batch.reset(seed=0)
    assert data_equivalence(first, singles.reset(seed=0), exact=True)
    wins = 0
    for _ in range(40):
        actions = observations.argmax(axis=1)
        observations, _, terminated, _, _ = result = batch.step(actions)
        assert data_equivalence(result, singles.step(actions), exact=True)
        wins += terminated.sum()
    assert wins >= 3
