"""Our safetensors files: arrays, and one JSON header that names the kind and the version."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import safetensors
import safetensors.numpy

from game.errors import NeurocadeError
from game.files import write_atomically
from game.records import Array

MAX_FILE_BYTES = 64 * 1024 * 1024
HEADER_KEY = "neurocade"


def write_tensors(path: Path, header: dict[str, Any], arrays: dict[str, Array]) -> None:
    write_atomically(path, safetensors.numpy.save(arrays, {HEADER_KEY: json.dumps(header)}))


@contextmanager
def open_tensors(
    path: Path, kind: str, version: int, header_limit: int = MAX_FILE_BYTES
) -> Iterator[tuple[dict[str, Any], Any]]:
    """The header, and the open file, whose arrays are read only on request."""
    try:
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise NeurocadeError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
        with path.open("rb") as start:  # the format opens with its header's length
            if header_limit < int.from_bytes(start.read(8), "little") < size:
                raise NeurocadeError(f"{path}: its header is over {header_limit >> 20} MB.")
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
