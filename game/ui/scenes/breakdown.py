"""The pause after a plug-in has failed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Surface

from neurocade.game.agents import PluginError
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import TEXT
from neurocade.game.ui.lettering import paragraph, text
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.paint import put
from neurocade.game.ui.rows import Row

if TYPE_CHECKING:
    from neurocade.game.ui.scenes.play import Play

CAUSE_LETTERS = 200


class Breakdown(MenuScene):
    title, title_y = "The plug-in failed", 130
    floats = True
    column = (280, 366, 400, 240)
    hints = (("confirm", "Select"), ("reload", "Reload"), ("back", "Take over"))

    def __init__(self, app: App, play: "Play", seat: Seat, error: PluginError) -> None:
        super().__init__(app)
        self._play, self._seat = play, seat
        self.place = Path(error.file).name + (f", line {error.line}" if error.line else "")
        self.cause = error.cause[:1].upper() + error.cause[1:]
        app.speaker.hush()
        app.speaker.play("warning")

    def rows(self) -> list[Row]:
        app, seating = self.app, self._play.seats[self._seat]
        take_over = "Take over" if self._seat == PLAYER else "Player 2 takes over"
        return [
            Row(take_over, app.pop, lit=True, colour=app.palette.person),
            Row("Reload it, and carry on", partial(self._leave, seating.reload)),
            Row("Choose another agent", partial(self._leave, seating.pick)),
            Row("Main menu", app.go_home),
        ]

    def press(self, action: str) -> None:
        if action == "reload":
            self._leave(self._play.seats[self._seat].reload)
        else:
            super().press(action)

    def draw_behind(self, surface: Surface) -> None:
        page, px = self.app.page, self.app.page.px
        self.draw_panel(surface, 130, 78, 700, 550)
        place = text(self.place, px(24), self.app.palette.warning, True, px(640))
        put(surface, place, center=page.at(480, 204))
        cause = self.cause[:CAUSE_LETTERS] + "…" * (len(self.cause) > CAUSE_LETTERS)
        put(surface, paragraph(cause, px(19), TEXT, px(640)), center=page.at(480, 284))

    def _leave(self, then: Callable[[], object]) -> None:
        self.app.pop()
        then()
