"""The frame loop, the stack of scenes, and all that the scenes share."""

import gc
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Surface
from pygame_gui import UIManager

from neurocade.game.agents import AgentCard, AgentSource
from neurocade.game.controller import Seat
from neurocade.game.core.config import Config
from neurocade.game.core.paths import ASSETS
from neurocade.game.ui.assets import Palette, palette_named
from neurocade.game.ui.attachment import Attachment
from neurocade.game.ui.inputs import Inputs, Press
from neurocade.game.ui.jobs import Jobs
from neurocade.game.ui.notices import Notices
from neurocade.game.ui.page import Page, backdrop
from neurocade.game.ui.paint import blurred
from neurocade.game.ui.preferences import Preferences
from neurocade.game.ui.rehearsal import Compiler
from neurocade.game.ui.replay.archive import Archive
from neurocade.game.ui.scene import Scene
from neurocade.game.ui.scores import Scores
from neurocade.game.ui.screen import Screen
from neurocade.game.ui.sound import Speaker

if TYPE_CHECKING:
    from neurocade.game.ui.scenes.play import Play
    from neurocade.game.ui.scenes.viewer import Sidebar, Viewer

LONGEST_FRAME = 0.1  # seconds; after a hiccup the game does not rush to catch up
# Each blit lets go of the interpreter, and waits this long to win it back from a loading thread.
SWITCH_SECONDS = 0.0001


class App:
    def __init__(
        self, config: Config, registry: AgentSource, compiler: Compiler, hidden: bool = False
    ) -> None:
        self.registry, self.compiler = registry, compiler
        self.notices, self.jobs = Notices(), Jobs()
        self.preferences = Preferences(config, self.warn)
        self.scores = Scores(self.warn)
        self.archive = Archive(self.jobs, self.warn)
        self.screen = Screen(self.preferences.window, hidden)
        self.inputs, self.speaker = Inputs(self.preferences), Speaker(self.preferences)
        self.page = Page(self.screen.surface.size)
        pygame.font.init()
        theme = str(ASSETS / "theme.json")
        self.gui = UIManager(self.page.size, theme, enable_live_theme_updates=False)
        self.scenes: list[Scene] = []
        self.seconds = 0.0
        self.shortcuts: dict[str, Callable[[], None]] = {  # actions that work in every scene
            "mute": self.toggle_mute,
            "full_screen": self.toggle_full_screen,
        }
        self.open_dropped: Callable[[Path], None] = lambda path: None
        self.attachments: Sequence[Callable[[Play], Attachment]] = ()
        self.card_scene: Callable[[App, str, Seat, AgentCard], Scene] | None = None  # the picker's
        self.sidebar: Callable[[Viewer], Sidebar] | None = None
        self._laid_out: dict[Scene, tuple[Page, Palette]] = {}
        self._background: Surface | None = None

    @property
    def palette(self) -> Palette:
        return palette_named(self.preferences.window.palette)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def home(self) -> Scene:
        """Where a game returns to: the main menu, or the editor that is testing its draft."""
        return next((scene for scene in reversed(self.scenes) if scene.home_label), self.scenes[0])

    def tell(self, words: str) -> None:
        self.notices.add(words, warning=False)

    def warn(self, words: str) -> None:
        self.notices.add(words, warning=True)

    def toggle_mute(self) -> None:
        self.preferences.choose("window.muted", not self.preferences.window.muted)
        self.speaker.hush()
        self.speaker.play("choose")

    def toggle_full_screen(self) -> None:
        self.preferences.choose("window.full_screen", not self.preferences.window.full_screen)

    def push(self, scene: Scene) -> None:
        self.restack([*self.scenes, scene])

    def pop(self) -> None:
        self.restack(self.scenes[:-1])

    def go_home(self, *above: Scene) -> None:
        self.restack([*self.scenes[: self.scenes.index(self.home) + 1], *above])

    def quit(self) -> None:
        self.restack([])

    def restack(self, scenes: list[Scene]) -> None:
        before, self.scenes, self._background = self.scenes, scenes, None
        self.inputs.stop_repeating()
        if before:
            before[-1].hidden()
        for scene in reversed(before):
            if scene not in scenes:
                self.jobs.forget(scene)
                self._laid_out.pop(scene, None)
                scene.closed()
        if scenes:
            self._lay_out(self.scene)
            self.scene.shown()

    def background(self) -> Surface:
        """What lies behind a menu: the sky, or the game that it has interrupted."""
        if not self.scene.floats:
            return backdrop(self.page.size)
        if self._background is None:
            picture = Surface(self.page.size, 0, 32)
            self._lay_out(self.scenes[-2])
            self._background = backdrop(self.page.size)  # the scene below may ask for its own
            self.scenes[-2].draw(picture)
            self._background = blurred(picture, self.page.px(5))
            self._background.fill((105, 105, 125), special_flags=pygame.BLEND_RGB_MULT)
        return self._background

    def run(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()  # or each full collection walks all that was imported, for several frames
        clock, now = pygame.Clock(), time.perf_counter()
        try:
            while self.scenes:
                before, now = now, time.perf_counter()
                self.frame(min(now - before, LONGEST_FRAME))
                clock.tick(self.screen.frame_rate)
        finally:
            self.close()

    def frame(self, seconds: float) -> None:
        self.seconds += seconds
        for event in pygame.event.get():
            if self.scenes:
                self.handle(event)
        if not self.scenes:
            return
        self._act(self.inputs.repeats(seconds))
        self.jobs.poll()
        self.screen.set_full(self.preferences.window.full_screen)
        surface = self.screen.surface
        if surface.size != self.page.size:
            self.page = Page(surface.size)
            self.gui.set_window_resolution(surface.size)
        self._lay_out(self.scene)
        self.notices.update(seconds)
        self.scene.update(seconds)
        self.gui.update(seconds)
        self.scene.hotspots.clear()
        self.scene.draw(surface)
        self.notices.draw(surface, self.page, self.palette.accent, self.palette.warning)
        self.screen.show(self.scene.caption)

    def close(self) -> None:
        self.quit()
        self.jobs.close()
        self.archive.close()
        self.scores.file.save()  # whatever could not be written before
        self.preferences.file.save()
        self.speaker.hush()
        self.screen.window.destroy()

    def _lay_out(self, scene: Scene) -> None:
        if self._laid_out.get(scene) != (self.page, self.palette):
            self._laid_out[scene], self._background = (self.page, self.palette), None
            scene.lay_out()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.open_dropped(Path(event.file))
        elif not self.scene.take_event(event):
            self.gui.process_events(event)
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
            if not down:
                self.scene.release(action)
            elif action in self.shortcuts:
                self.shortcuts[action]()
            else:
                self.scene.press(action)
