"""A Snake board: open, or with obstacles read from text."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import numpy as np

from neurocade.game.core.directions import BACK, DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, Record, read_only
from neurocade.game.core.search import neighbour_table, within_reach
from neurocade.game.levels import LevelText, cut_rows, read_level
from neurocade.game.snake.generator import generate_field

MIN_SIDE, MAX_SIDE = 4, 64
MAX_CELLS = MAX_SIDE * MAX_SIDE
START_LENGTH = 3
WALL = "#"

MEANINGS = {"wall": WALL, "floor": ".", "start": "P"}
SYMBOLS = {WALL: "wall", "P": "start", "p": "start"} | dict.fromkeys(".s- ", "floor")
_SYMBOLS = "".join(SYMBOLS)
_SIZE = re.compile(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*")


class Layout(Record):
    """A cell is the number y * width + x."""

    width: int
    height: int
    floor: int  # the cells that the snake can reach
    wraps: bool
    start: Annotated[Array, int, START_LENGTH]  # tail to head
    column: Annotated[Array, int, MAX_CELLS]
    row: Annotated[Array, int, MAX_CELLS]
    neighbour: Annotated[Array, int, (MAX_CELLS, 4)]  # by direction; NONE at walls
    is_floor: Annotated[Array, np.uint8, MAX_CELLS]


@dataclass(frozen=True, eq=False)
class Field:
    """A level of Snake."""

    name: str
    rows: tuple[str, ...]  # `#` and `.`; floor that the snake cannot reach has become wall
    layout: Layout

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def places(self) -> int:
        return self.width * self.height

    def cell(self, number: int) -> tuple[int, int]:
        return int(number) % self.width, int(number) // self.width


def _start_cells(neighbour: list[list[int]], head: int) -> list[int]:
    """Returns a straight body, tail first, whose head has a free cell before it."""
    for heading in (RIGHT, LEFT, UP, DOWN):
        body = [head]
        while len(body) < START_LENGTH and body[0] != NONE:
            body.insert(0, neighbour[body[0]][heading ^ BACK])
        if NONE not in body and neighbour[head][heading] != NONE:
            return body
    return []


def _build(sheet: LevelText, name: str, wraps: bool) -> Field:
    width, height = len(sheet.rows[0]), len(sheet.rows)
    cells = width * height
    places = np.where(sheet.holds(WALL), NONE, np.arange(cells).reshape(height, width))
    table = neighbour_table(places, wraps).reshape(cells, 4)
    neighbour = table.tolist()
    x, y = sheet.only_start()
    start = _start_cells(neighbour, y * width + x)
    if not start:
        raise sheet.error(
            x, y, "the snake needs two free cells behind P and one before, in a line."
        )
    floor = list(within_reach(start[0], neighbour.__getitem__))
    layout = Layout.blank()
    layout.width, layout.height, layout.floor, layout.wraps = width, height, len(floor), wraps
    layout.start[:] = start
    layout.row[:cells], layout.column[:cells] = np.divmod(np.arange(cells), width)
    layout.neighbour[:cells] = table
    layout.is_floor[floor] = True
    marks = np.where(layout.is_floor[:cells], b".", WALL.encode()).tobytes().decode()
    rows = tuple(marks[first : first + width] for first in range(0, cells, width))
    return Field(name, rows, read_only(layout))


def is_size(level: str) -> bool:
    return bool(_SIZE.fullmatch(level))


def parse_size(size: str) -> tuple[int, int]:
    found = _SIZE.fullmatch(size)
    if not found:
        raise NeurocadeError(f"'{size}' is not a size. Write WIDTHxHEIGHT, such as 20x20.")
    return int(found[1]), int(found[2])


@lru_cache(maxsize=32)
def open_field(width: int, height: int, wraps: bool = False) -> Field:
    if not MIN_SIDE <= min(width, height) <= max(width, height) <= MAX_SIDE:
        limits = f"Each side must be {MIN_SIDE} to {MAX_SIDE}."
        raise NeurocadeError(f"A Snake board cannot be {width}x{height}. {limits}")
    name, rows = f"{width}x{height}", ["." * width] * height
    rows[height // 2] = ("." * (width // 2) + "P").ljust(width, ".")
    return _build(LevelText(name, rows, 1), name, wraps)


@lru_cache(maxsize=32)
def parse_field(text: str, name: str = "level", source: str = "", wraps: bool = False) -> Field:
    """Read a level from its text. `source` is what error messages call the file."""
    sheet = cut_rows(text, source or name, _SYMBOLS)
    sheet.check_symbols(_SYMBOLS, "# wall, . floor, or P for the head", "snake")
    sheet.check_size(MIN_SIDE, MAX_SIDE)
    lengths = [len(row) for row in sheet.rows]
    width = max(lengths)
    sheet.rows = [row.ljust(width) for row in sheet.rows]
    field = _build(sheet, name, wraps)
    for y, length in enumerate(lengths):
        is_gap = sheet.rows[y][0] == " " and length > 0  # open at both ends; an editor trimmed it
        if length < width and field.rows[y][length] != WALL and not is_gap:
            sheet.check_long_row(lengths)
            raise sheet.short_row(length, y, "Fill it with . or #.")
    return field


def load_field(level: str, wraps: bool = False) -> Field:
    """Load a level by its size, such as `20x20`, by its name or by its path."""
    if is_size(level):
        return open_field(*parse_size(level), wraps)
    path, text = read_level("snake", level, generate_field)
    return parse_field(text, path.stem, str(path), wraps)
