"""The folder of recordings, and the rule for which of them Neurocade may delete.

A game that a person played, or that can be continued, stays until the user deletes it. Only the
editor's tests and the agents' other games roll over, and they lie apart, in folders named `recent`.

There may be many thousands of files, so a list of them comes from their names alone. A file is
read when its summary is first asked for.
"""

import os
import re
import uuid
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import islice
from operator import attrgetter
from pathlib import Path

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import saves_folder
from neurocade.game.recording.file import (
    SUFFIX,
    Recording,
    Summary,
    load_recording,
    load_summary,
    save_recording,
)
from neurocade.game.recording.timeline import PERSON

LATEST, LATEST_PRACTICE = 50, 20  # how many stay, of the games that roll over
CONTINUE_AMONG = 200  # the menu looks for a saved game among this many of the latest games
EDITOR_TEST = "a test in the editor"  # a recording's occasion
_TIME = "%Y-%m-%d-%H%M%S"
_OUR_NAME = re.compile(r"(2\d{3}-\d\d-\d\d-\d{6})-[a-z]+-[0-9a-f]{6}" + re.escape(SUFFIX))


def rolls_over(summary: Summary) -> bool:
    """Whether this kind of game may be deleted to make room for later ones."""
    by_person = any(driver == PERSON for _, _, driver in summary.stints)
    return not summary.saved and (summary.occasion == EDITOR_TEST or not by_person)


class Entry:
    """One file in a list of recordings. It is read only once, and only if need be."""

    def __init__(self, folder: Path, name: str, summary: Summary | None = None) -> None:
        self.folder, self.name, self._summary = folder, name, summary
        self._problem = ""
        ours = _OUR_NAME.fullmatch(name)
        self.is_renamed = not ours
        self.stored_at = ours[1] if ours else self._changed_at()  # as text, which sorts by time

    @cached_property
    def path(self) -> Path:
        return self.folder / self.name

    @property
    def summary(self) -> Summary | None:
        """This is None if the file cannot be read, and `problem` then says why."""
        if not (self._summary or self._problem):
            try:
                self._summary = load_summary(self.path)
            except NeurocadeError as error:
                self._problem = str(error)
        return self._summary

    @property
    def problem(self) -> str:
        return "" if self.summary else self._problem

    def _changed_at(self) -> str:
        try:
            seconds = os.path.getmtime(os.path.join(self.folder, self.name))
            return datetime.fromtimestamp(seconds).strftime(_TIME)
        except (OSError, OverflowError, ValueError):  # it has just been moved, or its date is wild
            return ""


@dataclass
class Slot:
    """The file in which one game is saved again and again."""

    path: Path
    summary: Summary | None = None  # what this game last read or wrote
    continues: Path | None = None  # the saved game that it replaces, until its first save


def _listed(*folders: Path) -> list[Entry]:
    """List the recordings without reading them. The one that was stored last comes first."""
    entries = []
    for folder in folders:
        with suppress(OSError):  # a folder is made when it gets its first game
            entries += [Entry(folder, name) for name in os.listdir(folder) if name.endswith(SUFFIX)]
    return sorted(entries, key=attrgetter("stored_at", "name"), reverse=True)


def entries_in(*folders: Path) -> list[Entry]:
    """Read every recording in the folders. The newest come first, and the unreadable last."""
    by_path = sorted(_listed(*folders), key=attrgetter("path"))
    return sorted(by_path, key=lambda e: -e.summary.made.timestamp() if e.summary else 0)


