"""A table, a report or a picture replaces only an earlier one of its own kind."""

import csv
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from PIL import Image

from neurocade.ai.evaluation.spreadsheets import MARKS, RATINGS
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED, SOURCES

EVAL = "eval", "snake", "random", "--size", "5x5", "--games", 2
TOURNAMENT = "tournament", "snake", "random", "greedy", "--size", "5x5", "--games", 1
RECORDING = SOURCES / "tests" / "game" / "recording" / "samples" / "duel-1.replay"
PLOT = "plot", BUNDLED / "snake" / "neat", "--metric", "validation_progress", "--out"
COMPARE = "compare", "study.yaml", "--out", "."
STUDY = """
games: snake
learners: neat
seeds: 2
test_games: 1
budget: {generations: 1}
settings: {snake.level: 5x5, neat.population: 8}
"""
WRITERS = [
    ("a.csv", (*EVAL, "--csv", "a.csv")),
    ("a.csv", (*EVAL, "--games-csv", "a.csv")),
    ("a.csv", (*TOURNAMENT, "--csv", "a.csv")),
    ("a.csv", (*TOURNAMENT, "--games-csv", "a.csv")),
    ("a.png", (*PLOT, "a.png")),
    ("a.svg", (*PLOT, "a.svg")),
    ("a.pdf", (*PLOT, "a.pdf")),
    ("a.gif", ("replay", RECORDING, "--length", 0.1, "--start", 0, "--gif", "a.gif")),
    ("report.md", COMPARE),
    ("snake.png", COMPARE),
]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("neurocade.ai.evaluation.untrained.CANDIDATES", 2)
    Path("study.yaml").write_text(STUDY)


def write_somebody_elses(file):
    if file.suffix == ".gif":
        Image.new("RGB", (4, 4)).save(file)
    elif file.suffix in (".csv", ".md"):
        file.write_text("agent,games,grade\nAna,3,A\n")
    else:
        Figure((1, 1)).savefig(file)


@pytest.mark.parametrize(("name", "words"), WRITERS)
def test_only_an_earlier_output_of_the_same_kind_is_replaced(cli, name, words):
    file = Path(name)
    write_somebody_elses(file)
    theirs = file.read_bytes()
    result = cli(*words)
    assert (result.status, result.out) == (2, "") and f"{name}: already exists" in result.err
    assert file.read_bytes() == theirs
    assert {path.name for path in Path().iterdir()} == {name, "study.yaml"}
    file.unlink()
    assert cli(*words).status == 0
    assert cli(*words).status == 0


def test_one_kind_of_table_does_not_replace_another(cli):
    cli(*EVAL, "--csv", "marks.csv", "--games-csv", "games.csv")
    assert "already exists" in cli(*EVAL, "--csv", "games.csv").err
    assert "already exists" in cli(*EVAL, "--games-csv", "marks.csv").err
    assert "already exists" in cli(*TOURNAMENT, "--csv", "marks.csv").err
    assert cli(*EVAL, "--within", 9, "--csv", "marks.csv").status == 0


@pytest.mark.parametrize("words", [EVAL, TOURNAMENT])
@pytest.mark.parametrize("column", [0, 1, 2, 6, 99])
def test_a_table_with_a_teachers_column_is_kept(cli, words, column):
    cli(*words, "--csv", "marks.csv")
    rows = list(csv.reader(Path("marks.csv").read_text().splitlines()))
    edited = "".join(",".join([*row[:column], "grade", *row[column:]]) + "\n" for row in rows)
    Path("marks.csv").write_text(edited)
    assert "already exists" in cli(*words, "--csv", "marks.csv").err


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (MARKS, ""),
        (MARKS, "\ufeffagent,games,progress,score,forfeits,first_error\r\nneat,1,1,2,0,\r\n"),
        (RATINGS, "\ufeffagent,seat,rating,forfeits,first_error,against neat\r\n"),
    ],
)
def test_an_empty_file_and_the_first_releases_tables_are_replaced(kind, text):
    Path("a.csv").write_bytes(text.encode())
    kind.write(Path("a.csv"), b"new")
    assert Path("a.csv").read_bytes() == b"new"


def test_a_folder_and_a_file_that_is_not_text_are_kept():
    Path("folder.csv").mkdir()
    Path("wide.csv").write_text("agent,games", encoding="utf-16")
    for name in "folder.csv", "wide.csv":
        with pytest.raises(NeurocadeError, match="already exists"):
            MARKS.write(Path(name), b"new")


def test_a_table_has_a_byte_order_mark_only_where_excel_needs_one(cli):
    cli(*EVAL, "--games-csv", "games.csv")
    with open("games.csv", encoding="utf-8", newline="") as file:
        assert [row["agent"] for row in csv.DictReader(file)] == ["random", "random"]
    Path("Zoë").mkdir()
    cli(*EVAL, "Zoë", "--games-csv", "games.csv")
    assert Path("games.csv").read_text(encoding="utf-8").startswith("\ufeffagent,")
