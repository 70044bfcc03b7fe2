"""The editor's commands as a menu, where a gamepad can reach them."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Surface

from neurocade.game.ui.editor.commands import Command, commands
from neurocade.game.ui.menu import GAP, MenuScene
from neurocade.game.ui.rows import Row

if TYPE_CHECKING:
    from neurocade.game.ui.editor.screen import Editor


class EditorMenu(MenuScene):
    floats = True
    column = (290, 38, 380, 610)
    row_height = 33

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor.app)
        self._editor = editor

    def rows(self) -> list[Row]:
        app, draft = self.app, self._editor.draft
        width, height = map(str, draft.size)
        return [
            Row("Carry on", app.pop, colour=app.palette.person),
            *map(self._row, commands(self._editor)),
            Row("Width", turn=lambda step: draft.resize(step, 0), value=width),
            Row("Height", turn=lambda step: draft.resize(0, step), value=height),
            Row("Open another", lambda: app.restack(app.scenes[:-2])),
            Row("Main menu", lambda: app.restack(app.scenes[:1])),
        ]

    def press(self, action: str) -> None:
        super().press("back" if action == "pause" else action)

    def draw_behind(self, surface: Surface) -> None:
        self.draw_panel(surface, 270, 20, 420, 28 + (self.row_height + GAP) * len(self.buttons))

    def _row(self, command: Command) -> Row:
        if command.on is not None:
            return Row(command.label, command.act, value="On" if command.on else "Off")
        return Row(command.label, partial(self._run, command) if command.enabled else None)

    def _run(self, command: Command) -> None:
        self.app.pop()
        command.act()
