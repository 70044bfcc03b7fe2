"""The panel's picture, drawn on in page units."""

import pygame
from pygame import Rect, Surface

from neurocade.ai.screens.brain.overlay import DEGREES
from neurocade.game.core.directions import Direction
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, Colour, Palette, mix
from neurocade.game.ui.graphics.lettering import paragraph, text
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import Point, picture, put

WIDTH, HEIGHT = 364, 612
TROUGH = mix(PANEL, RULE, 0.35)


def figure(value: float) -> str:
    return f"{value:.2f}" if abs(value) < 1000 else f"{value:.0e}"


class Sheet:
    def __init__(self, page: Page, palette: Palette) -> None:
        self.px, self.unit, self.palette = page.px, page.unit, palette
        self.surface = Surface((page.px(WIDTH), page.px(HEIGHT)), 0, 32)

    def at(self, x: float, y: float) -> Point:
        return x * self.unit, y * self.unit

    def rect(self, x: float, y: float, width: float, height: float) -> Rect:
        return Rect(self.at(x, y), (self.px(width), self.px(height)))

    def write(
        self,
        words: str,
        size: float,
        colour: Colour = TEXT,
        bold: bool = False,
        width: float = WIDTH,
        **anchor: Point,
    ) -> float:
        """Returns where the words end."""
        sprite = text(words, self.px(size), colour, bold, self.px(width))
        place = put(self.surface, sprite, **{name: self.at(*at) for name, at in anchor.items()})
        return place.right / self.unit

    def say(self, words: str, top: float, colour: Colour = FAINT) -> None:
        lines = paragraph(words, self.px(15), colour, self.px(WIDTH - 8))
        put(self.surface, lines, midtop=self.at(WIDTH / 2, top))

    def heading(self, words: str, y: float) -> None:
        end = self.write(words.upper(), 13, FAINT, True, midleft=(0, y)) + 8
        self.surface.fill(RULE, self.rect(end, y, WIDTH - end, 1))

    def arrow(self, way: Direction, side: float, colour: Colour, x: float, y: float) -> None:
        sprite = picture("arrow", self.px(side), colour, DEGREES[way])
        put(self.surface, sprite, center=self.at(x, y))

    def bar(self, place: Rect, share: float, colour: Colour) -> None:
        radius = place.height // 2
        pygame.draw.rect(self.surface, TROUGH, place, border_radius=radius)
        filled = place.move_to(width=max(place.height, round(place.width * share)))
        pygame.draw.rect(self.surface, colour, filled, border_radius=radius)
