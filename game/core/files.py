"""Bounded reads and atomic writes."""

import os
import re
import sys
import time
import uuid
from pathlib import Path

from neurocade.game.core.errors import NeurocadeError

# Windows cannot replace a file while anyone, be it only a virus scanner, has it open.
REPLACE_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0) if sys.platform == "win32" else ()  # seconds
_DEVICES = {"con", "prn", "aux", "nul"} | {p + n for p in ("com", "lpt") for n in "0123456789¹²³"}

Stamp = tuple[int, ...]


def is_device(name: str) -> bool:
    """Windows has no file of such a name, whatever its ending."""
    return name.partition(".")[0].rstrip().casefold() in _DEVICES


def stamp_of(path: Path) -> Stamp:
    """Give numbers that change when a file is written or replaced, or none if it has gone."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise NeurocadeError(f"{path}: cannot be read ({error.strerror}).") from error
    except ValueError as error:
        raise NeurocadeError(f"{str(path)!r} is not a file name.") from error
    if len(data) > limit:
        size = f"{limit >> 10:,} KB" if limit % (1 << 20) else f"{limit >> 20:,} MB"
        raise NeurocadeError(f"{path}: larger than the limit of {size}.")
    return data


def read_text(path: Path, limit: int) -> str:
    """Read UTF-8, with or without a byte-order mark."""
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        lines = error.object[: error.start + 1].splitlines()
        place = f"line {len(lines)}, column {len(lines[-1][:-1].decode()) + 1}"
        raise NeurocadeError(f"{path}, {place}: not UTF-8 text. Save it as UTF-8.") from error


def trimmed_lines(text: str) -> list[str]:
    """No-break spaces, as in text copied from a web page, become plain ones."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    return [line.rstrip() for line in re.split(r"\r\n?|\n", text)]


def _replace(path: Path, draft: Path) -> None:
    for pause in REPLACE_PAUSES:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(path)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file whole, so that a crash or a full disk leaves the old one."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _replace(path, draft)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise NeurocadeError(f"{path}: cannot be written ({error.strerror}).") from error
