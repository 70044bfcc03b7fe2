"""Pac-Man's `planner`: a cautious hand-written player that follows a beam search."""

import random
from dataclasses import dataclass

import numpy as np

from neurocade.ai.pacman.planner.beam import (
    MAX_DEPTH,
    MAX_PLAN,
    MAX_WIDTH,
    NEAR_GHOST_COST,
    Beam,
    begin,
    finish,
    move_value,
    search_cautiously,
)
from neurocade.game.agents import Agent, Explanation
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import bytes_of, copy_of
from neurocade.game.pacman.level import Layout, Maze
from neurocade.game.pacman.maze_text import Cell
from neurocade.game.pacman.rules import STALL_MOVES, move
from neurocade.game.pacman.state import ARCADE, NORMAL, PacManState
from neurocade.game.pacman.view import PacManStateView

PATIENCE = 1 / 6  # the share of the stall limit after which caution has halved


@dataclass(frozen=True)
class SearchBudget:
    """A search simulates at most 4 × width × depth moves, whatever the computer's speed."""

    width: int  # lines kept
    depth: int  # moves ahead
    follow: int  # moves played from one search, while the ghosts do as it expected

    def __post_init__(self) -> None:
        fits = 0 < self.width <= MAX_WIDTH and self.depth <= MAX_DEPTH
        if not (fits and 0 < self.follow <= min(self.depth, MAX_PLAN)):
            raise ValueError(f"{self} is out of range")


PLANNER_BUDGET = SearchBudget(width=14, depth=36, follow=3)


def _visible_part(state: PacManState) -> tuple[int, bytes, bytes, bytes]:
    ghosts = np.asarray(state.ghosts)
    return state.tick, bytes_of(state.pacman), ghosts.tobytes(), state.eaten.tobytes()


def caution_after(hunger: float, layout: Layout) -> float:
    """Caution falls from 1 towards 0 as Pac-Man starves: a stall ends the game, a death may not."""
    limit = max(STALL_MOVES, layout.tiles)
    impatient = min(hunger / STALL_MOVES, 0.5)  # on any maze, but not enough to choose death
    starved = max(impatient, hunger / limit)
    return float(0.5 ** (min(starved, 1) / PATIENCE) ** 1.5)


class PacManPlanner(Agent):
    """Follows the best line of a beam search, and searches again when a ghost surprises it."""

    def __init__(self, budget: SearchBudget = PLANNER_BUDGET) -> None:
        self._budget = budget
        self._maze: Maze | None = None
        self._beam = Beam.blank()
        self._expected = PacManState.blank()
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._moves: list[int] = []  # to play before the next search
        self._tiles: list[int] = []  # the rest of the best line
        self._played = 0  # moves of that line

    @property
    def path(self) -> list[Cell]:
        """The tiles that it intends to walk, from the one that its latest move leads to."""
        return [self._maze.cell(tile) for tile in self._tiles] if self._maze else []

    @property
    def values(self) -> dict[Direction, float]:
        """The worth, in dots, of the best line that begins with each move."""
        if not self._played:
            return {}
        values = {way: move_value(self._beam, self._played - 1, int(way)) for way in Direction}
        return {way: value for way, value in values.items() if value > -np.inf}

    def explain(self, view: PacManStateView, move: Direction | None) -> Explanation:
        return Explanation(view, move, self.values, self.path)

    def act(self, view: PacManStateView) -> Direction:
        layout = view.level.layout
        if view.level is not self._maze:
            self._maze, self._beam, self._moves = view.level, Beam.blank(), []
        if not self._moves or _visible_part(view.state) != _visible_part(self._expected):
            self._expected = self._determinize(view.state)
            self._plan(self._expected, view.level)
        else:
            self._tiles = self._tiles[1:]
        way, self._played = self._moves.pop(0), self._played + 1
        move(self._expected, layout, way)
        return Direction(way)

    def _determinize(self, seen: PacManState) -> PacManState:
        """The game to search: our own random numbers, no deviations, one life and one board."""
        state = copy_of(seen)
        state.rng.word = np.uint64(self._random.getrandbits(64))
        state.fright_rng.word = np.uint64(self._random.getrandbits(64))
        state.style = ARCADE if seen.style == NORMAL else seen.style
        state.lives, state.extra_life_given = 1, True
        state.boards_to_win, state.is_timed = seen.boards_cleared + 1, False
        return state

    def _plan(self, state: PacManState, maze: Maze) -> None:
        self._search(state, maze.layout)
        finish(self._beam)
        best = self._beam.best
        self._moves = best.moves[: min(best.length, self._budget.follow)].tolist()
        self._tiles = best.tiles[: best.length].tolist()
        self._played = 0

    def _search(self, state: PacManState, layout: Layout) -> None:
        caution = caution_after(state.hunger, layout)
        begin(self._beam, state, self._budget.width, caution, NEAR_GHOST_COST)
        search_cautiously(self._beam, layout, self._budget.depth)
