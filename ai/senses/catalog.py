"""The senses that each game offers, by name. An agent file names the ones it was trained on."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ai.senses import duel, ghosts, pacman, snake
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
    _scratches: _Scratches = field(default_factory=_Scratches, repr=False, compare=False)

    @property
    def opponent(self) -> "Senses | None":
        """Those of the network that this role is trained against."""
        return {"ghosts": find_senses("pacman"), "duel": self}.get(self.role)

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


_ALL = [
    _moves("pacman", PLAYER, "pacman", pacman),
    _moves("snake", PLAYER, "snake", snake),
    _moves("pacman", RIVAL, "ghosts", ghosts),
    _moves("snake", RIVAL, "duel", duel),
]
ROLES = tuple(senses.role for senses in _ALL)


def find_senses(game: str, name: str = "moves", seat: Seat = PLAYER) -> Senses:
    offered = {senses.name: senses for senses in _ALL if (senses.game, senses.seat) == (game, seat)}
    if name not in offered:
        raise NeurocadeError(f"{game} has no senses named '{name}'. Try: {', '.join(offered)}.")
    return offered[name]
