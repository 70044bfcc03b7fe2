"""A scene with a column of rows, for keyboard, mouse and gamepad.

pygame-gui draws the buttons and reads the mouse. It has no focus of its own, so that is here.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame
import pygame_gui
from pygame import Rect, Surface
from pygame_gui.elements import UIButton

from neurocade.game.ui.assets import FAINT, PANEL, RULE
from neurocade.game.ui.lettering import neon, paragraph
from neurocade.game.ui.page import WIDTH
from neurocade.game.ui.paint import plate, put
from neurocade.game.ui.rows import Row, draw_row, value_area
from neurocade.game.ui.scene import Hint, Scene

if TYPE_CHECKING:
    from neurocade.game.ui.app import App

GAP = 8


class MenuScene(Scene, ABC):
    """Give it `rows`, and draw anything else in `draw_behind`. Lengths are in page units."""

    title = ""
    title_y = 62
    column = (220, 130, 520, 470)  # left, top, width, and the most height before it scrolls
    row_height = 52
    hints: tuple[Hint, ...] = (("confirm", "Select"), ("back", "Back"))

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.focus = 0
        self.buttons: list[UIButton] = []
        self._first = 0  # the row on the top button
        self._pointer = (0, 0)

    @abstractmethod
    def rows(self) -> list[Row]:
        """Called every frame, so the rows are never out of date."""

    def draw_behind(self, surface: Surface) -> None:
        """Whatever goes between the background and the rows."""

    @property
    def caption(self) -> str:
        return self.title

    def places(self, count: int) -> list[Rect]:
        """Of as many of the rows as there is room for."""
        (left, top, width, height), step = self.column, self.row_height + GAP
        slots = range(min(count, (height + GAP) // step))
        return [self.app.page.rect(left, top + n * step, width, self.row_height) for n in slots]

    def visible_rows(self) -> list[tuple[Row, Rect]]:
        rows = self.rows()[self._first :]
        return [(row, Rect(b.rect)) for row, b in zip(rows, self.buttons, strict=False)]

    def draw_panel(self, surface: Surface, x: int, y: int, width: int, height: int) -> Rect:
        page = self.app.page
        place = page.rect(x, y, width, height)
        put(surface, plate(place.size, page.px(18), PANEL, RULE, 0.9), topleft=place.topleft)
        return place

    def lay_out(self) -> None:
        self.hidden()
        self._arrange()

    def shown(self) -> None:
        self._arrange()

    def hidden(self) -> None:
        for button in self.buttons:
            button.kill()  # type: ignore[no-untyped-call]
        self.buttons = []

    def update(self, seconds: float) -> None:
        self._arrange()

    def take_event(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer = event.pos
            for slot, button in enumerate(self.buttons):
                if button.rect.collidepoint(event.pos):
                    self._focus_on(self._first + slot)
        elif event.type == pygame.MOUSEWHEEL:
            self._focus_on(min(max(self.focus - event.y, 0), len(self.rows()) - 1))
        elif event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element in self.buttons:
            values = value_area(Rect(event.ui_element.rect))
            on_left = values.left <= self._pointer[0] < values.centerx
            self.press("left" if on_left and self.rows()[self.focus].turn else "confirm")
            return True
        return False

    def press(self, action: str) -> None:
        rows = self.rows()
        row = rows[min(self.focus, len(rows) - 1)]
        if action in ("up", "down"):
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
        page, accent, rows = self.app.page, self.app.palette.accent, self.rows()
        if self.title:
            title = neon(self.title, page.px(36), accent)
            put(surface, title, center=page.at(WIDTH / 2, self.title_y))
        if not self.buttons:  # it lies behind a floating scene
            return
        self.app.gui.draw_ui(surface)
        for index, (row, place) in enumerate(self.visible_rows(), self._first):
            draw_row(surface, page, place, row, index == self.focus, accent)
        column = Rect(self.buttons[0].rect.union(self.buttons[-1].rect))
        if len(rows) > len(self.buttons):
            self._draw_scroll_bar(surface, column, len(rows))
        if note := rows[self.focus].note:
            words = paragraph(note, page.px(17), FAINT, column.width)
            put(surface, words, midtop=(column.centerx, column.bottom + page.px(14)))
        self.draw_hints(surface, self.hints, page.at(WIDTH / 2, 688))

    def _focus_on(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self.app.speaker.play("move")

    def _arrange(self) -> None:
        """One button for each row in sight, scrolled to the focus."""
        if self.app.scenes[-1:] != [self]:  # its buttons would show in every other menu
            return
        count = len(self.rows())
        places = self.places(count)
        slots = len(places)
        if slots != len(self.buttons):
            self.hidden()
            self.buttons = [UIButton(place, "", self.app.gui) for place in places]
        self.focus = min(self.focus, count - 1)
        self._first = min(max(self._first, self.focus - slots + 1), self.focus, count - slots)
        for index, button in enumerate(self.buttons, self._first):
            if button.is_selected != (index == self.focus):
                toggle: Callable[[], None] = (
                    button.unselect if button.is_selected else button.select
                )
                toggle()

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
