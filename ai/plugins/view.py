"""View: what a plug-in knows of any game. Each game extends it, in its own view.py under ai/."""

import hashlib
import math
import pickle
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from neurocade.ai.spec import find_observation, find_role, find_senses
from neurocade.game.controller import Seat
from neurocade.game.core import events
from neurocade.game.core.directions import DIRECTIONS, NONE, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, bytes_of
from neurocade.game.core.search import FAR, distances_from
from neurocade.game.games import optional_ai_part
from neurocade.game.spec import find_game

Cell = tuple[int, int]
KEPT_DISTANCES = 2_000_000  # for each end: all of them on a level of up to 1,400 cells


class CellGraph:
    """A level's floor cells and the moves between them, by (x, y)."""

    def __init__(self, game: str, level: Any) -> None:
        self._numbers = view_spec(game).cell_numbers(level)
        self._cells = {number: cell for cell, number in self._numbers.items()}
        self._neighbours: list[list[int]] = level.layout.neighbour[: max(self._cells) + 1].tolist()
        # A door can be left but not entered, so a search from the other end needs the reverse.
        self._reversed: list[list[int]] = [[] for _ in self._neighbours]
        for number in self._cells:
            for ahead in set(self._neighbours[number]) - {NONE}:
                self._reversed[ahead].append(number)
        self._by_start: dict[int, list[float]] = {}
        self._by_end: dict[int, list[float]] = {}

    def _number(self, cell: Cell | None) -> int:
        return NONE if cell is None else self._numbers.get((cell[0], cell[1]), NONE)

    def is_wall(self, cell: Cell | None) -> bool:
        return self._number(cell) == NONE

    def ahead(self, cell: Cell, way: int) -> Cell | None:
        number = self._number(cell)
        return None if number == NONE else self._cells.get(self._neighbours[number][way])

    def distance(self, start: Cell | None, end: Cell | None) -> float:
        try:  # two floor cells as tuples are the usual case, which a plug-in asks for most
            first, last = self._numbers[start], self._numbers[end]  # type: ignore[index]
        except (KeyError, TypeError):
            first, last = self._number(start), self._number(end)
            if NONE in (first, last):
                return math.inf
        if distances := self._by_end.get(last):
            return distances[first]
        if distances := self._by_start.get(first):
            return distances[last]
        # Callers measure from one cell to many, or from many to one, so both tables are made.
        _keep_distances(self._by_start, first, self._reversed)
        return _keep_distances(self._by_end, last, self._neighbours)[first]


def _keep_distances(
    kept: dict[int, list[float]], origin: int, neighbours: list[list[int]]
) -> list[float]:
    if len(kept) * len(neighbours) > KEPT_DISTANCES:
        kept.clear()
    found = [math.inf if moves == FAR else moves for moves in distances_from(origin, neighbours)]
    kept[origin] = found
    return found


_graph_of = lru_cache(maxsize=16)(CellGraph)


@lru_cache(maxsize=16)
def _level_digest(level: Any) -> bytes:
    return hashlib.sha256(bytes_of(level.layout)).digest()


@lru_cache(maxsize=16)
def _packed_level(level: Any) -> bytes:
    """Compress a level, whose layout is hundreds of kilobytes and nearly all zeros."""
    return zlib.compress(pickle.dumps(level))


@lru_cache(maxsize=16)
def _unpacked_level(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))


def _unpickled_view(game: str, state: bytes, level: bytes, actor: int) -> "View":
    return restored_view(game, state, _unpacked_level(level), actor)


def checked_move(move: int | None) -> int:
    """A plug-in's move, made safe for compiled code, which checks no bounds."""
    return NONE if move is None else int(Direction(move))


def simulated_rng(seed: int, tick: int, stream: str) -> np.uint64:
    """A generator's state for `simulate`. It is hashed, so that no seed foretells the real game."""
    digest = hashlib.sha256(f"{stream} {seed} {tick}".encode()).digest()
    return np.uint64(int.from_bytes(digest[:8]))


