"""Pac-Man, the ghosts and the dots, painted at any size."""

import math
from functools import lru_cache

from pygame import Surface

from neurocade.game.core.directions import DX, DY
from neurocade.game.ui.graphics.assets import FLOOR, WHITE, Colour, mix
from neurocade.game.ui.graphics.paint import Canvas, Point, glowing, tinted

DEGREES = (90, 180, 270, 0)  # by direction
SKIRT_FRAMES = 6
PUPIL: Colour = (24, 30, 120)
# The strokes on each ghost's body, for those who cannot tell their colours apart.
MARKS: tuple[list[list[Point]], ...] = (
    [[(-0.45, 0.25), (0, 0.62), (0.45, 0.25)]],
    [[(x, 0.47), (x + 0.04, 0.47)] for x in (-0.52, -0.02, 0.48)],
    [[(-0.72, 0.45), (0.72, 0.45)]],
    [[(x, 0.28), (x, 0.66)] for x in (-0.26, 0.26)],
    [[(-0.45, 0.62), (0, 0.25), (0.45, 0.62)]],
    [[(-0.4, 0.24), (0.4, 0.66)], [(0.4, 0.24), (-0.4, 0.66)]],
    [[(-0.6, 0.62), (0.6, 0.28)]],
    [[(0, 0.24), (0, 0.68)]],
)


def _arc(radius: float, start: float, end: float, y: float = 0) -> list[Point]:
    angles = (math.radians(start + (end - start) * step / 40) for step in range(41))
    return [(radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


@lru_cache(maxsize=160)
def pacman(side: int, colour: Colour, heading: int, mouth: int) -> Surface:
    """`mouth` is the degrees by which each jaw is open."""
    canvas = Canvas.square(side)
    hinge = (-0.25 * max(0, 1 - mouth / 90), 0)
    turn = math.radians(-DEGREES[heading])
    cos, sin = math.cos(turn), math.sin(turn)
    outline = [hinge, *_arc(0.96, mouth, 360 - mouth)]
    canvas.polygon(colour, [(x * cos - y * sin, x * sin + y * cos) for x, y in outline])
    canvas.shade(WHITE, (255, 200, 140))
    return glowing(canvas.finish(), side / 3, 0.7)


@lru_cache(maxsize=160)
def pacman_shadow(side: int, colour: Colour, heading: int, opacity: float) -> Surface:
    canvas, turn = Canvas.square(side), -DEGREES[heading]
    outline = [(0, 0), *_arc(0.86, turn + 34, turn + 326), (0, 0)]
    canvas.polygon(mix(colour, FLOOR, 0.35), outline)
    canvas.stroke(mix(colour, WHITE, 0.3), 0.16, outline)
    return tinted(canvas.finish(), opacity=opacity)


@lru_cache(maxsize=160)
def ghost_body(side: int, colour: Colour, frame: int, mark: int | None = None) -> Surface:
    """`mark` is the number of a ghost whose pattern it wears."""
    canvas = Canvas.square(side)
    ripple = 2 * math.pi * frame / SKIRT_FRAMES
    across = (0.9 - 1.8 * step / 36 for step in range(37))
    skirt = [(x, 0.82 + 0.14 * math.cos(x * 3.3 * math.pi + ripple)) for x in across]
    canvas.polygon(mix(colour, WHITE, 0.08), [*_arc(0.9, 180, 360, y=-0.06), *skirt])
    canvas.shade(WHITE, (190, 180, 205))
    canvas.stroke(mix(colour, WHITE, 0.6), 0.09, _arc(0.74, 232, 262, y=-0.06))
    for stroke in () if mark is None else MARKS[mark]:
        canvas.stroke(FLOOR, 0.24, stroke)
    return glowing(canvas.finish(), side / 3, 0.7)


@lru_cache(maxsize=32)
def ghost_eyes(side: int, heading: int) -> Surface:
    canvas, dx, dy = Canvas.square(side), DX[heading], DY[heading]
    for x in (-0.35, 0.35):
        canvas.oval(WHITE, x + 0.11 * dx, -0.16 + 0.1 * dy, 0.26, 0.32)
        canvas.disc(PUPIL, x + 0.23 * dx, -0.16 + 0.27 * dy, 0.15)
    return canvas.finish()


@lru_cache(maxsize=16)
def scared_face(side: int, colour: Colour) -> Surface:
    canvas = Canvas.square(side)
    for x in (-0.3, 0.3):
        canvas.oval(colour, x, -0.22, 0.13, 0.16)
    across = (step / 20 for step in range(-11, 12))
    canvas.stroke(colour, 0.1, [(x, 0.32 - 0.08 * math.cos(x * 5.4 * math.pi)) for x in across])
    return canvas.finish()


@lru_cache(maxsize=64)
def dot(side: int, colour: Colour) -> Surface:
    canvas = Canvas.square(side)
    canvas.disc(colour, 0, 0, 1)
    return glowing(canvas.finish(), side * 0.7)
