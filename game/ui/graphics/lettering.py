"""Text: neon capitals for headings, and a plain font for anything that users can type."""

from functools import lru_cache

import pygame
from pygame import Surface

from neurocade.game.core.definitions import definitions
from neurocade.game.ui.graphics import paint
from neurocade.game.ui.graphics.assets import FAINT, RULE, TEXT, WHITE, Colour, mix
from neurocade.game.ui.graphics.fonts import set_line, set_lines, width_of
from neurocade.game.ui.graphics.paint import Canvas, Point, blank, glowing, picture, plate, put

SHRUNK = 0.8  # the least share of its size that a line shrinks to
LONGEST = 400  # characters shown of any one text
CAP, TUBE, GAP, SPACE, BEND = 6, 0.95, 1.9, 1.6, 1.8  # in the units of assets/lettering.yaml
ARROW_DEGREES = {"Right": 0, "Up": 90, "Left": 180, "Down": 270}


def printable(words: str) -> str:
    """Control characters and undecodable file names would make the font raise."""
    return "".join(letter if letter.isprintable() else "?" for letter in words[:LONGEST])


@lru_cache(maxsize=512)
def text(
    words: str, size: int, colour: Colour = TEXT, bold: bool = False, width: int = 0
) -> Surface:
    """One line. If it is wider than `width`, it shrinks a little, and then is cut short."""
    words, smallest = printable(words), round(size * SHRUNK)
    while width and size > smallest and width_of(words, size, bold) > width:
        size -= 1
    while width and len(words) > 1 and width_of(words, size, bold) > width:
        words = words[:-2] + "…"
    return set_line(words, size, colour, bold)


@lru_cache(maxsize=64)
def paragraph(words: str, size: int, colour: Colour, width: int) -> Surface:
    """Centred lines, no wider than they need to be."""
    words = printable(words)
    fits = width_of(words, size) <= width
    return set_line(words, size, colour) if fits else set_lines(words, size, colour, width)


@lru_cache(maxsize=64)
def _tubes(letter: str) -> tuple[list[list[Point]], float]:
    """A letter's tubes about its middle, and its width."""
    alphabet, tubes = definitions("lettering"), []
    for tube in alphabet.get(letter, alphabet["?"]).split("|"):
        marks = tube.split()
        points = [(float(x), float(y)) for x, y in (m.rstrip("!").split(",") for m in marks)]
        path = [points[0]]
        for index in range(1, len(points) - 1):
            reach = 0 if marks[index].endswith("!") else BEND
            before, corner, after = points[index - 1 : index + 2]
            path += paint.rounded_corner(before, corner, after, reach)
        tubes.append([*path, points[-1]])
    width = max(x for tube in tubes for x, _ in tube)
    return [[(x - width / 2, y - CAP / 2) for x, y in tube] for tube in tubes], width


@lru_cache(maxsize=512)
def _letter(letter: str, height: int, colour: Colour, thickness: float = TUBE) -> Surface:
    tubes, width = _tubes(letter)
    scale = height / CAP
    canvas = Canvas((round((width + 2) * scale) + 2, round((CAP + 3) * scale) + 2), scale)
    for tube in tubes:
        canvas.stroke(colour, thickness, tube)
    return canvas.finish()


def _word(words: str, height: int, colour: Colour, thickness: float = TUBE) -> Surface:
    scale = height / CAP
    widths = [SPACE if letter == " " else _tubes(letter)[1] for letter in words]
    size = (sum(widths) + GAP * len(words)) * scale, (CAP + 3) * scale
    sheet, x = blank((round(size[0]), round(size[1]))), 0.0
    for letter, width in zip(words, widths, strict=True):
        if letter != " ":
            middle = round((x + (width + GAP) / 2) * scale), sheet.height // 2
            put(sheet, _letter(letter, height, colour, thickness), center=middle)
        x += width + GAP
    return sheet


def neon_margin(height: int) -> int:
    """How far a `neon` sprite reaches beyond its letters, left and right."""
    return round(height / 2) + round(height / CAP * (GAP - TUBE) / 2)


@lru_cache(maxsize=96)
def neon(words: str, height: int, colour: Colour, width: int = 0) -> Surface:
    """Glowing capitals `height` pixels tall, or smaller if they would be wider than `width`."""
    word = _word(words.upper(), height, mix(colour, WHITE, 0.3))
    if width and word.width > width:
        return neon(words, max(1, height * width // word.width), colour)
    return glowing(word, height / 2, 0.9, colour)


@lru_cache(maxsize=4)
def sign(words: str, height: int, *colours: Colour) -> Surface:
    """A shop sign: tubes that run through the colours, each with a white-hot core."""
    tubes = _word(words, height, WHITE, 1.05)
    light = paint.gradient(tubes.size, *colours, across=True)
    tubes.blit(light, special_flags=pygame.BLEND_RGB_MULT)
    lit = glowing(glowing(tubes, height / 3), height * 1.2)
    put(lit, _word(words, height, (245, 245, 255), 0.36), center=lit.get_rect().center)
    return lit


@lru_cache(maxsize=128)
def keycap(name: str, height: int, colour: Colour = TEXT) -> Surface:
    if name in ARROW_DEGREES:
        face = picture("arrow", round(height * 0.55), colour, ARROW_DEGREES[name])
    else:
        face = text(name, round(height * 0.54), colour, True, height * 4)
    size = max(height, face.width + round(height * 0.45)), height
    edge = mix(RULE, FAINT, 0.4) if colour == TEXT else colour
    cap = plate(size, height // 4, (30, 28, 68), edge).copy()
    put(cap, face, center=cap.get_rect().center)
    return cap