class View(ABC):
    """One moment of a game. It is a copy: nothing done to it changes the game.

    A cell is (x, y), from (0, 0) at the top left. Views compare, hash and pickle by value.
    """

    game: ClassVar[str]

    def __init__(self, seen: Any) -> None:
        self._seen, self._state, self._layout = seen, seen.state, seen.level.layout
        self._graph = _graph_of(self.game, seen.level)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} after {self.moves} moves, at {self.position}>"

    def __eq__(self, other: object) -> bool:
        return self._digest == other._digest if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return int.from_bytes(self._digest[:8])

    def __reduce__(self) -> Any:
        level = _packed_level(self._seen.level)
        return _unpickled_view, (self.game, bytes_of(self._state), level, self._seen.actor)

    @cached_property
    def _digest(self) -> bytes:
        """Identify the view. A team's members differ, while the seats of a duel look alike."""
        member = self._seen.actor * (not find_game(self.game).has_duel)
        parts = _level_digest(self._seen.level), bytes([member]), bytes_of(self._state)
        return hashlib.sha256(b"".join(parts)).digest()

    @property
    def legal(self) -> list[Direction]:
        """The moves on offer. It is never empty, and a fatal move is still legal."""
        return list(self._seen.legal)

    @property
    def position(self) -> Cell:
        """The cell of what you steer: Pac-Man, one ghost, or a snake's head."""
        return self._position

    @cached_property
    def _position(self) -> Cell:
        x, y = self._seen.position
        return x, y

    @property
    def heading(self) -> Direction:
        return DIRECTIONS[int(self._seen.heading)]

    @property
    def width(self) -> int:
        return int(self._layout.width)

    @property
    def height(self) -> int:
        return int(self._layout.height)

    @property
    def moves(self) -> int:
        """The moves that Pac-Man or your snake has made so far."""
        return int(self._state.moves)

    @property
    def hunger(self) -> int:
        """The moves that have passed since anything was eaten."""
        return int(self._state.hunger)

    @property
    def end(self) -> str:
        """This is `playing`, or after `simulate` perhaps `won`, `died` or `draw`.

        It is told from the side of Pac-Man, or of your snake.
        """
        return events.END_NAMES[int(self._state.end)]

    @property
    @abstractmethod
    def score(self) -> int:
        """Pac-Man's points, or the food that your snake has eaten."""

    def is_wall(self, cell: Cell | None) -> bool:
        """Whether it is no floor. That is also true off the board, and for None."""
        return self._graph.is_wall(cell)

    def ahead(self, move: Direction, cell: Cell | None = None) -> Cell | None:
        """The cell that a move leads to, from `cell` or your position. None at a wall."""
        way = move if isinstance(move, Direction) else Direction(move)  # calling an enum is slow
        return self._graph.ahead(cell or self.position, way)

    def distance(self, start: Cell | None, end: Cell | None) -> float:
        """Count the moves round walls and through tunnels, ignoring whoever is in the way.

        It is `math.inf` for a wall, None, or a cell out of reach such as the ghost house.
        """
        return self._graph.distance(start, end)

    @cached_property
    def senses(self) -> dict[Direction, dict[str, float]]:
        """These are this seat's `moves` senses in version 1, by legal move and by name."""
        seen = self._seen
        senses = find_senses(self.game, seat=view_spec(self.game).seat(seen), version=1)
        rows = senses.read(seen.state, seen.level, seen.actor)[0].tolist()
        return {move: dict(zip(senses.labels, rows[move], strict=True)) for move in seen.legal}

    def observation(self, senses: str = "moves", senses_version: int = 1) -> Array:
        """The array that the Gymnasium environment with these `senses` gives at this moment."""
        role = find_role(self.game, view_spec(self.game).seat(self._seen))
        return find_observation(role, senses, senses_version).observation(self._seen)

    @abstractmethod
    def simulate(self, move: Direction, *, other: Direction | None = None, seed: int = 0) -> Self:
        """The view at your next decision, if you made this move.

        Chance comes from `seed`, never from the real game. `other` is the move of the other snake
        or, if you steer the ghosts, of Pac-Man; without it, they keep their heading.
        """


class ViewSpec(NamedTuple):
    """A game's public view. It is the `SPEC` in the game's view.py under ai/.

    A "state view" is what `Course.view` gives to a controller. The public view wraps one.
    """

    view: type[View]
    restore: Callable[[Any, Any, int], Any]  # a state view, from its `state`, `level` and `actor`
    cell_numbers: Callable[[Any], Mapping[Cell, int]]  # of a level's floor, as its layout has them
    seat: Callable[[Any], Seat]  # whose senses a state view has
    # If a match also asks in a pause before the first move: that state view, from the first move's.
    before_start: Callable[[Any], Any] = lambda seen: None


@cache
def view_spec(game: str) -> ViewSpec:
    spec: ViewSpec | None = optional_ai_part(game, "view", None)
    if spec is None:
        raise NeurocadeError(f"{game} cannot be played by plug-ins.")
    return spec


def public_view(state_view: Any) -> View:
    """Wraps a state view, which is already a copy without the random generators."""
    return view_spec(state_view.game).view(state_view)


def restored_view(game: str, state: bytes, level: Any, actor: int) -> View:
    """Rebuild a view from the parts of a state view that another process sent."""
    record = np.frombuffer(state, find_game(game).state.dtype)[0]
    return public_view(view_spec(game).restore(record, level, actor))
