"""What `eval` and `tournament` do once the games are played."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from neurocade.cli.terminal import note
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import write_atomically
from neurocade.game.core.text import escaped

FORFEITED = 2  # the exit status


def _checked(path: Path | None) -> Path | None:
    """With the file's name forgotten, `--csv` would swallow a plug-in and overwrite it."""
    if path is not None and path.suffix.lower() != ".csv":
        raise NeurocadeError(f"--csv {path}: give a file that ends in .csv, such as marks.csv.")
    return path


CsvFile = Annotated[
    Path | None,
    typer.Option("--csv", metavar="FILE", callback=_checked, help="Also write a row an agent."),
]


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + escaped(cell)


def finish(problems: Sequence[str], path: Path | None, sheet: Iterable[Iterable[object]]) -> None:
    """List the forfeits, write the CSV file, and set the exit status."""
    for line in problems:
        note(line)
    if path is not None:
        text = io.StringIO()
        csv.writer(text).writerows(map(_inert, row) for row in sheet)
        write_atomically(path, text.getvalue().encode("utf-8-sig"))  # as Excel needs
    if problems:
        raise typer.Exit(FORFEITED)
