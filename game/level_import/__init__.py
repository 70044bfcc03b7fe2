"""Turns a level in another project's symbols and file format into one of ours."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.file_kinds import LEVEL, refuse_other_kind
from neurocade.game.core.files import read_text
from neurocade.game.level_import.drawn import drawn_grids
from neurocade.game.level_import.grid import Grid, Tiles
from neurocade.game.level_import.lists import grids_in, listed_grids
from neurocade.game.level_import.tiled import is_tiled, tiled_grids
from neurocade.game.levels import import_command, listed
from neurocade.game.spec import GameSpec

MAX_FILE_BYTES = 512 * 1024  # a map's layers, or a set of levels, outgrow a level file
MOST_CHARACTERS, MOST_SYMBOLS = 64, 256  # different ones: in a drawing, and in any other grid
SPACE, OTHERS = "space", "others"  # may be typed for " ", and for every symbol that is left


def _grids(text: str, source: str, spec: GameSpec, named: Collection[str]) -> list[Grid]:
    text = re.sub(r"^```\w*(?=\r?$)", "", text, flags=re.MULTILINE)  # as copied from Markdown
    if re.match(r"\s*<(\?xml|!--|!DOCTYPE|map\s)", text):
        return tiled_grids(text.lstrip(), source)
    try:
        data = json.loads(text)
    except ValueError:
        data = None
    if is_tiled(data):
        return tiled_grids(data, source)
    grids = list(grids_in(data, source)) or listed_grids(text, source)
    if not grids and isinstance(data, dict | list):
        raise NeurocadeError(f"{source}: this JSON holds no list of rows, and is no Tiled map.")
    return grids or drawn_grids(text, source, "".join(spec.level_symbols), named)


@dataclass(frozen=True)
class ForeignLevel:
    """The tiles of one level or layer of a file, before they have a meaning."""

    source: str
    tiles: Tiles
    is_delimited: bool  # it has spaces, commas or the like between its tiles
    name: str  # within its file, if it has one

    @classmethod
    def all_in(
        cls, path: Path, spec: GameSpec, named: Collection[str] = ()
    ) -> list["ForeignLevel"]:
        """Reads each level or layer of a file. `named` are the symbols that the user has named."""
        refuse_other_kind(path, LEVEL)
        try:
            grids = _grids(read_text(path, MAX_FILE_BYTES), str(path), spec, named)
        except RecursionError as error:
            raise NeurocadeError(f"{path}: it is nested too deeply to be a level.") from error
        levels = [cls(str(path), *grid) for grid in grids]
        if fitting := [level for level in levels if len(level.counts) <= level.most_symbols]:
            return fitting
        raise NeurocadeError(
            f"{path} has over {levels[0].most_symbols} symbols, so it is no level."
        )

    @property
    def most_symbols(self) -> int:
        return MOST_SYMBOLS if self.is_delimited else MOST_CHARACTERS

    @property
    def size(self) -> str:
        return f"{max(map(len, self.tiles))}x{len(self.tiles)}"

    @property
    def counts(self) -> Counter[str]:
        """The number of tiles of each symbol, in the order in which the symbols first appear."""
        return Counter(tile for row in self.tiles for tile in row)

    def usual_meanings(self, spec: GameSpec) -> dict[str, str]:
        """The meanings of the symbols that the game's own files have too, but for numbers."""
        return {
            symbol: spec.level_symbols[symbol]
            for symbol in self.counts
            if symbol in spec.level_symbols and not (self.is_delimited and symbol.isdigit())
        }

    def meanings(self, spec: GameSpec, given: Mapping[str, str]) -> dict[str, str]:
        """The meaning of each symbol that has one: as `given`, or else as usual, or as `others`."""
        others = dict.fromkeys(self.counts, given[OTHERS]) if OTHERS in given else {}
        meanings = {**others, **self.usual_meanings(spec), **given}
        return {symbol: meanings[symbol] for symbol in self.counts if symbol in meanings}

    def translated(
        self, spec: GameSpec, given: Mapping[str, str], flags: Iterable[str] = ()
    ) -> str:
        """The text of a level file. `flags` go into the command that an error suggests."""
        meanings = self.meanings(spec, given)
        if unknown := [symbol for symbol in self.counts if symbol not in meanings]:
            command = [import_command(self.source, spec.name, dict(given), unknown), *flags]
            hint = f"A meaning is one of {', '.join(spec.level_meanings)}. Try: {' '.join(command)}"
            raise NeurocadeError(
                f"{self.source}: no meaning is given for {listed(unknown)}. {hint}"
            )
        ours = {symbol: spec.level_meanings[meaning] for symbol, meaning in meanings.items()}
        ours |= {symbol: symbol for symbol in self.usual_meanings(spec) if symbol not in given}
        return level_text(["".join(ours[tile] for tile in row) for row in self.tiles], spec)


def level_text(rows: Iterable[str], spec: GameSpec) -> str:
    """The text of a level file, with a title, and with `-` for spaces that could be trimmed."""

    def edge(symbol: str) -> str:
        return symbol.replace(" ", "-")

    lines = [edge(row[:1]) + row[1:-1] + edge(row[1:][-1:]) for row in rows]
    return "\n".join([f"A Neurocade {spec.level_noun}", *lines, ""])


def read_meanings(typed: Iterable[str], spec: GameSpec) -> dict[str, str]:
    """Reads `X=wall` and the like. The last `=` splits, so `==ghost` gives `=` a meaning."""
    meanings: dict[str, str] = {}
    for pair in typed:
        symbol, _, meaning = pair.rpartition("=")
        symbol, meaning = symbol.strip() or symbol[:1], meaning.strip().casefold()
        symbol = " " if symbol.casefold() == SPACE else symbol
        if not symbol or meaning not in spec.level_meanings:
            hint = f"Write SYMBOL=MEANING, with one of {', '.join(spec.level_meanings)}."
            raise NeurocadeError(f"--symbol {pair!r} is not understood. {hint}")
        if meanings.setdefault(symbol, meaning) != meaning:
            raise NeurocadeError(f"--symbol: {symbol!r} is given two meanings. Keep one.")
    return meanings
