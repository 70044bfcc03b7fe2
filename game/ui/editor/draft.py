"""A level in the making, playable or not, with its history."""

from collections import deque

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.generation import Cell
from neurocade.game.pacman.maze_text import FRUIT
from neurocade.game.ui.editor import grid
from neurocade.game.ui.editor.grid import ACTORS, HOUSE_SIZE, START, Rows, Size
from neurocade.game.ui.editor.kits import HOUSE, Kit

MOST_UNDOS = 1000


class Draft:
    def __init__(self, kit: Kit, rows: Rows, name: str = "", unsaved: bool = False) -> None:
        """`name` is that of the user's level which it was opened from or saved as."""
        self.kit, self.rows, self.name = kit, rows, name
        self.left_right = self.top_bottom = False  # strokes are mirrored
        self._saved = None if unsaved else rows
        self._undos: deque[Rows] = deque(maxlen=MOST_UNDOS)
        self._redos: list[Rows] = []
        self._brush = ""  # of the stroke in progress
        self._before, self._last = rows, (0, 0)
        self._resizing: tuple[Rows, Rows] | None = None  # before and after a run of resizes

    @property
    def size(self) -> Size:
        return grid.size_of(self.rows)

    @property
    def text(self) -> str:
        return self.kit.text_of(self.rows)

    @property
    def unsaved(self) -> bool:
        return self.rows != self._saved

    @property
    def painting(self) -> bool:
        return bool(self._brush)

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def mark_saved(self, name: str) -> None:
        self.name, self._saved = name, self.rows

    def contains(self, cell: Cell) -> bool:
        return all(0 <= place < side for place, side in zip(cell, self.size, strict=True))

    def reflections(self, cell: Cell) -> set[Cell]:
        return grid.reflections(cell, self.size, self.left_right, self.top_bottom)

    def begin_stroke(self, brush: str, cell: Cell) -> None:
        self.end_stroke()
        if brush == HOUSE and not self.contains((HOUSE_SIZE[0] - 1, HOUSE_SIZE[1] - 1)):
            raise NeurocadeError(
                "The house needs {} × {} tiles. Enlarge the maze.".format(*HOUSE_SIZE)
            )
        self._brush, self._before, self._last = brush, self.rows, cell
        self.drag_to(cell)

    def drag_to(self, cell: Cell) -> None:
        """Walls and floors leave a trail. An actor or a house is carried along."""
        brush = self._brush
        if not brush:
            return
        if brush not in ACTORS + HOUSE:
            cells = [twin for on in grid.line(self._last, cell) for twin in self.reflections(on)]
            self.rows, self._last = grid.changed(self.rows, dict.fromkeys(cells, brush)), cell
        elif brush == HOUSE:
            self.rows = grid.with_house(self._before, cell)
        elif self.contains(cell):
            others = grid.find(self._before, brush) if brush in START + FRUIT else []
            symbols = dict.fromkeys(others, self.kit.floor) | {cell: brush}
            self.rows = grid.changed(self._before, symbols)

    def end_stroke(self) -> None:
        if self._brush:
            self._brush = ""
            self._remember(self._before)

    def fill_with_dots(self) -> None:
        self._become(grid.with_dots(self.rows))

    def copy_half(self, left_right: bool) -> None:
        self._become(grid.with_half_copied(self.rows, left_right, self.kit.floor))

    def resize(self, across: int, down: int) -> None:
        """By so many tiles. A run of resizes is one step, so what was cut off grows back."""
        self.end_stroke()
        sides = self.kit.sides
        width, height = (
            min(max(side + step, sides[0]), sides[-1]) if step else side
            for side, step in zip(self.size, (across, down), strict=True)
        )
        if (width, height) == self.size:
            return
        if self._resizing and self._resizing[1] is self.rows:
            first = self._resizing[0]
            if self.rows != first:
                self._undos.pop()
        else:
            first = self.rows
        self.rows = grid.resized(first, (width, height), self.kit.floor, self.kit.bordered)
        self._remember(first)
        self._resizing = first, self.rows

    def undo(self) -> None:
        self.end_stroke()
        if self._undos:
            self._redos.append(self.rows)
            self.rows, self._resizing = self._undos.pop(), None

    def redo(self) -> None:
        self.end_stroke()
        if self._redos:
            self._undos.append(self.rows)
            self.rows = self._redos.pop()

    def _become(self, rows: Rows) -> None:
        self.end_stroke()
        before, self.rows = self.rows, rows
        self._remember(before)

    def _remember(self, before: Rows) -> None:
        if before != self.rows:
            self._undos.append(before)
            self._redos.clear()
