"""Levels that are drawn as text, or as a spreadsheet's table."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.level_import.grid import EMPTY, FEWEST_TILES, Grid, Tiles, check_widths
from neurocade.game.levels import cut_rows

DELIMITERS = ",;\t"
TITLE_ROWS = 3  # at the top of a table, that may hold a title
SHORT = 3  # characters, in a symbol that cannot be a title

_WORD = re.compile(r"[\w.+-]+")
_HEADING = re.compile(r"\W*(?:(?:level|maze|map|stage)\W*\d+\b.*|; ?\d+)", re.IGNORECASE)


def _without_margin(tiles: Tiles) -> Tiles:
    """Cuts a rectangle down to the box around its symbols."""
    ys = [y for y, row in enumerate(tiles) if set(row) != {EMPTY}]
    xs = [x for x, column in enumerate(zip(*tiles, strict=True)) if set(column) != {EMPTY}]
    return [row[xs[0] : xs[-1] + 1] for row in tiles[ys[0] : ys[-1] + 1]] if xs else []


def _padded(tiles: Tiles) -> Tiles:
    width = max(map(len, tiles))
    return [row + [EMPTY] * (width - len(row)) for row in tiles]


def _is_walled(tiles: Tiles) -> bool:
    """Whether its symbols draw a border, so that any empty tiles around them are only a margin.

    A border may have tunnels. But one with gaps and with space on all sides is a room in a field.
    """
    tiles = _padded(tiles)
    box = _without_margin(tiles)
    if len(box) < FEWEST_TILES or len(box[0]) < FEWEST_TILES:
        return False
    gaps = _rim(box).count(EMPTY)
    is_surrounded = set(_rim(tiles)) == {EMPTY}
    return gaps == 0 or (gaps < len(_rim(box)) / 2 and not is_surrounded)


def _rim(tiles: Tiles) -> list[str]:
    return [*tiles[0], *tiles[-1], *(row[x] for row in tiles[1:-1] for x in (0, -1))]


def _is_title(row: list[str], below: Tiles) -> bool:
    """Whether a table's row is a few words that are no symbols of the rows below."""
    words = [cell for cell in row if cell != EMPTY]
    is_wordy = any(len(word) > SHORT for word in words) or (len(words) == 1 and len(words[0]) > 2)
    return is_wordy and not any(word in other for other in below for word in words)


def _is_table(rows: Tiles) -> bool:
    """Whether most rows have several cells, and most cells that are not empty hold one symbol."""
    filled = [[cell for cell in row if cell != EMPTY] for row in rows]
    may_be_words = any(len(row) > 1 for row in filled)  # and not rows that are indented by tabs
    are_symbols = [
        len(cell) <= SHORT or (may_be_words and bool(_WORD.fullmatch(cell)))
        for row in filled
        for cell in row
    ]
    are_wide = [len(row) >= FEWEST_TILES for row in rows]
    return all(2 * sum(votes) > len(votes) for votes in (are_symbols, are_wide))


def _table(lines: list[str], delimiter: str, source: str, is_named: bool) -> Tiles | None:
    """Reads a table as a spreadsheet saves it, perhaps below a title. An empty cell is a space.

    A delimiter that `is_named` as a symbol counts only where it stands between all the tiles.
    """
    lines = [line for line in lines if line.strip() or delimiter in line]
    try:
        cells = csv.reader(lines, delimiter=delimiter)
        rows = [[cell.strip() or EMPTY for cell in row] for row in cells]
    except csv.Error:
        return None
    titles = [y for y, row in enumerate(rows[:TITLE_ROWS]) if _is_title(row, rows[y + 1 :])]
    rows = rows[titles[-1] + 1 :] if titles else rows
    if not _is_table(rows):
        return None
    if all(row[-1] == EMPTY and len(row) == len(rows[-1]) + 1 for row in rows[:-1]):
        rows = [row[: len(rows[-1])] for row in rows]  # Tiled ends all but the last with a comma
    if is_named and any(EMPTY in row[:-1] or len(row) != len(rows[0]) for row in rows):
        return None
    check_widths(rows, source)
    if _is_walled(rows):
        return _without_margin(rows)
    if titles and set(rows[0]) == {EMPTY}:
        cause = "the empty row below the title may or may not be a row of the level"
        raise NeurocadeError(f"{source}: {cause}. Remove the title, and that row if it is none.")
    return rows


