"""Python runs only after the player has said so."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Surface

from neurocade.game.ui.app import App
from neurocade.game.ui.assets import FAINT, TEXT
from neurocade.game.ui.lettering import paragraph, text
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.paint import put
from neurocade.game.ui.rows import Row

RISK = (
    "A plug-in is a program, and can do all that you can on this computer. "
    "Run it only if you trust it."
)
FOLDER_LETTERS = 110


class Consent(MenuScene):
    title, title_y = "Run Python?", 160
    column = (280, 396, 400, 180)

    def __init__(self, app: App, file: str, choices: dict[str, Callable[[], object]]) -> None:
        """Each choice runs the file, after this has closed. The focus starts on refusing."""
        super().__init__(app)
        self._path, self._choices = Path(file), choices

    def rows(self) -> list[Row]:
        warning = self.app.palette.warning
        runs = [Row(label, partial(self._run, label), colour=warning) for label in self._choices]
        return [Row("Do not run it", self.app.pop), *runs]

    def draw_behind(self, surface: Surface) -> None:
        page, px = self.app.page, self.app.page.px
        self.draw_panel(surface, 170, 108, 620, 310 + 60 * len(self.buttons))
        name = text(self._path.name, px(24), self.app.palette.gold, True, px(560))
        put(surface, name, center=page.at(480, 226))
        folder = str(self._path.parent)
        folder = f"…{folder[-FOLDER_LETTERS:]}" if len(folder) > FOLDER_LETTERS else folder
        put(surface, paragraph(f"in {folder}", px(16), FAINT, px(560)), midtop=page.at(480, 248))
        put(surface, paragraph(RISK, px(19), TEXT, px(540)), center=page.at(480, 340))

    def _run(self, label: str) -> None:
        self.app.pop()
        self._choices[label]()
