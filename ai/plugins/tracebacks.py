"""Turning a traceback into the line that its author should look at."""

import os
import traceback
from collections.abc import Iterable
from types import FrameType

from neurocade.ai.plugins.source import Source
from neurocade.game.agents import PluginError
from neurocade.game.core.paths import SOURCES

MAX_CAUSE = 200  # characters
Place = tuple[str, int]  # file and line

_OURS = ("<", *(f"{SOURCES / package}{os.sep}" for package in ("ai", "game", "neurocade")))
_IMPORTLIB = f"{os.path.dirname(os.__file__)}{os.sep}importlib{os.sep}"


def from_stack(source: Source, cause: str, places: Iterable[Place]) -> PluginError:
    """An error at the last of `places` in the plug-in's folder. The outermost call is first."""
    places = list(places)
    theirs = [p for p in places if p[0] == source.path or not p[0].startswith((*_OURS, _IMPORTLIB))]
    home = os.path.dirname(source.path or (theirs[0][0] if theirs else ""))
    file, line = next((p for p in reversed(theirs) if os.path.dirname(p[0]) == home), ("", 0))
    cause = " ".join(cause.split())
    cause = cause if len(cause) <= MAX_CAUSE else f"{cause[:MAX_CAUSE]}..."
    return PluginError(cause, source.name if file in ("", source.path) else file, line or None)


def from_exception(source: Source, error: BaseException) -> PluginError:
    if isinstance(error, PluginError):
        return error
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
        return from_stack(source, f"{type(error).__name__}: {error.msg}", places)
    if isinstance(error, SystemExit):
        return from_stack(source, f"it called exit({error.code!r})", places)
    return from_stack(source, traceback.format_exception_only(error)[0], places)


def place_of(frame: FrameType) -> Place:
    return frame.f_code.co_filename, frame.f_lineno
