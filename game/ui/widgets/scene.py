"""Scene, the base of every screen, and AppContext, all that a scene may use."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pygame
from pygame import Rect, Surface

from neurocade.game.agents import AgentSource
from neurocade.game.core.config import Config
from neurocade.game.ui.graphics.assets import FAINT, TEXT, Colour, Palette, palette_named
from neurocade.game.ui.graphics.lettering import keycap, text
from neurocade.game.ui.graphics.page import Notices, Page, backdrop, draw_spinner
from neurocade.game.ui.graphics.paint import blurred, put
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.system.history import Archive, Scores
from neurocade.game.ui.system.inputs import Inputs
from neurocade.game.ui.system.jobs import Jobs
from neurocade.game.ui.system.progress import Achievements
from neurocade.game.ui.system.record import PlayerRecord
from neurocade.game.ui.system.sound import Speaker
from neurocade.game.ui.system.storage import SMALLEST, Preferences
from neurocade.game.ui.system.warm_up import Compiler

Hint = tuple[str, str]  # an action, as system/inputs.py names it, and what it does here
HINT_SIZE = 17
GAME_RATE, MENU_RATE, PAUSED_RATE = math.inf, 30, 2  # pictures a second


class Scene:
    """One screen. The app keeps a stack of them, and runs the top one."""

    title = ""
    in_menu = True  # the arrows and Space navigate, and held directions repeat
    floats = False  # over the scene below, dimmed, in place of the sky
    game = ""  # the one that the scene is about, if any
    home_label = ""  # if games started above it come back here: the words on that button
    ranks_games = True  # and whether those may enter the high scores
    is_practice = False  # or are only recorded as practice
    occasion = ""  # and what their recordings call them, if they are not ordinary games

    def __init__(self, app: "AppContext") -> None:
        self.app = app
        self.hotspots: list[tuple[Rect, str]] = []  # drawn this frame; a click is that action

    @property
    def caption(self) -> str:
        """The caption stands in the window's title bar."""
        return self.title

    @property
    def two_people(self) -> bool:
        """The second keys for the directions, and the second gamepad, are the rival seat's."""
        return False

    @property
    def idle_rate(self) -> float:
        """It needs this many pictures a second while nobody touches anything."""
        return MENU_RATE if self.in_menu else GAME_RATE

    @property
    def has_music(self) -> bool:
        return self.in_menu and not self.floats

    def lay_out(self) -> None:
        """It is called before the first frame, and after the size or the palette has changed."""

    def shown(self) -> None:
        """It has come to the top."""

    def hidden(self) -> None:
        """It has been covered, or is about to close."""

    def closed(self) -> None:
        """It has left the stack, perhaps because the program is ending."""

    def take_event(self, event: pygame.Event) -> bool:
        """Sees every event first. True keeps it from becoming an action."""
        return False

    def take_agent(self, path: Path) -> bool:
        """An agent file was dropped. False leaves it to start a game of its own."""
        return False

    def take_level(self, path: Path) -> bool:
        """A level file was dropped. False leaves it to the new-game screen."""
        return False

    def press(self, action: str) -> None:
        if action == "back":
            self.app.speaker.play("back")
            self.app.pop()

    def release(self, action: str) -> None:
        """The key or button for an action was let go."""

    def update(self, seconds: float) -> None:
        """It is called once a frame, with the time since the last."""

    def give_up(self, problem: str) -> None:
        self.app.warn(problem)
        self.app.pop()

    def leave_and(self, act: Callable[[], object]) -> Callable[[], None]:
        """Makes the act of a menu's row, which closes this scene and then acts."""

        def leave() -> None:
            self.app.pop()
            act()

        return leave

    def draw(self, surface: Surface) -> None:
        surface.blit(self.app.background())

    def pen(self, surface: Surface, area: Rect | None = None) -> Pen:
        """Returns a pen for the whole page, or for an area of the window in pixels."""
        return Pen(surface, self.app.page, area)

    def draw_wait(self, surface: Surface, words: str) -> None:
        pen = self.pen(surface)
        draw_spinner(surface, pen.at(480, 320), pen.px(26), self.app.palette.gold, self.app.seconds)
        pen.write(words, 22, center=(480, 396))

    def draw_hint(
        self,
        surface: Surface,
        hint: Hint,
        midleft: tuple[int, int],
        colour: Colour = TEXT,
        pixels: int = 0,
    ) -> Rect:
        """Draws a key and its meaning, which the mouse can press too. `pixels` sizes the words."""
        cap, words = self._hint_sprites(hint, colour, pixels or self.app.page.px(HINT_SIZE))
        key = put(surface, cap, midleft=midleft)
        place = key.union(put(surface, words, midleft=(key.right + cap.height // 3, key.centery)))
        self.hotspots.append((place.inflate(cap.height // 2, cap.height // 4), hint[0]))
        return place

    def draw_hints(self, surface: Surface, hints: Sequence[Hint], centre: tuple[int, int]) -> None:
        """Draws a line of hints. It has larger text only if it then fits in the window."""
        page = self.app.page
        gap, room = page.px(28), 2 * min(centre[0], page.size[0] - centre[0])
        for pixels in (page.letters(HINT_SIZE), page.px(HINT_SIZE)):
            sprites = [self._hint_sprites(hint, TEXT, pixels) for hint in hints]
            width = sum(cap.width + cap.height // 3 + words.width + gap for cap, words in sprites)
            if width <= room:
                break
        x = centre[0] - (width - gap) // 2
        for hint in hints:
            x = self.draw_hint(surface, hint, (x, centre[1]), pixels=pixels).right + gap

    def _hint_sprites(self, hint: Hint, colour: Colour, pixels: int) -> tuple[Surface, Surface]:
        cap = keycap(self.app.inputs.label(hint[0]), self.app.page.px(28), colour)
        return cap, text(hint[1], pixels, FAINT if colour == TEXT else colour)


class AppContext:
    """All that a scene may use: the stack of scenes, and the services that they share."""

    def __init__(self, config: Config, registry: AgentSource, compiler: Compiler) -> None:
        self.registry, self.compiler = registry, compiler
        self.notices, self.jobs = Notices(), Jobs()
        self.preferences = Preferences(config, self.warn)
        self.scores = Scores(self.warn)
        self.achievements = Achievements(self.warn)
        self.record = PlayerRecord(self.warn)
        self.archive = Archive(self.jobs, self.scores, self.warn)
        self.inputs, self.speaker = Inputs(self.preferences, self.warn), Speaker(self.preferences)
        self.page = Page(SMALLEST)  # until the window is open
        pygame.font.init()
        self.scenes: list[Scene] = []
        self.seconds = 0.0
        self.shortcuts: dict[str, Callable[[], None]] = {  # actions that work in every scene
            "mute": self.toggle_mute,
            "full_screen": self.toggle_full_screen,
        }
        # What higher layers add to a kind of scene. Its docstring says what it takes.
        self.extensions: dict[type[Scene], list[Callable[..., Any]]] = defaultdict(list)
        self._laid_out: dict[Scene, tuple[Page, Palette]] = {}
        self._background: Surface | None = None

    @property
    def palette(self) -> Palette:
        window = self.preferences.window
        return palette_named(window.palette, flashes=not window.less_flashing)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def home(self) -> Scene:
        """A game returns to the main menu, or the editor that is testing its draft."""
        return next((scene for scene in reversed(self.scenes) if scene.home_label), self.scenes[0])

    def tell(self, words: str) -> None:
        self.notices.add(words, warning=False)

    def warn(self, words: str) -> None:
        self.notices.add(words, warning=True)

    def toggle_mute(self) -> None:
        self.preferences.choose("window.muted", not self.preferences.window.muted)
        self.speaker.stop()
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
        """Returns what lies behind a menu: the sky, or the game that it has interrupted."""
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

    def _lay_out(self, scene: Scene) -> None:
        if self._laid_out.get(scene) != (self.page, self.palette):
            self._laid_out[scene], self._background = (self.page, self.palette), None
            scene.lay_out()
