"""The window and its frame loop."""

import gc
import math
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pygame

from neurocade.game.agents import AgentSource
from neurocade.game.core.config import Config
from neurocade.game.games import GAMES
from neurocade.game.ui.graphics.assets import palette_named
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.display import Screen, start_display
from neurocade.game.ui.system.inputs import Press
from neurocade.game.ui.system.storage import WindowSettings
from neurocade.game.ui.system.warm_up import Compiler
from neurocade.game.ui.widgets.scene import AppContext

LONGEST_FRAME = 0.1  # seconds; after a hiccup the game does not rush to catch up
# Each blit lets go of the interpreter, and waits this long to win it back from a loading thread.
SWITCH_SECONDS = 0.0001
LIVELY_SECONDS = 0.5  # after a touch, in which any scene is drawn at the screen's own rate
SLOWEST_UPDATES = 20  # a second: how often events are read when little or nothing is drawn
WAKEFUL_SECONDS = 60  # for which a gamepad holds off the screensaver, as the desktop cannot see it
NO_TOUCH = (pygame.JOYAXISMOTION, pygame.CONTROLLERAXISMOTION)  # a stick at rest trembles


class App(AppContext):
    """Owns the window, and turns its events into calls on the top scene."""

    def __init__(
        self, config: Config, registry: AgentSource, compiler: Compiler, hidden: bool = False
    ) -> None:
        start_display(config.read("window", WindowSettings).high_dpi)
        super().__init__(config, registry, compiler)
        icon = game_ui(next(iter(GAMES))).icon(palette_named("neon"))
        self.screen = Screen(self.preferences.window, icon, hidden)
        self._fit_page()
        self.open_dropped: Callable[[Path], None] = lambda path: None
        self._touched = self._drawn = 0.0  # when, by `seconds`

    @property
    def frame_rate(self) -> float:
        """The pictures a second that are worth drawing now."""
        if self.screen.is_minimised or not self.scenes:
            return 0
        is_lively = self.seconds - self._touched < LIVELY_SECONDS or self.inputs.any_held
        return min(self.screen.refresh_rate, math.inf if is_lively else self.scene.idle_rate)

    def run(self, until: Callable[[], object] = lambda: False) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()  # or each full collection walks all that was imported, for several frames
        clock, now = pygame.Clock(), time.perf_counter()
        try:
            while self.scenes and not until():
                before, now = now, time.perf_counter()
                self.paced_frame(min(now - before, LONGEST_FRAME))
                clock.tick(max(self.frame_rate, SLOWEST_UPDATES))
        finally:
            self.close()

    def frame(self, seconds: float) -> None:
        self._update(seconds)
        if self.scenes:
            self._draw()

    def paced_frame(self, seconds: float) -> None:
        """Time passes as in any frame, but the picture is drawn only if one is due."""
        self._update(seconds)
        rate = self.frame_rate
        if rate >= SLOWEST_UPDATES or (self.seconds - self._drawn) * rate >= 1:
            self._draw()
        is_playing = self.inputs.on_gamepad and self.seconds - self._touched < WAKEFUL_SECONDS
        self.screen.allow_screensaver(not is_playing)

    def _update(self, seconds: float) -> None:
        self.seconds += seconds
        for event in pygame.event.get():
            if self.scenes:
                self.handle(event)
        if not self.scenes:
            return
        self._act(self.inputs.repeats(seconds))
        self.compiler.poll()
        self.jobs.poll()
        self.screen.set_full(self.preferences.window.full_screen)
        self._fit_page()
        self._lay_out(self.scene)
        self.notices.update(seconds)
        self.speaker.seconds = self.seconds
        self.speaker.keep_music(self.scene.has_music and not self.screen.is_minimised)
        self.scene.update(seconds)

    def _draw(self) -> None:
        surface, self._drawn = self.screen.surface, self.seconds
        self.scene.hotspots.clear()
        self.scene.draw(surface)
        self.notices.draw(surface, self.page, self.palette.accent, self.palette.warning)
        self.screen.show(self.scene.caption)

    def close(self) -> None:
        self.quit()
        self.jobs.close()
        self.archive.close()
        self.scores.file.save()  # whatever could not be written before
        self.achievements.file.save()
        self.record.file.save()
        self.preferences.file.save()
        self.speaker.stop()
        self.speaker.keep_music(False)
        self.screen.window.destroy()

    def _fit_page(self) -> None:
        self.page = Page(self.screen.surface.size, self.preferences.window.larger_text)

    def handle(self, in_points: pygame.Event) -> None:
        """Scenes get the mouse's position in pixels."""
        event = self.screen.in_pixels(in_points)
        self.screen.note(event)
        if event.type not in NO_TOUCH:
            self._touched = self.seconds
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.open_dropped(Path(event.file))
        elif not self.scene.take_event(event):
            presses = self.inputs.read(event, self.scene.in_menu, self.scene.two_people)
            self._act(presses + self._clicked(event))

    def _clicked(self, event: pygame.Event) -> list[Press]:
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return []
        hit = [action for place, action in self.scene.hotspots if place.collidepoint(event.pos)]
        return [Press(action, down) for action in hit[-1:] for down in (True, False)]

    def _act(self, presses: list[Press]) -> None:
        for action, down in presses:
            if not self.scenes:
                return
            self._touched = self.seconds
            if not down:
                self.scene.release(action)
            elif action in self.shortcuts:
                self.shortcuts[action]()
            else:
                self.scene.press(action)
