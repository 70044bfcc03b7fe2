"""A small face for each agent. Its name chooses the features, so it is the same everywhere."""

import hashlib
import math
from functools import lru_cache

from pygame import Surface

from neurocade.game.ui.graphics.assets import PANEL, WHITE, Colour, mix
from neurocade.game.ui.graphics.paint import Canvas, Point, glowing

LINE = 0.13
HEADS = (
    (24, 0, 0.74),
    (4, 0.5, 0.9),
    (6, 0, 0.8),
    (8, 0.5, 0.78),
    (5, 0.25, 0.82),
)  # corners, turn, radius
AERIALS: tuple[list[list[Point]], ...] = (
    [[(0, -0.5), (0, -0.84)]],
    [[(-0.3, -0.45), (-0.5, -0.84)], [(0.3, -0.45), (0.5, -0.84)]],
    [[(-0.6, 0.1), (-0.86, 0.1)], [(0.6, 0.1), (0.86, 0.1)]],
    [[(0.1, -0.5), (0.2, -0.78), (0.55, -0.84)]],
)
EYES: tuple[list[list[Point]], ...] = (
    [[(-0.25, 0)], [(0.25, 0)]],
    [[(-0.32, 0), (0.32, 0)]],
    [[(-0.25, -0.1), (-0.25, 0.08)], [(0.25, -0.1), (0.25, 0.08)]],
    [[(-0.36, -0.08), (-0.16, 0.04)], [(0.36, -0.08), (0.16, 0.04)]],
    [[(-0.25, 0)], [(0.16, 0), (0.36, 0)]],
)
MOUTHS: tuple[list[Point], ...] = (
    [(-0.2, 0.42), (0.2, 0.42)],
    [(-0.26, 0.34), (-0.1, 0.46), (0.1, 0.46), (0.26, 0.34)],
    [(-0.26, 0.44), (-0.13, 0.35), (0, 0.46), (0.13, 0.35), (0.26, 0.44)],
    [(-0.16, 0.45), (0.1, 0.44), (0.25, 0.34)],
)


@lru_cache(maxsize=128)
def emblem(name: str, side: int, colour: Colour) -> Surface:
    head, aerials, eyes, mouth = hashlib.sha256(name.encode(errors="replace")).digest()[:4]
    canvas, (corners, turn, radius) = Canvas.square(side), HEADS[head % len(HEADS)]
    for aerial in AERIALS[aerials % len(AERIALS)]:
        canvas.stroke(colour, LINE * 0.7, aerial)
        canvas.disc(colour, *aerial[-1], LINE)
    angles = [math.tau * (corner + turn) / corners for corner in range(corners + 1)]
    outline = [(radius * math.cos(a), 0.14 + 0.92 * radius * math.sin(a)) for a in angles]
    canvas.polygon(mix(PANEL, colour, 0.16), outline)
    canvas.stroke(colour, LINE, outline)
    for eye in EYES[eyes % len(EYES)]:
        canvas.stroke(mix(colour, WHITE, 0.75), LINE * 1.7, eye)
    canvas.stroke(colour, LINE * 0.8, MOUTHS[mouth % len(MOUTHS)])
    return glowing(canvas.finish(), side / 4, 0.6)
