"""The editor's side panels, and the menu that offers the same commands to a gamepad."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from neurocade.game.ui.editor.draft import Draft
from neurocade.game.ui.editor.grid import Review
from neurocade.game.ui.editor.spec import EditorSpec
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, WHITE, Colour, Palette, mix
from neurocade.game.ui.graphics.lettering import keycap, neon, text
from neurocade.game.ui.graphics.page import WIDTH
from neurocade.game.ui.graphics.paint import picture, plate, put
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
    """What is printed on the key that gives a command or a brush."""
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
        """All that it can do besides painting. The side panel, the keys and the menu share them."""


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
        self._draw_title(surface)
        self._draw_brushes(surface)
        self._draw_commands(surface)
        self._draw_review(surface)

    def _draw_title(self, surface: Surface) -> None:
        editor, page = self._editor, self._page
        heading = neon("Editor", page.px(20), editor.app.palette.accent)
        put(surface, heading, center=page.at(self._left + LEFT_WIDTH / 2, 28))
        draft, width = editor.draft, self.board_area.width
        name = (draft.name or f"New {draft.spec.noun}") + ("  (not saved)" if draft.unsaved else "")
        middle = self.board_area.centerx, page.at(0, 26)[1]
        put(surface, text(name, page.px(20), TEXT, True, width), center=middle)
        column, row = editor.cursor
        place = text(f"column {column + 1}, row {row + 1}", page.px(16), FAINT)
        put(surface, place, center=page.at(self._right + RIGHT_WIDTH / 2, 28))

    def _panel(self, surface: Surface, left: float, width: int, rows: float) -> list[Rect]:
        page = self._page
        place = page.rect(left, TOP, width, rows * ROW + 2 * PAD)
        put(surface, plate(place.size, page.px(14), PANEL, RULE, 0.9), topleft=place.topleft)
        tops = (TOP + PAD + row * ROW for row in range(int(rows)))
        return [page.rect(left + PAD, top, width - 2 * PAD, ROW) for top in tops]

    def _button(self, surface: Surface, place: Rect, action: str, lit: bool = False) -> None:
        editor, px = self._editor, self._page.px
        editor.hotspots.append((place, action))
        if lit or place.collidepoint(editor.pointer):
            colour = editor.app.palette.accent if lit else RULE
            size = place.inflate(0, -px(3)).size
            put(surface, plate(size, px(8), colour, colour, 0.16), center=place.center)

    def _draw_brushes(self, surface: Surface) -> None:
        editor, px = self._editor, self._page.px
        brushes = editor.draft.spec.brushes
        named = min(len(brushes), len(BRUSH_KEYS))  # those with no key follow, four to a row
        rows = self._panel(surface, self._left, LEFT_WIDTH, named + (len(brushes) - named) // 4)
        for index, brush in enumerate(brushes):
            icon = _brush_icon(editor.draft.spec, brush.symbol, px(22), editor.app.palette)
            if index < named:
                place = rows[index]
                self._button(surface, place, f"brush {index}", brush == editor.brush)
                put(surface, icon, center=(place.x + px(19), place.centery))
                ink = WHITE if brush == editor.brush else TEXT
                label = text(brush.label, px(16), ink)
                put(surface, label, midleft=(place.x + px(38), place.centery))
                key = text(keycap_of(editor.app, BRUSH_KEYS[index]), px(14), FAINT, True)
                put(surface, key, center=(place.right - px(11), place.centery))
            else:
                line, column = divmod(index - named, 4)
                row = rows[named + line]
                place = Rect(row.x + column * row.width // 4, row.y, row.width // 4, row.height)
                self._button(surface, place, f"brush {index}", brush == editor.brush)
                put(surface, icon, center=place.center)

    def _draw_commands(self, surface: Surface) -> None:
        editor, px, palette = self._editor, self._page.px, self._editor.app.palette
        offered = editor.commands()
        *rows, width, height = self._panel(surface, self._right, RIGHT_WIDTH, len(offered) + 2)
        colours = {"t": palette.person, "i": palette.ai, "s": palette.gold}
        for command, place in zip(offered, rows, strict=True):
            self._button(surface, place, f"command {command.key}", bool(command.on))
            ink = colours.get(command.key, TEXT) if command.enabled else mix(RULE, FAINT, 0.5)
            label = text(command.label, px(16), ink, command.key in colours)
            put(surface, label, midleft=(place.x + px(8), place.centery))
            key = "" if is_free(editor.app, command.key) else "Ctrl+"
            key += keycap_of(editor.app, command.key)
            put(surface, keycap(key, px(24)), midright=(place.right - px(5), place.centery))
        self._draw_side(surface, width, "Width", editor.draft.size[0], ("left", "right"))
        self._draw_side(surface, height, "Height", editor.draft.size[1], ("up", "down"))

    def _draw_side(
        self, surface: Surface, place: Rect, label: str, tiles: int, ways: tuple[str, str]
    ) -> None:
        px = self._page.px
        put(surface, text(label, px(16)), midleft=(place.x + px(8), place.centery))
        more = Rect(place.right - px(34), place.y, px(34), place.height)
        less = more.move(-px(70), 0)
        for button, way, degrees in zip((less, more), ways, (180, 0), strict=True):
            self._button(surface, button, f"resize {way}")
            put(surface, picture("chevron", px(14), FAINT, degrees), center=button.center)
        put(surface, text(str(tiles), px(17), WHITE, True), center=less.union(more).center)

    def _draw_review(self, surface: Surface) -> None:
        editor, page, palette = self._editor, self._page, self._editor.app.palette
        if review := editor.review:
            playable = palette.gold if review.doubtful else palette.person
            colour = playable if review.plays else palette.warning
            self._draw_line(surface, review.words, 644, 19, colour)
        note = f"{editor.brush.label}: {editor.brush.note[0].lower()}{editor.brush.note[1:]}"
        self._draw_line(surface, note, 670, 15, FAINT)
        editor.draw_hints(surface, HINTS, page.at(WIDTH / 2, 700))

    def _draw_line(self, surface: Surface, words: str, y: int, size: int, colour: Colour) -> None:
        page = self._page
        line = text(words, page.px(size), colour, colour != FAINT, page.px(WIDTH - 2 * EDGE))
        put(surface, line, center=page.at(WIDTH / 2, y))
