"""Finding level files, and cutting their text into rows. Each game gives the symbols meaning."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import numpy as np

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.file_kinds import LEVEL, refuse_other_kind
from neurocade.game.core.files import read_text, trimmed_lines
from neurocade.game.core.paths import LEVELS, saves_folder
from neurocade.game.core.records import Array
from neurocade.game.core.text import quoted

MAX_LEVEL_SEED = 2**63 - 1

_NAME = re.compile(r"\s*random\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)


def random_level(level: str, generate: Callable[[int], str]) -> tuple[str, str] | None:
    """The standard name and the text of a `random:SEED` level, or None for any other name."""
    found = _NAME.fullmatch(level)
    if not found:
        return None
    digits = (found[1] or "").strip()
    if not re.fullmatch(r"\d{1,30}", digits) or int(digits) > MAX_LEVEL_SEED:
        hint = f"Write random:SEED with a whole number from 0 to {MAX_LEVEL_SEED}, such as random:7"
        raise NeurocadeError(f"{level[:40]!r} has no usable seed. {hint}.")
    seed = int(digits)
    return f"random:{seed}", generate(seed)


MAX_FILE_BYTES = 64 * 1024
SUFFIXES = (".txt", ".lay")
MOST_LISTED = 64  # symbols in a message
_CODE = re.compile(
    r"""<(map|layer)\s  # Tiled's XML
    | [\[{(] \s* -?\w+ \s* , .* ,  # a list of tiles
    | (^|[\[{(]) \s* ["'] .* ["'] \s* [,:]  # a quoted row or key""",
    re.VERBOSE,
)


def level_files(game: str) -> dict[str, Path]:
    """List the shipped levels and then the user's, by name. Shipped names are reserved."""
    found: dict[str, Path] = {}
    for folder in (LEVELS / game, saves_folder() / "levels" / game):
        for path in sorted(folder.glob("*")):
            if path.suffix.lower() in SUFFIXES:
                found.setdefault(path.stem, path)
    return found


def read_level(game: str, level: str, generate: Callable[[int], str]) -> tuple[Path, str]:
    """The file and text of a level given by name, by path or as `random:SEED`.

    A generated level has no file: its name stands in for the path.
    """
    files = level_files(game)
    if level not in files and (generated := random_level(level, generate)):
        return Path(generated[0]), generated[1]
    path = files.get(level, Path(os.path.expanduser(level)))
    if level not in files and path.name == level and not path.suffix and not os.path.isfile(path):
        names = get_close_matches(level.lower(), files, 1) or list(files)
        raise NeurocadeError(f"No {game} level is named '{level}'. Try: {', '.join(names)}.")
    return path, read_level_file(path)


def read_level_file(path: Path) -> str:
    refuse_other_kind(path, LEVEL)
    return read_text(path, MAX_FILE_BYTES)


def listed(symbols: Sequence[str]) -> str:
    more = f" and {len(symbols) - MOST_LISTED} more" if len(symbols) > MOST_LISTED else ""
    return ", ".join(map(repr, symbols[:MOST_LISTED])) + more


def import_command(source: str, game: str, meanings: dict[str, str], unknown: Sequence[str]) -> str:
    """The command that imports this file, for the user to complete."""
    meanings = meanings | dict.fromkeys(unknown[:MOST_LISTED], "MEANING")
    flags = [word for pair in meanings.items() for word in ("--symbol", "=".join(pair))]
    return quoted(["neurocade", "import", source, "--game", game, *flags])


@dataclass
class LevelText:
    """The rows of a level, and where they stood in the file."""

    source: str
    rows: list[str]
    first_line: int
    indent: int = 0

    def error(self, x: int, y: int, cause: str) -> NeurocadeError:
        place = f"line {self.first_line + y}, column {self.indent + x + 1}"
        return NeurocadeError(f"{self.source}, {place}: {cause}")

    def overall_error(self, cause: str) -> NeurocadeError:
        last = self.first_line + len(self.rows) - 1
        return NeurocadeError(f"{self.source}, lines {self.first_line} to {last}: {cause}")

    def find(self, symbols: str) -> list[tuple[int, int]]:
        """List the (x, y) of each of these symbols, in reading order."""
        rows = [(y, row) for y, row in enumerate(self.rows) if any(map(row.__contains__, symbols))]
        return [(x, y) for y, row in rows for x, symbol in enumerate(row) if symbol in symbols]

    def holds(self, symbols: str) -> Array:
        """Tell which cells hold one of these symbols: shape (rows, columns). Rows must be equal."""
        marks = np.array(self.rows).view("U1").reshape(len(self.rows), -1)
        found: Array = np.logical_or.reduce([marks == symbol for symbol in symbols])
        return found

    def check_words(self, known: str) -> None:
        """Refuse a header or a footer: a first or last row that has words, and another width."""
        width = Counter(len(row) for row in self.rows if row).most_common(1)[0][0]
        for y, place in ((0, "above"), (len(self.rows) - 1, "below")):
            words = re.findall(r"[^\W\d_]{3,}", self.rows[y])
            if len(self.rows[y]) != width and any(len(set(w) - set(known)) > 2 for w in words):
                hint = f"Remove the lines {place} the level: it may have one title, and no more."
                raise self.error(0, y, f"this line is text, and no row of the level. {hint}")

    def check_tabs(self) -> None:
        for x, y in self.find("\t"):
            raise self.error(x, y, "a tab has no fixed width. Use spaces.")

    def check_symbols(self, known: str, legend: str, game: str) -> None:
        self.check_tabs()
        unknown = [symbol for symbol in dict.fromkeys("".join(self.rows)) if symbol not in known]
        if not unknown:
            return
        if any(map(_CODE.search, self.rows)):
            command = import_command(self.source, game, {}, [])
            cause = "it holds a list or a Tiled map, and not a level in Neurocade's symbols"
            raise NeurocadeError(f"{self.source}: {cause}. Convert it: {command}")
        self.check_words(known)
        cause = f"unknown symbol{'s' * (len(unknown) > 1)} {listed(unknown)}. Use {legend}."
        tiles = [s for s in unknown if s not in ",;" or not all(s in row for row in self.rows)]
        hint = f"Or say what each means: {import_command(self.source, game, {}, tiles)}"
        raise self.error(*self.find(unknown[0])[0], f"{cause} {hint}")

    def check_size(self, least: int, most: int) -> None:
        width, height = max(map(len, self.rows)), len(self.rows)
        if not least <= width <= most or not least <= height <= most:
            raise self.overall_error(
                f"the level is {width}x{height}. Each side must be {least} to {most}."
            )

    def check_long_row(self, lengths: list[int]) -> None:
        """One row that sticks out is the mistake, rather than all the others."""
        counts = Counter(lengths)
        longest, (usual, count) = max(counts), counts.most_common(1)[0]
        if counts[longest] == 1 and count > len(lengths) / 2 and count > 1:
            cause = f"this row is longer than the others ({usual}). Shorten it."
            raise self.error(usual, lengths.index(longest), cause)

    def short_row(self, length: int, y: int, hint: str) -> NeurocadeError:
        if length == 0:
            return self.error(0, y, "a blank line inside the level. Remove it, or draw the row.")
        cause = f"this row is shorter than the others ({max(map(len, self.rows))})."
        return self.error(length, y, f"{cause} {hint}")

    def only_start(self) -> tuple[int, int]:
        starts = self.find("Pp")
        if not starts:
            raise self.overall_error("there is no start. Put a P on one floor tile.")
        if len(starts) > 1:
            raise self.error(*starts[1], "a second start. Keep one P.")
        return starts[0]


def _is_title(line: str, rows: list[str], symbols: str) -> bool:
    """Whether it is words, and not a first row with a typing mistake or in other symbols."""
    letters, below = [mark for mark in line if mark.isalnum()], rows[0]
    strangers = set(letters) - set(symbols)
    if strangers and len(line) == len(below) and strangers <= set("".join(rows)):
        return False
    is_wordy = len(letters) > sum(map(line.count, "#%."))
    return len(strangers) > 2 or (is_wordy and bool(strangers or set(below) <= set("#% ")))


def _is_underline(line: str, below: list[str]) -> bool:
    """Whether it underlines a title. A line as wide as the level could be its first row."""
    is_rule = re.fullmatch(r"\s*([-=_~*])\1+", line)
    return bool(is_rule and below and len(line) != max(map(len, below)))


def cut_rows(text: str, source: str, symbols: str, may_have_title: bool = True) -> LevelText:
    """Drop trailing spaces, a shared indent, blank lines around the level and a title above it."""
    lines = trimmed_lines(text)
    used = [number for number, line in enumerate(lines) if line]
    if not used:
        raise NeurocadeError(f"{source}: the file is empty. Draw a level in it.")
    first, *others = (lines[number] for number in used)
    if may_have_title and others and _is_title(first, others, symbols):
        del used[0]
        if _is_underline(lines[used[0]], [lines[number] for number in used[1:]]):
            del used[0]
    indent = min(len(lines[number]) - len(lines[number].lstrip(" ")) for number in used)
    rows = [line[indent:] for line in lines[used[0] : used[-1] + 1]]
    return LevelText(source, rows, used[0] + 1, indent)
