"""The menus over a game: pause, a failed plug-in, and game over."""

import string
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from neurocade.game.agents import PluginError
from neurocade.game.controller import PLAYER
from neurocade.game.core import events
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, Colour
from neurocade.game.ui.graphics.lettering import neon, paragraph, text
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import picture, plate, put
from neurocade.game.ui.menus.high_scores import HighScores
from neurocade.game.ui.menus.settings import Help, SettingsMenu
from neurocade.game.ui.play.agent_loader import SeatControl
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.history import GameResult
from neurocade.game.ui.system.keyboard import Keyboard
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import PAUSED_RATE, AppContext, Scene

FREEZE = "freeze"  # the action that stops the clock; a finished game goes back to before its end


class Pause(MenuScene):
    """The menu over a paused game. It passes most actions on to `play`."""

    title, title_y = "Paused", 160
    floats = True
    column = (310, 220, 340, 420)
    hints = (("confirm", "Select"), ("back", "Resume"), ("restart", "Restart"))

    def __init__(self, play: Scene, control: SeatControl) -> None:
        super().__init__(play.app)
        self._play, self._control = play, control
        play.app.speaker.stop()

    @property
    def idle_rate(self) -> float:
        return PAUSED_RATE

    @property
    def caption(self) -> str:
        return f"paused at {self._control.live().match.score}"

    def rows(self) -> list[Row]:
        app = self.app
        return [
            Row("Resume", app.pop, lit=True, colour=app.palette.person),
            Row("Step or rewind", lambda: self.press(FREEZE)),
            Row("Restart", lambda: self.press("restart")),
            Row("Choose an agent", partial(self._control.pick, self._hand_to)),
            Row("Settings", lambda: app.push(SettingsMenu(app))),
            Row("Help", lambda: app.push(Help(app))),
            Row(app.home.home_label, app.go_home),
        ]

    def press(self, action: str) -> None:
        if action in ("pause", "back"):
            self.app.pop()
        elif action in ("restart", "ai", "agents", "brain", "rewind", "step", FREEZE):
            self.app.pop()
            self._play.press(action)
        else:
            super().press(action)

    def draw_behind(self, surface: Surface) -> None:
        self.draw_panel(surface, 280, 108, 400, 80 + 60 * len(self.buttons) + 54)

    def _hand_to(self, name: str) -> None:
        self.app.pop()
        self._control.hand_to(name)


CAUSE_LETTERS = 200


class PluginFailure(MenuScene):
    """The menu that says where a plug-in failed, and offers ways to go on."""

    title, title_y = "The plug-in failed", 130
    floats = True
    column = (280, 366, 400, 240)
    hints = (("confirm", "Select"), ("reload", "Reload"), ("back", "Take over"))

    def __init__(self, app: AppContext, control: SeatControl, error: PluginError) -> None:
        super().__init__(app)
        self._control = control
        self.place = Path(error.file).name + (f", line {error.line}" if error.line else "")
        self.cause = error.cause[:1].upper() + error.cause[1:]
        app.speaker.stop()
        app.speaker.play("warning")

    def rows(self) -> list[Row]:
        app, control = self.app, self._control
        take_over = "Take over" if control.seat == PLAYER else "Player 2 takes over"
        return [
            Row(take_over, app.pop, lit=True, colour=app.palette.person),
            Row("Reload it, and carry on", self.leave_and(control.reload)),
            Row("Choose another agent", self.leave_and(control.pick)),
            Row("Main menu", app.go_home),
        ]

    def press(self, action: str) -> None:
        if action == "reload":
            self.app.pop()
            self._control.reload()
        else:
            super().press(action)

    def draw_behind(self, surface: Surface) -> None:
        page, px = self.app.page, self.app.page.px
        self.draw_panel(surface, 130, 78, 700, 550)
        place = text(self.place, px(24), self.app.palette.warning, True, px(640))
        put(surface, place, center=page.at(480, 204))
        cause = self.cause[:CAUSE_LETTERS] + "…" * (len(self.cause) > CAUSE_LETTERS)
        put(surface, paragraph(cause, px(19), TEXT, px(640)), center=page.at(480, 284))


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


