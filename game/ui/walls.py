"""Rounded neon walls for any grid. A tile's look depends only on its eight neighbours."""

from functools import lru_cache
from itertools import product

import numpy as np
import pygame
from pygame import Surface

from neurocade.game.core.records import Array
from neurocade.game.ui.assets import WHITE, Colour, mix
from neurocade.game.ui.paint import blurred, coverage, from_array, gradient

AROUND = [(dx, dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
BEND = 0.55  # tiles: the radius of an outside corner, where there is room for it


def _distance(pattern: int, tile: int, half: float) -> Array:
    """In tiles from the wall's outline, negative inside. A thin wall is 2 × `half` thick."""
    solid = {offset: pattern >> bit & 1 for bit, offset in enumerate(AROUND)}
    axis = (np.arange(tile) + 0.5) / tile - 0.5
    x, y = np.meshgrid(axis, axis)
    limits = [np.full_like(x, -0.5)]
    for dx, dy in AROUND:
        if not (dx and dy):
            limits += [] if solid[dx, dy] else [dx * x + dy * y - half]
        elif not solid[dx, 0] and not solid[0, dy]:
            radius = BEND if solid[-dx, 0] and solid[0, -dy] else half
            across, down = dx * x - half + radius, dy * y - half + radius
            limits.append(np.hypot(across.clip(0), down.clip(0)) - radius)
        elif not solid[dx, dy]:
            beyond = np.hypot(0.5 - dx * x, 0.5 - dy * y)
            limits.append(0.5 - half - beyond)
    return np.asarray(np.max(limits, axis=0))


@lru_cache(maxsize=512)
def _piece(pattern: int, tile: int, half: float) -> Surface:
    """In grey, to be coloured later."""
    pixels = _distance(pattern, tile, half) * tile
    line = max(0.55, tile * 0.05)
    inner_light = 0.13 + 0.22 * np.clip(1 + pixels / (0.24 * tile), 0, 1) ** 2
    light = np.maximum(coverage(np.abs(pixels) - line), coverage(pixels) * inner_light)
    return from_array(np.dstack([light * 255] * 3 + [np.full_like(light, 255)]))


class Walls:
    """`solid` has shape (height, width). The picture has a margin, in pixels, for the glow."""

    def __init__(self, solid: Array, tile: int, margin: int, half: float) -> None:
        height, width = solid.shape
        padded = np.pad(solid, 1).astype(int)
        patterns = np.zeros(solid.shape, int)
        for bit, (dx, dy) in enumerate(AROUND):
            patterns |= padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] << bit
        self._tubes = Surface((width * tile + 2 * margin, height * tile + 2 * margin), 0, 32)
        self._tubes.fblits(
            (_piece(int(patterns[y, x]), tile, half), (margin + x * tile, margin + y * tile))
            for y, x in np.argwhere(solid).tolist()
        )
        glow = blurred(self._tubes, tile * 0.5)
        glow.fill((175, 175, 175), special_flags=pygame.BLEND_RGB_MULT)
        self._lit = self._tubes.copy()
        self._lit.blit(glow, special_flags=pygame.BLEND_RGB_ADD)
        self._tubes.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_SUB)

    def shine_on(self, floor: Surface, top: Colour, bottom: Colour) -> None:
        """Add the walls' light to the middle of `floor`, with a whiter core in each tube."""
        light = gradient(self._lit.size, top, bottom)
        light.blit(self._lit, special_flags=pygame.BLEND_RGB_MULT)
        core = self._tubes.copy()
        core.fill(mix(top, WHITE, 0.45), special_flags=pygame.BLEND_RGB_MULT)
        place = light.get_rect(center=floor.get_rect().center)
        for layer in (light, core):
            floor.blit(layer, place, special_flags=pygame.BLEND_RGB_ADD)
