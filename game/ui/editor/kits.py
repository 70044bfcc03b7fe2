"""What each game's levels are painted with, and how they are read from text and written to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.levels import cut_rows, read_level
from neurocade.game.pacman import maze_text
from neurocade.game.snake import level as field_text
from neurocade.game.spec import find_game
from neurocade.game.ui.editor.grid import START, Rows, Size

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
