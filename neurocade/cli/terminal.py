"""Printing, the progress bar and Ctrl-C.

Results go to standard output; progress and errors to standard error. Text is never markup.
"""

import json
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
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


LOG_SECONDS = 15


@contextmanager
def progress_bar(first_words: str) -> Iterator[Callable[[float, str], None]]:
    """Gives a function to call with the share that is done, and a few words on it."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (
        BarColumn(20),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    is_live, logged = sys.stderr.isatty(), time.monotonic()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not is_live
    ) as bar:
        task = bar.add_task(first_words, total=1)

        def show(share: float, words: str) -> None:
            nonlocal logged
            bar.update(task, completed=share, description=escaped(words))
            if not is_live and time.monotonic() - logged >= LOG_SECONDS:
                logged = time.monotonic()
                note(f"{share:4.0%}  {words}")

        yield show


@contextmanager
def stop_request() -> Iterator[threading.Event]:
    """Set by the first Ctrl-C or termination signal. A second one stops the program at once."""
    stop = threading.Event()

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def request(*_: Any) -> None:
        restore()
        stop.set()
        os.write(2, b"Saving. Press Ctrl-C again to stop at once.\n")  # `print` may be in progress

    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    for number in before:
        signal.signal(number, request)
    try:
        yield stop
    finally:
        restore()
