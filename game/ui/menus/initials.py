"""Asks for the three letters that stand beside the player's high scores."""

import string

import pygame
from pygame import Rect, Surface

from neurocade.game.ui.graphics.assets import FAINT, RULE, TEXT, Colour
from neurocade.game.ui.graphics.paint import picture
from neurocade.game.ui.graphics.pen import Pen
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

    def draw(self, row: Pen, accent: Colour) -> None:
        boxes = [row.part(84 * index, 0, 68, 80) for index in range(len(self._letters))]
        self._boxes = [box.area for box in boxes]
        for index, (box, letter) in enumerate(zip(boxes, self._letters, strict=True)):
            here = index == self._cursor
            box.panel(12, accent if here else RULE, glow=10 if here else 0)
            box.neon(letter, 36, accent if here else TEXT, center=box.centre)
            for y, degrees in ((-16, 90), (box.height + 16, 270)):
                arrow = picture("chevron", box.px(16), accent if here else FAINT, degrees)
                box.put(arrow, center=(box.middle, y))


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
        pen = self.pen(surface)
        self.draw_panel(surface, 240, 136, 480, 420)
        pen.write(
            "For all your high scores. Settings can change them.", 17, FAINT, center=(480, 246)
        )
        self.initials.draw(pen.part(362, 318, 236, 80), self.app.palette.gold)
