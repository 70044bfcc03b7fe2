"""The CSV files of `eval` and `tournament`: their headings, and how they are written.

A file is known by its headings, so a table to which a teacher has added a column is not replaced.
New columns go at the end, where they move none that a program reads by its place.
"""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from neurocade.ai.evaluation.marking import CONDUCT_KEYS, GAME_HEADINGS
from neurocade.game.core.outputs import Output
from neurocade.game.core.text import escaped

AGAINST = "against "  # before a rival's name


def marks_headings(measures: Sequence[str]) -> list[str]:
    """The headings of `eval --csv`, given the keys of the trial's measures."""
    headings = ["agent", "games", *measures, "forfeits", "first_error"]
    headings += [f"{measure}_{end}" for measure in measures for end in ("low", "high")]
    return [*headings, "progress_reached", *CONDUCT_KEYS, "missed_moves"]


def ratings_headings(rivals: Sequence[str]) -> list[str]:
    """The headings of `tournament --csv`, given the names in the rival's seat."""
    headings = ["agent", "seat", "rating", "forfeits", "first_error"]
    headings += [AGAINST + rival for rival in rivals]
    return [*headings, *CONDUCT_KEYS, "rating_low", "rating_high", "missed_moves"]


def _are_start_of(found: list[str], headings: list[str]) -> bool:
    """An earlier release's table ends sooner, though never before `first_error`."""
    return "first_error" in found and found == headings[: len(found)]


def _are_marks(found: list[str]) -> bool:
    measures = found[2 : found.index("forfeits")] if "forfeits" in found else []
    return _are_start_of(found, marks_headings(measures))


def _are_ratings(found: list[str]) -> bool:
    rivals = [heading.removeprefix(AGAINST) for heading in found if heading.startswith(AGAINST)]
    return _are_start_of(found, ratings_headings(rivals))


def _are_games(found: list[str]) -> bool:
    return "error" in found and found == GAME_HEADINGS[: len(found)]


def _holds_table(are_its_headings: Callable[[list[str]], bool], path: Path) -> bool:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.reader(file)
            headings = next(rows, [])
            return are_its_headings(headings) and all(len(row) == len(headings) for row in rows)
    except (UnicodeDecodeError, csv.Error):
        return False


MARKS = Output("a table of `eval --csv`", partial(_holds_table, _are_marks))
RATINGS = Output("a table of `tournament --csv`", partial(_holds_table, _are_ratings))
GAMES = Output("a table of `--games-csv`", partial(_holds_table, _are_games))


def _without_formula(cell: object) -> object:
    """Escape text that starts like a formula, which a spreadsheet would run."""
    if not isinstance(cell, str):
        return cell
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{escaped(cell)}" if is_formula else escaped(cell)


def write_table(kind: Output, path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Writes UTF-8, with a byte-order mark only where Excel needs one: it trips other readers."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_without_formula, row) for row in rows)
    text = file.getvalue()
    kind.write(path, text.encode("utf-8" if text.isascii() else "utf-8-sig"))
