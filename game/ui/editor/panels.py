"""The editor's side panels, and the menu that offers the same commands to a gamepad."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from neurocade.game.ui.editor.draft import Draft
from neurocade.game.ui.editor.grid import Review
from neurocade.game.ui.editor.spec import EditorSpec
from neurocade.game.ui.graphics.assets import FAINT, RULE, TEXT, WHITE, Palette, mix
from neurocade.game.ui.graphics.lettering import keycap
from neurocade.game.ui.graphics.page import WIDTH
from neurocade.game.ui.graphics.paint import picture
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.system.inputs import DIRECTIONS
from neurocade.game.ui.widgets.menu import GAP, MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext, Scene


class Command(NamedTuple):
    """Something that the editor can do besides painting."""

    label: str
    key: str  # a letter
    act: Callable[[], object]
    enabled: bool = True
    on: bool | None = None  # for a switch


def is_free(app: AppContext, key: str) -> bool:
    """A key that moves the cursor or works on every screen gives a command only with Ctrl."""
    action = app.inputs.action_for(app.inputs.keyboard.key_for(key) if len(key) == 1 else key)
    return action not in (*DIRECTIONS, *app.shortcuts)


def keycap_of(app: AppContext, letter: str) -> str:
    """Returns what is printed on the key that gives a command or a brush."""
    keyboard = app.inputs.keyboard
    return letter if letter.isdigit() else keyboard.shown(keyboard.key_for(letter))


class EditorMenu(MenuScene):
    """The editor's commands as a menu."""

    floats = True
    column = (290, 38, 380, 610)
    row_height = 33

    def __init__(self, editor: "EditorState") -> None:
        super().__init__(editor.app)
        self._editor = editor

    def rows(self) -> list[Row]:
        app, draft = self.app, self._editor.draft
        width, height = map(str, draft.size)
        return [
            Row("Carry on", app.pop, colour=app.palette.person),
            *map(self._row, self._editor.commands()),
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
        return Row(command.label, self.leave_and(command.act) if command.enabled else None)


HINTS = ("confirm", "Paint"), ("agents", "Erase"), ("faster", "Next brush"), ("back", "Menu")
BRUSH_KEYS = "1234567890h"
# In page units. The panels move outwards in a wide window, which leaves more room for the board.
LEFT_WIDTH, RIGHT_WIDTH, EDGE, MOST_SPREAD = 170, 200, 10, 110
TOP, BOTTOM, PAD, ROW = 56, 622, 8, 39


@lru_cache(maxsize=32)
def _brush_icon(spec: EditorSpec, symbol: str, side: int, palette: Palette) -> Surface:
    return spec.canvas.brush_icon(symbol, side, palette)


class EditorState(Scene, ABC):
    """What the panels show of the editor."""

    def __init__(self, app: AppContext, draft: Draft) -> None:
        super().__init__(app)
        self.game, self.draft = draft.spec.game, draft
        self.brush = draft.spec.brushes[0]
        self.cursor = draft.size[0] // 2, draft.size[1] // 2
        self.pointer = (-1, -1)
        self.review: Review | None = None

    @abstractmethod
    def commands(self) -> list[Command]:
        """Lists all that it can do besides painting, for the side panel, the keys and the menu."""


class Panels:
    """All that stands round the editor's board: brushes, commands, the title and the review."""

    def __init__(self, editor: EditorState) -> None:
        self._editor, self._page = editor, editor.app.page
        page = self._page
        spread = min((page.size[0] / page.unit - WIDTH) / 2, MOST_SPREAD)
        self._left, self._right = EDGE - spread, WIDTH - EDGE - RIGHT_WIDTH + spread
        start = self._left + LEFT_WIDTH + 4
        self.board_area = page.rect(start, TOP - 8, self._right - 4 - start, BOTTOM - TOP + 16)

    def draw(self, surface: Surface) -> None:
        pen = self._editor.pen(surface)
        self._draw_title(pen)
        self._draw_brushes(pen)
        self._draw_commands(pen)
        self._draw_review(pen)

    def _draw_title(self, pen: Pen) -> None:
        editor, draft = self._editor, self._editor.draft
        pen.neon("Editor", 20, editor.app.palette.accent, center=(self._left + LEFT_WIDTH / 2, 28))
        name = (draft.name or f"New {draft.spec.noun}") + ("  (not saved)" if draft.unsaved else "")
        board = editor.pen(pen.surface, self.board_area)
        board.write(name, 20, bold=True, center=(board.middle, -22))
        column, row = editor.cursor
        place = f"column {column + 1}, row {row + 1}"
        pen.write(place, 16, FAINT, center=(self._right + RIGHT_WIDTH / 2, 28))

    def _panel(self, pen: Pen, left: float, width: int, rows: int) -> list[Pen]:
        """Draws a side panel, and returns a pen for each of its rows."""
        pen.part(left, TOP, width, rows * ROW + 2 * PAD).panel(14, opacity=0.9)
        tops = (TOP + PAD + row * ROW for row in range(rows))
        return [pen.part(left + PAD, top, width - 2 * PAD, ROW) for top in tops]

    def _button(self, button: Pen, action: str, lit: bool = False) -> None:
        editor = self._editor
        editor.hotspots.append((button.area, action))
        if lit or button.area.collidepoint(editor.pointer):
            colour = editor.app.palette.accent if lit else RULE
            button.part(0, 1.5, button.width, ROW - 3).panel(8, colour, 0.16, fill=colour)

    def _draw_brushes(self, pen: Pen) -> None:
        editor, brushes = self._editor, self._editor.draft.spec.brushes
        named = min(len(brushes), len(BRUSH_KEYS))  # those with no key follow, four to a row
        rows = self._panel(pen, self._left, LEFT_WIDTH, named + (len(brushes) - named) // 4)
        for index, brush in enumerate(brushes):
            icon = _brush_icon(editor.draft.spec, brush.symbol, pen.px(22), editor.app.palette)
            if index < named:
                row, y = rows[index], rows[index].centre[1]
                self._button(row, f"brush {index}", brush == editor.brush)
                row.put(icon, center=(19, y))
                row.write(
                    brush.label, 16, WHITE if brush == editor.brush else TEXT, midleft=(38, y)
                )
                key = keycap_of(editor.app, BRUSH_KEYS[index])
                row.write(key, 14, FAINT, bold=True, center=(row.width - 11, y))
            else:
                line, column = divmod(index - named, 4)
                row = rows[named + line]
                button = row.part(column * row.width / 4, 0, row.width / 4, ROW)
                self._button(button, f"brush {index}", brush == editor.brush)
                button.put(icon, center=button.centre)

    def _draw_commands(self, pen: Pen) -> None:
        editor, palette, offered = self._editor, self._editor.app.palette, self._editor.commands()
        *rows, width, height = self._panel(pen, self._right, RIGHT_WIDTH, len(offered) + 2)
        colours = {"t": palette.person, "i": palette.ai, "s": palette.gold}
        for command, row in zip(offered, rows, strict=True):
            self._button(row, f"command {command.key}", bool(command.on))
            ink = colours.get(command.key, TEXT) if command.enabled else mix(RULE, FAINT, 0.5)
            _, y = row.centre
            row.write(command.label, 16, ink, bold=command.key in colours, midleft=(8, y))
            key = "" if is_free(editor.app, command.key) else "Ctrl+"
            key += keycap_of(editor.app, command.key)
            row.put(keycap(key, pen.px(24)), midright=(row.width - 5, y))
        self._draw_side(width, "Width", editor.draft.size[0], ("left", "right"))
        self._draw_side(height, "Height", editor.draft.size[1], ("up", "down"))

    def _draw_side(self, row: Pen, label: str, tiles: int, ways: tuple[str, str]) -> None:
        _, y = row.centre
        row.write(label, 16, midleft=(8, y))
        for from_right, way, degrees in zip((104, 34), ways, (180, 0), strict=True):
            button = row.part(row.width - from_right, 0, 34, ROW)
            self._button(button, f"resize {way}")
            button.put(picture("chevron", row.px(14), FAINT, degrees), center=button.centre)
        row.write(str(tiles), 17, WHITE, bold=True, center=(row.width - 52, y))

    def _draw_review(self, pen: Pen) -> None:
        editor, palette, width = self._editor, self._editor.app.palette, WIDTH - 2 * EDGE
        if review := editor.review:
            playable = palette.gold if review.doubtful else palette.person
            colour = playable if review.plays else palette.warning
            pen.write(review.words, 19, colour, bold=True, width=width, center=(pen.middle, 644))
        note = f"{editor.brush.label}: {editor.brush.note[0].lower()}{editor.brush.note[1:]}"
        pen.write(note, 15, FAINT, width=width, center=(pen.middle, 670))
        editor.draw_hints(pen.surface, HINTS, pen.at(pen.middle, 700))
