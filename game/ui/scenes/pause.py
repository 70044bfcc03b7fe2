"""The menu over a paused game."""

from typing import TYPE_CHECKING

from pygame import Surface

from neurocade.game.ui.app import App
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.replay.time_travel import FREEZE
from neurocade.game.ui.rows import Row
from neurocade.game.ui.scenes.help import Help
from neurocade.game.ui.scenes.picker import Picker
from neurocade.game.ui.scenes.settings import SettingsMenu

if TYPE_CHECKING:
    from neurocade.game.ui.scenes.play import Play


class Pause(MenuScene):
    title, title_y = "Paused", 160
    floats = True
    column = (310, 220, 340, 420)
    hints = (("confirm", "Select"), ("back", "Resume"), ("restart", "Restart"))

    def __init__(self, app: App, play: "Play") -> None:
        super().__init__(app)
        self._play = play
        app.speaker.hush()

    @property
    def caption(self) -> str:
        return f"paused at {self._play.drive.match.score}"

    def rows(self) -> list[Row]:
        app = self.app
        return [
            Row("Resume", app.pop, lit=True, colour=app.palette.person),
            Row("Step or rewind", lambda: self.press(FREEZE)),
            Row("Restart", self._restart),
            Row("Choose an agent", self._pick),
            Row("Settings", lambda: app.push(SettingsMenu(app))),
            Row("Help", lambda: app.push(Help(app))),
            Row(app.home.home_label, app.go_home),
        ]

    def press(self, action: str) -> None:
        if action in ("pause", "back"):
            self.app.pop()
        elif action == "restart":
            self._restart()
        elif action in ("ai", "agents", "brain", "rewind", "step", FREEZE):
            self.app.pop()
            self._play.press(action)
        else:
            super().press(action)

    def draw_behind(self, surface: Surface) -> None:
        self.draw_panel(surface, 280, 108, 400, 80 + 60 * len(self.buttons) + 54)

    def _restart(self) -> None:
        self.app.pop()
        self._play.restart()

    def _pick(self) -> None:
        play = self._play
        self.app.push(Picker(self.app, play.game, self._hand_to, play.understudy.agent_seat))

    def _hand_to(self, name: str) -> None:
        self.app.pop()
        self._play.hand_to(name)
