"""Every command, flag and config key of release 0.1.0 is still accepted."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.released.commands import FILES, SAMPLES, agent_copy, run

SETTINGS = "--config=a.yaml --set=snake.wrap=true"
COURSE = "--level=random:1 --size=8x8 --ghosts=easy"
WORKERS = "--workers=1 --cluster=ADDRESS"
GAMES = f"--rival=dqn --games=1 --seed=1 --csv=a.csv --json {COURSE} {WORKERS}"
FLAGS = {
    "": "--version",
    "play snake": f"--agent=dqn --rival=easy --seed=1 {COURSE}",
    "eval snake dqn": f"--difficulty=easy --trial=takeover --within=9 --record=games {GAMES}",
    "tournament snake dqn neat": GAMES,
    "train snake": "--algo=dqn --senses=moves --seat=rival --seed=1 --name=a --out=a --resume=a"
    " --minutes=1 --steps=1 --episodes=1 --generations=1 --tensorboard --device=cuda"
    f" {COURSE} {WORKERS}",
    "express snake hyperneat": "--out=a.safetensors --senses=grid",
    "import a.zip": "--game=snake --senses=basic --name=a --out=a.safetensors",
    "agents": "--json",
    "levels": "--json",
    "check a.txt": "--game=snake --json",
    "replay a.replay": "--verify --gif=a.gif --start=1 --length=1",
    "plot a": "--metric=steps --against=seconds --out=a.svg",
    "compare a.yaml": f"--out=a {WORKERS}",
    "bench moves": "--game=snake --seconds=1 --json",
}
SHORT_RUN = (
    "--set neat.population=8 --set 'neat.snake.curriculum=[{moves: 40}]'"
    " --set 'validation.snake=[{games: 1, moves: 40}]'"
)


def leaves(tree, prefix=""):
    """Every value by its dotted key."""
    found = {}
    for key, value in tree.items():
        is_section = isinstance(value, dict)
        found |= leaves(value, f"{prefix}{key}.") if is_section else {f"{prefix}{key}": value}
    return found


def settings_in(name):
    return leaves(yaml.safe_load((FILES / name).read_text(encoding="utf-8")))


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_known(command):
    """With --help, the flags are parsed and nothing runs."""
    for ask in ("--help", "-h"):
        assert run(f"{command} {FLAGS[command]} {SETTINGS} {ask}")
    run(f"{command} --no-such-flag --help", status=2)


@pytest.mark.parametrize("name", ["config.yaml", "other_values.yaml"])
def test_every_config_key_in_a_file(name):
    checked = json.loads(run("check --json", FILES / name))
    assert checked["kind"] == "config" and len(checked["settings"]) >= len(settings_in(name))


def test_every_config_key_after_set():
    settings = settings_in("config.yaml")
    run("levels", *(f"--set={key}={json.dumps(value)}" for key, value in settings.items()))
    run("levels --set snake.no_such_key=1", status=2)


def test_set_lies_over_a_config_file():
    Path("mine.yaml").write_text("snake: {level: 5x5}", encoding="utf-8")
    line = "eval snake random --games 1 --json --config mine.yaml"
    assert json.loads(run(line))["level"] == "5x5"
    assert json.loads(run(f"{line} --set snake.level=6x4"))["level"] == "6x4"


def test_every_key_of_a_study():
    assert json.loads(run("check --json", FILES / "study.yaml"))["runs"] == 8


def test_eval_writes_its_json_a_sheet_and_recordings():
    line = "eval SNAKE --size 5x5 --games 2 --within 99 --csv a.csv --record games --json"
    board = json.loads(run(line, agent_copy("snake", "neat")))
    assert board.keys() >= {"game", "level", "rules_version", "results"}
    result = board["results"][0]
    assert result.keys() >= {"agent", "searches", "summary", "episodes"}
    for measure in ("progress", "score", "steps", "won", "won_within"):
        assert result["summary"][measure].keys() >= {"mean", "interval"}
    assert len(Path("a.csv").read_text(encoding="utf-8").splitlines()) == 1 + len(board["results"])
    recording = min(Path("games").glob("*.replay"))
    run("replay --verify", recording)
    run("replay --gif a.gif --start 0 --length 0.1", recording)
    assert Path("a.gif").read_bytes().startswith(b"GIF")


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_every_difficulty(difficulty):
    line = f"eval snake --size 6x6 --games 1 --json --difficulty {difficulty}"
    assert json.loads(run(line))["results"][0]["episodes"]


def test_train_resume_plot_and_play_the_latest():
    flags = "--seat player --senses moves --seed 1 --size 5x5 --workers 1 --device cpu"
    flags += " --set senses.without=[tail_reachable,room]"
    run(f"train snake --algo neat --name mine --generations 1 {flags} {SHORT_RUN}")
    run("train --resume mine --generations 2 --minutes 5 --steps 99999 --episodes 9999")
    run("plot mine --metric validation_progress --against seconds --out a.svg")
    assert "<svg" in Path("a.svg").read_text(encoding="utf-8")
    best = Path("home", "runs", "mine", "best.safetensors")
    assert json.loads(run("check --game snake --json", best))["algorithm"] == "neat"
    run("eval snake latest --size 5x5 --games 1", best.parent)


def test_express():
    run("express snake --senses wide_grid --out a.safetensors", agent_copy("snake", "hyperneat"))
    assert json.loads(run("check a.safetensors --json"))["senses"] == "wide_grid"


def test_levels_are_listed_and_checked():
    names = {level["name"] for level in json.loads(run("levels --json"))}
    assert names >= {"classic", "tiny", "garden", "rooms", "spiral"}
    field = shutil.copy(SAMPLES / "levels" / "field.txt", "field.txt")
    assert json.loads(run("check --game snake --json", field)).keys() >= {"width", "floor"}


def test_main_py_runs_and_bad_input_gives_status_2():
    def start(*words):
        script = FILES.parents[2] / "main.py"
        return subprocess.run([sys.executable, script, *words], capture_output=True, text=True)

    assert start("--version").stdout.startswith("neurocade ")
    refused = start("eval", "chess")
    assert (refused.returncode, refused.stdout) == (2, "") and refused.stderr
