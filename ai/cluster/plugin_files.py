"""The files that go with a plug-in to a worker: those beside it that it imports or names."""

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory, mkdtemp

from neurocade.ai.plugins.source import Source, forget_modules
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_bytes

MAX_LUGGAGE_BYTES = 16 * 1024 * 1024
_INSTALLED = {"ai", "game", "neurocade", *sys.stdlib_module_names}  # these win over its own

_unpacked: list[tuple[Source, str]] = []  # on a worker: each plug-in, and its folder at home


def _mentions(code: str | bytes) -> tuple[set[str], set[str]]:
    """The top-level names that it imports, and its strings."""
    modules, strings = set[str](), set[str]()
    with suppress(SyntaxError, ValueError):  # it will fail on the worker just as it does here
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules.add(node.module)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                strings.add(node.value)
    return {module.partition(".")[0] for module in modules}, strings


def _leads_inwards(name: str) -> bool:
    path = PureWindowsPath(name)  # it knows both kinds of slash
    return bool(path.parts) and not path.anchor and not any(p[0] == "." for p in path.parts)


def _named(folder: Path, names: list[str]) -> Iterator[Path]:
    """A folder that is named is searched for the other names."""
    for name in names:
        if os.path.isfile(folder / name):
            yield folder / name
        elif os.path.isdir(folder / name):
            yield from _named(folder / name, [other for other in names if other != name])


def _wanted_by(code: str | bytes, folder: Path) -> Iterator[Path]:
    modules, strings = _mentions(code)
    for module in sorted(modules - _INSTALLED):
        yield from filter(os.path.isfile, folder.glob(f"{module}.py"))
        yield from filter(os.path.isfile, (folder / module).rglob("*.py"))
    yield from _named(folder, sorted(filter(_leads_inwards, strings)))


def gather(source: Source) -> dict[str, bytes]:
    """By path from the plug-in's folder. Its own file comes first."""
    own = Path(source.path)
    files, room = {own.name: source.text.encode()}, MAX_LUGGAGE_BYTES
    wanted = list(_wanted_by(source.text, own.parent))
    for path in wanted:
        if (name := path.relative_to(own.parent).as_posix()) in files:
            continue
        if (room := room - path.stat().st_size) < 0:
            raise NeurocadeError(
                f"{source.name}: with {name}, its files are over {MAX_LUGGAGE_BYTES >> 20} MB, too"
                " much to send. Put that file on every worker, and open it by its full path."
            )
        files[name] = read_bytes(path, MAX_LUGGAGE_BYTES)
        if path.suffix == ".py":
            wanted += _wanted_by(files[name], own.parent)
            wanted += _named(path.parent, sorted(filter(_leads_inwards, _mentions(files[name])[1])))
    return files


@cache
def _temp_dir() -> TemporaryDirectory[str]:
    """It goes when the worker ends."""
    return TemporaryDirectory(prefix="neurocade-")


def unpack(name: str, text: str, home: str, files: dict[str, bytes]) -> Source:
    """On a worker. Earlier files' modules are forgotten, as these may have the same names."""
    for earlier, _ in _unpacked:
        if (imported_from := os.path.dirname(earlier.path)) in sys.path:
            forget_modules(earlier, set())
            sys.path.remove(imported_from)
    folder = Path(mkdtemp(dir=_temp_dir().name))
    paths = [folder / PurePosixPath(file) for file in files]
    for path, data in zip(paths, files.values(), strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    source = Source(name, str(paths[0]), text)
    _unpacked.append((source, home))
    return source


def with_client_paths(words: str) -> str:
    """A message from a worker, with the folders that the user knows."""
    for source, home in _unpacked:
        words = words.replace(os.path.dirname(source.path), home)
    return words
