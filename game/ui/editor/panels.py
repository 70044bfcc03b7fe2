"""All that stands round the editor's board: brushes, commands, the title and the verdict."""

from typing import TYPE_CHECKING

from pygame import Rect, Surface

from neurocade.game.ui.assets import FAINT, PANEL, RULE, TEXT, WHITE, Colour, mix
from neurocade.game.ui.editor.commands import commands, is_free, keycap_of
from neurocade.game.ui.editor.easel import brush_icon
from neurocade.game.ui.lettering import keycap, neon, text
from neurocade.game.ui.page import WIDTH
from neurocade.game.ui.paint import picture, plate, put

if TYPE_CHECKING:
    from neurocade.game.ui.editor.screen import Editor

BRUSH_KEYS = "1234567890h"
# In page units. The panels move outwards in a wide window, which leaves more room for the board.
LEFT_WIDTH, RIGHT_WIDTH, EDGE, MOST_SPREAD = 170, 200, 10, 110
TOP, BOTTOM, PAD, ROW = 56, 622, 8, 39


class Panels:
    def __init__(self, editor: "Editor") -> None:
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
        self._draw_verdict(surface)

    def _draw_title(self, surface: Surface) -> None:
        editor, page = self._editor, self._page
        heading = neon("Editor", page.px(20), editor.app.palette.accent)
        put(surface, heading, center=page.at(self._left + LEFT_WIDTH / 2, 28))
        draft, width = editor.draft, self.board_area.width
        name = (draft.name or f"New {draft.kit.noun}") + ("  (not saved)" if draft.unsaved else "")
        middle = self.board_area.centerx, page.at(0, 26)[1]
        put(surface, text(name, page.px(20), TEXT, True, width), center=middle)
        place = text(
            "column {}, row {}".format(*(n + 1 for n in editor.cursor)), page.px(16), FAINT
        )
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
        brushes = editor.draft.kit.brushes
        named = min(len(brushes), len(BRUSH_KEYS))  # the numbered ghosts follow, four to a row
        rows = self._panel(surface, self._left, LEFT_WIDTH, named + (len(brushes) - named) // 4)
        for index, brush in enumerate(brushes):
            icon = brush_icon(editor.game, brush.symbol, px(22), editor.app.palette)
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
        offered = commands(editor)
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

    def _draw_verdict(self, surface: Surface) -> None:
        editor, page, palette = self._editor, self._page, self._editor.app.palette
        review, colour = editor.review, palette.person
        if review:
            colour = palette.gold if review.doubtful else colour
            self._draw_line(
                surface, review.words, 644, 19, colour if review.plays else palette.warning
            )
        note = f"{editor.brush.label}: {editor.brush.note[0].lower()}{editor.brush.note[1:]}"
        self._draw_line(surface, note, 670, 15, FAINT)
        hints = [
            ("confirm", "Paint"),
            ("agents", "Erase"),
            ("faster", "Next brush"),
            ("back", "Menu"),
        ]
        editor.draw_hints(surface, hints, page.at(WIDTH / 2, 700))

    def _draw_line(self, surface: Surface, words: str, y: int, size: int, colour: Colour) -> None:
        page = self._page
        line = text(words, page.px(size), colour, colour != FAINT, page.px(WIDTH - 2 * EDGE))
        put(surface, line, center=page.at(WIDTH / 2, y))
