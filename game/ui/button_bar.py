"""A scene with one line of buttons along the bottom, for screens that are mostly picture."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from neurocade.game.ui.assets import FAINT, RULE, TEXT, WHITE, mix
from neurocade.game.ui.lettering import text
from neurocade.game.ui.page import WIDTH
from neurocade.game.ui.paint import plate, put
from neurocade.game.ui.rows import Row
from neurocade.game.ui.scene import Hint, Scene

if TYPE_CHECKING:
    from neurocade.game.ui.app import App

GAP, BUTTON_HEIGHT, WIDEST = 8, 46, 204
RESTING, FOCUSED = (21, 20, 52), (44, 42, 114)  # as the theme's buttons


class ButtonBar(Scene, ABC):
    """Give it `rows`, and draw anything else in `draw_behind`. Lengths are in page units."""

    bar_y = 608
    hints: tuple[Hint, ...] = (("confirm", "Select"), ("back", "Back"))

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.focus = 0

    @abstractmethod
    def rows(self) -> list[Row]:
        """The buttons, from the left. One without `act` is greyed out."""

    @abstractmethod
    def draw_behind(self, surface: Surface) -> None: ...

    @property
    def span(self) -> tuple[float, float]:
        """The left and right edges to draw between. A wide window gives more than the page."""
        page = self.app.page
        wing = min(130, (page.size[0] / page.unit - WIDTH) / 2)
        return 24 - wing, WIDTH - 24 + wing

    def visible_rows(self) -> list[tuple[Row, Rect]]:
        rows, (left, right) = self.rows(), self.span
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
        rows = self.rows()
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
        page, buttons = self.app.page, self.visible_rows()
        for index, (row, place) in enumerate(buttons):
            self._draw_button(surface, row, place, index == self.focus)
        note = text(buttons[self.focus][0].note, page.px(16), FAINT, False, page.px(WIDTH - 48))
        put(surface, note, center=page.at(WIDTH / 2, self.bar_y - 22))
        self.draw_hints(surface, self.hints, page.at(WIDTH / 2, 688))

    def _draw_button(self, surface: Surface, row: Row, place: Rect, focused: bool) -> None:
        px, accent = self.app.page.px, row.colour or self.app.palette.accent
        fill, edge = (FOCUSED, accent) if focused else (RESTING, RULE)
        put(surface, plate(place.size, px(9), fill, edge, 1, px(12) * focused), center=place.center)
        ink = row.colour or (WHITE if focused else TEXT) if row.act else mix(RULE, FAINT, 0.6)
        put(surface, text(row.label, px(18), ink, True, place.width - px(8)), center=place.center)
        self.hotspots.append((place, "confirm"))

    def _focus_on(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self.app.speaker.play("move")
