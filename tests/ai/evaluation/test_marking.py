import csv
from pathlib import Path

import pytest

from neurocade.ai.evaluation import episode
from neurocade.ai.plugins.folders import plugins_in
from neurocade.game.agents import RandomController
from neurocade.game.core.config import default_config
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.spec import course_from

ACTS = "def act(view):\n    return view.legal[0]\n"
HELPER = "def helper():\n    act = 1\n    return act\n"
BASE = "class Base:\n    def act(self, view):\n        return view.legal[0]\n"
GREEDY = """
def act(view):
    if view.score == 2:
        raise KeyError
    return min(view.legal, key=lambda move: view.distance(view.ahead(move), view.food))
"""
BACKWARDS = "import time\ndef act(view):\n    time.sleep(0.02)\n    return view.heading.opposite\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def found(folder, files):
    write(folder, files)
    contents = plugins_in(folder)
    parts = contents.entered, contents.left_out
    return [[path.relative_to(folder).as_posix() for path in part] for part in parts]


def rows_of(file):
    with open(file, encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


def test_each_student_has_a_folder_and_helpers_are_left_out(tmp_path):
    files = {
        "ana/bot.py": ACTS,
        "ana/search.py": HELPER,
        "ana/old/bot.py": ACTS,
        "bo/homework 1/src/neat.py": ACTS,
        "bo/venv/pyvenv.cfg": "",
        "bo/venv/lib.py": ACTS,
        "cy/typo.py": "def Act(view): ...",
        "di/broken.py": "def act(view:",
        "__MACOSX/ana/bot.py": ACTS,
    }
    plugins = ["ana/bot.py", "bo/homework 1/src/neat.py", "cy/typo.py", "di/broken.py"]
    assert found(tmp_path, files) == [plugins, ["ana/search.py"]]


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("from _base import Base\nclass Mine(Base): ...", True),
        ("import _base\nclass Mine(_base.Base): ...", True),
        ("from _base import *", True),
        ("from installed import play as act", True),
        ("if True:\n    act = lambda view: 0", True),
        ("import _base", False),
        ("from _base import helper\nclass Node(dict): ...", False),
        ("from mine import *", False),
    ],
)
def test_act_may_come_from_another_file(tmp_path, text, acts):
    files = {"ana/_base.py": BASE + HELPER, "ana/mine.py": text, "ana/other.py": ACTS}
    assert ("ana/mine.py" in found(tmp_path, files)[0]) == acts


def test_only_what_is_shown_to_be_nobodys_entry_is_left_out(tmp_path):
    uses = "import random, kit.base\nfrom tools import helper\nDATA = 'weights.npy', 'bo'\n"
    left_out = ["README", "_old/a.py", "kit/base.py", "marks.csv", "tools.py", "venv/pyvenv.cfg"]
    entered = ["bo/__main__.py", "cy.py", "di.pdf", "example.py", "random/bot.py"]
    files = dict.fromkeys([*left_out, *entered, "weights.npy", "Thumbs.db", ".git/a.py"], "")
    files |= {"example.py": uses + ACTS, "kit/base.py": BASE, "bo/__main__.py": ACTS}
    files |= {"bo/__init__.py": "", "cy.py": "'cy.py'"}
    names = ["README", "_old", "bo/__init__.py", "kit", "marks.csv", "tools.py", "venv"]
    assert found(tmp_path, files) == [entered, [*names, "weights.npy"]]


