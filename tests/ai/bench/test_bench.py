"""What the benchmark counts. No test depends on how fast anything is."""

import json
import sys
from itertools import count

import pytest

from neurocade.ai.bench import growth, speed
from neurocade.ai.bench.spec import shipped_networks
from neurocade.ai.bench.timing import rate
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.pacman.bench import large_maze, long_recording
from neurocade.game.core.config import load_config
from neurocade.game.games import GAMES
from neurocade.game.pacman.level import parse_maze
from neurocade.game.spec import course_from


def test_a_rate_leaves_out_the_first_call():
    units = iter([1000, 10, 10, 10])
    assert rate(lambda: next(units), 5, count(0, 2).__next__) == 30 / 6


@pytest.mark.parametrize("game", GAMES)
def test_rules_senses_and_network_are_timed_on_the_same_games(game, monkeypatch):
    monkeypatch.setattr(speed, "LEAST_MOVES", 1)
    course = course_from(load_config(None, ["snake.level=6x6", "pacman.boards_to_win=1"]), game)
    player = next(iter(shipped_networks(game).values()))
    games = speed.record_games(course, player)
    played = sum(play_episode(course, seed, player).steps for seed in games)
    assert speed.replay_games(course, games) == played > 30
    assert speed.replay_games(course, games, player.senses) == played


def figures_of(cli, *words):
    result = cli("bench", *words, "--seconds", 0.01, "--json")
    return {figure["name"]: figure for figure in json.loads(result.out)["figures"]}


def test_moves_gives_ratios_of_its_own_figures_and_names_the_missing_extra(cli, monkeypatch):
    monkeypatch.setattr(speed, "LEAST_MOVES", 1)
    monkeypatch.setitem(sys.modules, "ale_py", None)
    small = ["--set", "pacman.level=tiny", "--set", "pacman.boards_to_win=1"]
    figures = figures_of(cli, "moves", "--game", "pacman", *small)
    ratio = figures["bare rules"]["value"] / figures["bare rules, uncompiled"]["value"]
    assert figures["compiled over uncompiled"]["value"] == ratio
    assert figures["ALE"]["value"] is None and "`bench` extra" in figures["ALE"]["unit"]


def test_cores_and_frames_run_alone(cli):
    figures = figures_of(cli, "cores", "frames", "--game", "snake", "--set", "snake.level=5x5")
    assert {figure["part"] for figure in figures.values()} == {"cores", "frames"}
    ratio = figures["two workers"]["value"] / figures["one worker"]["value"]
    assert figures["two workers over one"]["value"] == ratio


def test_the_large_maze_has_ten_times_the_area_and_the_dots_of_the_classic():
    maze = parse_maze(large_maze())
    assert round(maze.width * maze.height / (28 * 31)) == round(maze.layout.food_count / 244) == 10
    assert maze.layout.ghost_count == 4


@pytest.mark.slow
def test_growth_gives_ratios_and_its_long_recording_is_as_long_as_it_says(cli, monkeypatch):
    ticks = 10 * growth.USUAL_TICKS
    assert long_recording(ticks).summary.outcome.ticks == ticks
    monkeypatch.setattr(growth, "MOVES", 10)
    monkeypatch.setattr(growth, "USUAL_TICKS", 100)
    figures = figures_of(cli, "growth", "--game", "pacman")
    assert {figure["unit"] for figure in figures.values()} == {"times"}
    assert 1 < figures["10 × area: reading, memory"]["value"] < 10


@pytest.mark.slow
def test_training_is_measured_for_both_learners_and_leaves_no_run(cli, scratch_home):
    figures = figures_of(cli, "training", "--game", "snake", "--set", "snake.level=5x5")
    for algorithm in ("neat", "dqn"):
        assert figures[f"{algorithm} training, all cores"]["value"] > 0
        assert f"{algorithm} training, peak memory" in figures
    assert not list(scratch_home.iterdir())
