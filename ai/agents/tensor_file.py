"""Our safetensors files: arrays, and one JSON header that names the kind and the version."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import safetensors
import safetensors.numpy

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.file_kinds import AGENT, refuse_other_kind
from neurocade.game.core.files import write_atomically
from neurocade.game.core.records import Array

HEADER_KEY = "neurocade"


class Megabytes(NamedTuple):
    """The most that a kind of file may take."""

    file: int
    header: int

    def check(self, path: Path, start: bytes, size: int) -> None:
        if size > self.file << 20:
            raise NeurocadeError(f"{path}: larger than the limit of {self.file} MB.")
        # The format opens with its header's length.
        if self.header << 20 < int.from_bytes(start[:8], "little") < size:
            raise NeurocadeError(f"{path}: its header is over {self.header} MB.")


def write_tensors(
    path: Path, header: dict[str, Any], arrays: dict[str, Array], limit: Megabytes | None = None
) -> None:
    """With the reader's `limit`, a file that it would refuse never replaces one that opens."""
    data = safetensors.numpy.save(arrays, {HEADER_KEY: json.dumps(header)})
    if limit:
        limit.check(path, data, len(data))
    write_atomically(path, data)


@contextmanager
def open_tensors(
    path: Path, kind: str, version: int, limit: Megabytes
) -> Iterator[tuple[dict[str, Any], Any]]:
    """The header, and the open file, whose arrays are read only on request."""
    if kind == "agent":
        refuse_other_kind(path, AGENT)
    try:
        with path.open("rb") as start:
            limit.check(path, start.read(8), path.stat().st_size)
        with safetensors.safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {}).get(HEADER_KEY, "{}"))
            if not isinstance(header, dict) or header.get("kind") != kind:
                raise NeurocadeError(f"{path}: not a Neurocade {kind} file.")
            if isinstance(header.get("format"), int) and header["format"] > version:
                raise NeurocadeError(f"{path}: made by a newer Neurocade. Upgrade to open it.")
            yield header, file
    except OSError as error:
        raise NeurocadeError(f"{path}: cannot be read ({error.strerror or error}).") from error
    except (safetensors.SafetensorError, ValueError, TypeError, RecursionError) as error:
        raise NeurocadeError(f"{path}: not a Neurocade {kind} file, or a damaged one.") from error
