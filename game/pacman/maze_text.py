"""From the text of a maze, ours or Berkeley's, to a checked rectangle of symbols."""

import string
from functools import partial

from neurocade.game.core.search import within_reach
from neurocade.game.levels import LevelText, cut_rows

MAX_SIDE = 100
MAX_GHOSTS = 8

WALL, DOOR, FRUIT = "#", "=", "F"
DOTS, ENERGIZER = ".^", "o"
NO_UP = "^_"  # ghosts may not turn up here: with a dot, and without
GHOSTS = "G12345678"

_SPELLINGS = str.maketrans("pgfOs-S", "PGFo   ")
MEANINGS = {"wall": WALL, "floor": " ", "dot": ".", "energizer": ENERGIZER, "start": "P"}
MEANINGS |= {"ghost": "G", "door": DOOR, "fruit": FRUIT}
_SPELT = {
    "floor": "_sS-",
    "dot": "^",
    "energizer": "O",
    "start": "p",
    "ghost": "g12345678",
    "fruit": "f",
}
SYMBOLS = {s: word for word, symbol in MEANINGS.items() for s in symbol + _SPELT.get(word, "")}
_SYMBOLS = "".join(SYMBOLS)
_LEGEND = "# wall, . dot, o energizer, P, G, = door, F fruit, or a space"
_BERKELEY_LEGEND = "% wall, . dot, o energizer, P, G, or a space"

Cell = tuple[int, int]  # (x, y)


def cells_beside(rows: list[str], cell: Cell, doors: bool = False) -> list[Cell]:
    """List the open cells beside this one. Edges wrap, unless `doors` are open."""
    (x, y), width, height = cell, len(rows[0]), len(rows)
    sides = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]  # so ghosts leave by a house's middle
    if not (0 < x < width - 1 and 0 < y < height - 1):
        wrapped = [(x % width, y % height) for x, y in sides]
        sides = [side for side in wrapped if side != cell and (side in sides or not doors)]
    closed = WALL if doors else WALL + DOOR
    return [(x, y) for x, y in sides if rows[y][x] not in closed]


def flood(rows: list[str], start: Cell, doors: bool = False) -> set[Cell]:
    """Returns the cells within reach of the start."""
    return set(within_reach(start, partial(cells_beside, rows, doors=doors)))


def _translate_berkeley(sheet: LevelText) -> None:
    """Read a Berkeley layout by their rules.

    Lines are trimmed, the first sets the width, and strange symbols are floor.
    """
    sheet.check_symbols(string.printable, _BERKELEY_LEGEND, "pacman")
    known = {"%": WALL} | {symbol: symbol for symbol in " .oPpGg12345678"}
    rows = [row.strip() for row in sheet.rows]
    width = len(rows[0])
    for y, row in enumerate(rows):
        if "%" not in row and not set(row) <= known.keys():
            raise sheet.error(0, y, "this line is no row of the maze. Remove it.")
        if len(row) > width and row[width - 1] != "%":  # the cut would take its wall away
            cause = f"this row is longer than the first ({width}). Make them equal."
            raise sheet.error(width, y, cause)
    sheet.rows = ["".join(known.get(s, " ") for s in row[:width]) for row in rows]


def _completes_tunnel(rows: list[str], length: int, y: int) -> bool:
    """Tells whether the gap at a row's end joins its open start to something on this side."""
    beside = [rows[y][length - 1], rows[y - 1][length:], rows[(y + 1) % len(rows)][length:]]
    return length > 0 and rows[y][0] != WALL and bool("".join(beside).strip(WALL))


def _pad(sheet: LevelText, start: Cell) -> set[Cell]:
    """Pad short rows, where that is harmless or completes a tunnel. Returns Pac-Man's reach."""
    lengths = [len(row) for row in sheet.rows]
    width = max(lengths)
    rows = sheet.rows = [row.ljust(width) for row in sheet.rows]
    reach = flood(rows, start)
    anyone = set(reach)
    for ghost in sheet.find(GHOSTS):
        if ghost not in anyone:
            anyone.update(flood(rows, ghost))
    for y, length in enumerate(lengths):
        if (length, y) in anyone and not _completes_tunnel(rows, length, y):
            raise sheet.short_row(length, y, "Close it with #.")
    return reach


def maze_rows(text: str, source: str) -> LevelText:
    """Returns the rows in our symbols, not yet checked as a maze."""
    sheet = cut_rows(text, source, _SYMBOLS + "%")
    if sheet.find("%") and not sheet.find(WALL):
        _translate_berkeley(sheet)
    sheet.check_symbols(_SYMBOLS, _LEGEND, "pacman")
    return sheet


def maze_remarks(text: str) -> list[str]:
    """Returns warnings about a maze that plays, but perhaps not as its author meant."""
    sheet, remarks = maze_rows(text, "the maze"), []
    if not sheet.find(GHOSTS):
        hint = f" {DOOR} is a door, and" if sheet.find(DOOR) else ""
        remarks.append(f"There is no ghost:{hint} a ghost is G.")
    elif not sheet.find(DOOR) and any("-" in row.strip("-") for row in sheet.rows):
        remarks.append(f"- is floor, which Pac-Man can enter. A door is {DOOR}.")
    return remarks


def read_maze(text: str, source: str) -> LevelText:
    sheet = maze_rows(text, source)
    sheet.check_size(1, MAX_SIDE)
    sheet.check_long_row([len(row) for row in sheet.rows])
    sheet.rows = [row.translate(_SPELLINGS) for row in sheet.rows]
    reach = _pad(sheet, sheet.only_start())
    food = sheet.find(DOTS + ENERGIZER)
    if not food:
        raise sheet.overall_error("there are no dots. Put a . on at least one floor tile.")
    for cell in food:
        if cell not in reach:
            raise sheet.error(*cell, "Pac-Man cannot reach this dot. Open a way, or remove it.")
    for cell in sheet.find(GHOSTS)[MAX_GHOSTS:]:
        raise sheet.error(*cell, f"more than {MAX_GHOSTS} ghosts. Remove some.")
    for cell in sheet.find(FRUIT)[1:]:
        raise sheet.error(*cell, "a second fruit spot. Keep one F.")
    for cell in sheet.find(FRUIT):
        if cell not in reach:
            raise sheet.error(*cell, "Pac-Man cannot reach the fruit. Open a way, or move it.")
    return sheet


def maze_facts(text: str, source: str) -> dict[str, int]:
    """The facts are counted in the text, which is far quicker than building the maze's tables."""
    rows = read_maze(text, source).rows
    tiles, counted = "".join(rows), {"dots": DOTS, "energizers": ENERGIZER, "ghosts": GHOSTS}
    counts = {name: sum(map(tiles.count, symbols)) for name, symbols in counted.items()}
    return {"width": len(rows[0]), "height": len(rows), **counts}
