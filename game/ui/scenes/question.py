"""Asks before something that cannot be undone."""

from collections.abc import Callable

from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import TEXT
from neurocade.game.ui.lettering import paragraph
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.paint import put
from neurocade.game.ui.rows import Row


class Question(MenuScene):
    column = (310, 358, 340, 120)

    def __init__(self, app: App, words: str, yes: str, act: Callable[[], object]) -> None:
        super().__init__(app)
        self.words, self._yes, self._act = words, yes, act

    def rows(self) -> list[Row]:
        """The harmless answer comes first, for whoever presses Enter twice."""
        warning = self.app.palette.warning
        return [Row("Cancel", self.app.pop), Row(self._yes, self._agree, colour=warning)]

    def draw_behind(self, surface: Surface) -> None:
        page = self.app.page
        self.draw_panel(surface, 220, 210, 520, 292)
        put(
            surface,
            paragraph(self.words, page.px(22), TEXT, page.px(460)),
            center=page.at(480, 286),
        )

    def _agree(self) -> None:
        self.app.pop()
        try:
            self._act()
        except NeurocadeError as error:
            self.app.warn(str(error))
