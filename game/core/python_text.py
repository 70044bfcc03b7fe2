"""Reads Python source as a syntax tree, without running it."""

import ast
import threading

# Some releases of Python 3.11 raise SystemError if two threads parse at once (gh-106905).
_PARSING = threading.Lock()


def parse_python(source: str | bytes) -> ast.Module:
    """Parse a module. Any thread may call this."""
    with _PARSING:
        return ast.parse(source)  # noqa: TID251
