"""Menus for keyboard, mouse and gamepad: their rows, as a column, a grid or a bar of buttons."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import pygame
from pygame import Rect, Surface

from neurocade.game.ui.graphics.assets import FAINT, RULE, TEXT, WHITE, Colour, mix
from neurocade.game.ui.graphics.lettering import keycap, neon, text
from neurocade.game.ui.graphics.page import WIDTH, Page
from neurocade.game.ui.graphics.paint import picture, plate, put
from neurocade.game.ui.graphics.pen import Pen, fitted
from neurocade.game.ui.widgets.scene import AppContext, Hint, Scene

Option = TypeVar("Option")

VALUE_SHARE = 0.56  # of a row's width, for a value between its two arrows
NARROW = 260  # page units; a button narrower than this has smaller letters


@dataclass(frozen=True)
class Row:
    """A line of a menu: a button if it has `act`, a choice if it has `turn`, or else greyed out."""

    label: str
    act: Callable[[], object] | None = None
    turn: Callable[[int], object] | None = None  # called with -1 or 1
    value: str = ""
    share: float | None = None  # a bar in place of the value
    keys: Sequence[str] = ()  # key caps in place of the value
    detail: str = ""  # a second line
    action: str = ""  # whose key presses it, wherever the focus is
    note: str = ""  # shown below the menu while the row has the focus
    lit: bool = False  # in neon capitals
    small: bool = False
    colour: Colour | None = None
    icon: Callable[[int], Surface] | None = None  # before the label, given its side in pixels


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
    if row.icon:
        side = min(px(40), place.height - px(10))
        put(surface, row.icon(side), center=(inner.left + side // 2 - px(4), inner.centery))
        inner = inner.move(side + px(8), 0).clip(inner)
    if row.lit:
        size = max(px(19), place.height * 3 // 10)
        put(surface, neon(row.label, size, accent, inner.width), center=place.center)
    elif row.small:
        put(surface, fitted(page, row.label, 17, ink, False, place.width), center=place.center)
    elif not (row.value or row.keys or row.detail or row.turn):
        size = 19 if place.width < px(NARROW) else 21
        label = fitted(page, row.label, size, ink, True, place.width - px(12))
        put(surface, label, center=place.center)
    else:
        _draw_label(surface, page, inner, row, ink)
        if row.turn:
            _draw_choice(surface, page, value_area(place), row, accent if focused else FAINT)
        elif row.value:
            colour = accent if row.act or row.colour else ink
            value = fitted(page, row.value, 18, colour, True, inner.width // 2)
            put(surface, value, midright=(inner.right, inner.centery - px(11) * bool(row.detail)))
        right = inner.right
        for name in reversed(row.keys):
            cap = put(surface, keycap(name, px(28)), midright=(right, inner.centery))
            right = cap.left - px(6)


def _draw_label(surface: Surface, page: Page, inner: Rect, row: Row, ink: Colour) -> None:
    px = page.px
    room = inner.width // 2
    if not (row.keys or row.turn or row.detail):
        room = max(room, inner.width - text(row.value, page.letters(18), ink, True).width - px(12))
    label = fitted(page, row.label, 20, ink, True, room)
    put(surface, label, midleft=(inner.left, inner.centery - px(11) * bool(row.detail)))
    if row.detail:
        detail = fitted(page, row.detail, 16, FAINT, False, inner.width)
        put(surface, detail, midleft=(inner.left, inner.centery + px(14)))


def _draw_choice(surface: Surface, page: Page, area: Rect, row: Row, colour: Colour) -> None:
    px = page.px
    for x, degrees in ((area.left + px(20), 180), (area.right - px(20), 0)):
        put(surface, picture("chevron", px(14), colour, degrees), center=(x, area.centery))
    width = area.width - px(70)
    if row.share is None:
        put(surface, fitted(page, row.value, 19, TEXT, False, width), center=area.center)
    else:
        bar = Rect(0, 0, width, px(10)).move_to(center=area.center)
        Pen(surface, page, bar).gauge(row.share, colour)


GAP = 8
RESTING, FOCUSED = (21, 20, 52), (44, 42, 114)  # a button's fill


class _RowScene(Scene, ABC):
    """Give it `rows`, and draw anything else in `draw_behind`. Lengths are in page units."""

    focus = 0
    hints: tuple[Hint, ...] = (("confirm", "Select"), ("back", "Back"))

    @abstractmethod
    def rows(self) -> list[Row]:
        """It is called every frame, so the rows are never out of date."""

    def draw_behind(self, surface: Surface) -> None:
        """Draws whatever goes between the background and the rows."""

    def _focus_on(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self.app.speaker.play("move")


class MenuScene(_RowScene):
    """This is a column of rows, which scrolls if there are too many."""

    title_y = 62
    column = (220, 130, 520, 470)  # left, top, width, and the most height before it scrolls
    row_height = 52

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.buttons: list[Rect] = []  # the places of the rows in sight
        self._first = 0  # the row on the top button

    def places(self, count: int) -> list[Rect]:
        """Returns the places of as many of the rows as there is room for."""
        (left, top, width, height), step = self.column, self.row_height + GAP
        slots = range(min(count, (height + GAP) // step))
        return [self.app.page.rect(left, top + n * step, width, self.row_height) for n in slots]

    def visible_rows(self) -> list[tuple[Row, Rect]]:
        return [*zip(self.rows()[self._first :], self.buttons, strict=False)]

    def draw_panel(self, surface: Surface, x: int, y: int, width: int, height: int) -> Pen:
        """Draws a panel on the page, and returns a pen for what goes on it."""
        panel = self.pen(surface).part(x, y, width, height)
        panel.panel(18, opacity=0.9)
        return panel

    def lay_out(self) -> None:
        self._arrange()

    def shown(self) -> None:
        self._arrange()

    def update(self, seconds: float) -> None:
        self._arrange()

    def take_event(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            for slot, button in enumerate(self.buttons):
                if button.collidepoint(event.pos):
                    self._focus_on(self._first + slot)
        elif event.type == pygame.MOUSEWHEEL:
            self._focus_on(min(max(self.focus - event.y, 0), len(self.rows()) - 1))
        return False

    def press(self, action: str) -> None:
        rows = self.rows()
        row = rows[min(self.focus, len(rows) - 1)]
        if shortcut := next((each.act for each in rows if each.action == action), None):
            shortcut()
        elif action in ("up", "down"):
            self._focus_on((self.focus + (1 if action == "down" else -1)) % len(rows))
        elif action == "confirm" and row.act:
            self.app.speaker.play("choose")
            row.act()
        elif action in ("left", "right", "confirm") and row.turn:
            row.turn(-1 if action == "left" else 1)
            self.app.speaker.play("move")
        else:
            super().press(action)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        self.draw_behind(surface)
        pen, accent, rows = self.pen(surface), self.app.palette.accent, self.rows()
        if self.title:
            pen.neon(self.title, 36, accent, center=(WIDTH / 2, self.title_y))
        if self.app.scene is not self:  # it lies behind a floating scene
            return
        buttons = self.visible_rows()
        for index, (_, place) in enumerate(buttons, self._first):
            self.pen(surface, place).panel(9, fill=FOCUSED if index == self.focus else RESTING)
        for index, (row, place) in enumerate(buttons, self._first):
            self.draw_entry(surface, place, index, row)
            self.hotspots.append((place, "confirm"))
            if row.turn:
                values = value_area(place)
                self.hotspots.append((values.move_to(width=values.width // 2), "left"))
        column = self.buttons[0].union(self.buttons[-1])
        if len(rows) > len(self.buttons):
            self._draw_scroll_bar(surface, column, len(rows))
        if note := rows[self.focus].note:
            menu = self.pen(surface, column)
            menu.paragraph(note, 17, FAINT, menu.width, midtop=(menu.middle, menu.height + 14))
        self.draw_hints(surface, self.hints, pen.at(WIDTH / 2, 688))

    def draw_entry(self, surface: Surface, place: Rect, index: int, row: Row) -> None:
        """Draws the row with this index over its button."""
        draw_row(surface, self.app.page, place, row, index == self.focus, self.app.palette.accent)

    def _arrange(self) -> None:
        """Places one button for each row in sight, scrolled to the focus."""
        if self.app.scenes[-1:] != [self]:  # it is covered, or has just been closed
            return
        count = len(self.rows())
        self.buttons, self.focus = self.places(count), min(self.focus, count - 1)
        slots = len(self.buttons)
        self._first = min(max(self._first, self.focus - slots + 1), self.focus, count - slots)

    def _draw_scroll_bar(self, surface: Surface, column: Rect, count: int) -> None:
        px = self.app.page.px
        track = Rect(column.right + px(14), column.top, px(6), column.height)
        thumb = track.width, max(px(20), track.height * len(self.buttons) // count)
        drop = (track.height - thumb[1]) * self._first // (count - len(self.buttons))
        put(surface, plate(track.size, px(3), RULE, RULE, 0.5), topleft=track.topleft)
        put(surface, plate(thumb, px(3), FAINT, FAINT), topleft=(track.left, track.top + drop))
        above = Rect(track.left - px(10), track.top, px(30), drop)
        below = Rect(above.left, above.bottom + thumb[1], px(30), track.height - drop - thumb[1])
        self.hotspots += [(above, "up"), (below, "down")]


SMALL_HEIGHT, DIVIDE = 36, 10  # of a line of small rows, and the space above the first


def in_lines(rows: Sequence[Row], across: int) -> list[list[Row]]:
    return [list(rows[first : first + across]) for first in range(0, len(rows), across)]


class GridScene(MenuScene):
    """A menu whose lines may hold several buttons. The lines shrink to fit, and never scroll."""

    @abstractmethod
    def lines(self) -> list[list[Row]]:
        """A choice needs a line of its own, as left and right turn it."""

    def rows(self) -> list[Row]:
        return [row for line in self.lines() for row in line]

    def places(self, count: int) -> list[Rect]:
        (left, top, width, height), lines = self.column, list(filter(None, self.lines()))
        small = sum(line[0].small for line in lines)
        room = height + GAP - small * (SMALL_HEIGHT + GAP) - DIVIDE * bool(small)
        tall = min(self.row_height, room // (len(lines) - small) - GAP)
        places = []
        for number, line in enumerate(lines):
            top += DIVIDE * (line[0].small and not lines[number - 1][0].small)
            step, high = (width + GAP) / len(line), SMALL_HEIGHT if line[0].small else tall
            lefts = (left + across * step for across in range(len(line)))
            places += [self.app.page.rect(x, top, step - GAP, high) for x in lefts]
            top += high + GAP
        return places

    def press(self, action: str) -> None:
        places = self.places(len(self.rows()))
        here = places[min(self.focus, len(places) - 1)]
        tops = sorted({place.top for place in places})
        step = 1 if action in ("down", "right") else -1
        top = tops[(tops.index(here.top) + step * (action in ("up", "down"))) % len(tops)]
        line = [index for index, place in enumerate(places) if place.top == top]
        if action in ("up", "down"):
            self._focus_on(min(line, key=lambda index: abs(places[index].left - here.left)))
        elif action in ("left", "right") and len(line) > 1:
            self._focus_on(line[(places.index(here) - line[0] + step) % len(line)])
        else:
            super().press(action)


BUTTON_HEIGHT, WIDEST = 46, 204


class ButtonBar(_RowScene):
    """A line of buttons along the bottom, for screens that are mostly picture."""

    bar_y = 608

    @property
    def span(self) -> tuple[float, float]:
        """It gives the left and right edges to draw between, which a wide window moves apart."""
        page = self.app.page
        wing = min(130, (page.size[0] / page.unit - WIDTH) / 2)
        return 24 - wing, WIDTH - 24 + wing

    def visible_rows(self) -> list[tuple[Row, Rect]]:
        rows, (left, right) = self.rows(), self.span
        self.focus = min(self.focus, len(rows) - 1)  # a row may have gone
        step = min(WIDEST, (right - left + GAP) / len(rows))
        left = (WIDTH - step * len(rows) + GAP) / 2
        return [
            (row, self.app.page.rect(left + index * step, self.bar_y, step - GAP, BUTTON_HEIGHT))
            for index, row in enumerate(rows)
        ]

    def take_event(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            for index, (_, place) in enumerate(self.visible_rows()):
                if place.collidepoint(event.pos):
                    self._focus_on(index)
        return False

    def press(self, action: str) -> None:
        rows = [row for row, _ in self.visible_rows()]
        if action in ("left", "right"):
            self._focus_on((self.focus + (1 if action == "right" else -1)) % len(rows))
        elif action == "confirm" and (act := rows[self.focus].act):
            self.app.speaker.play("choose")
            act()
        else:
            super().press(action)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        self.draw_behind(surface)
        pen, buttons = self.pen(surface), self.visible_rows()
        for index, (row, place) in enumerate(buttons):
            self._draw_button(surface, row, place, index == self.focus)
        pen.write(
            buttons[self.focus][0].note,
            16,
            FAINT,
            width=WIDTH - 48,
            center=(WIDTH / 2, self.bar_y - 22),
        )
        self.draw_hints(surface, self.hints, pen.at(WIDTH / 2, 688))

    def _draw_button(self, surface: Surface, row: Row, place: Rect, focused: bool) -> None:
        button, accent = self.pen(surface, place), row.colour or self.app.palette.accent
        if focused:
            button.panel(9, accent, glow=12, fill=FOCUSED)
        else:
            button.panel(9, fill=RESTING)
        ink = row.colour or (WHITE if focused else TEXT)
        ink = ink if row.act else mix(RULE, FAINT, 0.6)
        button.write(row.label, 18, ink, bold=True, width=button.width - 8, center=button.centre)
        self.hotspots.append((place, "confirm"))
