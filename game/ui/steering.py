"""A person at the controls: turns presses and releases into a Controller."""

from collections import deque
from typing import Protocol

from game.controller import Controller
from game.directions import Direction
from game.pacman.view import PacManView
from game.snake.view import SnakeView

TAP_TILES = 2  # how far Pac-Man remembers a key after it is released
GHOST_TAP_TILES = 8  # a ghost cannot turn back, so its junctions are planned further ahead
QUEUED_TURNS = 3


class Steering(Controller, Protocol):
    def press(self, direction: Direction) -> None: ...
    def release(self, direction: Direction) -> None: ...


class PacManSteering:
    """The newest key counts: for as long as it is held, and then for TAP_TILES more."""

    is_person = True

    def __init__(self) -> None:
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._wish: Direction | None = None
        self._held = False
        self._released_at: int | None = None  # in moves

    def press(self, direction: Direction) -> None:
        self._wish, self._held, self._released_at = direction, True, None

    def release(self, direction: Direction) -> None:
        if direction == self._wish:
            self._held = False

    def act(self, view: PacManView) -> Direction | None:
        if not self._held:
            if self._released_at is None:
                self._released_at = view.state.moves
            if view.state.moves - self._released_at > TAP_TILES:
                self._wish = None
        return self._wish


class GhostSteering:
    """A tapped turn waits for its junction. With no wish, the ghost goes straight on if it can."""

    is_person = True

    def __init__(self) -> None:
        self.reset(0)

    def reset(self, seed: int) -> None:
        self.wish: Direction | None = None
        self._held = False
        self._passed: set[tuple[int, int]] = set()  # since the key was released

    def press(self, direction: Direction) -> None:
        self.wish, self._held, self._passed = direction, True, set()

    def release(self, direction: Direction) -> None:
        if direction == self.wish:
            self._held = False

    def act(self, view: PacManView) -> Direction | None:
        if self.wish is not None and not self._held:
            self._passed.add(view.position)
            if view.heading == self.wish or len(self._passed) > GHOST_TAP_TILES:
                self.wish = None
        return self.wish if self.wish in view.legal else view.heading


class SnakeSteering:
    """Quick presses queue up, one turn a move."""

    is_person = True

    def __init__(self) -> None:
        self._turns: deque[Direction] = deque()

    def reset(self, seed: int) -> None:
        self._turns.clear()

    def press(self, direction: Direction) -> None:
        repeated = self._turns and self._turns[-1] == direction
        if not repeated and len(self._turns) < QUEUED_TURNS:
            self._turns.append(direction)

    def release(self, direction: Direction) -> None:
        """Only presses matter."""

    def act(self, view: SnakeView) -> Direction | None:
        while self._turns:
            turn = self._turns.popleft()
            if turn not in (view.heading, view.heading.opposite):
                return turn
        return None
