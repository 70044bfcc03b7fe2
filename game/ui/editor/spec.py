"""EditorSpec: all that the editor may know about a game. It is the `SPEC` in its editor.py."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.games import GAMES, game_part
from neurocade.game.generation import Cell
from neurocade.game.level_import import level_text
from neurocade.game.levels import cut_rows, read_level
from neurocade.game.spec import find_game
from neurocade.game.ui.editor.canvas import LevelCanvas
from neurocade.game.ui.editor.grid import START, WALL, Brush, Review, Rows, Size, find
from neurocade.game.ui.spec import game_ui

SOURCE = "draft"  # what the game's reader is to call the text in its errors
FIRST_LINE = 2  # below the title
_MESSAGE = re.compile(rf"{SOURCE}(?:, line (\d+), column (\d+))?[^:]*: (.*)")


class Tool(NamedTuple):
    """A command of the game's own, which changes the whole draft."""

    label: str
    key: str
    apply: Callable[[Rows], Rows]


class EditorSpec(ABC):
    """How a game's levels are painted, read, written and checked."""

    game: str
    canvas: type[LevelCanvas]
    brushes: tuple[Brush, ...]
    tools: tuple[Tool, ...] = ()
    floor: str
    actors = START  # symbols that stand on the floor. They are carried along, and never mirrored
    unique = START  # those of which a level has at most one
    sides: range
    usual_size: Size
    bordered = False  # its levels are walled in
    spellings: tuple[str, str]  # other symbols that a file may hold, and what each stands for
    rewordings: tuple[tuple[str, str], ...] = ()  # for errors that speak of a file's symbols

    @abstractmethod
    def review_playable(self, rows: Rows, text: str) -> Review:
        """Read the text as SOURCE, which may raise, and give advice on a level that plays."""

    def mark_faults(self, rows: Rows, cell: Cell, words: str) -> tuple[list[Cell], str]:
        """The reader stops at the first fault. This finds the others of its kind."""
        symbol = rows[cell[1]][cell[0]]
        return find(rows, symbol) if symbol in self.actors else [cell], words

    @property
    def noun(self) -> str:
        return find_game(self.game).level_noun

    @property
    def symbols(self) -> str:
        return "".join(brush.symbol for brush in self.brushes if not brush.stamp)

    def stamp_of(self, symbol: str) -> Rows:
        return next((brush.stamp for brush in self.brushes if brush.symbol == symbol), ())

    def blank(self, solid: bool = False) -> Rows:
        width, height = self.usual_size
        if solid or not self.bordered:
            return ((WALL if solid else self.floor) * width,) * height
        edge, inner = WALL * width, WALL + self.floor * (width - 2) + WALL
        return edge, *[inner] * (height - 2), edge

    def fits(self, rows: Rows) -> bool:
        lengths, most = {len(row) for row in rows}, self.sides[-1]
        is_rectangle = len(lengths) == 1 and 0 < min(lengths) <= most and len(rows) <= most
        return is_rectangle and set("".join(rows)) <= set(self.symbols)

    def rows_of(self, level: str) -> Rows:
        """By name, path or `random:SEED`. A level that does not play opens too, to be repaired."""
        path, text = read_level(self.game, level, find_game(self.game).generate_level)
        return self.rows_in(text, str(path))

    def rows_in(self, text: str, source: str) -> Rows:
        lines = cut_rows(text, source, self.symbols + self.spellings[0]).rows
        width = min(max(map(len, lines)), self.sides.stop)  # no padding to an absurd size
        rows = tuple(line.ljust(width).translate(str.maketrans(*self.spellings)) for line in lines)
        if not self.fits(rows):
            find_game(self.game).level_facts(text, source)  # which says why
        return rows

    def text_of(self, rows: Rows) -> str:
        return level_text(rows, find_game(self.game))

    def review(self, rows: Rows) -> Review:
        """The game's own reader decides whether a draft plays."""
        try:
            return self.review_playable(rows, self.text_of(rows))
        except NeurocadeError as error:
            found = _MESSAGE.fullmatch(str(error))
            line, column, words = found.groups() if found else (None, None, str(error))
        for old, new in self.rewordings:
            words = words.replace(old, new)
        marks: list[Cell] = []
        if line and column:
            marks, words = self.mark_faults(rows, (int(column) - 1, int(line) - FIRST_LINE), words)
        return Review(rows, words[0].upper() + words[1:], plays=False, marks=marks)


def editor_specs() -> dict[str, EditorSpec]:
    """Of the games that have an editor."""
    return {game: game_part(game, "editor") for game in GAMES if game_ui(game).has_editor}


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
