"""A progress bar on a terminal, and a few plain lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from neurocade.cli.terminal import note
from neurocade.game.core.text import escaped

LOG_SECONDS = 15


@contextmanager
def progress_bar(first_words: str) -> Iterator[Callable[[float, str], None]]:
    """Gives a function to call with the share that is done, and a few words on it."""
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
