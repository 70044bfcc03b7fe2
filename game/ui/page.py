"""Where things go in a window of any size, and the sky behind them."""

import random
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from neurocade.game.ui.assets import Colour, mix
from neurocade.game.ui.paint import Size, gradient

WIDTH, HEIGHT = 960, 720  # screens are laid out on this page, which is scaled and centred
HORIZON = 0.68
SKY: tuple[Colour, ...] = ((6, 6, 22), (10, 8, 34), (20, 11, 52), (52, 18, 84))
GROUND: tuple[Colour, ...] = ((30, 12, 60), (13, 8, 36), (8, 6, 26))


@dataclass(frozen=True)
class Page:
    size: Size  # of the window

    @property
    def unit(self) -> float:
        return min(self.size[0] / WIDTH, self.size[1] / HEIGHT)

    @property
    def window(self) -> Rect:
        return Rect((0, 0), self.size)

    def px(self, length: float) -> int:
        return max(1, round(length * self.unit))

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
