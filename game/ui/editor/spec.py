"""What each game's levels are painted with, and how they are read from text and written to it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.generation import Cell
from neurocade.game.levels import cut_rows, read_level
from neurocade.game.pacman import maze_text
from neurocade.game.pacman.level import find_homes
from neurocade.game.pacman.maze_text import DOTS, ENERGIZER, FRUIT, GHOSTS, WALL, flood, read_maze
from neurocade.game.snake import level as field_text
from neurocade.game.snake.level import parse_field
from neurocade.game.spec import find_game
from neurocade.game.ui.editor.grid import START, Rows, Size, find, size_of

HOUSE = "H"  # a brush, but no symbol


class Brush(NamedTuple):
    symbol: str
    label: str
    note: str


@dataclass(frozen=True)
class Kit:
    game: str
    noun: str
    brushes: tuple[Brush, ...]
    floor: str
    sides: range
    usual_size: Size
    bordered: bool  # its levels are walled in
    spellings: dict[int, int]
    read: Callable[[str, str], object]  # the game's own reader, of a text and its source

    @property
    def symbols(self) -> str:
        return "".join(brush.symbol for brush in self.brushes if brush.symbol != HOUSE)

    def blank(self, solid: bool = False) -> Rows:
        width, height = self.usual_size
        if solid or not self.bordered:
            return (("#" if solid else self.floor) * width,) * height
        return ("#" * width, *[f"#{self.floor * (width - 2)}#"] * (height - 2), "#" * width)

    def fits(self, rows: Rows) -> bool:
        lengths, most = {len(row) for row in rows}, self.sides[-1]
        is_rectangle = len(lengths) == 1 and 0 < min(lengths) <= most and len(rows) <= most
        return is_rectangle and set("".join(rows)) <= set(self.symbols)

    def rows_of(self, level: str) -> Rows:
        """By name, path or `random:SEED`. A level that does not play opens too, to be mended."""
        path, text = read_level(self.game, level, find_game(self.game).generate_level)
        try:
            if self.game == "pacman":
                return tuple(maze_text.read_maze(text, str(path)).rows)
        except NeurocadeError:
            pass
        lines = cut_rows(text, str(path), self.symbols + "".join(map(chr, self.spellings))).rows
        width = min(max(map(len, lines)), self.sides.stop)  # no padding to an absurd size
        rows = tuple(line.ljust(width).translate(self.spellings) for line in lines)
        if not self.fits(rows):
            self.read(text, str(path))  # which says why
        return rows

    def text_of(self, rows: Rows) -> str:
        """The title keeps a first row from passing for one; `-` keeps spaces from being trimmed."""

        def edge(symbol: str) -> str:
            return symbol.replace(" ", "-")

        lines = [edge(row[0]) + row[1:-1] + edge(row[1:][-1:]) for row in rows]
        return "\n".join([f"A Neurocade {self.noun}", *lines, ""])


_MAZE_BRUSHES = (
    Brush("#", "Wall", "Leave gaps on two opposite edges for a tunnel."),
    Brush(" ", "Floor", "The right mouse button paints floor with any brush."),
    Brush(".", "Dot", "Or draw the walls first, and then fill with dots."),
    Brush("o", "Energizer", "It turns the ghosts blue."),
    Brush(START, "Start", "Where Pac-Man begins."),
    Brush("G", "Ghost", "Up to eight. Those behind a door wait their turn."),
    Brush("=", "Door", "Only ghosts pass, in and out of their house."),
    Brush("F", "Fruit", "Without a spot of its own, fruit appears at the start."),
    Brush("^", "No-up dot", "A dot where dangerous ghosts cannot turn up."),
    Brush("_", "No-up floor", "Floor where dangerous ghosts cannot turn up."),
    Brush(HOUSE, "House", "The arcade's house, with four ghosts and the fruit spot."),
    *(
        Brush(n, f"Ghost {n}", "In order: Blinky, Pinky, Inky, Clyde, and again.")
        for n in "12345678"
    ),
)
_FIELD_BRUSHES = (
    Brush("#", "Wall", "The edge needs no wall."),
    Brush(".", "Floor", "The right mouse button paints floor with any brush."),
    Brush(START, "Start", "The snake's head. It faces right if there is room."),
)
KITS = {
    "pacman": Kit(
        game="pacman",
        noun="maze",
        brushes=_MAZE_BRUSHES,
        floor=" ",
        sides=range(3, maze_text.MAX_SIDE + 1),
        usual_size=(28, 31),
        bordered=True,
        spellings=str.maketrans("pgfOsS-", "PGFo   "),
        read=maze_text.read_maze,
    ),
    "snake": Kit(
        game="snake",
        noun="level",
        brushes=_FIELD_BRUSHES,
        floor=".",
        sides=range(field_text.MIN_SIDE, field_text.MAX_SIDE + 1),
        usual_size=(20, 20),
        bordered=False,
        spellings=str.maketrans("ps- ", "P..."),
        read=field_text.parse_field,
    ),
}


SOURCE = "draft"
FIRST_LINE = 2  # below the title
_MESSAGE = re.compile(rf"{SOURCE}(?:, line (\d+), column (\d+))?[^:]*: (.*)")
_WITHOUT_SYMBOLS = {"a P on": "one on", "a . on": "one on", "one F": "one", "one P": "one"}


@dataclass(frozen=True)
class Review:
    rows: Rows  # as they were when reviewed
    words: str
    plays: bool = True
    doubtful: bool = False  # it plays, but perhaps not as was meant
    marks: list[Cell] = field(default_factory=list)
    actors: list[Cell] = field(default_factory=list)  # the ghosts in order; a snake, tail first


def review(kit: Kit, rows: Rows) -> Review:
    try:
        return (_review_maze if kit.game == "pacman" else _review_field)(rows, kit.text_of(rows))
    except NeurocadeError as error:
        return _refusal(kit, rows, str(error))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _refusal(kit: Kit, rows: Rows, message: str) -> Review:
    """The reader stops at the first fault, so the others of its kind are looked for here."""
    found = _MESSAGE.fullmatch(message)
    line, column, words = found.groups() if found else (None, None, message)
    marks = [(int(column) - 1, int(line) - FIRST_LINE)] if line and column else []
    for symbol, plain in (_WITHOUT_SYMBOLS | {"behind P": "behind its head"}).items():
        words = words.replace(symbol, plain)
    symbol = rows[marks[0][1]][marks[0][0]] if marks else WALL
    if symbol in DOTS + ENERGIZER and kit.game == "pacman":
        reach = flood(list(rows), find(rows, START)[0])
        marks = [cell for cell in find(rows, DOTS + ENERGIZER) if cell not in reach]
        if len(marks) > 1:
            words = f"Pac-Man cannot reach {len(marks):,} dots. Open a way, or remove them."
    elif symbol in GHOSTS + START + FRUIT:
        marks = find(rows, GHOSTS if symbol in GHOSTS else symbol)
    return Review(rows, words[0].upper() + words[1:], plays=False, marks=marks)


def _review_maze(rows: Rows, text: str) -> Review:
    sheet = read_maze(text, SOURCE)
    reach = set(flood(sheet.rows, sheet.only_start()))
    homes = find_homes(sheet, reach)
    ghosts, (width, height) = [home.start for home in homes], size_of(rows)
    shut_in = [home.start for home in homes if not home.housed and home.start not in reach]
    blind = [
        (x, y)
        for x, y in sorted(reach)
        if (x in (0, width - 1) and rows[y][width - 1 - x] == WALL)
        or (y in (0, height - 1) and rows[height - 1 - y][x] == WALL)
    ]
    if shut_in:
        words = "A ghost is walled off. Give it a door, or it will never come out."
        return Review(rows, words, doubtful=True, marks=shut_in, actors=ghosts)
    if blind:
        words = "This gap is no tunnel until the opposite edge is open too."
        return Review(rows, words, doubtful=True, marks=blind, actors=ghosts)
    counts = {"dot": DOTS, "energizer": ENERGIZER, "ghost": GHOSTS}
    facts = ", ".join(_count(len(find(rows, symbols)), noun) for noun, symbols in counts.items())
    return Review(rows, f"Ready to play: {facts}.", actors=ghosts)


def _review_field(rows: Rows, text: str) -> Review:
    board = parse_field(text, SOURCE)
    snake, floor = [board.cell(cell) for cell in board.layout.start], find(board.rows, ".")
    if sealed := sorted(set(find(rows, ".")) - set(floor)):
        words = "The snake cannot reach this floor, so it will become wall."
        return Review(rows, words, doubtful=True, marks=sealed, actors=snake)
    # A snake's cells alternate on a chessboard, so it covers as many of one colour as of the other.
    if abs(sum(1 if (x + y) % 2 else -1 for x, y in floor)) > 1:
        words = "It plays, but no snake can fill it. Floor made of 2 × 2 blocks can be filled."
        return Review(rows, words, doubtful=True, actors=snake)
    return Review(rows, f"Ready to play: {_count(len(floor), 'floor cell')}.", actors=snake)
