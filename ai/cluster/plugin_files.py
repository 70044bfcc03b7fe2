"""Copying a plug-in's folder to the workers of a cluster.

A task names a folder by its digest. A worker that lacks it raises MissingFolder, and the client
then sends it, so that the files do not travel with every batch.
"""

import hashlib
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import filterfalse, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import platformdirs

from neurocade.ai.plugins.source import Source, forget_modules
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_bytes
from neurocade.game.core.paths import SOURCES
from neurocade.game.core.text import escaped

MAX_BYTES = 16 * 1024 * 1024
MAX_FILES = 2_000
MAX_ENTRIES = 20_000  # that are looked at, so that a huge folder is not walked to its end
_CACHES = {"__pycache__", "node_modules"}
_ENVIRONMENT_MARKS = "pyvenv.cfg", "conda-meta"
_PERSONAL_NAMES = {"desktop", "documents", "downloads"}
_OUR_CODE = {SOURCES / package for package in ("ai", "game", "neurocade")}


class PluginFolder(NamedTuple):
    """The files in a plug-in's folder that fit the limits."""

    digest: str
    path: str  # on the client
    files: dict[str, bytes]  # by path inside the folder


class MissingFolder(Exception):
    """A worker has no copy of a folder yet. The argument is the folder's digest."""


folders: dict[str, PluginFolder] = {}  # on the client, by digest
_copies: dict[str, tuple[Path, str]] = {}  # on a worker, by digest: the copy, and the client's path
_sources: list[Source] = []  # on a worker


def _is_skipped(path: Path) -> bool:
    is_environment = any(os.path.exists(path / mark) for mark in _ENVIRONMENT_MARKS)
    return path.name[0] == "." or path.name in _CACHES or path in _OUR_CODE or is_environment


def _refuse_personal(folder: Path) -> None:
    """Refuses a home folder, one that holds it, and a Desktop, Documents or Downloads.

    Those count wherever they lie, as in OneDrive, and under their names in the user's language.
    """
    real, home = folder.resolve(), Path.home().resolve()
    usual = [
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_downloads_path(),
    ]
    is_named_so = bool(_PERSONAL_NAMES & {folder.name.casefold(), real.name.casefold()})
    if is_named_so or home.is_relative_to(real) or real in map(Path.resolve, usual):
        cause = "--cluster sends a plug-in's whole folder, and this one holds your personal files"
        raise NeurocadeError(f"{folder}: {cause}. Give the plug-in a folder of its own.")


def _entries(folder: Path) -> Iterator[Path]:
    """Yields the files and folders that may be sent, breadth first."""
    _refuse_personal(folder)
    queue = [folder]
    for inner in queue:
        with suppress(OSError):
            for path in filterfalse(_is_skipped, sorted(inner.iterdir())):
                yield path
                if os.path.isdir(path):
                    if path.is_symlink():
                        _refuse_personal(path)
                    queue.append(path)


def _priority(file: Path) -> tuple[int, int]:
    """Nearer files go first, with Python two folders ahead of the rest; then smaller ones."""
    return len(file.parts) + 2 * (file.suffix != ".py"), file.stat().st_size


def read_folder(folder: Path) -> PluginFolder:
    """Reads a folder on the client. A warning names the files that cannot be sent."""
    entries = list(islice(_entries(folder), MAX_ENTRIES))
    files: dict[str, bytes] = {}
    left_out, room, digest = [], MAX_BYTES, hashlib.sha256(bytes(folder))
    for file in sorted(filter(os.path.isfile, entries), key=_priority):
        name = file.relative_to(folder).as_posix()
        if len(files) < MAX_FILES and file.stat().st_size <= room:
            with suppress(NeurocadeError):
                files[name] = data = read_bytes(file, room)
                room -= len(data)
                digest.update(os.fsencode(name) + hashlib.sha256(data).digest())
        if name not in files:
            left_out.append(name)
    if left_out and digest.hexdigest() not in folders:
        more = f" and {len(left_out) - 3:,} more" if len(left_out) > 3 else ""
        names = escaped(f"{folder}: the workers do not get {', '.join(left_out[:3])}{more}")
        logging.getLogger("neurocade").warning(
            f"{names}, as at most {MAX_BYTES >> 20} MB in {MAX_FILES:,} readable files are sent."
            " If the plug-in needs such a file, give the plug-in a folder of its own, or put the"
            " file on every worker and open it by its full path."
        )
    read = PluginFolder(digest.hexdigest(), str(folder), files)
    return folders.setdefault(read.digest, read)


@cache
def _temp_dir() -> TemporaryDirectory[str]:
    """Make the worker's folder for its copies, which is deleted when the worker ends."""
    return TemporaryDirectory(prefix="neurocade-")


def write_copy(folder: PluginFolder) -> None:
    """Writes a worker's copy of a folder, unless it has one."""
    if folder.digest not in _copies:
        copy = Path(_temp_dir().name, folder.digest[:16])
        copy.mkdir(exist_ok=True)
        for name, data in folder.files.items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(data)
        _copies[folder.digest] = copy, folder.path


def source_in_copy(digest: str, file_name: str, name: str, text: str) -> Source:
    """Finds a plug-in in a worker's copy. Earlier ones' modules, whose names may clash, go."""
    if digest not in _copies:
        raise MissingFolder(digest)
    for earlier in _sources:
        if (imported_from := os.path.dirname(earlier.path)) in sys.path:
            forget_modules(earlier, set())
            sys.path.remove(imported_from)
    _sources.append(Source(name, str(_copies[digest][0] / file_name), text))
    return _sources[-1]


def with_client_paths(message: str) -> str:
    """Rewrites a worker's message with the folders that the user knows, in place of the copies."""
    for copy, path in list(_copies.values()):
        message = message.replace(str(copy), path)
    return message
