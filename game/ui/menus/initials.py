"""Asks for the three letters that stand beside the player's high scores."""

import string

import pygame
from pygame import Rect, Surface

from neurocade.game.ui.graphics.assets import FAINT, RULE, TEXT
from neurocade.game.ui.graphics.paint import picture
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

ALPHABET = string.ascii_uppercase + string.digits + "-"
PURPOSE = "For all your high scores. Settings can change them."


class InitialsEntry(MenuScene):
    """The letters are typed, or changed with up and down. However it is left, they are kept."""

    title, title_y = "Your initials", 190
    column = (310, 470, 340, 60)
    hints = (("confirm", "Save"),)

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.letters, self._cursor = list(app.preferences.window.initials), 0
        self._boxes: list[Rect] = []
        self._typed: int | None = None  # the box that the last key filled

    def rows(self) -> list[Row]:
        return [Row("Save", self.app.pop, lit=True, colour=self.app.palette.gold)]

    def take_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN:
            letter = self.app.inputs.keyboard.letter_of(event).strip("[]").upper()
            self._typed = None
            if event.key == pygame.K_BACKSPACE:
                self.press("left")
                return True
            if len(letter) == 1 and letter in ALPHABET:
                self.letters[self._cursor], self._typed = letter, self._cursor
                self.press("right")
                return True
        elif event.type == pygame.TEXTINPUT and self._typed is not None:
            # Only the text that follows a key tells the French - from the 6 that shares it.
            if event.text.upper() in list(ALPHABET):
                self.letters[self._typed] = event.text.upper()
            self._typed = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for index, box in enumerate(self._boxes):
                if box.inflate(0, box.height).collidepoint(event.pos):
                    self._cursor = index
                    self.press("up" if event.pos[1] < box.centery else "down")
        return super().take_event(event)

    def press(self, action: str) -> None:
        step = 1 if action in ("right", "up") else -1
        if action in ("left", "right"):
            self._cursor = (self._cursor + step) % len(self.letters)
        elif action in ("up", "down"):
            turned = ALPHABET.index(self.letters[self._cursor]) + step
            self.letters[self._cursor] = ALPHABET[turned % len(ALPHABET)]
        else:
            super().press(action)

    def shown(self) -> None:
        super().shown()
        pygame.key.start_text_input()

    def closed(self) -> None:
        pygame.key.stop_text_input()
        self.app.preferences.choose("window.initials", "".join(self.letters))

    def draw_behind(self, surface: Surface) -> None:
        pen, gold = self.pen(surface), self.app.palette.gold
        self.draw_panel(surface, 240, 136, 480, 420)
        pen.write(PURPOSE, 17, FAINT, center=(480, 246))
        boxes = [pen.part(362 + 84 * index, 318, 68, 80) for index in range(len(self.letters))]
        self._boxes = [box.area for box in boxes]
        for index, (box, letter) in enumerate(zip(boxes, self.letters, strict=True)):
            here = index == self._cursor
            box.panel(12, gold if here else RULE, glow=10 if here else 0)
            box.neon(letter, 36, gold if here else TEXT, center=box.centre)
            for y, degrees in ((-16, 90), (box.height + 16, 270)):
                arrow = picture("chevron", box.px(16), gold if here else FAINT, degrees)
                box.put(arrow, center=(box.middle, y))
