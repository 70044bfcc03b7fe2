"""The rule for tables, reports and pictures: each replaces only an earlier one of its own kind."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_bytes, write_atomically

MAX_MARKED_BYTES = 64 * 1024 * 1024


class Output(NamedTuple):
    """A kind of file that Neurocade writes wherever the user says."""

    name: str  # for messages, with its article
    recognises: Callable[[Path], bool]  # whether an existing file is of this kind

    def require_place(self, path: Path) -> None:
        """Refuses a path that holds anything else. Call this before the work begins."""
        try:
            is_free = not os.path.lexists(path) or (
                path.is_file() and (path.stat().st_size == 0 or self.recognises(path))
            )
        except (OSError, NeurocadeError):  # it cannot be read, or is far too large to be ours
            is_free = False
        if not is_free:
            cause = f"already exists, and is not {self.name} as Neurocade writes it"
            raise NeurocadeError(f"{path}: {cause}. Write somewhere else, or move it away.")

    def write(self, path: Path, data: bytes) -> None:
        """Writes the file, unless something else has come to lie there during the work."""
        self.require_place(path)
        write_atomically(path, data)


def marked_output(name: str, mark: str) -> Output:
    """A kind of file that is known by some text that each one holds, as in a picture's metadata."""
    return Output(name, lambda path: mark.encode() in read_bytes(path, MAX_MARKED_BYTES))
