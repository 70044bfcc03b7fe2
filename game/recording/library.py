"""The folder of recordings. It holds the latest games, and two folders.

`kept` has those that the player marked. `practice` has restarted games, tests, challenges and the
lanes of races, so that they do not push real games out.
"""

import os
import re
import uuid
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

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

LATEST, LATEST_PRACTICE = 50, 20
_OUR_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[a-z]+-[0-9a-f]{6}")


class Entry(NamedTuple):
    """One file in the list of recordings."""

    path: Path
    summary: Summary | None
    problem: str = ""  # why there is no summary


@dataclass
class Slot:
    """Where one game is saved again and again, and what it last read or wrote there."""

    path: Path
    summary: Summary | None = None


def _entry(path: Path) -> Entry:
    try:
        return Entry(path, load_summary(path))
    except NeurocadeError as error:
        return Entry(path, None, str(error))


@lru_cache(maxsize=8192)
def _read_entry(path: Path, stamp: object) -> Entry:
    return _entry(path)


def _entries_in(folder: Path) -> list[Entry]:
    entries = []
    for path in folder.glob(f"*{SUFFIX}"):
        with suppress(OSError):  # another copy of the game has just moved it
            found = path.stat()
            entries.append(_read_entry(path, (found.st_ino, found.st_mtime_ns, found.st_size)))
    return entries


def entries_in(*folders: Path) -> list[Entry]:
    """The newest first, and those that cannot be read last."""
    found = sorted(
        (each for folder in folders for each in _entries_in(folder)), key=lambda e: e.path
    )
    return sorted(found, key=lambda e: -e.summary.made.timestamp() if e.summary else 0)


def saved_game(entries: list[Entry]) -> Entry | None:
    """The one that Continue opens."""
    return next((entry for entry in entries if entry.summary and entry.summary.saved), None)


class Library:
    """The recordings in the saves folder."""

    def __init__(self) -> None:
        self.folder = Path(os.path.abspath(saves_folder() / "recordings"))
        self._kept, self._practice = self.folder / "kept", self.folder / "practice"

    def holds(self, path: Path) -> bool:
        return Path(os.path.abspath(path)).parent in (self.folder, self._kept, self._practice)

    def is_kept(self, path: Path) -> bool:
        return Path(os.path.abspath(path)).parent == self._kept

    def new_path(self, game: str, is_practice: bool = False) -> Path:
        name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{game}-{uuid.uuid4().hex[:6]}"
        return (self._practice if is_practice else self.folder) / f"{name}{SUFFIX}"

    def entries(self) -> list[Entry]:
        return entries_in(self.folder, self._kept, self._practice)

    def store(
        self,
        recording: Recording,
        slot: Slot,
        is_practice: bool = False,
        spared: Collection[str] = (),
    ) -> None:
        """If the slot's file has changed, as when another window continues it, both are kept.

        The files named in `spared` are never dropped to make room.
        """
        game = recording.summary.game
        if os.path.exists(slot.path) and _entry(slot.path).summary != slot.summary:
            slot.path = self.new_path(game, is_practice)
        before = slot.path
        if is_practice and before.parent == self.folder:  # it was saved before it was given up
            slot.path = self.new_path(game, is_practice)
        save_recording(recording, slot.path)
        slot.summary = recording.summary
        if before != slot.path and os.path.exists(before):
            self.delete(before)
        self._drop_the_oldest(self.folder, LATEST, spared)
        self._drop_the_oldest(self._practice, LATEST_PRACTICE, spared)

    def _drop_the_oldest(self, folder: Path, room: int, spared: Collection[str]) -> None:
        """Only sound files of our own naming."""
        entries = entries_in(folder)
        ours = [
            entry
            for entry in entries
            if entry.summary
            and _OUR_NAME.fullmatch(entry.path.stem)
            and entry.path.name not in spared
        ]
        for old in ours[room:]:
            if old is not saved_game(entries):
                with suppress(NeurocadeError):
                    self.delete(old.path)

    def mark(self, path: Path, kept: bool) -> Path:
        """Returns the recording's new place. One from elsewhere is copied."""
        recording, folder = load_recording(path), self._kept if kept else self.folder
        target = folder / path.name
        if os.path.exists(target) or path.suffix != SUFFIX:
            target = folder / self.new_path(recording.summary.game).name
        save_recording(recording, target)
        if self.holds(path):
            self.delete(path)
        return target

    def delete(self, path: Path) -> None:
        """A file that cannot be read is left alone."""
        load_recording(path)
        try:
            path.unlink()
        except OSError as error:
            raise NeurocadeError(f"{path}: cannot be deleted ({error.strerror}).") from error