class Library:
    """The recordings in the saves folder."""

    def __init__(self) -> None:
        self.folder = Path(os.path.abspath(saves_folder() / "recordings"))
        self.kept, self.practice = self.folder / "kept", self.folder / "practice"
        self.recent, self.recent_practice = self.folder / "recent", self.practice / "recent"
        self._folders = self.folder, self.kept, self.practice, self.recent, self.recent_practice
        self._last_named: datetime | None = None  # the latest time in any name, once listed

    def holds(self, path: Path) -> bool:
        return Path(os.path.abspath(path)).parent in self._folders

    def is_kept(self, path: Path) -> bool:
        return Path(os.path.abspath(path)).parent == self.kept

    def entries(self) -> list[Entry]:
        """List every recording without reading it. The one that was stored last comes first."""
        entries, last = _listed(*self._folders), datetime.min
        for entry in entries:
            with suppress(ValueError):  # a name may hold a date that does not exist
                if not entry.is_renamed:
                    last = datetime.strptime(entry.stored_at, _TIME)
                    break
        self._last_named = max(last, self._last_named or last)
        return entries

    def saved_games(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Find those of the latest games that can be continued."""
        games = (entry for entry in entries if entry.folder in (self.folder, self.kept))
        return (e for e in islice(games, CONTINUE_AMONG) if e.summary and e.summary.saved)

    def new_path(self, game: str) -> Path:
        """Make a name that sorts after all the others, even if the clock has been set back."""
        if not self._last_named:
            self.entries()
        assert self._last_named
        self._last_named = max(datetime.now(), self._last_named + timedelta(seconds=1))
        return self.folder / f"{self._last_named:{_TIME}}-{game}-{uuid.uuid4().hex[:6]}{SUFFIX}"

    def slot_to_continue(self, path: Path, summary: Summary) -> Slot:
        """A saved game that goes on becomes the latest game. A name that the user gave it stays."""
        if not _OUR_NAME.fullmatch(path.name):
            return Slot(path, summary)
        return Slot(path.with_name(self.new_path(summary.game).name), summary, continues=path)

    def place_for(self, path: Path, summary: Summary, is_practice: bool) -> Path:
        """Return where a game now belongs. One that was kept or renamed stays where it is."""
        if self.is_kept(path) or not _OUR_NAME.fullmatch(path.name):
            return path
        if rolls_over(summary):
            return (self.recent_practice if is_practice else self.recent) / path.name
        return (self.practice if is_practice else self.folder) / path.name

    def store(
        self,
        recording: Recording,
        slot: Slot,
        is_practice: bool = False,
        high_scores: Collection[str] | None = None,
    ) -> None:
        """Save a game in its slot. If another window has changed that file, both games stay.

        `high_scores` names their recordings. While those are unknown, nothing rolls over.
        """
        before = slot.continues or slot.path
        is_unchanged = slot.summary and Entry(before.parent, before.name).summary == slot.summary
        target = self.place_for(slot.path, recording.summary, is_practice)
        if os.path.exists(target) and not (target == before and is_unchanged):
            target = target.with_name(self.new_path(recording.summary.game).name)
        save_recording(recording, target)
        slot.path, slot.summary, slot.continues = target, recording.summary, None
        if is_unchanged and before != target:
            self.delete(before)
        if high_scores is not None:
            self._roll_over(self.recent, LATEST, high_scores)
            self._roll_over(self.recent_practice, LATEST_PRACTICE, high_scores)

    def _roll_over(self, folder: Path, room: int, high_scores: Collection[str]) -> None:
        """Delete the oldest games. Each is read first, as the user may have moved it here."""
        others = [e for e in _listed(folder) if not (e.is_renamed or e.name in high_scores)]
        for old in others[room:]:
            if old.summary and rolls_over(old.summary):
                with suppress(NeurocadeError):
                    self.delete(old.path)

    def mark(self, path: Path, kept: bool) -> Path:
        """Keep a recording or stop keeping it, and return its place. One from outside is copied."""
        recording, folder = load_recording(path), self.kept if kept else self.folder
        target = folder / path.name
        if os.path.exists(target) or path.suffix != SUFFIX:
            target = folder / self.new_path(recording.summary.game).name
        save_recording(recording, target)
        if self.holds(path):
            self.delete(path)
        return target

    def delete(self, path: Path) -> None:
        """Delete a recording. A file that cannot be read is left alone."""
        load_recording(path)
        try:
            path.unlink()
        except OSError as error:
            raise NeurocadeError(f"{path}: cannot be deleted ({error.strerror}).") from error
