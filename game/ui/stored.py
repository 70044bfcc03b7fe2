"""The window's own files: versioned JSON that is never overwritten unless it can be read."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, ValidationError

from game.errors import NeurocadeError
from game.files import read_text, write_atomically

VERSION = 1
MAX_FILE_BYTES = 8 * 1024 * 1024
LOCK_SECONDS = 2


class _Versioned(BaseModel):
    version: int


class Stored(_Versioned):
    model_config = ConfigDict(extra="forbid")


Content = TypeVar("Content", bound=Stored)


class StoredFile(Generic[Content]):
    """Trouble is told once through `warn`, and `content` then lives on in memory alone."""

    def __init__(self, path: Path, empty: Content, warn: Callable[[str], None]) -> None:
        self.path, self.content = path, empty
        self._warn, self._told = warn, ""
        self.refresh()

    def refresh(self) -> None:
        """Pick up what another copy of the game has written."""
        try:
            self.content = self._read()
        except NeurocadeError as error:
            self._tell(str(error))

    def update(self, change: Callable[[Content], None]) -> None:
        """Read, change and write under a lock, so that two copies lose nothing of each other's."""
        content = self.content.model_copy(deep=True)
        change(self.content)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock"), LOCK_SECONDS):
                content = self._read() if self.path.exists() else content
                change(content)
                write_atomically(self.path, content.model_dump_json(indent=1).encode())
            self.content = content
        except NeurocadeError as error:
            self._tell(str(error))
        except OSError as error:
            self._tell(f"{self.path}: cannot be written ({error.strerror or 'it is in use'}).")

    def _read(self) -> Content:
        if not self.path.exists():
            return self.content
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
