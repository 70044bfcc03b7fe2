"""A heading, and a line of small panels that each hold one figure."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, WHITE, Colour
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import plate, put


class Tile(NamedTuple):
    label: str
    value: str
    detail: str = ""
    colour: Colour = TEXT


def draw_heading(
    surface: Surface, page: Page, left: float, width: float, name: str, facts: str
) -> None:
    put(surface, text(name, page.px(30), WHITE, True, page.px(width)), midleft=page.at(left, 36))
    put(surface, text(facts, page.px(17), FAINT, False, page.px(width)), midleft=page.at(left, 68))


def draw_tiles(surface: Surface, page: Page, area: Rect, tiles: Sequence[Tile]) -> None:
    px = page.px
    width = (area.width + px(8)) // len(tiles) - px(8)
    for index, tile in enumerate(tiles):
        place = Rect(area.left + index * (width + px(8)), area.top, width, area.height)
        put(surface, plate(place.size, px(12), PANEL, RULE), topleft=place.topleft)
        for words, size, colour, bold, drop in (
            (tile.label.upper(), 12, FAINT, True, -27),
            (tile.value, 27, tile.colour, True, -1),
            (tile.detail, 13, FAINT, False, 26),
        ):
            line = text(words, px(size), colour, bold, width - px(6))
            put(surface, line, center=(place.centerx, place.centery + round(drop * page.unit)))
