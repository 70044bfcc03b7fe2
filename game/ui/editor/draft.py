"""A level being edited, with its undo history, and how it is saved."""

import unicodedata
from collections import deque
from collections.abc import Callable
from itertools import count
from pathlib import Path

from pydantic import BaseModel, ConfigDict, field_validator

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import is_device, write_atomically
from neurocade.game.core.paths import LEVELS, saves_folder
from neurocade.game.games import GAMES
from neurocade.game.generation import Cell
from neurocade.game.levels import level_files
from neurocade.game.spec import find_game
from neurocade.game.ui.editor import grid
from neurocade.game.ui.editor.grid import Rows, Size
from neurocade.game.ui.editor.spec import EditorSpec, editor_specs
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.storage import VERSION, Stored, StoredFile

MOST_UNDOS = 1000


class Draft:
    """A level being edited, playable or not, with its undo history."""

    def __init__(self, spec: EditorSpec, rows: Rows, name: str = "", unsaved: bool = False) -> None:
        """`name` is that of the user's level which it was opened from or saved as."""
        self.spec, self.rows, self.name = spec, rows, name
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
        return self.spec.text_of(self.rows)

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
        (x, y), (width, height) = cell, self.size
        xs = {x, width - 1 - x} if self.left_right else {x}
        ys = {y, height - 1 - y} if self.top_bottom else {y}
        return {(x, y) for x in xs for y in ys}

    def begin_stroke(self, brush: str, cell: Cell) -> None:
        self.end_stroke()
        if stamp := self.spec.stamp_of(brush):
            width, height = grid.size_of(stamp)
            if not self.contains((width - 1, height - 1)):
                name = next(each.label for each in self.spec.brushes if each.stamp is stamp).lower()
                hint = f"Enlarge the {self.spec.noun}."
                raise NeurocadeError(f"The {name} needs {width} × {height} tiles. {hint}")
        self._brush, self._before, self._last = brush, self.rows, cell
        self.drag_to(cell)

    def drag_to(self, cell: Cell) -> None:
        """Walls and floors leave a trail. An actor or a stamp is carried along."""
        brush = self._brush
        if not brush:
            return
        if stamp := self.spec.stamp_of(brush):
            self._place(stamp, grid.stamp_corner(stamp, self.size, cell))
        elif brush not in self.spec.actors:
            cells = [twin for on in grid.line(self._last, cell) for twin in self.reflections(on)]
            self.rows, self._last = grid.changed(self.rows, dict.fromkeys(cells, brush)), cell
        elif self.contains(cell):
            self._place((brush,), cell)

    def end_stroke(self) -> None:
        if self._brush:
            self._brush = ""
            self._remember(self._before)

    def apply(self, change: Callable[[Rows], Rows]) -> None:
        """Make the change, as one step of the history."""
        self.end_stroke()
        before, self.rows = self.rows, change(self.rows)
        self._remember(before)

    def copy_half(self, left_right: bool) -> None:
        floor, actors = self.spec.floor, self.spec.actors
        self.apply(lambda rows: grid.with_half_copied(rows, left_right, floor, actors))

    def resize(self, across: int, down: int) -> None:
        """By so many tiles. A run of resizes is one step, so what was cut off grows back."""
        self.end_stroke()
        sides = self.spec.sides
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
        self.rows = grid.resized(first, (width, height), self.spec.floor, self.spec.bordered)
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

    def _place(self, stamp: Rows, corner: Cell) -> None:
        """A symbol that a level has only once is taken from where it was."""
        (left, top), rows = corner, self._before
        new = {(left + x, top + y): s for y, row in enumerate(stamp) for x, s in enumerate(row)}
        old = [cell for s in self.spec.unique if s in new.values() for cell in grid.find(rows, s)]
        self.rows = grid.changed(rows, dict.fromkeys(old, self.spec.floor) | new)

    def _remember(self, before: Rows) -> None:
        if before != self.rows:
            self._undos.append(before)
            self._redos.clear()


LONGEST_NAME = 32


def is_shipped(game: str, path: Path) -> bool:
    return path.parent == LEVELS / game


def _folded(name: str) -> str:
    """Names that some file system would take for the same are the same."""
    return unicodedata.normalize("NFC", name).casefold()


def level_path(game: str, typed: str) -> Path:
    """The file for a name that the user typed. It exists if that is one of their levels."""
    name = unicodedata.normalize("NFC", " ".join(typed.removesuffix(".txt").split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise NeurocadeError(f"Type a name of 1 to {LONGEST_NAME} characters.")
    odd = [c for c in name if c not in " -_" and unicodedata.category(c)[0] not in "LMN"]
    if odd or not name[0].isalnum():
        place = "hold" if odd else "begin with"
        hint = "Use letters, digits, spaces, - and _."
        raise NeurocadeError(f"A name cannot {place} {(odd or name)[0]!r}. {hint}")
    is_fileless = any(name in game_ui(each).fileless_levels([name]) for each in GAMES)
    if _folded(name) == "random" or is_device(name) or is_fileless:
        raise NeurocadeError(f"'{name}' has a meaning of its own. Choose another name.")
    same_name = [path for stem, path in level_files(game).items() if _folded(stem) == _folded(name)]
    if any(is_shipped(game, path) for path in same_name):
        raise NeurocadeError(f"'{name}' is a shipped level. Choose another name.")
    same_name.sort(key=lambda path: path.stem != name)
    return same_name[0] if same_name else saves_folder() / "levels" / game / f"{name}.txt"


def fresh_name(spec: EditorSpec) -> str:
    taken = set(map(_folded, level_files(spec.game)))
    return next(name for n in count(1) if (name := f"{spec.noun}-{n}") not in taken)


def save_level(draft: Draft, path: Path) -> None:
    find_game(draft.spec.game).level_facts(draft.text, path.name)  # refuses one that does not play
    write_atomically(path, draft.text.encode())
    draft.mark_saved(path.stem)


class _Kept(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    rows: tuple[str, ...]
    name: str
    unsaved: bool


class _Drafts(Stored):
    drafts: dict[str, _Kept]  # by game

    @field_validator("drafts")
    @classmethod
    def _check(cls, drafts: dict[str, _Kept]) -> dict[str, _Kept]:
        specs = editor_specs()
        if not all(game in specs and specs[game].fits(kept.rows) for game, kept in drafts.items()):
            raise ValueError("not a draft")
        return drafts


class Drafts:
    """The latest draft of each game, kept in drafts.json."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        empty = _Drafts(version=VERSION, drafts={})
        self._file = StoredFile(saves_folder() / "drafts.json", empty, warn)
        self._open: dict[str, Draft] = {}  # these still have their histories
        self._kept = dict(self._file.content.drafts)  # as this window last read or wrote them

    def of(self, game: str) -> Draft | None:
        if game not in self._open and (kept := self._kept.get(game)):
            self._open[game] = Draft(editor_specs()[game], kept.rows, kept.name, kept.unsaved)
        return self._open.get(game)

    def keep(self, draft: Draft) -> None:
        game, kept = draft.spec.game, _Kept(rows=draft.rows, name=draft.name, unsaved=draft.unsaved)
        self._open[game] = draft
        if kept != self._kept.get(game):
            self._kept[game] = kept
            self._file.update(game, lambda stored: stored.drafts.update({game: kept}))
        else:
            self._file.save()  # if it could not be written before
