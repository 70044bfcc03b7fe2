"""The menus over a game: pause, and a failed plug-in."""

from functools import partial
from pathlib import Path

from pygame import Surface

from neurocade.game.agents import PluginError
from neurocade.game.controller import PLAYER
from neurocade.game.ui.graphics.assets import TEXT
from neurocade.game.ui.menus.settings import Help, SettingsMenu
from neurocade.game.ui.play.agent_loader import SeatControl
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import PAUSED_RATE, AppContext, Scene

FREEZE = "freeze"  # the action that stops the clock; a finished game goes back to before its end
PASSED_ON = (
    "restart",
    "ai",
    "agents",
    "brain",
    "opponent_brain",
    "think",
    "rewind",
    "step",
    FREEZE,
)


class Pause(MenuScene):
    """The menu over a paused game. It passes most actions on to `play`."""

    title, title_y = "Paused", 160
    floats = True
    column = (310, 220, 340, 420)
    hints = (("confirm", "Select"), ("back", "Resume"), ("restart", "Restart"))

    def __init__(self, play: Scene, control: SeatControl) -> None:
        super().__init__(play.app)
        self._play, self._control = play, control
        self._extra_rows = [row for rows in play.app.extensions[Pause] for row in rows(play)]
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
            *self._extra_rows,
            Row("Restart", lambda: self.press("restart")),
            Row("Choose an agent", partial(self._control.pick, self._hand_to)),
            Row("Settings", lambda: app.push(SettingsMenu(app))),
            Row("Help", lambda: app.push(Help(app))),
            Row(app.home.home_label, app.go_home),
        ]

    def press(self, action: str) -> None:
        if action in ("pause", "back"):
            self.app.pop()
        elif action in PASSED_ON:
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
            Row("Reload it, and carry on", self.leave_and(control.reload), action="reload"),
            Row("Choose another agent", self.leave_and(control.pick)),
            Row(app.home.home_label, app.go_home),
        ]

    def draw_behind(self, surface: Surface) -> None:
        pen = self.pen(surface)
        self.draw_panel(surface, 130, 78, 700, 550)
        pen.write(self.place, 24, self.app.palette.warning, bold=True, width=640, center=(480, 204))
        cause = self.cause[:CAUSE_LETTERS] + "…" * (len(self.cause) > CAUSE_LETTERS)
        pen.paragraph(cause, 19, TEXT, width=640, center=(480, 284))
