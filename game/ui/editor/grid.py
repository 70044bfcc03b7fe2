"""A level as a rectangle of symbols: the changes that can be made to one, and reviews of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from neurocade.game.generation import Cell

Rows = tuple[str, ...]
Size = tuple[int, int]

WALL, START = "#", "P"  # in every game's levels


class Brush(NamedTuple):
    """Paints one symbol, or stamps a whole rectangle of them."""

    symbol: str
    label: str
    note: str
    stamp: Rows = ()


@dataclass(frozen=True)
class Review:
    """What is wrong with a draft, and where."""

    rows: Rows  # as they were when reviewed
    words: str
    plays: bool = True
    doubtful: bool = False  # it plays, but perhaps not as was meant
    marks: list[Cell] = field(default_factory=list)
    actors: list[Cell] = field(default_factory=list)  # as the game read them, for its canvas


def size_of(rows: Rows) -> Size:
    return len(rows[0]), len(rows)


def find(rows: Rows, symbols: str) -> list[Cell]:
    """List the places in reading order."""
    pattern = re.compile(f"[{re.escape(symbols)}]")
    return [(found.start(), y) for y, row in enumerate(rows) for found in pattern.finditer(row)]


def changed(rows: Rows, symbols: dict[Cell, str]) -> Rows:
    """Cells beyond the edge are ignored."""
    width, height = size_of(rows)
    touched = {y: list(rows[y]) for y in {y for _, y in symbols} if 0 <= y < height}
    for (x, y), symbol in symbols.items():
        if y in touched and 0 <= x < width:
            touched[y][x] = symbol
    return tuple("".join(touched[y]) if y in touched else row for y, row in enumerate(rows))


def line(start: Cell, end: Cell) -> Iterator[Cell]:
    """With no diagonal step, as a wall would leak there and a corridor be blocked."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    yield start
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * abs(down) < (2 * abs(y - start[1]) + 1) * abs(across):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
        yield x, y


def with_half_copied(rows: Rows, left_right: bool, floor: str, actors: str) -> Rows:
    """The left half onto the right, or the top onto the bottom. Actors stay where they are."""
    width, height = size_of(rows)
    symbols = {}
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            twin = row[min(x, width - 1 - x)] if left_right else rows[min(y, height - 1 - y)][x]
            if symbol not in actors:
                symbols[x, y] = floor if twin in actors else twin
    return changed(rows, symbols)


def _stretched(lines: list[str], count: int, floor: str, bordered: bool) -> list[str]:
    if not bordered:
        return (lines + [floor * len(lines[0])] * count)[:count]
    inner = lines[:-1] or lines
    first, last = (WALL if end == WALL else floor for end in (lines[-1][0], lines[-1][-1]))
    fresh = (first + floor * (len(lines[0]) - 2) + last)[: len(lines[0])]
    return [*(inner + [fresh] * count)[: count - 1], lines[-1]]


def resized(rows: Rows, size: Size, floor: str, bordered: bool) -> Rows:
    """Resize at the right and the bottom. A border moves with the edge, and stays closed."""

    def turned(lines: list[str]) -> list[str]:
        return ["".join(column) for column in zip(*lines, strict=True)]

    columns = _stretched(turned(list(rows)), size[0], floor, bordered)
    return tuple(_stretched(turned(columns), size[1], floor, bordered))


def stamp_corner(stamp: Rows, size: Size, middle: Cell) -> Cell:
    """A stamp's top left, as near as it can be to lying round `middle` on a level of that size."""
    extent = size_of(stamp)
    x, y = (min(max(middle[i] - extent[i] // 2, 0), size[i] - extent[i]) for i in (0, 1))
    return x, y
