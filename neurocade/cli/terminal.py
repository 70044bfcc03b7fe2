"""Results go to standard output; progress and errors to standard error. Text is never markup."""

import json
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from neurocade.game.core.text import escaped, quoted

PIPE_WIDTH = 10_000  # so that a table in a file keeps a row to a line


def say(line: str = "") -> None:
    print(escaped(line), flush=True)


def note(line: str) -> None:
    print(escaped(line), file=sys.stderr, flush=True)


def say_json(data: Any) -> None:
    print(json.dumps(data, allow_nan=False), flush=True)


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]], labels: int = 1) -> None:
    """The first `labels` columns are set to the left, and the others, figures, to the right."""
    from rich import box
    from rich.console import Console, JustifyMethod
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, heading in enumerate(headings):
        side: JustifyMethod = "left" if index < labels else "right"
        table.add_column(Text(escaped(heading)), justify=side, overflow="fold")
    for row in rows:
        table.add_row(*(Text(escaped(str(cell))) for cell in row))
    Console(width=None if sys.stdout.isatty() else PIPE_WIDTH).print(table)


def program() -> str:
    """The way that the user started us."""
    script = sys.argv[0]
    if Path(script).name == "main.py":
        return quoted([sys.orig_argv[0], script])
    if Path(script).stem == "neurocade" and not shutil.which("neurocade"):
        return quoted([script])
    return "neurocade"


def command_line(*words: object) -> str:
    """A command for the user to paste."""
    return f"{program()} {quoted([str(word) for word in words])}"
