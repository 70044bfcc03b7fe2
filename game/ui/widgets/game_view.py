"""GameView, which shows a game wherever one is on the screen."""

from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

from pygame import Rect, Surface

from neurocade.game.spec import Course
from neurocade.game.ui.graphics.assets import Palette
from neurocade.game.ui.graphics.board import BoardRenderer
from neurocade.game.ui.spec import board_for


class MovingGame(Protocol):
    """A moving game follows the clock. It may be in play, recorded, or traced in training."""

    @property
    def course(self) -> Course: ...

    @property
    def state(self) -> Any: ...

    @property
    def fraction(self) -> float:
        """Tells how far the clock has gone from the previous tick to the state's."""

    def advance(self, seconds: float, react: Callable[[Any, int], None]) -> int:
        """Runs the ticks that are due, calling `react` after each eventful one. Returns events."""


Game = TypeVar("Game", bound=MovingGame)


class GameView(Generic[Game]):
    """A game view draws a moving game and its effects in an area, or a level with no game yet."""

    def __init__(self, game: Game | None = None) -> None:
        self.game = game
        self.course = game.course if game else None
        self._place: tuple[Rect, Palette] | None = None
        self._board: BoardRenderer | None = None

    @property
    def board(self) -> BoardRenderer:
        """The renderer is slow to make, so it is kept until the course or the layout changes."""
        if self._board is None:
            assert self.course and self._place, "it needs something to show, and a layout"
            self._board = board_for(self.course, *self._place)
        return self._board

    def lay_out(self, area: Rect, palette: Palette) -> None:
        if self._place != (area, palette):
            self._place, self._board = (area, palette), None

    def show(self, game: Game) -> None:
        self.show_level(game.course)
        self.game = game

    def show_level(self, course: Course | None) -> None:
        if course != self.course:
            self._board = None
        self.course, self.game = course, None

    def react(self, state: Any, happened: int) -> None:
        """Starts the effects of a tick. Call it for a tick that `update` did not run."""
        self.board.react(state, happened)

    def update(self, seconds: float, speed: float = 1) -> int:
        """Moves the game on at this speed, and returns its events. At 0, only the effects move."""
        if self.course:
            self.board.seconds += seconds
        return self.game.advance(seconds * speed, self.react) if self.game and speed else 0

    def draw(self, surface: Surface, *overlays: Callable[[Surface], None]) -> None:
        """The overlays are drawn over the game, and under its sparks and pop-ups."""
        if self.game:
            self.board.draw_game(surface, self.game.state, self.game.fraction)
            for overlay in overlays:
                overlay(surface)
            self.board.draw_effects(surface)
        elif self.course:
            self.board.draw_level(surface)
