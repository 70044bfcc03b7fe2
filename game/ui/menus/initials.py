"""Asks for the three letters that stand beside the player's high scores."""

import string

import pygame
from pygame import Rect, Surface

from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, Colour
from neurocade.game.ui.graphics.lettering import neon, text
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import picture, plate, put
from neurocade.game.ui.system.keyboard import Keyboard
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

ALPHABET = string.ascii_uppercase + string.digits + "-"


class Initials:
    """Three letters for a high score: typed, or changed with up and down."""

    def __init__(self, start: str) -> None:
        self._letters, self._cursor = list(start), 0
        self._boxes: list[Rect] = []
        self._typed: int | None = None  # the box that the last key filled

    @property
    def text(self) -> str:
        return "".join(self._letters)

    def take_event(self, event: pygame.Event, keyboard: Keyboard) -> bool:
        if event.type == pygame.KEYDOWN:
            letter, self._typed = keyboard.letter_of(event).strip("[]").upper(), None
            if event.key == pygame.K_BACKSPACE:
                self.press("left")
                return True
            if len(letter) == 1 and letter in ALPHABET:
                self._letters[self._cursor], self._typed = letter, self._cursor
                self.press("right")
                return True
        elif event.type == pygame.TEXTINPUT and self._typed is not None:
            # Only the text that follows a key tells the French - from the 6 that shares it.
            if event.text.upper() in list(ALPHABET):
                self._letters[self._typed] = event.text.upper()
            self._typed = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for index, box in enumerate(self._boxes):
                if box.inflate(0, box.height).collidepoint(event.pos):
                    self._cursor = index
                    self.press("up" if event.pos[1] < box.centery else "down")
        return False

    def press(self, action: str) -> None:
        step = 1 if action in ("right", "up") else -1
        if action in ("left", "right"):
            self._cursor = (self._cursor + step) % len(self._letters)
        elif action in ("up", "down"):
            turned = ALPHABET.index(self._letters[self._cursor]) + step
            self._letters[self._cursor] = ALPHABET[turned % len(ALPHABET)]

    def draw(self, surface: Surface, page: Page, centre: tuple[int, int], accent: Colour) -> None:
        px = page.px
        box = Rect(0, 0, px(68), px(80)).move_to(center=centre)
        self._boxes = [box.move(px(84) * step, 0) for step in (-1, 0, 1)]
        for index, (box, letter) in enumerate(zip(self._boxes, self._letters, strict=True)):
            here = index == self._cursor
            body = plate(box.size, px(12), PANEL, accent if here else RULE, 1, px(10) * here)
            put(surface, body, center=box.center)
            put(surface, neon(letter, px(36), accent if here else TEXT), center=box.center)
            for y, degrees in ((box.top - px(16), 90), (box.bottom + px(16), 270)):
                arrow = picture("chevron", px(16), accent if here else FAINT, degrees)
                put(surface, arrow, center=(box.centerx, y))


class InitialsEntry(MenuScene):
    """However it is left, the letters are remembered."""

    title, title_y = "Your initials", 190
    column = (310, 470, 340, 60)
    hints = (("confirm", "Save"),)

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.initials = Initials(app.preferences.window.initials)

    def rows(self) -> list[Row]:
        return [Row("Save", self.app.pop, lit=True, colour=self.app.palette.gold)]

    def take_event(self, event: pygame.Event) -> bool:
        taken = self.initials.take_event(event, self.app.inputs.keyboard)
        return taken or super().take_event(event)

    def press(self, action: str) -> None:
        (super().press if action in ("confirm", "back") else self.initials.press)(action)

    def shown(self) -> None:
        super().shown()
        pygame.key.start_text_input()

    def closed(self) -> None:
        pygame.key.stop_text_input()
        self.app.preferences.choose("window.initials", self.initials.text)

    def draw_behind(self, surface: Surface) -> None:
        page = self.app.page
        self.draw_panel(surface, 240, 136, 480, 420)
        about = text("For all your high scores. Settings can change them.", page.px(17), FAINT)
        put(surface, about, center=page.at(480, 246))
        self.initials.draw(surface, page, page.at(480, 358), self.app.palette.gold)
