"""One screen of the arcade. The app keeps a stack of them, and runs the top one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from neurocade.game.ui.assets import FAINT, TEXT, Colour
from neurocade.game.ui.lettering import keycap, text
from neurocade.game.ui.notices import draw_spinner
from neurocade.game.ui.paint import put

if TYPE_CHECKING:
    from neurocade.game.ui.app import App

Hint = tuple[str, str]  # an action of game/ui/inputs.py, and what it does here


class Scene:
    in_menu = True  # the arrows and Space navigate, and held directions repeat
    floats = False  # over the scene below, dimmed, in place of the sky
    game: str | None = None  # the one that the scene is about
    home_label = ""  # if games started above it come back here: the words on that button
    ranks_games = True  # and whether those may enter the high scores

    def __init__(self, app: "App") -> None:
        self.app = app
        self.hotspots: list[tuple[Rect, str]] = []  # drawn this frame; a click is that action

    @property
    def caption(self) -> str:
        """For the window's title bar."""
        return ""

    @property
    def two_people(self) -> bool:
        """The second keys for the directions, and the second gamepad, are the rival seat's."""
        return False

    def lay_out(self) -> None:
        """Called before the first frame, and after the size or the palette has changed."""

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
        """Once a frame, with the time since the last."""

    def draw(self, surface: Surface) -> None:
        surface.blit(self.app.background())

    def draw_wait(self, surface: Surface, words: str) -> None:
        app, page = self.app, self.app.page
        draw_spinner(surface, page.at(480, 320), page.px(26), app.palette.gold, app.seconds)
        put(surface, text(words, page.px(22)), center=page.at(480, 396))

    def draw_hint(
        self, surface: Surface, hint: Hint, midleft: tuple[int, int], colour: Colour = TEXT
    ) -> Rect:
        """A key and its meaning, which the mouse can press too."""
        cap, words = self._hint_sprites(hint, colour)
        key = put(surface, cap, midleft=midleft)
        place = key.union(put(surface, words, midleft=(key.right + cap.height // 3, key.centery)))
        self.hotspots.append((place.inflate(cap.height // 2, cap.height // 4), hint[0]))
        return place

    def draw_hints(self, surface: Surface, hints: Sequence[Hint], centre: tuple[int, int]) -> None:
        gap = self.app.page.px(28)
        sprites = [self._hint_sprites(hint, TEXT) for hint in hints]
        width = sum(cap.width + cap.height // 3 + words.width + gap for cap, words in sprites) - gap
        x = centre[0] - width // 2
        for hint in hints:
            x = self.draw_hint(surface, hint, (x, centre[1])).right + gap

    def _hint_sprites(self, hint: Hint, colour: Colour) -> tuple[Surface, Surface]:
        px = self.app.page.px
        cap = keycap(self.app.inputs.label(hint[0]), px(28), colour)
        return cap, text(hint[1], px(17), FAINT if colour == TEXT else colour)
