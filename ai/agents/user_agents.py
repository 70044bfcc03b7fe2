"""Naming, renaming and deleting what the user has in the saves folder."""

import os
import re
import unicodedata
from itertools import count
from pathlib import Path

from neurocade.ai.agents.agent_file import SUFFIX
from neurocade.ai.agents.registry import reserved_names, user_files
from neurocade.ai.agents.run_files import (
    BEST,
    EVENTS,
    RIVALS,
    RUN_FILES,
    SCRAPS,
    is_in_run,
    is_training,
)
from neurocade.game.agents import is_python
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import is_device
from neurocade.game.core.paths import BUNDLED, runs_folder, saves_folder

NAME = re.compile(r"\w([\w .+-]{0,78}\w)?")
SHIPPED_STAY = "Shipped agents stay as they are."


def _taken() -> set[str]:
    """The names in use, in lower case, as some file systems do not tell capitals apart."""
    runs = (path.name for path in runs_folder().glob("*"))
    return {name.casefold() for name in (*user_files(), *runs)}


def free_name(stem: str) -> str:
    """The first of stem-1, stem-2, ... that is not in use."""
    taken = _taken()
    return next(name for n in count(1) if (name := f"{stem}-{n}") not in taken)


def checked_name(typed: str, replaces: str = "") -> str:
    """A name for a new run, or a new name for the agent that it `replaces`."""
    name = unicodedata.normalize("NFC", typed).strip()
    if not NAME.fullmatch(name):
        raise NeurocadeError("Use letters and digits, with spaces or dashes between them.")
    if name.casefold() in reserved_names() or is_device(name):
        raise NeurocadeError(f"'{name}' is reserved. Try: my-{name}.")
    if is_python(name):
        raise NeurocadeError("Only a plug-in's name ends in .py.")
    if name.casefold() in _taken() - {replaces.casefold()}:
        raise NeurocadeError(f"'{name}' is taken. Choose another name.")
    return name


def home_of(agent_file: Path) -> Path:
    """What renaming or deleting an agent acts on: its file, or the folder of a run's best."""
    is_run = agent_file.name == BEST and is_in_run(agent_file)
    return agent_file.parent if is_run else agent_file


def why_fixed(home: Path) -> str:
    """Say why this file or run can be neither renamed nor deleted, or nothing if it can."""
    place = home.parent.resolve() / home.name
    if BUNDLED.resolve() in place.parents:
        return SHIPPED_STAY
    if saves_folder().resolve() not in place.parents or (home.is_dir() and home.is_symlink()):
        return "It is not in your saves folder."
    if home.name in RUN_FILES and is_in_run(home):
        return f"It is a part of the run {home.parent.name}."
    return "It is training now. Stop it first." if home.is_dir() and is_training(home) else ""


def listed_name(home: Path) -> str:
    """The name under which the registry lists it."""
    names = (name for name, path in user_files().items() if path in (home, home / BEST))
    return next(names, home.name)


def rename(home: Path, typed: str) -> Path:
    """Rename an agent or a run within its folder, and return its new path."""
    if reason := why_fixed(home):
        raise NeurocadeError(reason)
    name = checked_name(typed, listed_name(home))
    if not home.is_dir() and f"{name}{SUFFIX}".casefold() in RUN_FILES:
        raise NeurocadeError(f"'{name}' is reserved. Try: my-{name}.")
    new = home.with_name(name if home.is_dir() else f"{name}{SUFFIX}")
    try:
        if os.path.lexists(new) and not os.path.samestat(new.lstat(), home.lstat()):
            raise NeurocadeError(f"'{name}' is taken. Choose another name.")
        return home.rename(new)
    except OSError as error:
        raise NeurocadeError(f"{home.name} cannot be renamed ({error.strerror}).") from error


def delete(home: Path) -> None:
    """Delete an agent or a run. Any other files in a run's folder stay, and so does the folder."""
    if reason := why_fixed(home):
        raise NeurocadeError(reason)
    try:
        parts = [path for pattern in (EVENTS, SCRAPS, RIVALS) for path in home.glob(pattern)]
        parts += [home / name for name in RUN_FILES]
        for path in parts if home.is_dir() else [home]:
            path.unlink(missing_ok=True)
        if home.is_dir() and not any(home.iterdir()):
            home.rmdir()
    except OSError as error:
        raise NeurocadeError(f"{home.name} cannot be deleted ({error.strerror}).") from error
