import json
import subprocess
import sys

import pytest

from neurocade.game.core.paths import SOURCES


def test_json_follows_the_arguments_and_adds_random(cli):
    result = cli(
        "eval", "snake", "planner", "neat", "--size", "6x6", "--games", 3, "--seed", 5, "--json"
    )
    board = json.loads(result.out)
    assert (board["game"], board["level"], board["rules_version"]) == ("snake", "6x6", 1)
    named = [(entry["agent"], entry["searches"]) for entry in board["results"]]
    assert named == [("planner", True), ("neat", False), ("random", False)]
    for entry in board["results"]:
        assert [episode["seed"] for episode in entry["episodes"]] == [5, 6, 7]
    first = board["results"][0]["episodes"][0]
    assert first.pop("steps") >= 33
    assert first == {"seed": 5, "score": 33, "progress": 1.0, "end": "won"}


def test_random_keeps_the_place_it_was_given(cli):
    result = cli("eval", "snake", "random", "neat", "--size", "5x5", "--games", 1, "--json")
    assert [entry["agent"] for entry in json.loads(result.out)["results"]] == ["random", "neat"]


@pytest.mark.parametrize(
    "line",
    [
        "snake neat planner --size 6x6",
        "pacman dqn --level tiny --set pacman.boards_to_win=2",
        "snake neat --size 8x8 --trial takeover",
    ],
)
def test_workers_change_nothing(cli, line):
    one, three = (
        cli("eval", *line.split(), "--games", 6, "--json", "--workers", n) for n in (1, 3)
    )
    assert one.status == 0
    assert one.out == three.out


def test_the_table_shows_the_figures_of_the_games_played(cli):
    words = ["eval", "snake", "planner", "--size", "6x6", "--games", 5]
    episodes = json.loads(cli(*words, "--json").out)["results"][0]["episodes"]
    steps = sorted(episode["steps"] for episode in episodes)
    lines = [" ".join(line.split()) for line in cli(*words, "--within", steps[1]).out.splitlines()]
    row = next(line for line in lines if line.startswith("steps planner"))
    assert row.startswith(f"steps planner {sum(steps) / 5:.0f} ") and row.endswith(f" {steps[2]}")
    quick = sum(count <= steps[1] for count in steps) / 5
    assert any(
        line.startswith(f"won within {steps[1]} steps planner {quick:.1%}") for line in lines
    )
    assert "planner hand-written yes 5 0 0" in lines
    assert "random chance no 0 5 0" in lines


def test_a_saved_agent_plays_the_same_games_in_a_fresh_process(cli, scratch_home):
    from neurocade.ai.agents.player import NetworkPlayer
    from neurocade.ai.evaluation.episode import play_episode
    from neurocade.ai.training.run import Run
    from neurocade.ai.training.run_folder import Limits
    from neurocade.ai.workers import open_workers
    from neurocade.game.core.config import load_config
    from neurocade.game.spec import course_from

    config = load_config(None, ["snake.level=6x6", "neat.population=30"])
    run = Run.start(scratch_home / "run", config, "snake", "neat", 1, Limits(generations=4))
    list(run.train(open_workers(1)))
    in_memory = NetworkPlayer(run.best.network, run.best.senses)
    here = [play_episode(course_from(config, "snake"), seed, in_memory) for seed in range(5)]
    words = ["eval", "snake", "latest", "--size", "6x6", "--games", "5", "--json"]
    output = subprocess.check_output(
        [sys.executable, SOURCES / "main.py", *words], cwd=scratch_home
    )
    there = json.loads(output)["results"][0]["episodes"]
    assert [(e["score"], e["steps"]) for e in there] == [(e.score, e.steps) for e in here]
    assert sum(episode.score for episode in here) > 10
