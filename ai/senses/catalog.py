"""The senses that each game offers, by name. An agent file names the ones it was trained on."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ai.senses import pacman, snake
from game.errors import NeurocadeError
from game.records import Array, Record


class _Scratches(threading.local):
    def __init__(self) -> None:
        self.by_level: WeakKeyDictionary[Any, Record] = WeakKeyDictionary()


@dataclass(frozen=True)
class Senses:
    game: str
    name: str
    version: int
    labels: tuple[str, ...]
    kernel: Callable[[Any, Any, Any, Array], int]
    scratch_type: type[Record]
    _scratches: _Scratches = field(default_factory=_Scratches, repr=False, compare=False)

    def scratch(self, level: Any) -> Record:
        """This thread's working memory for a level."""
        held = self._scratches.by_level
        if level not in held:
            held[level] = self.scratch_type.blank()
        return held[level]

    def blank(self) -> Array:
        return np.zeros((4, len(self.labels)), np.float32)

    def read(self, state: Any, level: Any) -> tuple[Array, int]:
        """A row for each direction, zero if it is not legal, and the legal moves as bits."""
        out = self.blank()
        return out, self.kernel(state, level.layout, self.scratch(level), out)


_ALL = [
    Senses(game, "moves", module.VERSION, module.MoveSenses._fields, module.sense, module.Scratch)
    for game, module in (("pacman", pacman), ("snake", snake))
]


def find_senses(game: str, name: str = "moves") -> Senses:
    offered = {senses.name: senses for senses in _ALL if senses.game == game}
    if name not in offered:
        raise NeurocadeError(f"{game} has no senses named '{name}'. Try: {', '.join(offered)}.")
    return offered[name]
