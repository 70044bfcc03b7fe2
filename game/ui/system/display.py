"""Opening the window on the desktop."""

import os
import sys

import pygame
from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.ui.graphics.paint import Size
from neurocade.game.ui.system.storage import SMALLEST, WindowSettings

NAME = "Neurocade"
DESKTOP_SHARE = 0.9  # leaves room for the title bar and the task bar
UNSEEN_DRIVERS = ("offscreen", "dummy")  # SDL falls back on these without a word


def start_display() -> None:
    message = "There is no display to open the window on. `eval` and `train` work without one."
    if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ:
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")  # trying Wayland would print an error
    for system in ("X11", "WAYLAND"):  # or the desktop files the window under "main.py"
        os.environ.setdefault(f"SDL_VIDEO_{system}_WMCLASS", NAME.lower())
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NeurocadeError(message) from error
    if pygame.display.get_driver() in UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise NeurocadeError(message)


def fitted(size: Size, desktop: Size) -> Size:
    scale = min(1, *(DESKTOP_SHARE * room / side for room, side in zip(desktop, size, strict=True)))
    return max(SMALLEST[0], int(size[0] * scale)), max(SMALLEST[1], int(size[1] * scale))


class Screen:
    """The desktop's window."""

    def __init__(
        self, settings: WindowSettings, icon: Surface | None, hidden: bool = False
    ) -> None:
        size = fitted((settings.width, settings.height), pygame.display.get_desktop_sizes()[0])
        self.window = pygame.Window(NAME, size, resizable=True, hidden=hidden)
        self.window.minimum_size = SMALLEST
        if icon:
            self.window.set_icon(icon)
        self.frame_rate = min(max(60, *pygame.display.get_desktop_refresh_rates()), 144)
        self._full, self._caption = False, ""
        pygame.key.stop_text_input()  # or a held key opens the desktop's accent picker

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    def set_full(self, full: bool) -> None:
        if full and not self._full:
            self.window.set_fullscreen(desktop=True)
        elif self._full and not full:
            self.window.set_windowed()
        self._full = full

    def show(self, caption: str) -> None:
        if caption != self._caption:
            self._caption = caption
            self.window.title = f"{NAME} - {caption}" if caption else NAME
        self.window.flip()
