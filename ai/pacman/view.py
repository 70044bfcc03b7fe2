"""PacManView is what a plug-in knows of a game of Pac-Man."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress, product
from typing import Any, Self

import numpy as np

from neurocade.ai.plugins.view import Cell, View, ViewSpec, checked_move, simulated_rng
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import DIRECTIONS, NONE, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, copy_of
from neurocade.game.pacman import rules
from neurocade.game.pacman.level import DOT, ENERGIZER, Layout, Maze
from neurocade.game.pacman.motion import steer
from neurocade.game.pacman.state import ACTORS, GETTING_READY, PHASE_TICKS, SECOND, PacManState
from neurocade.game.pacman.targets import choosing_ghosts, hunting_options
from neurocade.game.pacman.view import Ghost, PacManStateView


@kernel
def _move_with_ghosts(
    state: PacManState, layout: Layout, choice: int, turns: Array, wanted: Array, options: Array
) -> int:
    """Make one move, in which each ghost takes its turn at the first junction that it passes.

    `options` gets the ways that it had there, as bits. `wanted` is working memory.
    """
    passed = happened = 0
    while True:
        choosing = choosing_ghosts(state, layout) & ~passed
        wanted[0] = steer(state, layout, choice)
        for index in range(layout.ghost_count):
            ghost, wanted[1 + index] = state.ghosts[index], NONE
            if choosing >> index & 1:
                wanted[1 + index] = turns[index]
                options[index] = hunting_options(layout, ghost.tile, ghost.heading)
        happened |= rules.tick(state, layout, wanted)
        passed |= choosing & ~choosing_ghosts(state, layout)
        if state.asking or state.end != events.PLAYING:
            for index in range(layout.ghost_count):
                options[index] *= passed >> index & 1
            return happened


def _listed(options: Array, headings: list[Direction]) -> list[list[Direction]]:
    pairs = zip(options.tolist(), headings, strict=True)
    return [[way for way in DIRECTIONS if bits >> way & 1] or [heading] for bits, heading in pairs]


@lru_cache(maxsize=32)
def _first_food(maze: Maze, food: int) -> tuple[list[Cell], Array]:
    """List the cells that begin a board with this food, in reading order, and their tiles."""
    tiles = np.flatnonzero(maze.layout.food[: maze.layout.tiles] == food)
    return [maze.cell(tile) for tile in tiles.tolist()], tiles


class PacManView(View):
    """A game of Pac-Man, as Pac-Man sees it, or as one ghost at a junction does."""

    game = "pacman"

    @property
    def score(self) -> int:
        return int(self._state.score)

    @property
    def lives(self) -> int:
        """The lives that are left, counting the one in play."""
        return int(self._state.lives)

    @property
    def board(self) -> int:
        """The number of the board, counting from 1."""
        return int(self._state.board.number)

    @property
    def fright_seconds(self) -> float:
        """The time until blue ghosts turn dangerous again."""
        return int(self._state.fright_ticks) / SECOND

    @property
    def pacman(self) -> Cell:
        return self._pacman

    @cached_property
    def _pacman(self) -> Cell:
        return self._cell(self._state.pacman.tile)

    @property
    def pacman_heading(self) -> Direction:
        return DIRECTIONS[int(self._state.pacman.heading)]

    @property
    def ghosts(self) -> list[Ghost]:
        """The ghosts come in the same order every time, with the red one first."""
        return [*self._seen.ghosts]

    @property
    def ghost_index(self) -> int | None:
        """The place in `ghosts` of the one that you steer now. None if you are Pac-Man."""
        return self._seen.actor - 1 if self._seen.actor else None

    @cached_property
    def dots(self) -> tuple[Cell, ...]:
        """The dots that are left, in reading order."""
        return self._cells_with(DOT)

    @cached_property
    def energizers(self) -> tuple[Cell, ...]:
        return self._cells_with(ENERGIZER)

    @property
    def fruit(self) -> Cell | None:
        return self._cell(self._layout.fruit.tile) if self._state.fruit_ticks else None

    def ghost_moves(self, move: Direction, *, seed: int = 0) -> list[list[Direction]]:
        """List the moves that each ghost can choose among while Pac-Man makes this one.

        A ghost that is harmless, or passes no junction meanwhile, has only its heading.
        """
        headings = [ghost.heading for ghost in self.ghosts]
        happened, options = self._steer_ghosts(self._seeded(seed), move, [None] * len(headings))
        moves = _listed(options, headings)
        if happened & events.DIED:  # another turn may spare him, and let more ghosts choose
            for turns in product(*moves):
                options |= self._steer_ghosts(self._seeded(seed), move, turns)[1]
        return _listed(options, headings)

    def simulate(
        self,
        move: Direction,
        *,
        other: Direction | None = None,
        seed: int = 0,
        ghosts: Sequence[Direction | None] | None = None,
    ) -> Self:
        """Give the view after this move, as `View.simulate` does.

        `ghosts` has one of `ghost_moves` for each ghost, or None to leave it its own choice.
        """
        state, actor = self._seeded(seed), self._seen.actor
        if ghosts is not None:
            self._steer_ghosts(state, move, ghosts)
        elif actor:
            self._follow_ghost(state, checked_move(move), checked_move(other))
        else:
            rules.move(state, self._layout, checked_move(move))
        return type(self)(PacManStateView(state, self._seen.level, actor))

    def _seeded(self, seed: int) -> Any:
        state = copy_of(self._state)
        state.rng.word = simulated_rng(seed, state.tick, "ghosts")
        state.fright_rng.word = simulated_rng(seed, state.tick, "fright")
        return state

    def _steer_ghosts(
        self, state: Any, move: Direction, ghosts: Sequence[Direction | None]
    ) -> tuple[int, Array]:
        """Returns the events, and each ghost's options as bits."""
        if self._seen.actor:
            raise NeurocadeError("Only Pac-Man's view lists and chooses all the ghosts' moves.")
        if len(ghosts) != (count := int(self._layout.ghost_count)):
            raise NeurocadeError(f"Give a move for each of the {count} ghosts, not {len(ghosts)}.")
        turns = np.array([checked_move(turn) for turn in ghosts], np.int64)
        wanted, options = np.full(ACTORS, NONE), np.zeros(count, np.int64)
        choice = checked_move(move)
        return _move_with_ghosts(state, self._layout, choice, turns, wanted, options), options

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
        cells, tiles = _first_food(self._seen.level, food)
        is_left = np.unpackbits(~self._state.eaten, bitorder="little")[tiles]
        return tuple(compress(cells, is_left.tobytes()))


def _before_ready(seen: PacManStateView) -> PacManStateView | None:
    if seen.actor or seen.state.tick != PHASE_TICKS[GETTING_READY]:
        return None
    earlier = PacManStateView(seen.state, seen.level)
    state = earlier.state
    state.tick, state.phase, state.phase_ticks, state.asking = 0, GETTING_READY, state.tick, False
    return earlier


SPEC = ViewSpec(
    view=PacManView,
    restore=PacManStateView,
    cell_numbers=lambda maze: maze.tile_at,
    seat=lambda seen: RIVAL if seen.actor else PLAYER,
    before_start=_before_ready,
)
