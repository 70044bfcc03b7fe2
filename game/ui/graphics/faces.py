"""The opponents' faces. Each is a head in neon, with eyes, a mouth and something that it wears.

A face fills the square from -1 to 1, with y downwards. The eyes are level with its middle.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

from pygame import Surface

from neurocade.game.ladder import Face
from neurocade.game.ui.graphics.assets import FLOOR, PANEL, WHITE, Colour, colour_of, mix
from neurocade.game.ui.graphics.paint import Canvas, Point, curve, glowing

TUBE = 0.075  # the width of a neon line
EYE_X = 0.26
TONGUE: Colour = (255, 84, 120)
SIDES = (-1, 1)


def _arc(x: float, y: float, across: float, down: float, start: int, end: int) -> list[Point]:
    """The degrees run clockwise from the right."""
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


def _skin(colour: Colour) -> Colour:
    return mix(PANEL, colour, 0.24)


def _neon(canvas: Canvas, colour: Colour, outline: list[Point], tube: float = TUBE) -> None:
    canvas.polygon(_skin(colour), outline)
    canvas.stroke(colour, tube, [*outline, outline[0]])
    canvas.stroke(mix(colour, WHITE, 0.6), tube / 3, [*outline, outline[0]])


def _ghost(canvas: Canvas, face: Face) -> None:
    hem = [(0.66 - 0.055 * step, 0.81 + 0.09 * math.cos(step * math.pi / 4)) for step in range(25)]
    _neon(canvas, colour_of(face.colour), [*_arc(0, 0.06, 0.66, 0.66, 180, 360), *hem])
    _draw_mouth(canvas, face)


def _serpent(canvas: Canvas, face: Face) -> None:
    colour = colour_of(face.colour)
    tail = _arc(0.46, 0.5, 0.44, 0.36, 150, 0)
    for ink, inset in ((colour, 0), (_skin(colour), 0.055)):
        for step, (x, y) in enumerate(tail):
            canvas.disc(ink, x, y, max(0, 0.15 - 0.0045 * step - inset))
    cheek = [(0.45, -0.6), (0.9, 0.02), (0.36, 0.72)]
    _neon(canvas, colour, curve([*cheek, *((-x, y) for x, y in reversed(cheek))], closed=True))
    for side in SIDES:
        canvas.disc(colour, 0.07 * side, 0.24, 0.026)
        canvas.stroke(TONGUE, 0.055, [(0, 0.48), (0, 0.83), (0.1 * side, 0.95)])
    _draw_mouth(canvas, face)


GAPES = {"open": 40, "smile": 30, "flat": 14, "smirk": 20, "fangs": 36}  # in degrees


def _muncher(canvas: Canvas, face: Face) -> None:
    """His mouth is the gap in his outline."""
    lower_lip = 16 + GAPES[face.mouth]
    outline = [*_arc(0, 0.14, 0.74, 0.74, lower_lip, 190), *_arc(0, 0.14, 0.74, 0.74, 190, 376)]
    _neon(canvas, colour_of(face.colour), [*outline, (-0.14, 0.36)])
    for x in (0.26, 0.5) if face.mouth == "fangs" else ():
        canvas.polygon(WHITE, [(x - 0.08, 0.37), (x + 0.08, 0.37), (x, 0.56)])
    canvas.disc(mix(colour_of(face.colour), WHITE, 0.7), 0.86, 0.62, 0.08)


HEADS: dict[str, Callable[[Canvas, Face], None]] = {
    "ghost": _ghost,
    "serpent": _serpent,
    "muncher": _muncher,
}
LIPS: dict[str, list[Point]] = {
    "smile": _arc(0, 0.3, 0.24, 0.18, 25, 155),
    "flat": [(-0.16, 0.44), (0.16, 0.44)],
    "smirk": curve([(-0.17, 0.45), (0.12, 0.5), (0.26, 0.34)], closed=False),
    "fangs": _arc(0, 0.32, 0.3, 0.1, 15, 165),
}


def _draw_mouth(canvas: Canvas, face: Face) -> None:
    light = mix(colour_of(face.colour), WHITE, 0.5)
    if face.mouth == "open":
        canvas.oval(light, 0, 0.44, 0.11, 0.13)
        canvas.oval(FLOOR, 0, 0.44, 0.06, 0.08)
        return
    for x in (-0.15, 0.15) if face.mouth == "fangs" else ():
        canvas.polygon(WHITE, [(x - 0.07, 0.4), (x + 0.07, 0.4), (x, 0.62)])
    canvas.stroke(light, 0.055, LIPS[face.mouth])


# An eye's half height, its pupil's radius, and how low its lid hangs at the nose and outside.
EYES = {
    "wide": (0.21, 0.06, None),
    "round": (0.17, 0.1, None),
    "sleepy": (0.17, 0.08, (0.0, 0.04)),
    "narrow": (0.15, 0.075, (-0.03, -0.06)),
    "angry": (0.18, 0.075, (0.03, -0.16)),
}


def _draw_eyes(canvas: Canvas, face: Face, lid_colour: Colour) -> None:
    (height, pupil, lid), light = EYES[face.eyes], mix(colour_of(face.colour), WHITE, 0.3)
    for side in SIDES:
        x = EYE_X * side
        canvas.oval(WHITE, x, 0, 0.16, height)
        canvas.disc(FLOOR, x - 0.03 * side, 0.06 if lid else 0.01, pupil)
        if lid:
            edge = [(x - 0.18 * side, lid[0]), (x + 0.18 * side, lid[1])]
            canvas.polygon(lid_colour, [*edge, (edge[1][0], -0.19), (edge[0][0], -0.19)])
            canvas.stroke(light, 0.05, edge)
        else:
            canvas.disc(WHITE, x - 0.03 * side - pupil / 3, -pupil / 3, pupil / 3)


def _mirrored(*points: Point) -> Iterator[list[Point]]:
    return ([(x * side, y) for x, y in points] for side in SIDES)


_CAP = curve([(-0.5, -0.42), (-0.3, -0.98), (0.45, -0.95), (0.8, -0.5)], closed=False)
_CROWN_SIDE = [(0.4, -0.44), (0.52, -0.88), (0.22, -0.68), (0, -0.94)]
WORN: dict[str, list[list[Point]]] = {  # the outlines of each thing's parts
    "cap": [
        [*_CAP, (0.42, -0.66), (0.5, -0.42)],
        [(-0.56, -0.48), (0.56, -0.48), (0.58, -0.34), (-0.58, -0.34)],
        _arc(0.82, -0.42, 0.1, 0.1, 0, 360),
    ],
    "bow": [
        [(0.3, -0.58), (0.02, -0.9), (-0.1, -0.5)],
        [(0.3, -0.58), (0.72, -0.68), (0.58, -0.28)],
        _arc(0.3, -0.58, 0.08, 0.08, 0, 360),
    ],
    "helmet": [
        _arc(0, -0.36, 0.6, 0.46, 180, 360),
        [(-0.09, -0.9), (0.09, -0.9), (0.09, -0.4), (-0.09, -0.4)],
        [(-0.74, -0.4), (0.74, -0.4), (0.74, -0.3), (-0.74, -0.3)],
    ],
    "horns": list(
        _mirrored((0.24, -0.52), (0.52, -0.66), (0.64, -0.94), (0.74, -0.6), (0.54, -0.3))
    ),
    "crown": [[*_CROWN_SIDE, *((-x, y) for x, y in reversed(_CROWN_SIDE))]],
}
_MASK_SIDE = [(0, -0.2), (0.4, -0.3), (0.76, -0.2), (0.62, 0.2), (0.24, 0.26), (0, 0.1)]


@lru_cache(maxsize=32)
def portrait(head: str, face: Face, side: int) -> Surface:
    """Draw a face on one of the HEADS. Its glow reaches a little beyond `side`."""
    canvas, trim = Canvas.square(side), colour_of(face.trim)
    HEADS[head](canvas, face)
    lid_colour = _skin(colour_of(face.colour))
    if face.wears == "mask":
        lid_colour = trim
        for half in _mirrored(*_MASK_SIDE):
            canvas.polygon(trim, half)
            canvas.stroke(mix(trim, WHITE, 0.45), 0.035, half)
    _draw_eyes(canvas, face, lid_colour)
    if face.wears == "glasses":
        for rim in _mirrored((0.66, -0.1), *_arc(EYE_X, 0, 0.23, 0.23, 0, 360)):
            canvas.stroke(trim, 0.05, rim)
    for part in WORN.get(face.wears, []):
        _neon(canvas, trim, part, tube=0.06)
    return glowing(canvas.finish(), side / 6, 0.75)
