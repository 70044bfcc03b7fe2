"""PacManView and Ghost: what a plug-in knows of a game of Pac-Man."""

from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from neurocade.ai.plugins.view import Cell, View, ViewSpec, checked_move, simulated_rng
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events
from neurocade.game.core.directions import DIRECTIONS, NONE, Direction
from neurocade.game.core.records import copy_of
from neurocade.game.pacman import rules
from neurocade.game.pacman.level import DOT, ENERGIZER
from neurocade.game.pacman.motion import steer
from neurocade.game.pacman.state import ACTORS, SECOND
from neurocade.game.pacman.targets import choosing_ghosts
from neurocade.game.pacman.view import PacManStateView


class Ghost(NamedTuple):
    """One ghost, as a plug-in sees it."""

    position: Cell
    heading: Direction
    blue: bool  # it can be eaten
    eyes: bool  # it has been eaten, and is harmless

    @property
    def dangerous(self) -> bool:
        return not (self.blue or self.eyes)


class PacManView(View):
    """A game of Pac-Man, as Pac-Man sees it, or as one ghost at a junction does."""

    game = "pacman"

    @property
    def score(self) -> int:
        return int(self._state.score)

    @property
    def lives(self) -> int:
        """Counting the one in play."""
        return int(self._state.lives)

    @property
    def board(self) -> int:
        """Counting from 1."""
        return int(self._state.board.number)

    @property
    def fright_seconds(self) -> float:
        """Until blue ghosts turn dangerous again."""
        return int(self._state.fright_ticks) / SECOND

    @property
    def pacman(self) -> Cell:
        return self._cell(self._state.pacman.tile)

    @property
    def pacman_heading(self) -> Direction:
        return DIRECTIONS[int(self._state.pacman.heading)]

    @property
    def ghosts(self) -> list[Ghost]:
        """Red first, and always in the same order."""
        return [Ghost(*ghost) for ghost in self._seen.ghosts]

    @property
    def ghost_index(self) -> int | None:
        """The place in `ghosts` of the one that you steer now. None if you are Pac-Man."""
        return self._seen.actor - 1 if self._seen.actor else None

    @cached_property
    def dots(self) -> tuple[Cell, ...]:
        """Those left, in reading order."""
        return self._cells_with(DOT)

    @cached_property
    def energizers(self) -> tuple[Cell, ...]:
        return self._cells_with(ENERGIZER)

    @property
    def fruit(self) -> Cell | None:
        return self._cell(self._layout.fruit.tile) if self._state.fruit_ticks else None

    def simulate(self, move: Direction, *, other: Direction | None = None, seed: int = 0) -> Self:
        state, actor = copy_of(self._state), self._seen.actor
        state.rng.word = simulated_rng(seed, state.tick, "ghosts")
        state.fright_rng.word = simulated_rng(seed, state.tick, "fright")
        if actor:
            self._follow_ghost(state, checked_move(move), checked_move(other))
        else:
            rules.move(state, self._layout, checked_move(move))
        return type(self)(PacManStateView(state, self._seen.level, actor))

    def _follow_ghost(self, state: Any, way: int, pacman_way: int) -> None:
        """Play on to the ghost's next junction, unless the life or the board ends first."""
        layout, actor, wanted = self._layout, self._seen.actor, np.full(ACTORS, NONE)
        wanted[actor], has_left = way, False
        while state.end == events.PLAYING and not rules.is_stalled(state, layout):
            wanted[0] = steer(state, layout, pacman_way)
            if rules.tick(state, layout, wanted) & (events.DIED | events.CLEARED):
                return
            if not choosing_ghosts(state, layout) >> (actor - 1) & 1:
                wanted[actor], has_left = NONE, True
            elif has_left:
                return

    def _cell(self, tile: int) -> Cell:
        return int(self._layout.column[tile]), int(self._layout.row[tile])

    def _cells_with(self, food: int) -> tuple[Cell, ...]:
        rows, columns = (self._seen.food == food).nonzero()
        return tuple(zip(columns.tolist(), rows.tolist(), strict=True))


SPEC = ViewSpec(
    view=PacManView,
    restore=PacManStateView,
    cell_numbers=lambda maze: maze.tile_at,
    seat=lambda seen: RIVAL if seen.actor else PLAYER,
)
