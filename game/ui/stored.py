"""The window's own files: versioned JSON that is never overwritten unless it can be read."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Generic, TypeVar

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_text, write_atomically

VERSION = 1
MAX_FILE_BYTES = 8 * 1024 * 1024
LOCK_SECONDS = 2


class _Versioned(BaseModel):
    version: int = Field(ge=1)


class Stored(_Versioned):
    model_config = ConfigDict(extra="forbid")


Content = TypeVar("Content", bound=Stored)


class StoredFile(Generic[Content]):
    """Trouble is told once through `warn`, and changes wait in memory for the next write."""

    def __init__(self, path: Path, empty: Content, warn: Callable[[str], None]) -> None:
        self.path, self.content, self._written = path, empty, empty
        self._warn, self._told = warn, ""
        self._waiting: dict[Hashable, Callable[[Content], None]] = {}
        self.refresh()

    def refresh(self) -> None:
        """Pick up what another copy of the game has written."""
        try:
            self._catch_up()
        except NeurocadeError as error:
            self._tell(str(error))

    def update(self, topic: Hashable, change: Callable[[Content], None]) -> None:
        """A change replaces one on the same topic that is still waiting."""
        self._waiting.pop(topic, None)
        self._waiting[topic] = change
        self.content = self.content.model_copy(deep=True)
        change(self.content)
        self.save()

    def save(self) -> None:
        """Read, change and write under a lock, so that two copies lose nothing of each other's."""
        if not self._waiting:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock"), LOCK_SECONDS):
                self._catch_up()
                write_atomically(self.path, self.content.model_dump_json(indent=1).encode())
            self._written, self._waiting, self._told = self.content, {}, ""
        except NeurocadeError as error:
            self._tell(str(error))
        except OSError as error:
            self._tell(f"{self.path}: cannot be written ({error.strerror or 'it is in use'}).")

    def _catch_up(self) -> None:
        if os.path.exists(self.path):
            self._written = self._read()
        self.content = self._written.model_copy(deep=True)
        for change in self._waiting.values():
            change(self.content)

    def _read(self) -> Content:
        text = read_text(self.path, MAX_FILE_BYTES)
        cure = "It is left as it is, and nothing new is saved until you move it away."
        try:
            if _Versioned.model_validate_json(text).version > VERSION:
                raise NeurocadeError(f"{self.path} is from a newer Neurocade. {cure}")
            return self.content.model_validate_json(text)
        except ValidationError as error:
            raise NeurocadeError(f"{self.path} is damaged. {cure}") from error

    def _tell(self, message: str) -> None:
        if message != self._told:
            self._told = message
            self._warn(message)
