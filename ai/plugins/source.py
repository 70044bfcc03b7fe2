"""Where a plug-in's code is. Nothing here runs it."""

import os
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path

from pydantic import Field

from neurocade.game.agents import PluginError, is_python
from neurocade.game.core.config import Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_text

ENTRY_POINT_GROUP = "neurocade.agents"
MAX_SOURCE_BYTES = 1024 * 1024  # to compile it takes hundreds of times as much memory


class PluginSettings(Settings):
    move_seconds: float = Field(ge=0.01, le=86_400)
    start_seconds: float = Field(ge=1, le=86_400)


@dataclass(frozen=True, eq=False)
class Source:
    name: str  # as the user gave it
    path: str = ""  # absolute
    text: str = ""  # read once, so that an edit changes nothing until the next load
    entry_point: str = ""  # `module:name`, instead of a file


def read_source(name: str) -> Source:
    """A file that is there but is not text is the plug-in's failure, as a syntax error is."""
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


def python_files(folder: Path) -> list[Path]:
    """Those right in a folder. A name that starts with `_` marks a module that is no agent."""
    files = [path for path in folder.glob("*") if is_python(path.name) and path.is_file()]
    return sorted(path for path in files if not path.name.startswith(("_", ".")))
