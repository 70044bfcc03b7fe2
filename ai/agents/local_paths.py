"""Keeps the paths of this computer out of an agent's header, as people share their agents.

A level, a rival, a folder of recordings and the like are then known by their names alone. The run
that trained the agent keeps the paths, in its own record.
"""

import json
import shlex
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from neurocade.game.core.local_paths import JOINT, is_local_path, short_name

_PROSE = ("command", "chosen_by", "warning")  # these fields may quote a path, but are not one


def _with_texts(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _with_texts(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_texts(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [text for part in parts for text in _texts(part)]
    return [value] if isinstance(value, str) else []


def _words(command: str) -> list[str]:
    """Splits a command that was quoted for any system, so a backslash escapes nothing."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    with suppress(ValueError):
        return list(lexer)
    return []


def _spellings(text: str) -> list[str]:
    """A header may hold a text as it is or as JSON, and either within a shell's quotes."""
    plain = [text, json.dumps(text)[1:-1]]
    return [*plain, *(each.replace("'", """'"'"'""") for each in plain)]


def without_local_paths(header: dict[str, Any]) -> dict[str, Any]:
    """Shortens each path that is a value or a word of the command, wherever else it is quoted."""
    values = _texts([value for field, value in header.items() if field not in _PROSE])
    values += _words(header.get("command", ""))
    paths = {part for value in values for part in JOINT.split(value) if is_local_path(part)}
    changes = [
        spelt
        for path in sorted(paths, key=len, reverse=True)  # one may be the start of another
        if (name := short_name(path))
        for spelt in zip(_spellings(path), _spellings(name), strict=True)
    ]

    def shortened(text: str) -> str:
        for path, name in changes:
            text = text.replace(path, name)
        return text

    return dict(_with_texts(header, shortened))