@pytest.mark.parametrize(
    ("command", "example"), [("eval", False), ("eval", True), ("tournament", True)]
)
def test_every_student_gets_a_row_and_a_forfeit_has_its_reason(
    cli, tmp_path, monkeypatch, command, example
):
    monkeypatch.chdir(tmp_path)
    files = {
        "ana/bot.py.txt": ACTS,
        "bo/bot.ipynb": "{}",
        "di/bot.py": ACTS,
        "di/pyvenv.cfg": "",
        "di/lib/site.py": ACTS,
        "ed/__init__.py": "",
        "ed/bot.py": ACTS,
        "flo.py": "def Act(view): ...",
        "gus.ipynb": "{}",
        "hal/a.java": "",
        "hal/b.java": "",
    }
    write(Path("class"), files | ({"example.py": ACTS} if example else {}))
    Path("class/cy").mkdir()
    reasons = {
        "ana": "only bot.py.txt, and its name does not end in .py",
        "bo": "Jupyter notebook",
        "cy": "empty",
        "di/bot.py": "",
        "ed/bot.py": "",
        "flo.py": "no `def act(view)`",
        "gus.ipynb": "Jupyter notebook",
        "hal": "a.java, b.java",
    } | ({"example.py": ""} if example else {})
    result = cli(command, "snake", "class", "--size", "6x6", "--games", 1, "--csv", "marks.csv")
    rows = [row for row in rows_of("marks.csv") if row["agent"] != "random"]
    errors = {
        Path(row["agent"]).relative_to("class").as_posix(): row["first_error"] for row in rows
    }
    assert (result.status, sorted(errors)) == (2, sorted(reasons))
    for student, reason in reasons.items():
        assert reason in errors[student] and bool(reason) == bool(errors[student]), student


def test_a_student_with_an_agents_name_does_not_hide_it(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("random").mkdir()
    cli("eval", "snake", ".", "--size", "6x6", "--games", 1, "--csv", "marks.csv")
    assert [row["forfeits"] for row in rows_of("marks.csv")] == ["1", "0"]


def test_the_marks_show_time_illegal_moves_and_what_a_forfeit_cost(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path("class"), {"ana/bot.py": GREEDY, "ana/tools.py": HELPER, "bo/bot.py": BACKWARDS})
    files = "--csv", "marks.csv", "--games-csv", "games.csv"
    result = cli("eval", "snake", "class", "--size", "8x8", "--games", 3, *files)
    assert "before forfeits" in result.out and "tools.py" in result.err
    ana, bo, chance = rows_of("marks.csv")
    assert (float(ana["progress"]), float(ana["progress_reached"])) == (0, pytest.approx(5 / 64))
    assert (ana["forfeits"], ana["illegal_moves"], chance["illegal_moves"]) == ("3", "0", "")
    assert int(bo["illegal_moves"]) == 3 * float(bo["steps"])
    assert 20 <= float(bo["ms_a_move"]) <= float(bo["slowest_ms"])
    assert float(chance["steps_low"]) < float(chance["steps"]) < float(chance["steps_high"])
    games = rows_of("games.csv")
    assert [game["seed"] for game in games] == ["0", "1", "2"] * 3
    assert "KeyError" in games[0]["error"] and not games[3]["error"]


def test_a_plugin_that_spends_its_time_for_the_game_forfeits(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"slow.py": BACKWARDS})
    limit = "--set", "plugins.game_seconds=0.03"
    result = cli("tournament", "snake", "slow.py", "greedy", "--games", 1, "--csv", "t.csv", *limit)
    assert "slow.py forfeited 2 games" in result.err and "game_seconds is 0.03" in result.err
    assert int(rows_of("t.csv")[1]["illegal_moves"]) >= 2


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("pacman", {}),
        ("pacman", {"ghosts": "still", "lives": 99, "mode": "time-attack"}),
        ("snake", {"level": "6x6", "wrap": True}),
        ("snake", {"mode": "orchard"}),
    ],
)
def test_random_plays_the_same_game_in_the_compiled_loop(game, settings, monkeypatch):
    course = course_from(default_config().updated({game: settings}, "a test"), game)
    matches = [Match(course, seed, RandomController()) for seed in range(5)]
    monkeypatch.delattr(episode, "Match")
    for match in matches:
        match.play_out()
        state = course.new_state(match.seed)
        episode.play_episode(course, match.seed, RandomController(), state)
        assert bytes_of(state) == bytes_of(match.state)
