"""The public view: all that a plug-in knows of a game. `neurocade` exports these types."""

import hashlib
import math
from abc import ABC, abstractmethod
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np

from neurocade.ai.snake.senses import basic as snake_basic
from neurocade.ai.spec import Senses, find_senses
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.directions import DIRECTIONS, NONE, Direction
from neurocade.game.core.records import copy_of
from neurocade.game.pacman import rules as pacman_rules
from neurocade.game.pacman import view as pacman_view
from neurocade.game.pacman.level import DOT, ENERGIZER, FAR, Maze, distances_from
from neurocade.game.pacman.motion import steer
from neurocade.game.pacman.state import ACTORS, SECOND
from neurocade.game.pacman.targets import choosing_ghosts
from neurocade.game.snake import duel
from neurocade.game.snake import rules as snake_rules
from neurocade.game.snake import view as snake_view
from neurocade.game.snake.level import Field

Cell = tuple[int, int]
KEPT_DISTANCES = 1024  # tables, each from one cell to all others


class CellGraph:
    def __init__(self, level: Maze | Field) -> None:
        if isinstance(level, Maze):
            self._numbers = level.tile_at
        else:
            floor = level.layout.is_floor.nonzero()[0].tolist()
            self._numbers = {level.cell(number): number for number in floor}
        self._cells = {number: cell for cell, number in self._numbers.items()}
        self._neighbours: list[list[int]] = level.layout.neighbour[: max(self._cells) + 1].tolist()
        self._from = lru_cache(KEPT_DISTANCES)(lambda to: distances_from(self._neighbours, to))

    def _number(self, cell: Cell | None) -> int:
        return NONE if cell is None else self._numbers.get((cell[0], cell[1]), NONE)

    def is_wall(self, cell: Cell | None) -> bool:
        return self._number(cell) == NONE

    def ahead(self, cell: Cell, way: int) -> Cell | None:
        number = self._number(cell)
        return None if number == NONE else self._cells.get(self._neighbours[number][way])

    def distance(self, start: Cell | None, end: Cell | None) -> float:
        first, last = self._number(start), self._number(end)
        steps = FAR if NONE in (first, last) else self._from(last)[first]
        return math.inf if steps == FAR else steps


@lru_cache(maxsize=16)
def graph_of(level: Maze | Field) -> CellGraph:
    return CellGraph(level)


def _way(move: int | None) -> int:
    """Checked, as compiled code checks no bounds."""
    return NONE if move is None else int(Direction(move))


def _rng_word(seed: int, tick: int, stream: str) -> np.uint64:
    """Hashed, so that no seed, not even the game's own, foretells the real game."""
    digest = hashlib.sha256(f"{stream} {seed} {tick}".encode()).digest()
    return np.uint64(int.from_bytes(digest[:8]))


class View(ABC):
    """One moment of a game. It is a copy: nothing done to it changes the game.

    A cell is (x, y), from (0, 0) at the top left.
    """

    game: ClassVar[Literal["pacman", "snake"]]

    def __init__(self, seen: Any) -> None:
        self._seen, self._state, self._layout = seen, seen.state, seen.level.layout
        self._graph = graph_of(seen.level)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} after {self.moves} moves, at {self.position}>"

    @property
    def legal(self) -> list[Direction]:
        """The moves on offer. It is never empty, and a fatal move is still legal."""
        return list(self._seen.legal)

    @property
    def position(self) -> Cell:
        """Of what you steer: Pac-Man, one ghost, or a snake's head."""
        x, y = self._seen.position
        return x, y

    @property
    def heading(self) -> Direction:
        return Direction(self._seen.heading)

    @property
    def width(self) -> int:
        return int(self._layout.width)

    @property
    def height(self) -> int:
        return int(self._layout.height)

    @property
    def moves(self) -> int:
        """Made so far, by Pac-Man or by your snake."""
        return int(self._state.moves)

    @property
    def hunger(self) -> int:
        """Moves since anything was eaten."""
        return int(self._state.hunger)

    @property
    def end(self) -> str:
        """`playing`; or after `simulate`, perhaps `won`, `died` or `draw`, for Pac-Man or you."""
        return events.END_NAMES[int(self._state.end)]

    @property
    @abstractmethod
    def score(self) -> int:
        """Pac-Man's points, or the food that your snake has eaten."""

    def is_wall(self, cell: Cell | None) -> bool:
        """True also off the board, and for None."""
        return self._graph.is_wall(cell)

    def ahead(self, move: Direction, cell: Cell | None = None) -> Cell | None:
        """The cell that a move leads to, from `cell` or your position. None at a wall."""
        return self._graph.ahead(cell or self.position, Direction(move))

    def distance(self, start: Cell | None, end: Cell | None) -> float:
        """Moves round walls and through tunnels, ignoring whoever is in the way.

        It is `math.inf` for a wall, None, or a cell out of reach such as the ghost house.
        """
        return self._graph.distance(start, end)

    @cached_property
    def senses(self) -> dict[Direction, dict[str, float]]:
        """For each legal move, the numbers that a trained network in this seat gets, by name."""
        seen, senses = self._seen, senses_of(self._seen)
        rows = senses.read(seen.state, seen.level, seen.actor)[0].tolist()
        return {move: dict(zip(senses.labels, rows[move], strict=True)) for move in seen.legal}

    @abstractmethod
    def simulate(self, move: Direction, *, other: Direction | None = None, seed: int = 0) -> Self:
        """The view at your next decision, if you made this move.

        Chance comes from `seed`, never from the real game. `other` is the move of the other snake
        or, if you steer the ghosts, of Pac-Man; without it, they keep their heading.
        """


