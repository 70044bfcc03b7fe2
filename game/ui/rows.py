"""The rows that menus are made of, and how each kind looks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pygame import Rect, Surface

from neurocade.game.ui.assets import FAINT, RULE, TEXT, WHITE, Colour, mix
from neurocade.game.ui.lettering import keycap, neon, text
from neurocade.game.ui.page import Page
from neurocade.game.ui.paint import picture, plate, put

Option = TypeVar("Option")

VALUE_SHARE = 0.56  # of a row's width, for a value between its two arrows


@dataclass(frozen=True)
class Row:
    """A button if it has `act`, a choice if it has `turn`, and greyed out if it has neither."""

    label: str
    act: Callable[[], object] | None = None
    turn: Callable[[int], object] | None = None  # called with -1 or 1
    value: str = ""
    share: float | None = None  # a bar in place of the value
    keys: Sequence[str] = ()  # key caps in place of the value
    detail: str = ""  # a second line
    note: str = ""  # shown below the menu while the row has the focus
    lit: bool = False  # in neon capitals
    small: bool = False
    colour: Colour | None = None


def choice(
    label: str,
    options: dict[Option, str],
    current: Option,
    choose: Callable[[Option], object],
    note: str = "",
) -> Row:
    """Left and right go round the options, which map values to their names."""
    names = options if current in options else options | {current: str(current)}
    values = list(names)

    def turn(step: int) -> None:
        choose(values[(values.index(current) + step) % len(values)])

    return Row(label, turn=turn, value=names[current], note=note)


def value_area(place: Rect) -> Rect:
    width = round(place.width * VALUE_SHARE)
    return Rect(place.right - width, place.top, width, place.height)


def draw_row(
    surface: Surface, page: Page, place: Rect, row: Row, focused: bool, accent: Colour
) -> None:
    px, accent = page.px, row.colour or accent
    if focused:
        put(surface, plate(place.size, 9, accent, accent, 0.07, px(12)), center=place.center)
    ink = (WHITE if focused else TEXT) if row.act or row.turn else mix(RULE, FAINT, 0.6)
    inner = place.inflate(-px(36), 0)
    if row.lit:
        put(surface, neon(row.label, px(19), accent, inner.width), center=place.center)
    elif row.small:
        put(surface, text(row.label, px(17), ink, False, place.width), center=place.center)
    elif not (row.value or row.keys or row.detail or row.turn):
        put(surface, text(row.label, px(21), ink, True, inner.width), center=place.center)
    else:
        _draw_label(surface, page, inner, row, ink)
        if row.turn:
            _draw_choice(surface, page, value_area(place), row, accent if focused else FAINT)
        elif row.value:
            colour = accent if row.act or row.colour else ink
            value = text(row.value, px(18), colour, True, inner.width // 2)
            put(surface, value, midright=(inner.right, inner.centery - px(11) * bool(row.detail)))
        right = inner.right
        for name in reversed(row.keys):
            cap = put(surface, keycap(name, px(28)), midright=(right, inner.centery))
            right = cap.left - px(6)


def _draw_label(surface: Surface, page: Page, inner: Rect, row: Row, ink: Colour) -> None:
    px = page.px
    label = text(row.label, px(20), ink, True, inner.width // 2)
    put(surface, label, midleft=(inner.left, inner.centery - px(11) * bool(row.detail)))
    if row.detail:
        detail = text(row.detail, px(16), FAINT, False, inner.width)
        put(surface, detail, midleft=(inner.left, inner.centery + px(14)))


def _draw_choice(surface: Surface, page: Page, area: Rect, row: Row, colour: Colour) -> None:
    px = page.px
    for x, degrees in ((area.left + px(20), 180), (area.right - px(20), 0)):
        put(surface, picture("chevron", px(14), colour, degrees), center=(x, area.centery))
    width = area.width - px(70)
    if row.share is None:
        put(surface, text(row.value, px(19), TEXT, False, width), center=area.center)
        return
    bar = put(surface, plate((width, px(10)), px(5), RULE, RULE), center=area.center)
    if row.share:
        filled = plate((max(bar.height, round(width * row.share)), px(10)), px(5), colour, colour)
        put(surface, filled, midleft=bar.midleft)