class GameOver(MenuScene):
    """The result of a game, and initials if it made the high scores."""

    title_y = 132
    floats = True

    def __init__(
        self, play: Scene, live: LiveMatch, result: GameResult, can_reload: bool = False
    ) -> None:
        super().__init__(app := play.app)
        self._play, self._live, self._result = play, live, result
        self._passed_on = ("restart", "rewind", FREEZE, *["reload"] * can_reload)
        self.title = "You win!" if live.match.state.end == events.WON else "Game over"
        self.reason = ""
        if live.versus:
            self._name_winner()
        place = app.scores.place(result.table, bool(result.agents), result.score)
        self._place = place if live.ranked else None
        self.initials = Initials(app.preferences.window.initials) if self._place else None
        self._arrange_rows()

    def rows(self) -> list[Row]:
        app = self.app
        if self.initials:
            return [Row("Save", self._save, lit=True, colour=app.palette.gold)]
        return [
            Row("Play again", lambda: self.press("restart"), lit=True, colour=app.palette.person),
            Row("Rewind", lambda: self.press(FREEZE)),
            Row("High scores", lambda: app.push(HighScores(app, self._result.table))),
            Row(app.home.home_label, app.go_home),
        ]

    def take_event(self, event: pygame.Event) -> bool:
        taken = self.initials and self.initials.take_event(event, self.app.inputs.keyboard)
        return taken or super().take_event(event)

    def press(self, action: str) -> None:
        if action in self._passed_on:
            self.app.pop()
            self._play.press(action)
        elif action == "back":
            (self._save if self.initials else self.app.go_home)()
        elif self.initials and action != "confirm":
            self.initials.press(action)
        else:
            super().press(action)

    def shown(self) -> None:
        super().shown()
        if self.initials:
            pygame.key.start_text_input()

    def closed(self) -> None:
        pygame.key.stop_text_input()
        self._keep()

    def draw_behind(self, surface: Surface) -> None:
        page, palette = self.app.page, self.app.palette
        self.draw_panel(surface, *((190, 76, 580, 546) if self.reason else (250, 76, 460, 546)))
        label, height, y = ("Score ", 32, 244) if self.reason else ("", 56, 226)
        score = neon(f"{label}{self._result.score:,}", page.px(height), palette.gold, page.px(400))
        put(surface, score, center=page.at(480, y))
        reason = text(self.reason, page.px(19), TEXT, False, page.px(540))
        put(surface, reason, center=page.at(480, 186))
        rank = "A new record!" if self._place == 1 else f"Number {self._place} in the table"
        if self._place:
            put(surface, text(rank, page.px(22), TEXT, True), center=page.at(480, 294))
        helpers = ", ".join(self._result.agents)
        words = f"With AI help: {helpers}" if helpers else "All your own"
        if rivals := self._live.rivals:
            words += f", against {' and '.join(rivals)}"
        credit = text(words, page.px(18), palette.ai if helpers else FAINT, False, page.px(420))
        put(surface, credit, center=page.at(480, 324 if self._place else 306))
        if self.initials:
            self.initials.draw(surface, page, page.at(480, 426), palette.gold)

    def _name_winner(self) -> None:
        """A person on their own is addressed; otherwise the winner is named."""
        live = self._live
        winner = game_ui(live.match.course.game).winner(live.match.state, live.match.course.level)
        people = [seat for seat, driver in live.drivers.items() if not driver]
        self.title, self.reason = winner.headline, winner.reason
        if winner.seat and len(people) == 1:
            self.title = "You win!" if winner.seat in people else "The AI wins"

    def _arrange_rows(self) -> None:
        self.column = (310, 514 if self.initials else 364, 340, 240)
        after = ("rewind", "Rewind"), ("restart", "Play again"), ("back", "Leave")
        naming = (("confirm", "Save these initials"),)
        self.hints = naming if self.initials else (("confirm", "Select"), *after)

    def _keep(self) -> None:
        if self.initials:
            self.app.preferences.choose("window.initials", self.initials.text)
            self._result.keep(self.app.scores, self.initials.text)
            self.initials = None

    def _save(self) -> None:
        self._keep()
        self._arrange_rows()
        self.lay_out()
