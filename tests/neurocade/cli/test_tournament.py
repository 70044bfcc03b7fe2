"""`tournament`, and `eval` with rivals and plug-ins."""

import csv
import json
from pathlib import Path

import pytest

from neurocade.ai.evaluation import untrained
from neurocade.cli.app import main

CHATTY = """\
import os, random
print("loaded")
def act(view):
    os.write(1, b"{")
    safe = [move for move in view.legal if not view.is_fatal(move)] or view.legal
    return safe[(hash("any") + random.randrange(6)) % len(safe)]
"""
BACKWARDS = "import time\ndef act(view):\n    time.sleep(0.01)\n    return view.heading.opposite\n"
QUICK_MAZE = "--level", "tiny", "--set", "pacman.boards_to_win=2"


@pytest.fixture
def classroom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()
    Path("class/ada.py").write_text(CHATTY)
    Path("class/bo.py").write_text("def act(view):\n    return view.legal[view.moves * 9]\n")
    Path("class/cy.py").write_text("def act(view): ...", encoding="utf-16")
    Path("class/_shared.py").write_text("")
    return "class"


def sheet(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {Path(row["agent"]).name: row for row in csv.DictReader(file)}


def test_a_class_is_marked_the_same_with_any_workers(classroom, capfd):
    line = ["eval", "snake", classroom, "--size", "6x6", "--games", "4", "--seed", "7", "--json"]
    assert main([*line, "--workers", "1", "--csv", "marks.csv"]) == 2
    out, err = capfd.readouterr()
    assert main([*line, "--workers", "3"]) == 2
    assert capfd.readouterr().out == out
    ada, bo, cy, _ = json.loads(out)["results"]
    assert {game["end"] for game in ada["episodes"]} <= {"died", "stalled"}
    assert bo["episodes"][0]["error"] == {
        "seat": "player",
        "move": 2,
        "cause": "IndexError: list index out of range",
        "file": str(Path("class/bo.py")),
        "line": 2,
    }
    assert "Save it as UTF-8" in cy["episodes"][0]["error"]["cause"]
    assert "loaded" in err
    assert "bo.py, line 2: IndexError: list index out of range.\n    seed 7, move 2; seed 8" in err
    forfeits = {name: row["forfeits"] for name, row in sheet("marks.csv").items()}
    assert forfeits == {"ada.py": "0", "bo.py": "4", "cy.py": "4", "random": "0"}


def test_a_failing_snake_loses_and_the_others_play_on(classroom, cli):
    Path("class/cy.py").rename("=cy.py")
    result = cli(
        "tournament", "snake", "=cy.py", "greedy", "random", "--games", 3, "--csv", "t.csv"
    )
    rows = sheet("t.csv")
    assert (result.status, list(rows)) == (2, ["greedy", "random", "'=cy.py"])
    assert (rows["'=cy.py"]["forfeits"], rows["random"]["against =cy.py"]) == ("12", "1.0")
    assert "0-0-6" in result.out
    result = cli("eval", "snake", "random", "--rival", "=cy.py", "--games", 2, "--json")
    assert json.loads(result.out)["results"][0]["summary"]["won"]["mean"] == 1
    assert (result.status, result.err.splitlines()[0]) == (2, "=cy.py forfeited 2 games:")


def test_snakes_swap_seats_on_the_same_seeds_in_any_order(cli):
    names, course = ["greedy", "duel-dqn", "random"], ("--size", "8x8", "--games", 4, "--json")
    first = json.loads(cli("tournament", "snake", *names, *course, "--workers", 1).out)
    second = json.loads(cli("tournament", "snake", *names[::-1], *course, "--workers", 3).out)
    assert first["ratings"] == second["ratings"]
    assert first["ratings"][-1]["agent"] == "random"
    games = {(each["player"], each["rival"]): each["episodes"] for each in first["pairings"]}
    assert sorted(games) == sorted((a, b) for a in names for b in names if a != b)
    board = json.loads(cli("eval", "snake", "duel-dqn", "--rival", "greedy", *course).out)
    assert board["rival"] == "greedy"
    assert board["results"][0]["episodes"] == games["duel-dqn", "greedy"]


def test_ratings_have_intervals_and_a_lone_team_has_no_rating(cli, tmp_path):
    line = "tournament", "pacman", "neat", "random", *QUICK_MAZE, "--games", 6
    neat, chance, team = json.loads(cli(*line, "--json").out)["ratings"]
    low, high = neat["interval"]
    assert chance["interval"][1] < low < neat["rating"] < high and team["interval"] is None
    shown = cli(*line, "--csv", tmp_path / "t.csv").out.splitlines()
    first, _, last = (" ".join(row.split()) for row in shown[-3:])
    assert first == f"neat player {neat['rating']:.0f} {low:.0f} to {high:.0f} 0"
    assert last == "normal rival 0"
    row = sheet(tmp_path / "t.csv")["neat"]
    assert (float(row["rating_low"]), float(row["rating_high"])) == (low, high)


def test_a_plugin_in_the_rivals_seat_gets_its_timing_table(cli, tmp_path):
    bot = tmp_path / "back.py"
    bot.write_text(BACKWARDS)
    result = cli("eval", "snake", "random", "--rival", bot, "--size", "8x8", "--games", 2)
    headings, _, row = result.out.splitlines()[-3:]
    illegal_moves, mean, slowest, missed = map(float, row.split()[-4:])
    assert missed == 0
    assert headings.split()[:2] == ["rival", "plug-in"] and "back.py" in row
    assert illegal_moves >= 2 and 10 <= mean <= slowest + 0.05  # they are rounded differently


def test_each_pacman_meets_each_team(cli):
    line = "pacman", "neat", "ghosts-neat", "random", "still", "--rival", "random", *QUICK_MAZE
    held = json.loads(cli("tournament", *line, "--games", 2, "--json").out)
    games = {(each["player"], each["rival"]): each["episodes"] for each in held["pairings"]}
    assert [*games] == [
        (p, t) for p in ("neat", "random") for t in ("ghosts-neat", "still", "random")
    ]
    assert [each["agent"] for each in held["ratings"] if each["seat"] == "player"] == [
        "neat",
        "random",
    ]
    for team, flag in (("still", "--ghosts"), ("ghosts-neat", "--rival")):
        board = cli("eval", "pacman", "neat", flag, team, *QUICK_MAZE, "--games", 2, "--json")
        assert json.loads(board.out)["results"][0]["episodes"] == games["neat", team]
    assert "boards (stalled)" in cli("tournament", *line, "--games", 1).out


@pytest.mark.parametrize("course", [("snake", "--size", "6x6"), ("pacman", *QUICK_MAZE)])
def test_untrained_controls_take_both_seats(cli, monkeypatch, course):
    monkeypatch.setattr(untrained, "CANDIDATES", 2)
    line = *course, "untrained-neat", "--rival", "untrained-neat", "--games", 2, "--json"
    assert len(json.loads(cli("eval", *line).out)["results"][0]["episodes"]) == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("eval snake planner --rival greedy", "planner cannot see a second snake"),
        ("eval snake greedy --rival planner", "planner cannot see a second snake"),
        ("tournament snake greedy planner", "planner cannot see a second snake"),
        ("tournament snake greedy greedy", "two snakes or more"),
        ("tournament pacman hunter ghosts-neat", "Add a Pac-Man"),
        ("eval pacman neat --rival dqn", "this agent plays Pac-Man"),
        ("eval pacman neat --rival hunter", "--ghosts hunter"),
        ("eval snake neat --rival greedy --trial takeover", "not both"),
        ("eval snake missing.py", "missing.py: cannot be read"),
        ("eval snake --csv a.py b.py", "ends in .csv"),
    ],
)
def test_bad_input_gets_one_line(cli, line, message):
    result = cli(*line.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
