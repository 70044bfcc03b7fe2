"""Finds the plug-ins in a folder of students' work, by reading the files. It runs none of them.

No student may be missing from the marks. So each file and folder counts as a student's, unless
something shows that it is not.
"""

import ast
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path

from neurocade.ai.plugins.source import MAX_SOURCE_BYTES
from neurocade.game.agents import is_python
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.file_kinds import kind_of
from neurocade.game.core.files import read_text
from neurocade.game.core.python_text import parse_python
from neurocade.game.core.text import quoted

ACT = "act"
DEEPEST = 4  # folders inside a student's own, as an unpacked archive may add some
NAMED_FILES = 3  # in the reason why a folder forfeits

# These names are in lower case.
_LITTER = {"__pycache__", "__macosx", "thumbs.db", "desktop.ini"}
_ENVIRONMENT_PARTS = {"pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share", "etc"}
_ENVIRONMENT_NAMES = {"venv", "env"}
_TEACHERS_STEMS = {"readme", "requirements", "license"}
_TEACHERS_SUFFIXES = {".csv", ".xlsx", ".ods", ".md", ".json", ".yaml", ".yml", ".toml", ".log"}


@dataclass
class FolderContents:
    """The files and folders that enter the marks, and those that are nobody's entry."""

    entered: list[Path] = field(default_factory=list)
    faults: dict[Path, str] = field(default_factory=dict)  # why an entry has no code to run
    left_out: list[Path] = field(default_factory=list)


def _is_environment(folder: Path) -> bool:
    return os.path.exists(folder / "pyvenv.cfg")


def _is_only_an_environment(folder: Path) -> bool:
    return _is_environment(folder) and folder.name.lower() in _ENVIRONMENT_NAMES


def _entries(folder: Path) -> list[Path]:
    """What a person put in a folder. A student's work may share one with a virtual environment."""
    skipped = _LITTER | _ENVIRONMENT_PARTS if _is_environment(folder) else _LITTER
    paths = sorted(folder.glob("*"))
    return [path for path in paths if path.name[0] != "." and path.name.lower() not in skipped]


def _is_python_file(path: Path) -> bool:
    return is_python(path.name) and os.path.isfile(path)


def _parsed(path: Path) -> ast.Module | None:
    """The file's syntax tree, or None if it cannot be read as Python."""
    try:
        return parse_python(read_text(path, MAX_SOURCE_BYTES))
    except (NeurocadeError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _binds_act(node: ast.AST) -> bool:
    if isinstance(node, ast.Name | ast.Attribute):
        name = node.id if isinstance(node, ast.Name) else node.attr
        return name == ACT and isinstance(node.ctx, ast.Store)
    return isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == ACT


def _is_starter_bot(tree: ast.Module) -> bool:
    """Tell a file in the form of Battlesnake's starter from a helper that has a `move`."""
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    arguments = [each.arg for each in functions["move"].args.args] if "move" in functions else []
    return arguments[:1] == ["game_state"] or bool(arguments and "info" in functions)


def _names_that_act(path: Path, importers: tuple[Path, ...] = ()) -> set[str]:
    """The names of `act` and of the classes that have it, from this file or one beside it."""
    tree = _parsed(path)
    if tree is None:
        return {ACT}  # a broken file must forfeit, and not vanish from the marks
    if _is_starter_bot(tree) and not importers:
        return {ACT}

    def beside(module: str) -> set[str]:
        file = path.parent.joinpath(*module.split(".")).with_suffix(".py")
        is_new = os.path.isfile(file) and file not in (path, *importers)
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
                if own == "*":
                    names |= offered
                elif own == ACT or alias.name in offered:
                    names.add(own)
        elif _binds_act(node):
            names.add(ACT)
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            pending += reversed([*ast.iter_child_nodes(node)])
    return names


def _names_used_by(files: list[Path]) -> set[str]:
    """The names of the files and folders that this code imports, or mentions in a string."""
    modules, mentioned = set[str](), set[str]()
    for tree in filter(None, map(_parsed, files)):
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules.add(node.module)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                mentioned.update(node.value.replace("\\", "/").split("/"))
    packages = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    # A bare word may be a student's name, and a docstring may give its own file's.
    data_files = {name for name in mentioned if "." in name and not is_python(name)}
    return packages | {f"{package}.py" for package in packages} | data_files


def _python_in(folder: Path, depth: int = DEEPEST) -> tuple[list[Path], list[Path]]:
    """A student's Python files: those nearest the top that can act, and the others."""
    acting, others = list[Path](), list[Path]()
    entries = _entries(folder)
    for file in filter(_is_python_file, entries):
        is_plugin = not file.name.startswith("_") and _names_that_act(file)
        (acting if is_plugin else others).append(file)
    if acting or not depth:
        return acting, others
    for inner in entries:
        if os.path.isdir(inner) and not _is_only_an_environment(inner):
            inner_acting, inner_others = _python_in(inner, depth - 1)
            acting += inner_acting
            others += inner_others
    return acting, others


def _fault_of_file(file: Path) -> str:
    if not os.path.isfile(file):
        return "it cannot be opened as a file"
    if kind := kind_of(file):
        return f"it is {kind.name}, not a .py file. {kind.way_in.format(quoted([str(file)]))}"
    return "its name does not end in .py. If it holds Python, rename it"


def _fault_of_folder(folder: Path) -> str:
    if not os.access(folder, os.R_OK):
        return "the folder cannot be read"
    entries = _entries(folder)
    if not entries:
        return "the folder is empty"
    if len(entries) == 1 and not os.path.isdir(entries[0]):
        return f"it holds only {entries[0].name}, and {_fault_of_file(entries[0])}"
    names = ", ".join(path.name for path in entries[:NAMED_FILES])
    if len(entries) > NAMED_FILES:
        names += f" and {len(entries) - NAMED_FILES:,} more"
    return f"no .py file was found in it, or up to {DEEPEST} folders down. It holds {names}"


def _enter_student(contents: FolderContents, folder: Path) -> None:
    acting, others = _python_in(folder)
    if not acting and others:
        # One with `act` behind a name like __main__.py plays. Any other forfeits when it loads.
        acting = [next(filter(_names_that_act, others), others[0])]
    if not acting:
        contents.faults[folder] = _fault_of_folder(folder)
    contents.entered += acting or [folder]
    contents.left_out += [file for file in others if file not in acting]


def _is_nobodys_entry(path: Path, used: set[str]) -> bool:
    """Whether it is marked as a helper, serves a plug-in beside it, or is the teacher's own."""
    if path.name.startswith("_"):
        return True
    if _is_python_file(path):
        return path.name in used and not _names_that_act(path)
    if os.path.isdir(path):
        is_teachers = _is_only_an_environment(path)
    else:
        is_teachers = (
            path.stem.lower() in _TEACHERS_STEMS or path.suffix.lower() in _TEACHERS_SUFFIXES
        )
    return is_teachers or path.name in used


def plugins_in(folder: Path) -> FolderContents:
    """Sorts a class's folder, in which each student has a file or a folder."""
    contents, entries = FolderContents(), _entries(folder)
    used = _names_used_by([*filter(_is_python_file, entries)])
    for path in entries:
        if _is_nobodys_entry(path, used):
            contents.left_out.append(path)
        elif os.path.isdir(path):
            _enter_student(contents, path)
        else:
            contents.entered.append(path)
            if not _is_python_file(path):
                contents.faults[path] = _fault_of_file(path)
    if not contents.entered:  # it may be one student's own, as in `eval snake class/*`
        contents = FolderContents()
        _enter_student(contents, folder)
    return contents
