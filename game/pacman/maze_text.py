"""From the text of a maze, ours or Berkeley's, to a checked rectangle of symbols."""

from collections import Counter
from collections.abc import Callable, Iterator

from game.directions import DOWN, DX, DY, LEFT, RIGHT, UP
from game.errors import NeurocadeError
from game.level_text import Sheet, cut_rows

MAX_SIDE = 100
MAX_GHOSTS = 8

WALL, DOOR, FRUIT = "#", "=", "F"
DOTS, ENERGIZER = ".^", "o"
NO_UP = "^_"  # ghosts may not turn up here: with a dot, and without
GHOSTS = "G12345678"

_SPELLINGS = str.maketrans("pgfOs-S", "PGFo   ")
_SYMBOLS = "#=FfPpGg12345678.^_oOsS- "
_LEGEND = "# wall, . dot, o energizer, P, G, = door, F fruit, or a space"

Cell = tuple[int, int]  # (x, y)


def steps_from(rows: list[str], cell: Cell, doors: bool = False) -> Iterator[tuple[int, Cell]]:
    """(direction, cell) for each open side. Edges wrap, except on the way through a house."""
    width, height = len(rows[0]), len(rows)
    for direction in (UP, DOWN, LEFT, RIGHT):  # upright first: ghosts leave by the house's middle
        x, y = cell[0] + DX[direction], cell[1] + DY[direction]
        if doors and not (0 <= x < width and 0 <= y < height):
            continue
        x, y = x % width, y % height
        if rows[y][x] != WALL and (doors or rows[y][x] != DOOR) and (x, y) != cell:
            yield direction, (x, y)


def flood(
    rows: list[str], start: Cell, doors: bool = False, until: Callable[[Cell], bool] | None = None
) -> dict[Cell, Cell]:
    """Each cell within reach, nearest first, with the cell before it."""
    came_from, queue = {start: start}, [start]
    for cell in queue:
        for _, ahead in steps_from(rows, cell, doors):
            if ahead not in came_from:
                came_from[ahead] = cell
                queue.append(ahead)
                if until and until(ahead):
                    return came_from
    return came_from


def _translate_berkeley(sheet: Sheet) -> None:
    """Their rules: lines are trimmed, the first sets the width, and strange symbols are floor."""
    rows = [row.strip() for row in sheet.rows]
    known = {"%": WALL} | {symbol: symbol for symbol in ".oPpGg12345678"}
    sheet.rows = ["".join(known.get(s, " ") for s in row[: len(rows[0])]) for row in rows]


def _check_long_row(sheet: Sheet) -> None:
    """One row that sticks out is the mistake, rather than all the others."""
    lengths = Counter(map(len, sheet.rows))
    longest, (usual, count) = max(lengths), lengths.most_common(1)[0]
    if lengths[longest] == 1 and count > len(sheet.rows) / 2 and count > 1:
        y = [len(row) for row in sheet.rows].index(longest)
        raise sheet.error(usual, y, f"this row is longer than the others ({usual}). Shorten it.")


def _pad(sheet: Sheet, start: Cell) -> dict[Cell, Cell]:
    """Pad short rows, where that is harmless or completes a tunnel. Returns Pac-Man's reach."""
    lengths = [len(row) for row in sheet.rows]
    width = max(lengths)
    sheet.rows = [row.ljust(width) for row in sheet.rows]
    reach = flood(sheet.rows, start)
    for y, length in enumerate(lengths):
        is_tunnel = length > 0 and sheet.rows[y][0] != WALL
        if (length, y) in reach and not is_tunnel:
            cause = f"this row is shorter than the others ({width}). Close it with #."
            raise sheet.error(length, y, cause)
    return reach


def read_maze(text: str, source: str) -> Sheet:
    sheet = cut_rows(text, source, _SYMBOLS + "%")
    if sheet.find("%") and not sheet.find(WALL):
        _translate_berkeley(sheet)
    sheet.check_size(1, MAX_SIDE)
    sheet.check_symbols(_SYMBOLS, _LEGEND)
    _check_long_row(sheet)
    sheet.rows = [row.translate(_SPELLINGS) for row in sheet.rows]
    reach = _pad(sheet, sheet.only_start())
    food = sheet.find(DOTS + ENERGIZER)
    if not food:
        raise NeurocadeError(f"{source}: there are no dots. Put a . on at least one floor tile.")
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
