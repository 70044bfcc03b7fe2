"""The library of recordings, as the window uses it: in order, and away from the frame thread."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.match import Match
from neurocade.game.recording.file import Recording, load_recording, record
from neurocade.game.recording.library import Entry, Library, Slot
from neurocade.game.ui.jobs import Jobs

Result = TypeVar("Result")


class Archive:
    def __init__(self, jobs: Jobs, warn: Callable[[str], None]) -> None:
        self.library = Library()
        self.entries = self.library.entries()
        self._jobs, self._warn = jobs, warn
        self._worker = ThreadPoolExecutor(1)
        self._unheard: set[Future[Any]] = set()
        self._full: Path | None = None  # the player has been told

    @property
    def busy(self) -> bool:
        return bool(self._unheard)

    def refresh(self) -> None:
        self.do(lambda: None)

    def load(self, path: Path) -> Recording:
        """Blocks until earlier saves are done, so call it from a job."""
        return self._worker.submit(load_recording, path).result()

    def store(self, match: Match, saved: bool = False, slot: Slot | None = None) -> Slot | None:
        """Returns its slot, which is a new one unless given. A game with no move gets none."""
        try:
            recording = record(match, saved)
        except NeurocadeError as error:
            self._warn(str(error))
            return slot
        if not (slot or recording.summary.outcome.moves):
            return None
        slot = slot or Slot(self.library.new_path(match.course.game))
        file = slot.path
        if recording.summary.outcome.ticks < match.timeline.end and file != self._full:
            self._full = file
            self._warn("This game's recording is full. It is saved up to here, and no further.")
        # It is listed at once, so that a menu does not change under the player's hand.
        others = [entry for entry in self.entries if entry.path != file]
        self.entries = [Entry(file, recording.summary), *others]
        self.do(lambda: self.library.store(recording, slot))
        return slot

    def do(
        self, work: Callable[[], Result], done: Callable[[Result], object] = lambda result: None
    ) -> None:
        """Unlike a plain job, the work is finished even if the window closes first."""
        future = self._worker.submit(lambda: (work(), self.library.entries()))

        def finish(outcome: tuple[Result, list[Entry]]) -> None:
            self._unheard.remove(future)
            self._list(outcome[1])
            done(outcome[0])

        def fail(problem: str) -> None:
            self._unheard.remove(future)
            self._warn(problem)
            self._jobs.start((self, "list"), self.library.entries, self._list, self._warn)

        self._unheard.add(future)
        self._jobs.start((future, "archive"), future.result, finish, fail, when=future.done)

    def _list(self, entries: list[Entry]) -> None:
        self.entries = self.entries if self.busy else entries

    def close(self) -> None:
        self._worker.shutdown()
        for error in filter(None, (future.exception() for future in self._unheard)):
            print(error, file=sys.stderr)
        self._unheard.clear()
