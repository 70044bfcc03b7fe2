"""A person at the controls: turns presses and held keys into a Controller."""

from collections import deque
from typing import Protocol

from neurocade.game.controller import Controller
from neurocade.game.core.directions import Direction
from neurocade.game.pacman.view import PacManStateView
from neurocade.game.snake.view import SnakeStateView

TAP_TILES = 2  # how far Pac-Man remembers a key after it is released
GHOST_TAP_TILES = 8  # a ghost cannot turn back, so its junctions are planned further ahead
QUEUED_TURNS = 3


class Steering(Controller, Protocol):
    def press(self, direction: Direction) -> None: ...
    def hold(self, direction: Direction | None) -> None:
        """Each frame: the direction of the newest key that is still down."""


class _Wishing:
    """The newest key that is still down counts. With none down, the last one lingers."""

    is_person = True

    def __init__(self) -> None:
        self.reset(0)

    def reset(self, seed: int) -> None:
        self.wanted: Direction | None = None
        self._held: Direction | None = None
        self._just_pressed = False  # even the briefest tap is acted on once

    def press(self, direction: Direction) -> None:
        self.wanted, self._held, self._just_pressed = direction, direction, True

    def hold(self, direction: Direction | None) -> None:
        self._held = direction

    def _renew_wish(self) -> bool:
        """Returns whether a key is behind the wish, and not only the memory of one."""
        just_pressed, self._just_pressed = self._just_pressed, False
        if self._held is not None and not just_pressed:
            self.wanted = self._held
        return just_pressed or self._held is not None


class PacManSteering(_Wishing):
    """The last key lingers for TAP_TILES."""

    _wished_at = 0  # in moves

    def act(self, view: PacManStateView) -> Direction | None:
        if self._renew_wish():
            self._wished_at = view.state.moves
        elif view.state.moves - self._wished_at > TAP_TILES:
            self.wanted = None
        return self.wanted


class GhostSteering(_Wishing):
    """A tapped turn waits for its junction. With no wish, the ghost goes straight on if it can."""

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._passed: set[tuple[int, int]] = set()  # since the key was released

    def act(self, view: PacManStateView) -> Direction | None:
        if self._renew_wish():
            self._passed = set()
        if self.wanted is not None and self._held is None:
            self._passed.add(view.position)
            if view.heading == self.wanted or len(self._passed) > GHOST_TAP_TILES:
                self.wanted = None
        return self.wanted if self.wanted in view.legal else view.heading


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

    def hold(self, direction: Direction | None) -> None:
        """Only presses matter."""

    def act(self, view: SnakeStateView) -> Direction | None:
        while self._turns:
            turn = self._turns.popleft()
            if turn not in (view.heading, view.heading.opposite):
                return turn
        return None