def _spaced(rows: list[str]) -> Tiles | None:
    """Reads rows of short symbols, such as numbers, that have spaces between them."""
    tiles = [row.split() for row in rows]
    is_even = len({len(row) for row in tiles}) == 1 and len(tiles[0]) >= FEWEST_TILES
    is_short = all(len(tile) <= SHORT for row in tiles for tile in row)
    return tiles if is_even and is_short else None


def _open_field(lines: list[str], first: int, last: int) -> Tiles | None:
    """Reads lines of one length as they are, with any lines of spaces above and below them."""
    width = len(lines[first])
    if any(len(line) != width for line in lines[first : last + 1]):
        return None
    while first > 0 and lines[first - 1] == EMPTY * width:
        first -= 1
    while lines[last + 1 : last + 2] == [EMPTY * width]:
        last += 1
    tiles = [list(line) for line in lines[first : last + 1]]
    return None if _is_walled(tiles) else tiles


def _with_spaces(rows: list[str], typed: list[str], named: Collection[str]) -> Tiles:
    """Gives trimmed rows back the spaces at their ends, which an editor may also have trimmed.

    Any other short row stays so, for the game's reader to judge.
    """
    width, is_walled = max(map(len, rows)), _is_walled([list(row) for row in rows])

    def is_open(row: str, line: str) -> bool:
        if not row:
            return len(line) >= width or not is_walled
        return len(line) >= width or row[0] == EMPTY or EMPTY in named

    pairs = zip(rows, typed, strict=True)
    return [list(row.ljust(width) if is_open(row, line) else row) for row, line in pairs]


def drawn_grid(lines: list[str], source: str, known: str, named: Collection[str]) -> Grid:
    """Reads one level. `known` are the game's own symbols, and `named` those of the user."""
    for delimiter in DELIMITERS:
        if tiles := _table(lines, delimiter, source, delimiter in named):
            return Grid(tiles)
    used = [line for line in lines if line.strip()]
    # A first line that is as wide as the next is a row, however much it looks like words.
    widths = {len(line) for line in used[:2]}, {len(line.rstrip()) for line in used[:2]}
    symbols = "".join([known, *named])
    sheet = cut_rows("\n".join(lines), source, symbols, min(map(len, widths)) > 1)
    sheet.check_words(symbols)
    first, last = sheet.first_line - 1, sheet.first_line + len(sheet.rows) - 2
    rows, typed = sheet.rows, [line[sheet.indent :] for line in lines[first : last + 1]]
    if not any(typed[1::2]) and _is_walled([list(row) for row in rows[::2]]):  # double spacing
        rows, typed = rows[::2], typed[::2]
    if min(map(len, rows)) >= 2 * FEWEST_TILES - 1 and not any(row[1::2].strip() for row in rows):
        return Grid(_with_spaces([row[::2] for row in rows], [t[::2] for t in typed], named))
    if tiles := _spaced(rows):
        return Grid(tiles)
    if "\t" not in named:
        sheet.check_tabs()
    field = _open_field([line.rstrip("\t") for line in lines], first, last)
    return Grid(field or _with_spaces(rows, typed, named), is_delimited=False)


def _blocks(lines: list[str]) -> Iterator[tuple[str, int, int]]:
    """Yields the heading, start and end of each run of lines that is long enough for a level."""
    heading, start = "", 0
    for end, line in enumerate([*lines, ""]):
        words = line.strip(DELIMITERS + EMPTY)
        is_heading = _HEADING.fullmatch(words)
        if words and not is_heading:
            continue
        if end - start >= FEWEST_TILES:
            yield heading, start, end
            heading = ""
        heading, start = words or heading, end + 1


def drawn_grids(text: str, source: str, known: str, named: Collection[str]) -> list[Grid]:
    """Reads the file's level, or its walled levels if blank lines or headings part several."""
    lines = re.split(r"\r\n?|\n", text.replace("\N{NO-BREAK SPACE}", EMPTY))
    blocks = list(_blocks(lines))
    with suppress(NeurocadeError):
        if len(blocks) > 1:
            grids = [
                drawn_grid(lines[start:end], source, known, named)._replace(name=heading)
                for heading, start, end in blocks
            ]
            if all(grid.name or _is_walled(grid.tiles) for grid in grids):
                return grids
    return [drawn_grid(lines, source, known, named)]
