"""The senses that each game offers, by name. An agent file names the ones it was trained on.

Each fills a row of numbers for each legal move.

- `moves`, for every role: what the move leads to, worked out by hand-written searches.
- `basic`, for Snake: the tutorials' 14 values. See snake_basic_rows.py.
- `grid`, for Pac-Man and Snake: the board's planes in a window of 11 x 11 cells, with no hand-made
  features. See window.py. `Senses.window.places` gives the plane, x and y of each sense.
- `wide_grid`: the same in a window of 17 x 17.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ai.senses import duel, ghosts, pacman, snake, snake_basic_rows, window
from ai.senses.window import Window
from game.controller import PLAYER, RIVAL, Seat
from game.errors import NeurocadeError
from game.records import Array, Record


class _Scratches(threading.local):
    def __init__(self) -> None:
        self.by_level: WeakKeyDictionary[Any, Record] = WeakKeyDictionary()


@dataclass(frozen=True)
class Senses:
    game: str
    seat: Seat
    role: str  # pacman, snake, ghosts or duel: it names the role's sections in config.yaml
    name: str
    version: int
    labels: tuple[str, ...]
    kernel: Callable[..., int]
    scratch_type: type[Record]
    window: Window | None = None
    _scratches: _Scratches = field(default_factory=_Scratches, repr=False, compare=False)

    @property
    def opponent(self) -> "Senses | None":
        """Those of the network that this role is trained against."""
        return {"ghosts": find_senses("pacman"), "duel": self}.get(self.role)

    @property
    def parts(self) -> dict[str, range]:
        """What can be switched off, by name: each sense, or each plane of a window."""
        names = self.window.planes if self.window else self.labels
        return {name: range(n, len(self.labels), len(names)) for n, name in enumerate(names)}

    def scratch(self, level: Any) -> Record:
        """This thread's working memory for a level."""
        held = self._scratches.by_level
        if level not in held:
            held[level] = self.scratch_type.blank()
        return held[level]

    def blank(self) -> Array:
        return np.zeros((4, len(self.labels)), np.float32)

    def read(self, state: Any, level: Any, actor: int = 0) -> tuple[Array, int]:
        """A row for each direction, zero if it is not legal, and the legal moves as bits."""
        out, ghost = self.blank(), [actor - 1] if self.role == "ghosts" else []
        return out, self.kernel(state, level.layout, self.scratch(level), out, *ghost)


def _moves(game: str, seat: Seat, role: str, module: Any) -> Senses:
    labels = module.MoveSenses._fields
    return Senses(game, seat, role, "moves", module.VERSION, labels, module.sense, module.Scratch)


def _basic() -> Senses:
    rows = snake_basic_rows
    return Senses(
        "snake", PLAYER, "snake", "basic", rows.VERSION, rows.LABELS, rows.sense, rows.Scratch
    )


def _grid(game: str, name: str, radius: int) -> Senses:
    sense: Callable[..., int] = window.sense_pacman if game == "pacman" else window.sense_snake
    scratch = window.PacManScratch if game == "pacman" else window.SnakeScratch
    seen = Window(window.PACMAN_PLANES if game == "pacman" else window.SNAKE_PLANES, radius)
    labels = tuple(f"{plane}({x},{y})" for plane, x, y in seen.places)
    return Senses(game, PLAYER, game, name, window.VERSION, labels, sense, scratch, seen)


GRID_RADII = {"grid": 5, "wide_grid": 8}
_ALL = [
    _moves("pacman", PLAYER, "pacman", pacman),
    _moves("snake", PLAYER, "snake", snake),
    _moves("pacman", RIVAL, "ghosts", ghosts),
    _moves("snake", RIVAL, "duel", duel),
    _basic(),
    *(_grid(game, *size) for game in ("pacman", "snake") for size in GRID_RADII.items()),
]
ROLES = tuple(dict.fromkeys(senses.role for senses in _ALL))


def find_senses(game: str, name: str = "moves", seat: Seat = PLAYER) -> Senses:
    offered = {senses.name: senses for senses in _ALL if (senses.game, senses.seat) == (game, seat)}
    if name not in offered:
        who = game if seat == PLAYER else f"{game}'s rival seat"
        raise NeurocadeError(f"{who} has no senses named {name!r}. Try: {', '.join(offered)}.")
    return offered[name]
