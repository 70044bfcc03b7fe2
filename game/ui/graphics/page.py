"""Positions in a window of any size, the sky behind the scenes, and notices over them."""

import math
import random
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import pygame
from pygame import Rect, Surface, Vector2

from neurocade.game.ui.graphics.assets import PANEL, TEXT, Colour, mix
from neurocade.game.ui.graphics.lettering import paragraph
from neurocade.game.ui.graphics.paint import Size, gradient, plate, put

WIDTH, HEIGHT = 960, 720  # screens are laid out on this page, which is scaled and centred
SMALL_TYPE, ENLARGEMENT = 24, 4  # with larger text, sizes up to the first grow by the second
HORIZON = 0.68
SKY: tuple[Colour, ...] = ((6, 6, 22), (10, 8, 34), (20, 11, 52), (52, 18, 84))
GROUND: tuple[Colour, ...] = ((30, 12, 60), (13, 8, 36), (8, 6, 26))


@dataclass(frozen=True)
class Page:
    """Turns page units, in which screens are laid out, into pixels of a window."""

    size: Size  # of the window
    larger_text: bool = False

    @cached_property
    def unit(self) -> float:
        return min(self.size[0] / WIDTH, self.size[1] / HEIGHT)

    @property
    def window(self) -> Rect:
        return Rect((0, 0), self.size)

    def px(self, length: float) -> int:
        return max(1, round(length * self.unit))

    def letters(self, size: float) -> int:
        """Give the size in pixels of plain text. Headings are large enough as they are."""
        return self.px(size + ENLARGEMENT * (self.larger_text and size <= SMALL_TYPE))

    def at(self, x: float, y: float) -> tuple[int, int]:
        return (
            round(self.size[0] / 2 + (x - WIDTH / 2) * self.unit),
            round(self.size[1] / 2 + (y - HEIGHT / 2) * self.unit),
        )

    def rect(self, x: float, y: float, width: float, height: float) -> Rect:
        return Rect(self.at(x, y), (self.px(width), self.px(height)))


@lru_cache(maxsize=1)
def backdrop(size: Size) -> Surface:
    """Stars over a grid that runs to the horizon."""
    width, height = size
    horizon, chance = round(height * HORIZON), random.Random(1)
    sheet = Surface(size, 0, 32)
    sheet.blit(gradient((width, horizon), *SKY))
    for _ in range(170):
        x, y = chance.randrange(width), chance.randrange(horizon * 2 // 3)
        light = mix(SKY[2], (190, 200, 255), chance.uniform(0.1, 0.7) * (1 - y / horizon))
        pygame.draw.aacircle(sheet, light, (x, y), 1 if chance.random() < 0.9 else height / 600)
    depth = height - horizon
    grid = Surface((width, depth), 0, 32)
    for step in range(-40, 41):
        ends = (width / 2 + step * height / 22, 0), (width / 2 + step * height / 4, depth)
        pygame.draw.aaline(grid, (255, 255, 255), *ends)
    for step in range(10):
        level = depth * (step / 9.4) ** 2
        pygame.draw.aaline(grid, (255, 255, 255), (0, level), (width, level))
    grid.blit(gradient(grid.size, (26, 6, 30), (40, 22, 84)), special_flags=pygame.BLEND_RGB_MULT)
    sheet.blit(gradient(grid.size, *GROUND), (0, horizon))
    sheet.blit(grid, (0, horizon), special_flags=pygame.BLEND_RGB_ADD)
    return sheet


MOST_NOTICES = 3
NOTICE_SECONDS, SECONDS_A_LETTER = 2, 0.05


def without_folder(problem: str, path: Path) -> str:
    """Leave a file's folder out of a message, so that it fits on one line."""
    return problem.replace(str(path), path.name) if path.is_absolute() and path.name else problem


def draw_banner(
    surface: Surface, page: Page, words: str, colour: Colour, midbottom: tuple[int, int]
) -> Rect:
    room = 2 * min(midbottom[0], page.size[0] - midbottom[0]) - page.px(64)
    lines = paragraph(words, page.letters(19), TEXT, max(page.px(200), min(page.px(860), room)))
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
    """Messages that float over any scene, and go away by themselves."""

    def __init__(self) -> None:
        self.showing: dict[str, tuple[bool, float]] = {}  # words: is a warning, seconds left

    def add(self, words: str, warning: bool) -> None:
        self.showing[words] = warning, NOTICE_SECONDS + SECONDS_A_LETTER * len(words)
        self.showing = dict(list(self.showing.items())[-MOST_NOTICES:])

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
