"""The snake's body and face, painted at any size."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from neurocade.game.ui.graphics.assets import FLOOR, WHITE, Colour, mix
from neurocade.game.ui.graphics.paint import Canvas, coverage, from_array, tinted

GLOW = 0.24  # tiles beyond the body
PUPIL: Colour = (10, 16, 40)


@lru_cache(maxsize=256)
def _tube(tile: int, radius: float, across: int, down: int) -> Surface:
    reach = int(radius + GLOW * tile) + 1
    gaps = []
    for length in (across, down):
        axis = np.arange(2 * reach + length) + 0.5 - reach
        gaps.append(axis - axis.clip(0, length))
    distance = np.hypot(gaps[0], gaps[1][:, None])
    roundness = 0.5 + 0.5 * np.sqrt(np.clip(1 - (distance / radius) ** 2, 0, 1))
    halo = 0.26 * np.clip(1 - (distance - radius) / (GLOW * tile), 0, 1) ** 2
    light = 255 * np.maximum(coverage(distance - radius) * roundness, halo)
    return from_array(np.dstack([light] * 4))


@lru_cache(maxsize=1024)
def tube(tile: int, radius: float, colour: Colour, across: int = 0, down: int = 0) -> Surface:
    """A ball of `radius` pixels, drawn out by `across` or `down` pixels.

    Its light only ever falls with distance, so pieces blended by their maximum join seamlessly.
    """
    piece = _tube(tile, radius, across, down).copy()
    piece.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return piece


@lru_cache(maxsize=256)
def face(tile: int, degrees: int, mood: str) -> Surface:
    """Looking right, then turned clockwise. The moods: awake, blinking, tasting, hungry, dead."""
    canvas = Canvas((2 * tile, 2 * tile), tile)

    def at(x: float, y: float) -> tuple[float, float]:
        turned = pygame.Vector2(x, y).rotate(degrees)
        return turned.x, turned.y

    if mood in ("tasting", "dead"):
        for fork in (-0.09, 0.09):
            canvas.stroke((255, 90, 130), 0.06, [at(0.45, 0), at(0.66, 0), at(0.79, fork)])
    if mood == "hungry":
        canvas.stroke((70, 8, 40), 0.19, [at(0.3, -0.13), at(0.34, 0), at(0.3, 0.13)])
    for y in (-0.23, 0.23):
        if mood == "blinking":
            canvas.stroke(PUPIL, 0.06, [at(0.02, y - 0.11), at(0.07, y), at(0.02, y + 0.11)])
        else:
            canvas.disc(PUPIL, *at(0, y), 0.205)
            canvas.disc(WHITE, *at(0, y), 0.18)
        if mood == "dead":
            for slant in (-0.08, 0.08):
                canvas.stroke(PUPIL, 0.055, [at(-0.08, y - slant), at(0.08, y + slant)])
        elif mood != "blinking":
            canvas.disc(PUPIL, *at(0.06, y * 0.94), 0.105)
            canvas.disc(WHITE, *at(0.09, y * 0.94 - 0.035), 0.03)
        if mood != "hungry":
            canvas.disc(PUPIL, *at(0.34, y * 0.4), 0.025)
    return canvas.finish()


@lru_cache(maxsize=64)
def bead(side: int, colour: Colour, opacity: float) -> Surface:
    """One cell of a see-through snake."""
    canvas = Canvas.square(max(side, 2))
    canvas.disc(mix(colour, WHITE, 0.3), 0, 0, 1)
    canvas.disc(mix(colour, FLOOR, 0.35), 0, 0, 0.84)
    return tinted(canvas.finish(), opacity=opacity)
