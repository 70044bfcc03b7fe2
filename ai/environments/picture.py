"""A game as the window draws it, as pixels or in a window of its own."""

import os
import time
from typing import Any

import numpy as np
import pygame
from pygame import Surface

from neurocade.game.core.records import Array
from neurocade.game.spec import Course, find_game
from neurocade.game.ui.graphics.assets import PANEL, palette_named
from neurocade.game.ui.spec import board_for
from neurocade.game.ui.system.display import NAME, start_display

LONGER_SIDE = 640  # pixels
BLOCK = 16  # video encoders want sides that are multiples of this
EFFECT_SECONDS = 60.0  # longer than any effect lasts
UNREAD_SECONDS = 1.0  # for which an event is kept, in case the user's own program reads them


def _start_display_without_signal_handlers() -> None:
    """Start the display, without letting SDL turn SIGTERM into an event that nobody reads."""
    hint = "SDL_NO_SIGNAL_HANDLERS"
    was_set = hint in os.environ
    os.environ.setdefault(hint, "1")
    try:
        start_display()
    finally:
        if not was_set:
            del os.environ[hint]


class Picture:
    """Draws one game, and keeps its effects and its window from step to step."""

    def __init__(self, course: Course, moves_a_second: int) -> None:
        self.course, self._pace = course, moves_a_second
        sides = course.level.width, course.level.height
        blocks = [max(round(LONGER_SIDE * side / max(sides) / BLOCK), 4) for side in sides]
        self._surface = Surface((BLOCK * blocks[0], BLOCK * blocks[1]), depth=32)
        self._board = board_for(course, self._surface.get_rect(), palette_named("neon"))
        self._clock = pygame.Clock()
        self._window: pygame.Window | None = None
        self.was_closed = False

    def follow(self, state: Any, happened: int, is_new: bool) -> None:
        """Take in a step. Effects run on game time, so a video looks the same at any speed."""
        if happened and not self.was_closed:  # after that, the level may have changed
            self._board.react(state, happened)
        self._board.seconds += EFFECT_SECONDS if is_new else 1 / self._pace

    def pixels(self, state: Any) -> Array:
        """The picture as an array of shape (height, width, 3)."""
        width, height = self._surface.size
        pixels = bytearray(pygame.image.tobytes(self._drawn(state), "RGB"))
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)

    def show(self, state: Any) -> None:
        """Show the state in the window. Once that is closed, the game goes on at full speed."""
        if self.was_closed:
            return
        if self._window is None:
            _start_display_without_signal_handlers()
            self._window = pygame.Window(NAME, self._surface.size)
            pygame.register_quit(self._forget_window)
        window, title = self._window, find_game(self.course.game).title
        window.title = f"{NAME} - {title} - {self.course.score(state)}"
        window.get_surface().blit(self._drawn(state))
        window.flip()
        self._clock.tick(self._pace)
        self._drain_events(window)

    def _drain_events(self, window: pygame.Window) -> None:
        """SDL's queue has a limit, and once it is full the window can no longer be closed."""
        now = time.monotonic()
        for event in pygame.event.get():
            closes = event.window if event.type == pygame.WINDOWCLOSE else None
            is_fresh = now - event.dict.setdefault("first_seen", now) < UNREAD_SECONDS
            if closes is window:
                self.close()
            elif closes or is_fresh:  # another environment may have yet to close its window
                pygame.event.post(event)

    def _forget_window(self) -> None:
        """Another library has called `pygame.quit()`. The next step opens a new window."""
        self._window = None

    def close(self) -> None:
        if self._window:
            self._window.destroy()
        self._window, self.was_closed = None, True

    def _drawn(self, state: Any) -> Surface:
        self._surface.fill(PANEL)
        self._board.draw_game(self._surface, state, 1)
        self._board.draw_effects(self._surface)
        return self._surface
