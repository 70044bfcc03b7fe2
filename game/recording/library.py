"""The folder of recordings: the latest games, and in `kept`, those that the player marked."""

import os
import re
import uuid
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

LATEST = 50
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


@lru_cache(maxsize=1024)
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
        self._kept = self.folder / "kept"

    def holds(self, path: Path) -> bool:
        return Path(os.path.abspath(path)).parent in (self.folder, self._kept)

    def is_kept(self, path: Path) -> bool:
        return Path(os.path.abspath(path)).parent == self._kept

    def new_path(self, game: str) -> Path:
        name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{game}-{uuid.uuid4().hex[:6]}"
        return self.folder / f"{name}{SUFFIX}"

    def entries(self) -> list[Entry]:
        return entries_in(self.folder, self._kept)

    def store(self, recording: Recording, slot: Slot) -> None:
        """If the slot's file has changed, as when another window continues it, both are kept."""
        if os.path.exists(slot.path) and _entry(slot.path).summary != slot.summary:
            slot.path = self.new_path(recording.summary.game)
        save_recording(recording, slot.path)
        slot.summary = recording.summary
        self._drop_the_oldest()

    def _drop_the_oldest(self) -> None:
        """Only sound files of our own naming."""
        entries = self.entries()
        ours = [
            entry
            for entry in entries
            if entry.summary
            and not self.is_kept(entry.path)
            and _OUR_NAME.fullmatch(entry.path.stem)
        ]
        for old in ours[LATEST:]:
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
