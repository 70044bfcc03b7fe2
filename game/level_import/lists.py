"""Levels that are lists of rows: in JSON, or as copied from a program. Nothing is run.

Python's parser also reads the lists of JavaScript, C, Java and their like, once their comments
and declarations are gone.
"""

import ast
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from textwrap import dedent
from typing import Any

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.python_text import parse_python
from neurocade.game.level_import.drawn import drawn_grid
from neurocade.game.level_import.grid import EMPTY, FEWEST_TILES, Grid, check_widths, in_rows

COMPUTED = object()  # stands for a value that only running the program would give

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*[^*]*(?:\*(?!/)[^*]*)*(?:\*/)?")
_DECLARATION = re.compile(
    r"^[ \t]*(?:\w[\w<>\[\],:*]* +)+(\w+)(?:\[\w*\])*(?: *:[^=\n]+)? *= *(?:new \w+[\[\],]*)?\s*",
    re.MULTILINE,
)
_ROW_END = re.compile(r"""(?<=[\]})"'])(?=[ \t]*\n)""")
_LIST_OF_TILES = re.compile(rf"[\[{{(]\s*(?:(?:-?\w+|{_STRING})\s*,\s*){{2}}")


def _value(node: ast.expr | None) -> Any:
    """Turns an expression into data. A name stands for itself, and a flat list keeps its lines."""
    match node:
        case ast.Constant(value) if isinstance(value, str | int | float | None):
            return value
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            return -number
        case ast.Call(args=[ast.List() | ast.Tuple() as first, *_]):  # such as np.array([...])
            return _value(first)
        case ast.Dict(keys, values):
            return {str(_value(key)): _value(each) for key, each in zip(keys, values, strict=True)}
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            lines = [[*map(_value, line)] for _, line in groupby(items, lambda item: item.lineno)]
            flat = [value for line in lines for value in line]
            is_wide = len(flat) >= FEWEST_TILES * len(lines) and len(lines) >= FEWEST_TILES
            return lines if is_wide and all(map(_is_tile, flat)) else flat
    return COMPUTED


def _is_tile(value: Any) -> bool:
    return isinstance(value, str | int | float | None)


def _symbol(value: str | float | None) -> str:
    if isinstance(value, str):
        return value.strip() or EMPTY
    if value is None:
        return EMPTY
    return json.dumps(value).removesuffix(".0")


def _has_one_length(rows: list[Any]) -> bool:
    """Whether most of the rows are equally long, and long enough for a level."""
    lengths = Counter(len(row) for row in rows if isinstance(row, list | str)).most_common(1)
    return any(length >= FEWEST_TILES and count > len(rows) / 2 for length, count in lengths)


def _grid(rows: list[Any], source: str, name: str) -> Grid | None:
    if len(rows) < FEWEST_TILES or not _has_one_length(rows):
        return None
    if all(isinstance(row, str) for row in rows):
        lines = [line for row in rows for line in row.splitlines() or [""]]
        return Grid(drawn_grid(lines, source, "".join(lines), ()).tiles, name=name)
    is_row = [isinstance(row, list) and all(map(_is_tile, row)) for row in rows]
    is_listed = any(isinstance(row, list) and _has_one_length(row) for row in rows)
    if sum(is_row) <= len(rows) / 2 or (is_listed and _holds_drawings(rows)):
        return None
    if not all(is_row):
        cause = f"row {is_row.index(False) + 1} is not a plain list of tiles, and nothing is run"
        raise NeurocadeError(f"{source}: {cause}. Write it out.")
    tiles = [[_symbol(value) for value in row] for row in rows]
    check_widths(tiles, source)
    return Grid(tiles, name=name)


def _holds_drawings(rows: list[Any]) -> bool:
    """Whether the strings in these lists are rows of levels, as opposed to names of tiles."""
    strings = {
        each for row in rows if isinstance(row, list) for each in row if isinstance(each, str)
    }
    is_drawn = not all(each.isidentifier() for each in strings)
    return is_drawn or len({len(each) for each in strings}) == 1


def grids_in(data: Any, source: str, name: str = "") -> Iterator[Grid]:
    """Yields every grid within the data, however deep, under the nearest name."""
    if isinstance(data, str) and "\n" in data:  # such as a level between triple quotes
        data = data.splitlines()
    if isinstance(data, dict):
        own, width = data.get("name"), data.get("width")
        for key, value in data.items():
            label = own if isinstance(own, str) else key
            is_flat = isinstance(value, list) and all(map(_is_tile, value))
            if is_flat and isinstance(width, int) and 0 < width <= len(value) / FEWEST_TILES:
                value = in_rows(value, width)
            yield from grids_in(value, source, label)
    elif isinstance(data, list):
        if grid := _grid(data, source, name):
            yield grid
        else:
            for value in data:
                yield from grids_in(value, source, name)


def _grids_of_program(code: str, source: str) -> Iterator[Grid]:
    with warnings.catch_warnings(action="ignore"):
        tree = parse_python(code)
    for node in ast.walk(tree):
        match node:
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, value=value):
                name = _value(target)
                yield from grids_in(_value(value), source, name if isinstance(name, str) else "")
            case ast.Expr(ast.Constant()):  # a docstring
                pass
            case ast.Expr(value) | ast.Return(value):
                yield from grids_in(_value(value), source)


def _readings(text: str) -> list[str]:
    """The text as Python, as another language below any title, and as rows with no list around.

    Each keeps the numbers of the lines.
    """
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    code = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    opening = re.search(r"""^(?:[^\n]*=|[ \t]*[\[{("'])""", code, re.MULTILINE)
    if not opening:
        return []
    above, code = "\n" * code.count("\n", 0, opening.start()), dedent(code[opening.start() :])
    code = _DECLARATION.sub(lambda found: f"{found[1]} = " + "\\\n" * found[0].count("\n"), code)
    is_table = re.match(rf"(?:{_STRING})[ \t]*[,;\t][^\n]*\w", code)  # a CSV file in quotes
    if is_table:
        return []
    rows = _ROW_END.sub(",", code.rstrip()) if code[0] in "[{(\"'" else None
    return [dedent(text), above + code, *([f"{above}[{rows}\n]"] if rows else [])]


def listed_grids(text: str, source: str) -> list[Grid]:
    """Reads the lists in a program's text. There are none in a level that is drawn."""
    faults: list[SyntaxError] = []
    for code in _readings(text):
        try:
            with suppress(ValueError, MemoryError):  # a NUL, or brackets nested too deep
                if grids := list(_grids_of_program(code, source)):
                    return grids
        except SyntaxError as error:
            faults.append(error)
    if _LIST_OF_TILES.search(text):
        fault = max(faults, key=lambda fault: fault.lineno or 0, default=None)
        place = f", line {fault.lineno}: {fault.msg}" if fault else ": its lists hold no level"
        hint = "Keep only a list of rows, such as [[1, 1, 1], [1, 0, 1], [1, 1, 1]]."
        raise NeurocadeError(f"{source}{place.rstrip('.?')}. {hint}")
    return []
