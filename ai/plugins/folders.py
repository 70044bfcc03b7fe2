"""Finds the plug-ins in a folder of students' work, by reading the files. It runs none of them."""

import ast
from pathlib import Path
from typing import NamedTuple

from neurocade.ai.plugins.source import MAX_SOURCE_BYTES
from neurocade.game.agents import is_python
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_text

ACT = "act"
DEEPEST = 4  # folders inside a student's own, as an unpacked archive may add some


class FolderContents(NamedTuple):
    """The Python files of a folder: those that play, and the helpers that do not."""

    plugins: list[Path]
    helpers: list[Path]


def _entries(folder: Path) -> list[Path]:
    """A name that starts with `_` marks a helper."""
    return sorted(path for path in folder.glob("*") if not path.name.startswith(("_", ".")))


def _subfolders(folder: Path) -> list[Path]:
    return [
        path for path in _entries(folder) if path.is_dir() and not (path / "pyvenv.cfg").exists()
    ]


def _binds_act(node: ast.AST) -> bool:
    if isinstance(node, ast.Name | ast.Attribute):
        name = node.id if isinstance(node, ast.Name) else node.attr
        return name == ACT and isinstance(node.ctx, ast.Store)
    return isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == ACT


def _names_that_act(path: Path, importers: tuple[Path, ...] = ()) -> set[str]:
    """`act`, and the classes that have it, whether defined here or in a file beside this one."""
    try:
        tree = ast.parse(read_text(path, MAX_SOURCE_BYTES))
    except (NeurocadeError, SyntaxError, ValueError, RecursionError, MemoryError):
        return {ACT}  # a broken file must forfeit, and not vanish from the marks

    def beside(module: str) -> set[str]:
        file = path.parent.joinpath(*module.split(".")).with_suffix(".py")
        is_new = file.is_file() and file not in (path, *importers)
        return _names_that_act(file, (path, *importers)) if is_new else set()

    names, pending = set[str](), list[ast.AST](reversed(tree.body))
    while pending:
        node = pending.pop()
        if isinstance(node, ast.ClassDef):
            bases = [ast.unparse(base).rpartition(".") for base in node.bases]
            inherits = any(
                name in (beside(module) if module else names) for module, _, name in bases
            )
            names |= {node.name} if inherits or any(map(_binds_act, ast.walk(node))) else set()
        elif isinstance(node, ast.ImportFrom):
            offered = beside(node.module) if node.module else set()
            for alias in node.names:
                own = alias.asname or alias.name
                names |= (
                    offered
                    if own == "*"
                    else {own}
                    if alias.name in offered or own == ACT
                    else set()
                )
        elif _binds_act(node):
            names.add(ACT)
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            pending += reversed([*ast.iter_child_nodes(node)])
    return names


def _files_in(folder: Path) -> FolderContents:
    contents = FolderContents([], [])
    for path in _entries(folder):
        if is_python(path.name) and path.is_file():
            (contents.plugins if _names_that_act(path) else contents.helpers).append(path)
    return contents


def _work_of(student: Path, depth: int = DEEPEST) -> FolderContents:
    contents = _files_in(student)
    if not contents.plugins and depth:
        for folder in _subfolders(student):
            plugins, helpers = _work_of(folder, depth - 1)
            contents = FolderContents(contents.plugins + plugins, contents.helpers + helpers)
    return contents


def plugins_in(folder: Path) -> FolderContents:
    """Those right inside it, and those in each student's folder.

    A student whose files all lack `act` is entered with the first of them, which forfeits.
    """
    plugins, helpers = _files_in(folder)
    holds_only_students = not plugins
    for student in _subfolders(folder):
        if not (student / "__init__.py").exists() or holds_only_students:
            own, others = _work_of(student)
            entered = 1 if holds_only_students and not own else 0
            plugins, helpers = plugins + own + others[:entered], helpers + others[entered:]
    return FolderContents(plugins, helpers) if plugins else FolderContents(helpers, [])
