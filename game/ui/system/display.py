"""Opening the window on the desktop."""

import ctypes
import os
import sys
from glob import glob

import pygame
from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.ui.graphics.paint import Size
from neurocade.game.ui.system.storage import SMALLEST, WindowSettings

NAME = "Neurocade"
DESKTOP_SHARE = 0.9  # leaves room for the title bar and the task bar
UNSEEN_DRIVERS = ("offscreen", "dummy")  # SDL falls back on these without a word
HINTS = {  # SDL reads them from the environment, where the user's own come first
    "SDL_APP_NAME": NAME,
    "SDL_VIDEO_X11_WMCLASS": NAME.lower(),  # or the desktop files the window under "main.py"
    "SDL_VIDEO_WAYLAND_WMCLASS": NAME.lower(),
    "SDL_RENDER_VSYNC": "1",
}
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
OUT_OF_SIGHT = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
IN_SIGHT = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)


def start_display(high_dpi: bool = False) -> None:
    message = "There is no display to open the window on. `eval` and `train` work without one."
    if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ:
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")  # trying Wayland would print an error
    if os.environ.get("SDL_VIDEO_X11_WMCLASS") == os.path.basename(sys.argv[0]):
        del os.environ["SDL_VIDEO_X11_WMCLASS"]  # pygame's own choice, made as it was imported
    for name, value in (HINTS | {"SDL_WINDOWS_DPI_SCALING": str(int(high_dpi))}).items():
        os.environ.setdefault(name, value)
    if sys.platform == "win32":  # or the task bar shows Python's icon
        ctypes.WinDLL("shell32").SetCurrentProcessExplicitAppUserModelID(NAME)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NeurocadeError(message) from error
    if pygame.display.get_driver() in UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise NeurocadeError(message)
    if pygame.display.get_driver() == "x11" and not (glob("/dev/dri/*") or glob("/dev/nvidia*")):
        # With no GPU, showing a frame through OpenGL costs several times as much as drawing it.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def fitted(size: Size, desktop: Size) -> Size:
    scale = min(1, *(DESKTOP_SHARE * room / side for room, side in zip(desktop, size, strict=True)))
    return max(SMALLEST[0], int(size[0] * scale)), max(SMALLEST[1], int(size[1] * scale))


class Screen:
    """The desktop's window. Its size and the mouse are in points, and its surface in pixels."""

    def __init__(
        self, settings: WindowSettings, icon: Surface | None, hidden: bool = False
    ) -> None:
        size = fitted((settings.width, settings.height), pygame.display.get_desktop_sizes()[0])
        self.window = pygame.Window(
            NAME, size, resizable=True, hidden=hidden, allow_high_dpi=settings.high_dpi
        )
        self.window.minimum_size = SMALLEST
        if icon:
            self.window.set_icon(icon)
        self.refresh_rate = min(max(60, *pygame.display.get_desktop_refresh_rates()), 144)
        self.is_minimised = False
        self._full, self._caption = False, ""
        pygame.key.stop_text_input()  # or a held key opens the desktop's accent picker

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def pixels_a_point(self) -> float:
        return self.surface.width / self.window.size[0]

    def in_pixels(self, event: pygame.Event) -> pygame.Event:
        if event.type not in MOUSE_EVENTS:
            return event
        position = tuple(int(points * self.pixels_a_point) for points in event.pos)
        return pygame.Event(event.type, event.dict | {"pos": position})

    def note(self, event: pygame.Event) -> None:
        if event.type in OUT_OF_SIGHT + IN_SIGHT:
            self.is_minimised = event.type in OUT_OF_SIGHT

    def allow_screensaver(self, allowed: bool) -> None:
        if allowed != pygame.display.get_allow_screensaver():
            pygame.display.set_allow_screensaver(allowed)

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
