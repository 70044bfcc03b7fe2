"""Scenes that ask one thing: yes or no, whether to run a Python file, or a line of text."""

import math
import string
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import ADDRESS, without_password
from neurocade.game.ui.graphics.assets import FAINT, FLOOR, TEXT, WHITE, mix
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.system.inputs import FIRST_REPEAT
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext, Scene


class Question(MenuScene):
    """Asks before something that cannot be undone."""

    column = (310, 358, 340, 120)

    def __init__(self, app: AppContext, words: str, yes: str, act: Callable[[], object]) -> None:
        super().__init__(app)
        self.words, self._yes, self._act = words, yes, act
        self.floats = not app.scene.in_menu  # a game stays in sight
        app.speaker.stop()

    def rows(self) -> list[Row]:
        """The harmless answer comes first, for whoever presses Enter twice."""
        warning = self.app.palette.warning
        return [Row("Cancel", self.app.pop), Row(self._yes, self._agree, colour=warning)]

    def draw_behind(self, surface: Surface) -> None:
        pen = self.pen(surface)
        self.draw_panel(surface, 220, 210, 520, 292)
        pen.paragraph(self.words, 22, TEXT, width=460, center=(480, 286))

    def _agree(self) -> None:
        self.app.pop()
        try:
            self._act()
        except NeurocadeError as error:
            self.app.warn(str(error))


RISK = (
    "A plug-in is a program, and can do all that you can on this computer. "
    "Run it only if you trust it."
)
ADDRESS_RISK = "Each position of the game will be sent to this address."
FOLDER_LETTERS = 110


class Consent(MenuScene):
    """Asks before a Python file is run, or before a stored address is contacted."""

    title, title_y = "Run Python?", 160
    column = (280, 396, 400, 180)

    def __init__(
        self, app: AppContext, file: str, choices: dict[str, Callable[[], object]]
    ) -> None:
        """Each choice runs the file, after this has closed. The focus starts on refusing."""
        super().__init__(app)
        self._choices, folder = choices, str(Path(file).parent)
        folder = f"…{folder[-FOLDER_LETTERS:]}" if len(folder) > FOLDER_LETTERS else folder
        self._name, self._place, self._risk = Path(file).name, f"in {folder}", RISK
        self._refusal = "Do not run it"
        if ADDRESS.search(file):
            self.title, self._refusal = "Contact a server?", "Do not contact it"
            self._name, self._place, self._risk = without_password(file), "", ADDRESS_RISK

    def rows(self) -> list[Row]:
        warning = self.app.palette.warning
        runs = [
            Row(label, self.leave_and(run), colour=warning) for label, run in self._choices.items()
        ]
        return [Row(self._refusal, self.app.pop), *runs]

    def draw_behind(self, surface: Surface) -> None:
        pen = self.pen(surface)
        self.draw_panel(surface, 170, 108, 620, 310 + 60 * len(self.buttons))
        pen.write(self._name, 24, self.app.palette.gold, bold=True, width=560, center=(480, 226))
        pen.paragraph(self._place, 16, FAINT, width=560, midtop=(480, 248))
        pen.paragraph(self._risk, 19, TEXT, width=540, center=(480, 340))


LETTERS = string.ascii_lowercase + string.digits + "-"
GAMEPAD = "On a gamepad, up and down turn the last character, and right and left add and remove."
PASSED_ON = ("return", "enter", "escape", "up", "left", "down", "right", "f11")
ERASE_REPEAT = 0.04  # seconds a character, while Backspace is held


class Prompt(Scene):
    """Asks for a line of text: typed, pasted, or entered letter by letter with a gamepad."""

    def __init__(
        self,
        app: AppContext,
        title: str,
        offer: str,
        longest: int,
        accept: Callable[[str], object],
        alphabet: str = LETTERS,
    ) -> None:
        """`accept` may refuse by raising NeurocadeError. If it opens a scene, this stays below."""
        super().__init__(app)
        self.title, self.words, self.problem = title, offer, ""
        self._longest, self._accept, self._alphabet = longest, accept, alphabet
        self._selected = True  # typing replaces the offer
        self._listening = False  # the key that opened this is followed by its letter
        self._erase_in = math.inf  # seconds, until a held Backspace repeats

    def shown(self) -> None:
        pygame.key.start_text_input()

    def hidden(self) -> None:
        pygame.key.stop_text_input()  # or a key held in the next game opens the accent picker
        self._erase_in = math.inf

    def update(self, seconds: float) -> None:
        self._listening = True
        self._erase_in -= seconds
        if self._erase_in <= 0:
            self._erase_in = ERASE_REPEAT
            self._change(self.words[:-1])

    def take_event(self, event: pygame.Event) -> bool:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._erase_in = math.inf
        if event.type == pygame.TEXTINPUT and self._listening:
            self._type(event.text)
        elif event.type == pygame.KEYDOWN:
            name = self.app.inputs.keyboard.letter_of(event)
            commands = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
            if name in ("backspace", "delete"):
                self._change("" if self._selected or commands else self.words[:-1])
                self._erase_in = FIRST_REPEAT
            elif commands and name == "v":
                self._type(pygame.scrap.get_text().strip())
            elif name in ("left", "right") and self._selected:
                self._selected = False
                return True
            return name not in PASSED_ON
        return False

    def press(self, action: str) -> None:
        words, alphabet = self.words, self._alphabet
        if action == "confirm":
            self._confirm()
        elif action in ("up", "down"):
            turned = alphabet.find(words[-1:].lower()) + (1 if action == "up" else -1)
            self._change(words[:-1] + alphabet[turned % len(alphabet)])
        elif action in ("left", "right"):
            self._change(words + alphabet[0] if action == "right" else words[:-1])
        else:
            super().press(action)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        pen = self.pen(surface)
        px, palette = self.app.page.px, self.app.palette
        box = pen.rect(180, 296, 600, 60)
        pen.part(150, 200, 660, 310).panel(18, opacity=0.94)
        pen.neon(self.title, 28, palette.accent, center=(480, 248))
        self.pen(surface, box).panel(10, palette.accent, glow=10, fill=FLOOR)
        size, room = px(26), box.width - px(30)
        words = text(self.words, min(size, size * room // text(self.words, size).width), WHITE)
        place = words.get_rect(center=box.center)
        if self._selected:
            surface.fill(mix(FLOOR, palette.accent, 0.35), place.inflate(px(8), 0))
        elif self.app.seconds % 1 < 0.6:
            surface.fill(WHITE, (place.right + px(2), box.centery - px(15), px(2), px(30)))
        put(surface, words, center=box.center)
        colour = palette.warning if self.problem else FAINT
        pen.paragraph(
            self.problem or GAMEPAD,
            18 if self.problem else 15,
            colour,
            width=600,
            center=(480, 402),
        )
        self.draw_hints(surface, [("confirm", "OK"), ("back", "Cancel")], pen.at(480, 470))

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
