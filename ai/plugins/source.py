"""Finding a plug-in's code, and running it to find the agent inside."""

import inspect
import linecache
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, NamedTuple

from pydantic import Field

from neurocade.game.agents import PluginError
from neurocade.game.core.config import Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_text

ENTRY_POINT_GROUP = "neurocade.agents"
MODULE = "neurocade_plugin"  # the name under which a plug-in's file runs
STARTER_BOT = "neurocade.ai.snake.battlesnake.starter:StarterBot"
MAX_SOURCE_BYTES = 1024 * 1024  # to compile it takes hundreds of times as much memory


class PluginSettings(Settings):
    """The `plugins` section of config.yaml."""

    move_seconds: float = Field(ge=0.01, le=86_400)
    start_seconds: float = Field(ge=1, le=86_400)
    game_seconds: float = Field(default=0, ge=0)  # 0 is no limit


@dataclass(frozen=True, eq=False)
class Source:
    """A plug-in's code: a file, or an entry point of an installed package."""

    name: str  # as the user gave it
    path: str = ""  # absolute
    text: str = ""  # read once, so that an edit changes nothing until the next load
    entry_point: str = ""  # `module:name`, instead of a file


def read_source(name: str) -> Source:
    """Reads a file without running it. One that is not text raises PluginError."""
    try:
        text = read_text(Path(name), MAX_SOURCE_BYTES)
    except NeurocadeError as error:
        if not os.path.isfile(name):
            raise
        raise PluginError(str(error).removeprefix(str(Path(name))).lstrip(",: "), name) from error
    return Source(name, os.path.abspath(name), text)


def installed_sources() -> dict[str, Source]:
    points = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)
    return {point.name: Source(point.name, entry_point=point.value) for point in points}


class _FolderFinder(NamedTuple):
    """An import finder that puts the modules beside a plug-in ahead of those on `sys.path`."""

    path: str  # of the plug-in, which may be named after a library that it imports
    over_libraries: bool

    def find_spec(self, name: str, parents: Any = None, target: Any = None) -> ModuleSpec | None:
        # main.py puts a checkout, with its game/ and ai/, first on the path.
        comes_first = self.over_libraries or name in ("ai", "game")
        if parents is not None or not comes_first or name in sys.stdlib_module_names:
            return None
        spec = PathFinder.find_spec(name, [os.path.dirname(self.path)])
        return spec if spec and spec.origin not in (None, self.path) else None


def run_file(source: Source, over_libraries: bool = False) -> ModuleType:
    """Run a file as a module that can import the files beside it.

    With `over_libraries`, those come before installed packages. That is only safe in a process of
    the plug-in's own: the trainer must not get the user's neat.py for neat-python.
    """
    if (folder := os.path.dirname(source.path)) not in sys.path:
        sys.path.append(folder)
    others = [finder for finder in sys.meta_path if not isinstance(finder, _FolderFinder)]
    sys.meta_path[:] = [_FolderFinder(source.path, over_libraries), *others]
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = source.path
    linecache.checkcache(source.path)
    exec(compile(source.text, source.path, "exec", dont_inherit=True), vars(module))
    return module


def _is_own(source: Source, name: str) -> bool:
    package = name.partition(".")[0]
    if source.entry_point:
        return package == source.entry_point.partition(":")[0].partition(".")[0].strip()
    stem = os.path.join(os.path.dirname(source.path), package)
    file = vars(sys.modules[name]).get("__file__") or ""
    return file == f"{stem}.py" or file.startswith(stem + os.sep)


def forget_modules(source: Source, kept: set[str]) -> None:
    """Unload the plug-in's own modules, so that no game inherits variables from another."""
    for name in sys.modules.keys() - kept:
        module = sys.modules[name]
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        if file and file.endswith(".py") and _is_own(source, name):
            del sys.modules[name]


def _is_starter_bot(module: ModuleType) -> bool:
    """Tell whether it has the `move(game_state)` of Battlesnake's starter, or `move` and `info`."""
    names = vars(module)
    if not inspect.isfunction(names.get("move")):
        return False
    takes_game_state = "game_state" in inspect.signature(names["move"]).parameters
    return takes_game_state or callable(names.get("info"))


def _agent_in(source: Source, module: ModuleType) -> Any:
    if callable(act := getattr(module, "act", None)):
        return act
    classes = {c for c in vars(module).values() if inspect.isclass(c) and hasattr(c, "act")}
    classes = {c for c in classes if c.__module__ == module.__name__} or classes
    classes -= {base for each in classes for base in each.__mro__[1:]}
    if len(classes) == 1:
        return classes.pop()
    if not classes and _is_starter_bot(module):
        return resolve_name(STARTER_BOT)(module)
    if not classes:
        raise PluginError("it has no `def act(view)`, and no class with one", source.name)
    names = sorted(each.__name__ for each in classes)
    cause = f"{' and '.join(names)} can each act. Choose one, as in: act = {names[0]}"
    raise PluginError(cause, source.name)


def find_agent(source: Source) -> Any:
    """Run the plug-in's code, and find its function, class or object with `act`."""
    if source.entry_point:
        found = EntryPoint(source.name, source.entry_point, ENTRY_POINT_GROUP).load()
    else:
        found = run_file(source, over_libraries=True)
    return _agent_in(source, found) if isinstance(found, ModuleType) else found


def begin_game(agent: Any, seed: int) -> Callable[[Any], Any]:
    """Start a game for a plug-in, and return the function to call for each move."""
    player: Any = agent() if inspect.isclass(agent) else agent
    if reset := getattr(player, "reset", None):
        reset(seed)
    act: Callable[[Any], Any] = getattr(player, "act", player)
    return act
