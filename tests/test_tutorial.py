"""The code on the tutorial's and the environments' pages, run as a reader would run it."""

import json
import re
import runpy
import shlex
from statistics import mean

import pytest

from neurocade.cli.app import main
from neurocade.game.core.paths import SOURCES


def blocks(page, language):
    text = (SOURCES / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


FIRST_BOT, BOT, LEARNER = blocks("tutorial.md", "python")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def scores(game, capsys):
    """The mean scores of the plug-in and of `random`, by the page's command with shorter play."""
    lines = "".join(blocks("tutorial.md", "sh")).splitlines()
    [command] = [line for line in lines if line.startswith(f"neurocade eval {game}")]
    capsys.readouterr()
    shorter = "--games", "3", "--workers", "1", "--set", "pacman.boards_to_win=1"
    assert main([*shlex.split(command)[1:], *shorter, "--json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    return [mean(game["score"] for game in result["episodes"]) for result in results]


def test_the_bot_grows_from_one_line_until_it_beats_random(folder, capsys):
    (folder / "bot.py").write_text(FIRST_BOT)
    first, _ = scores("pacman", capsys)
    (folder / "bot.py").write_text(BOT)
    bot, chance = scores("pacman", capsys)
    assert bot > 3 * max(first, chance)
    assert len(BOT.splitlines()) <= 20


def test_the_learner_trains_beats_random_and_drives_in_the_window(folder, capsys, arcade):
    (folder / "learner.py").write_text(LEARNER)
    runpy.run_path(str(folder / "learner.py"), run_name="__main__")
    learner, chance = scores("snake", capsys)
    assert learner > 15 > 1 > chance
    assert len(LEARNER.splitlines()) <= 50
    player = arcade().start("snake", "learner.py")
    player.wait_until(lambda: player.live.match.score >= 3, frame=0.1)
    assert player.live.match.assisted and not player.live.person_drove


def test_the_examples_of_the_environments_run():
    names = {}
    for example in blocks("gymnasium.md", "python"):
        exec(example, names)
    assert names["over"]
    assert names["observations"].shape == (1024, 14)
    assert names["model"].num_timesteps == 500
