"""The menu over a paused game."""

from typing import TYPE_CHECKING

from pygame import Surface

from game.ui.app import App
from game.ui.menu import MenuScene
from game.ui.replay.time_travel import FREEZE
from game.ui.rows import Row
from game.ui.scenes.help import Help
from game.ui.scenes.picker import Picker
from game.ui.scenes.settings import SettingsMenu

if TYPE_CHECKING:
    from game.ui.scenes.play import Play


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
            Row("Resume", self._resume, lit=True, colour=app.palette.person),
            Row("Step or rewind", lambda: self.press(FREEZE)),
            Row("Restart", self._restart),
            Row("Choose an agent", lambda: app.push(Picker(app, self._play.game, self._hand_to))),
            Row("Settings", lambda: app.push(SettingsMenu(app))),
            Row("Help", lambda: app.push(Help(app))),
            Row(app.home.home_label, app.go_home),
        ]

    def press(self, action: str) -> None:
        if action in ("pause", "back"):
            self._resume()
        elif action == "restart":
            self._restart()
        elif action in ("ai", "agents", "rewind", "step", FREEZE):
            self._resume()
            self._play.press(action)
        else:
            super().press(action)

    def draw_behind(self, surface: Surface) -> None:
        self.draw_panel(surface, 280, 108, 400, 80 + 60 * len(self.buttons) + 54)

    def _resume(self) -> None:
        self.app.pop()
        self._play.drive.ease_in()

    def _restart(self) -> None:
        self.app.pop()
        self._play.restart()

    def _hand_to(self, name: str) -> None:
        self._resume()
        self._play.hand_to(name)
