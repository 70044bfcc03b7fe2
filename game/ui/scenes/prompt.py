"""Asks for a line of text: typed, pasted, or turned letter by letter with a gamepad."""

import string
from collections.abc import Callable

import pygame
from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import FAINT, FLOOR, PANEL, RULE, WHITE, mix
from neurocade.game.ui.lettering import neon, paragraph, text
from neurocade.game.ui.paint import plate, put
from neurocade.game.ui.scene import Scene

LETTERS = string.ascii_lowercase + string.digits + "-"
GAMEPAD = "On a gamepad, up and down turn the last character, and right and left add and remove."
PASSED_ON = ("return", "enter", "escape", "up", "left", "down", "right", "f11")


class Prompt(Scene):
    def __init__(
        self,
        app: App,
        title: str,
        offer: str,
        longest: int,
        accept: Callable[[str], object],
        wheel: str = LETTERS,
    ) -> None:
        """`accept` refuses by raising NeurocadeError, and keeps this open by covering it."""
        super().__init__(app)
        self.title, self.words, self.problem = title, offer, ""
        self._longest, self._accept, self._wheel = longest, accept, wheel
        self._selected = True  # typing replaces the offer
        self._listening = False  # the key that opened this is followed by its letter

    @property
    def caption(self) -> str:
        return self.title

    def shown(self) -> None:
        pygame.key.start_text_input()

    def hidden(self) -> None:
        pygame.key.stop_text_input()  # or a key held in the next game opens the accent picker

    def update(self, seconds: float) -> None:
        self._listening = True

    def take_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT and self._listening:
            self._type(event.text)
        elif event.type == pygame.KEYDOWN:
            name, commands = (
                self.app.inputs.keyboard.letter_of(event),
                event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI),
            )
            if name in ("backspace", "delete"):
                self._change("" if self._selected or commands else self.words[:-1])
            elif commands and name == "v":
                self._type(pygame.scrap.get_text().strip())
            elif name in ("left", "right") and self._selected:
                self._selected = False
                return True
            return name not in PASSED_ON
        return False

    def press(self, action: str) -> None:
        words, wheel = self.words, self._wheel
        if action == "confirm":
            self._confirm()
        elif action in ("up", "down"):
            turned = wheel.find(words[-1:].lower()) + (1 if action == "up" else -1)
            self._change(words[:-1] + wheel[turned % len(wheel)])
        elif action in ("left", "right"):
            self._change(words + wheel[0] if action == "right" else words[:-1])
        else:
            super().press(action)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        page, px, palette = self.app.page, self.app.page.px, self.app.palette
        panel, box = page.rect(150, 200, 660, 310), page.rect(180, 296, 600, 60)
        put(surface, plate(panel.size, px(18), PANEL, RULE, 0.94), center=panel.center)
        put(surface, neon(self.title, px(28), palette.accent), center=page.at(480, 248))
        put(surface, plate(box.size, px(10), FLOOR, palette.accent, 1, px(10)), center=box.center)
        size, room = px(26), box.width - px(30)
        words = text(self.words, min(size, size * room // text(self.words, size).width), WHITE)
        place = words.get_rect(center=box.center)
        if self._selected:
            surface.fill(mix(FLOOR, palette.accent, 0.35), place.inflate(px(8), 0))
        elif self.app.seconds % 1 < 0.6:
            surface.fill(WHITE, (place.right + px(2), box.centery - px(15), px(2), px(30)))
        put(surface, words, center=box.center)
        colour = palette.warning if self.problem else FAINT
        note = paragraph(self.problem or GAMEPAD, px(18 if self.problem else 15), colour, box.width)
        put(surface, note, center=page.at(480, 402))
        self.draw_hints(surface, [("confirm", "OK"), ("back", "Cancel")], page.at(480, 470))

    def _type(self, letters: str) -> None:
        self._change(letters if self._selected else self.words + letters)

    def _change(self, words: str) -> None:
        if len(words) > max(self._longest, len(self.words)):
            self.problem = f"There is room for {self._longest} characters."
        else:
            self.words, self.problem, self._selected = words, "", False

    def _confirm(self) -> None:
        try:
            self._accept(self.words)
        except NeurocadeError as error:
            self.problem = str(error)
            self.app.speaker.play("warning")
        else:
            if self.app.scene is self:
                self.app.pop()
