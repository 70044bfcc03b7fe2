"""Refuses, by name, a module of the user's that hides the `game` or `ai` package.

Python looks beside a script before it looks at what is installed. So this is imported first.
"""

from importlib.util import find_spec
from pathlib import Path

_SOURCES = Path(__file__).resolve().parent.parent

for _name in ("game", "ai"):
    _found = find_spec(_name)
    if _found and Path(_found.origin or "").resolve() != _SOURCES / _name / "__init__.py":
        _place = next(iter(_found.submodule_search_locations or ()), _found.origin)
        raise ImportError(
            f"{_place} hides Neurocade's own `{_name}` package. Give it another name."
        )
