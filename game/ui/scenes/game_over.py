"""The result of a game, and initials if it made the high scores."""

from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from neurocade.game.core import events
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import FAINT, TEXT
from neurocade.game.ui.games import CABINETS
from neurocade.game.ui.initials import Initials
from neurocade.game.ui.lettering import neon, text
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.paint import put
from neurocade.game.ui.replay.time_travel import FREEZE
from neurocade.game.ui.rows import Row
from neurocade.game.ui.scenes.high_scores import HighScores
from neurocade.game.ui.scores import Result

if TYPE_CHECKING:
    from neurocade.game.ui.scenes.play import Play


class GameOver(MenuScene):
    title_y = 132
    floats = True

    def __init__(self, app: App, play: "Play", result: Result) -> None:
        super().__init__(app)
        self._play, self._result = play, result
        self.title = "You win!" if play.drive.match.state.end == events.WON else "Game over"
        self.reason = ""
        if play.drive.versus:
            self._judge()
        place = app.scores.place(result.table, bool(result.agents), result.score)
        self._place = place if play.drive.ranked else None
        self.initials = Initials(app.preferences.window.initials) if self._place else None
        self._fit()

    def rows(self) -> list[Row]:
        app = self.app
        if self.initials:
            return [Row("Save", self._save, lit=True, colour=app.palette.gold)]
        return [
            Row("Play again", self._again, lit=True, colour=app.palette.person),
            Row("Rewind", lambda: self.press(FREEZE)),
            Row("High scores", lambda: app.push(HighScores(app, self._result.table))),
            Row(app.home.home_label, app.go_home),
        ]

    def take_event(self, event: pygame.Event) -> bool:
        taken = self.initials and self.initials.take_event(event, self.app.inputs.keyboard)
        return taken or super().take_event(event)

    def press(self, action: str) -> None:
        if action == "restart":
            self._again()
        elif action in ("rewind", FREEZE):
            self.app.pop()
            self._play.press(action)
        elif action == "reload" and any(s.understudy.plugin for s in self._play.seats.values()):
            self.app.pop()
            self._play.reload()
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
        verdict = "A new record!" if self._place == 1 else f"Number {self._place} in the table"
        if self._place:
            put(surface, text(verdict, page.px(22), TEXT, True), center=page.at(480, 294))
        helpers = ", ".join(self._result.agents)
        words = f"With AI help: {helpers}" if helpers else "All your own"
        if rivals := self._play.drive.rivals:
            words += f", against {' and '.join(rivals)}"
        credit = text(words, page.px(18), palette.ai if helpers else FAINT, False, page.px(420))
        put(surface, credit, center=page.at(480, 324 if self._place else 306))
        if self.initials:
            self.initials.draw(surface, page, page.at(480, 426), palette.gold)

    def _judge(self) -> None:
        """A person on their own is addressed; otherwise the winner is named."""
        drive = self._play.drive
        verdict = CABINETS[self._play.game].verdict(drive.match.state, drive.match.course.level)
        people = [seat for seat, driver in drive.drivers.items() if not driver]
        self.title, self.reason = verdict.headline, verdict.reason
        if verdict.winner and len(people) == 1:
            self.title = "You win!" if verdict.winner in people else "The AI wins"

    def _fit(self) -> None:
        self.column = (310, 514 if self.initials else 364, 340, 240)
        naming = (("confirm", "Save these initials"),)
        after = (
            ("confirm", "Select"),
            ("rewind", "Rewind"),
            ("restart", "Play again"),
            ("back", "Leave"),
        )
        self.hints = naming if self.initials else after

    def _keep(self) -> None:
        if self.initials:
            self.app.preferences.choose("window.initials", self.initials.text)
            self._result.keep(self.app.scores, self.initials.text)
            self.initials = None

    def _save(self) -> None:
        self._keep()
        self._fit()
        self.lay_out()

    def _again(self) -> None:
        self.app.pop()
        self._play.restart()
