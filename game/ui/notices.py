"""Messages that float over any scene, and go away by themselves."""

import math
from pathlib import Path

import pygame
from pygame import Rect, Surface, Vector2

from neurocade.game.ui.assets import PANEL, TEXT, Colour, mix
from neurocade.game.ui.lettering import paragraph
from neurocade.game.ui.page import Page
from neurocade.game.ui.paint import plate, put

MOST = 3
SECONDS, SECONDS_A_LETTER = 2, 0.05


def without_folder(problem: str, path: Path) -> str:
    """So that a message about a file fits on one line."""
    return problem.replace(str(path), path.name) if path.is_absolute() and path.name else problem


def draw_banner(
    surface: Surface, page: Page, words: str, colour: Colour, midbottom: tuple[int, int]
) -> Rect:
    lines = paragraph(words, page.px(19), TEXT, page.px(860))
    place = lines.get_rect().inflate(page.px(44), page.px(22)).move_to(midbottom=midbottom)
    body = plate(place.size, page.px(14), PANEL, colour, 0.94, page.px(12))
    for sprite in (body, lines):
        put(surface, sprite, center=place.center)
    return place


def draw_spinner(
    surface: Surface, centre: tuple[int, int], radius: int, colour: Colour, seconds: float
) -> None:
    for step in range(10):
        light = (step / 10 - seconds) % 1
        at = centre + Vector2(radius, 0).rotate_rad(step * math.tau / 10)
        pygame.draw.aacircle(surface, mix(PANEL, colour, light), at, max(1, radius / 4.5))


class Notices:
    def __init__(self) -> None:
        self.showing: dict[str, tuple[bool, float]] = {}  # words: is a warning, seconds left

    def add(self, words: str, warning: bool) -> None:
        self.showing[words] = warning, SECONDS + SECONDS_A_LETTER * len(words)
        self.showing = dict(list(self.showing.items())[-MOST:])

    def update(self, seconds: float) -> None:
        self.showing = {
            words: (warning, left - seconds)
            for words, (warning, left) in self.showing.items()
            if left > seconds
        }

    def draw(self, surface: Surface, page: Page, plain: Colour, alarming: Colour) -> None:
        x, y = page.window.midbottom
        for words, (warning, _) in reversed(self.showing.items()):
            colour = alarming if warning else plain
            y = draw_banner(surface, page, words, colour, (x, y - page.px(12))).top