class SnakeView(View):
    """Snake, alone or in a duel. It looks the same from either seat."""

    game = "snake"

    @property
    def score(self) -> int:
        return int(self._state.snakes[0].score)

    @property
    def body(self) -> list[Cell]:
        """Head first."""
        return list(self._seen.body)

    @property
    def rival_body(self) -> list[Cell]:
        """The other snake, head first. Empty outside a duel."""
        return list(self._seen.rival_body)

    @property
    def food(self) -> Cell | None:
        """None only once the board is full."""
        food: Cell | None = self._seen.food
        return food

    @property
    def basic(self) -> tuple[int, ...]:
        """The 14 zeros and ones that the Gymnasium environment gives for `senses="basic"`."""
        out = np.zeros(len(snake_basic.LABELS), np.float32)
        snake_basic.fill_values(self._state, self._layout, out)
        return tuple(map(int, out))

    @property
    def turns(self) -> list[Direction]:
        """Straight, right and left: the move for each of the environment's actions."""
        return [DIRECTIONS[(self.heading + turn) % 4] for turn in snake_basic.TURNS]

    def is_fatal(self, move: Direction) -> bool:
        """Whether it hits a wall or a body. The other snake's next move is not foreseen."""
        cell = self._layout.neighbour[self._state.snakes[0].head, Direction(move)]
        return snake_rules.is_fatal(self._state, cell)

    def simulate(self, move: Direction, *, other: Direction | None = None, seed: int = 0) -> Self:
        state = copy_of(self._state)
        state.rng.word = _rng_word(seed, state.tick, "food")
        if state.snakes[1].length:
            duel.move(state, self._layout, _way(move), _way(other))
        else:
            snake_rules.move(state, self._layout, _way(move))
        return type(self)(snake_view.SnakeStateView(state, self._seen.level))


class Ghost(NamedTuple):
    position: Cell
    heading: Direction
    blue: bool  # it can be eaten
    eyes: bool  # it has been eaten, and is harmless

    @property
    def dangerous(self) -> bool:
        return not (self.blue or self.eyes)


class PacManView(View):
    """Pac-Man, as he sees it, or as one ghost at a junction does."""

    game = "pacman"

    @property
    def score(self) -> int:
        return int(self._state.score)

    @property
    def lives(self) -> int:
        """With the one in play."""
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
        state.rng.word = _rng_word(seed, state.tick, "ghosts")
        state.fright_rng.word = _rng_word(seed, state.tick, "fright")
        if actor:
            self._follow_ghost(state, _way(move), _way(other))
        else:
            pacman_rules.move(state, self._layout, _way(move))
        return type(self)(pacman_view.PacManStateView(state, self._seen.level, actor))

    def _follow_ghost(self, state: Any, way: int, pacman_way: int) -> None:
        """To its next junction, unless the life or the board ends first."""
        layout, actor, wanted = self._layout, self._seen.actor, np.full(ACTORS, NONE)
        wanted[actor], has_left = way, False
        while state.end == events.PLAYING and not pacman_rules.is_stalled(state, layout):
            wanted[0] = steer(state, layout, pacman_way)
            if pacman_rules.tick(state, layout, wanted) & (events.DIED | events.CLEARED):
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


def senses_of(seen: Any) -> Senses:
    """Of the role that a game's own view shows. In a duel, both snakes have the rival's."""
    is_rival = seen.state.snakes[1].length if seen.game == "snake" else seen.actor
    seat: Seat = RIVAL if is_rival else PLAYER
    return find_senses(seen.game, seat=seat)


def public_view(seen: Any) -> View:
    """From a game's own view, which is already a copy without the dice."""
    return SnakeView(seen) if seen.game == "snake" else PacManView(seen)
