"""What is wrong with a draft, and where. The game's own reader decides whether it plays."""

import re
from dataclasses import dataclass, field

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.generation import Cell
from neurocade.game.pacman.level import find_homes
from neurocade.game.pacman.maze_text import DOTS, ENERGIZER, FRUIT, GHOSTS, WALL, flood, read_maze
from neurocade.game.snake.level import parse_field
from neurocade.game.ui.editor.grid import START, Rows, find, size_of
from neurocade.game.ui.editor.kits import Kit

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
