"""A level in another project's symbols, turned into ours."""

import csv
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import trimmed_lines
from neurocade.game.levels import LevelText, cut_rows, import_command, listed, read_level_file
from neurocade.game.spec import GameSpec

DELIMITERS = ",;\t"
FEWEST_TILES = 3  # in a row, for a mark between them to count as a delimiter
MOST_SYMBOLS = 64
SPACE = "space"  # may be typed for " "

Tiles = list[list[str]]


def _delimited(lines: list[str], delimiter: str) -> Tiles | None:
    """As a spreadsheet saves them, perhaps below a title. An empty cell is a space."""
    try:
        rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=delimiter)]
    except csv.Error:
        return None
    rows = [row for row in rows if any(row)]
    if rows and len(rows[0][0]) > 2 and not any(rows[0][1:]):
        del rows[0]
    widths = {len(row) for row in rows}
    if len(widths) != 1 or min(widths) < FEWEST_TILES or max(map(len, rows[0])) > 3:
        return None
    used = [x for x, column in enumerate(zip(*rows, strict=True)) if any(column)]
    return [[cell or " " for cell in row[used[0] : used[-1] + 1]] for row in rows]


def _spaced(rows: list[str]) -> Tiles | None:
    if min(map(len, rows)) >= 2 * FEWEST_TILES - 1 and not any(row[1::2].strip() for row in rows):
        return [list(row[::2]) for row in rows]
    tiles = [row.split() for row in rows]
    is_even = len({len(row) for row in tiles}) == 1 and len(tiles[0]) >= FEWEST_TILES
    return tiles if is_even and max(len(tile) for row in tiles for tile in row) <= 3 else None


def _sheet(text: str, source: str, symbols: str) -> LevelText:
    """A first line that is as wide as the next is a row, however much it looks like words."""
    lines = [line for line in trimmed_lines(text) if line]
    has_title = len({len(line) for line in lines[:2]}) > 1
    sheet = cut_rows(text, source, symbols, has_title)
    sheet.check_words(symbols)
    return sheet


@dataclass(frozen=True)
class ForeignLevel:
    """The tiles of a file, before they have a meaning."""

    source: str
    tiles: Tiles
    is_delimited: bool  # it has spaces, commas or the like between its tiles

    @classmethod
    def read(cls, path: Path, spec: GameSpec, named: Iterable[str] = ()) -> "ForeignLevel":
        """A mark that is `named` as a symbol is never taken for a delimiter."""
        text, named = read_level_file(path), list(named)
        lines = [line for line in text.splitlines() if line.strip()]
        tiles = next(
            filter(None, (_delimited(lines, d) for d in DELIMITERS if d not in named)), None
        )
        if tiles is None:
            rows = _sheet(text, str(path), "".join([*spec.level_symbols, *named])).rows
            tiles = _spaced(rows)
        level = cls(str(path), tiles or [list(row) for row in rows], tiles is not None)
        if len(level.counts) > MOST_SYMBOLS:
            raise NeurocadeError(f"{path} has over {MOST_SYMBOLS} symbols, so it is no level.")
        return level

    @property
    def counts(self) -> Counter[str]:
        """In the order in which the symbols first appear."""
        return Counter(tile for row in self.tiles for tile in row)

    def usual_meanings(self, spec: GameSpec) -> dict[str, str]:
        """Of the symbols that the game's own files have too. Tables of numbers have their own."""
        return {
            symbol: spec.level_symbols[symbol]
            for symbol in self.counts
            if symbol in spec.level_symbols and not (self.is_delimited and symbol.isdigit())
        }

    def translated(self, spec: GameSpec, given: Mapping[str, str]) -> str:
        """The text of a level file. Symbols that are not `given` keep their usual meanings."""
        ours = {symbol: symbol for symbol in self.usual_meanings(spec)}
        ours |= {symbol: spec.level_meanings[meaning] for symbol, meaning in given.items()}
        if unknown := [symbol for symbol in self.counts if symbol not in ours]:
            command = import_command(self.source, spec.name, dict(given), unknown)
            cure = f"A meaning is one of {', '.join(spec.level_meanings)}. Try: {command}"
            raise NeurocadeError(
                f"{self.source}: no meaning is given for {listed(unknown)}. {cure}"
            )
        return level_text(["".join(ours[tile] for tile in row) for row in self.tiles], spec)


def level_text(rows: Iterable[str], spec: GameSpec) -> str:
    """The title keeps a first row from passing for one; `-` keeps spaces from being trimmed."""

    def edge(symbol: str) -> str:
        return symbol.replace(" ", "-")

    lines = [edge(row[:1]) + row[1:-1] + edge(row[1:][-1:]) for row in rows]
    return "\n".join([f"A Neurocade {spec.level_noun}", *lines, ""])


def read_meanings(typed: Iterable[str], spec: GameSpec) -> dict[str, str]:
    """From `X=wall` and the like. The last `=` splits, so `==ghost` gives `=` a meaning."""
    meanings: dict[str, str] = {}
    for pair in typed:
        symbol, _, meaning = pair.rpartition("=")
        symbol, meaning = symbol.strip() or symbol[:1], meaning.strip().casefold()
        symbol = " " if symbol.casefold() == SPACE else symbol
        if not symbol or meaning not in spec.level_meanings:
            cure = f"Write SYMBOL=MEANING, with one of {', '.join(spec.level_meanings)}."
            raise NeurocadeError(f"--symbol {pair!r} is not understood. {cure}")
        if meanings.setdefault(symbol, meaning) != meaning:
            raise NeurocadeError(f"--symbol: {symbol!r} is given two meanings. Keep one.")
    return meanings
