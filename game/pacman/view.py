"""What a controller sees of a game of Pac-Man."""

from typing import NamedTuple

import numpy as np

from neurocade.game.core.directions import DIRECTIONS, NONE, Direction
from neurocade.game.core.records import Array, copy_of
from neurocade.game.pacman.level import Maze
from neurocade.game.pacman.maze_text import Cell
from neurocade.game.pacman.state import EYES, Actor, PacManState
from neurocade.game.pacman.targets import hunting_options


class Ghost(NamedTuple):
    """This is one ghost, as a controller or a plug-in sees it."""

    position: Cell
    heading: Direction
    blue: bool  # it can be eaten
    eyes: bool  # it has been eaten, and is harmless

    @property
    def dangerous(self) -> bool:
        return not (self.blue or self.eyes)


class PacManStateView:
    """A copy of the state with the random generators wiped: changing it changes no game.

    `legal`, `position` and `heading` are those of `actor`: 0 is Pac-Man, and 1 the first ghost.
    """

    game = "pacman"

    def __init__(self, state: PacManState, level: Maze, actor: int = 0) -> None:
        self.level, self.actor = level, actor
        self.state = copy_of(state)
        self.state.rng.word = self.state.fright_rng.word = np.uint64(0)

    @property
    def _own(self) -> Actor:
        return self.state.ghosts[self.actor - 1] if self.actor else self.state.pacman

    @property
    def legal(self) -> list[Direction]:
        if self.actor:
            options = hunting_options(self.level.layout, self._own.tile, self._own.heading)
            return [way for way in DIRECTIONS if options >> way & 1]
        ahead = self.level.layout.neighbour[self.state.pacman.tile].tolist()
        return [way for way in DIRECTIONS if ahead[way] != NONE]

    @property
    def safe(self) -> list[Direction]:
        """The legal moves that are not a crash, which is all of them."""
        return self.legal

    @property
    def position(self) -> Cell:
        return self.level.cell(self._own.tile)

    @property
    def heading(self) -> Direction:
        return DIRECTIONS[self._own.heading]

    @property
    def ghosts(self) -> list[Ghost]:
        return [
            Ghost(
                self.level.cell(g.tile), DIRECTIONS[g.heading], bool(g.blue), bool(g.mode >= EYES)
            )
            for g in self.state.ghosts[: self.level.layout.ghost_count]
        ]

    @property
    def food(self) -> Array:
        """BARE, DOT or ENERGIZER, shape (height, width)."""
        layout = self.level.layout
        tiles = layout.tiles
        eaten = np.unpackbits(self.state.eaten, count=tiles, bitorder="little")
        grid = np.zeros((layout.height, layout.width), np.uint8)
        grid[layout.row[:tiles], layout.column[:tiles]] = layout.food[:tiles] * (1 - eaten)
        return grid
