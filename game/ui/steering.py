"""A person at the controls: turns presses and releases into a Controller."""

from collections import deque
from typing import Protocol

from game.controller import Controller
from game.directions import Direction
from game.pacman.view import PacManView
from game.snake.view import SnakeView

TAP_TILES = 2  # how far Pac-Man remembers a key after it is released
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
