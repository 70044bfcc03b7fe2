"""Plain text in any script. No one font has them all, so a line is set in runs of one font each."""

import unicodedata
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import groupby

import pygame
import pygame.freetype
from pygame import Surface

from neurocade.game.ui.graphics.assets import Colour
from neurocade.game.ui.graphics.paint import blank, put

# The Noto Sans fonts that come with pygame-gui, by the end of their names.
LATIN = ""  # Greek and Cyrillic too
FACES = (LATIN, "Arabic", "Hebrew", "Georgian", "SC", "JP", "KR")
RIGHT_TO_LEFT = {"AL": "Arab", "R": "Hebr"}  # by Unicode's class of a letter: its script's code

Style = tuple[str, str]  # a face, and the script's code if it is written from right to left


def _file(face: str, bold: bool) -> str:
    """Find a font's file without importing pygame-gui, which would slow the start."""
    weight, kind = "Bold" if bold else "Regular", "otf" if face in ("SC", "JP") else "ttf"
    name = f"pygame_gui/data/NotoSans{face}-{weight}.{kind}"
    return str(distribution("pygame-gui").locate_file(name))


@lru_cache(maxsize=64)
def _font(size: int, bold: bool, face: str = LATIN, script: str = "") -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(_file(face, bold), max(size, 1))
    font.align = pygame.FONT_CENTER
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _glyphs(face: str) -> pygame.freetype.Font:
    """Only this kind of font tells which letters it lacks."""
    pygame.freetype.init()
    return pygame.freetype.Font(_file(face, False), 10)


@cache
def _style(letter: str) -> Style:
    having = (face for face in FACES if letter.isascii() or _glyphs(face).get_metrics(letter)[0])
    return next(having, LATIN), RIGHT_TO_LEFT.get(unicodedata.bidirectional(letter), "")


def _runs(words: str, size: int, bold: bool) -> list[tuple[pygame.Font, str]]:
    if words.isascii():
        return [(_font(size, bold), words)]
    styles = [_style(letter) for letter in words]
    for place, letter in enumerate(words[1:-1], 1):
        before, after = styles[place - 1], styles[place + 1]
        is_mark = unicodedata.combining(letter)
        if before[1] and (is_mark or (letter in " -_" and before == after)):
            styles[place] = before  # so that the words of a name also run from right to left
    return [
        (_font(size, bold, *style), "".join(letter for _, letter in run))
        for style, run in groupby(zip(styles, words, strict=True), key=lambda pair: pair[0])
    ]


def width_of(words: str, size: int, bold: bool = False) -> int:
    return sum(font.size(run)[0] for font, run in _runs(words, size, bold))


def _render(font: pygame.Font, words: str, colour: Colour, wrap: int = 0) -> Surface:
    words = words if font.size(words)[0] else " "  # text of no width would make the font raise
    return font.render(words, True, colour, wraplength=wrap).copy().premul_alpha()


def set_line(words: str, size: int, colour: Colour, bold: bool = False) -> Surface:
    """Every script stands on one baseline, in a line as tall as a Latin one."""
    latin, runs = _font(size, bold), _runs(words, size, bold)
    if [font for font, _ in runs] == [latin]:
        return _render(latin, words, colour)
    sprites = [(_render(font, run, colour), font.get_ascent()) for font, run in runs]
    line, x = blank((sum(sprite.width for sprite, _ in sprites), latin.size(" ")[1])), 0
    for sprite, ascent in sprites:
        x = put(line, sprite, topleft=(x, latin.get_ascent() - ascent)).right
    return line


def set_lines(words: str, size: int, colour: Colour, width: int) -> Surface:
    """Centred, and broken at spaces where there are any."""
    latin = _font(size, False)
    if [font for font, _ in _runs(words, size, False)] == [latin]:
        return _render(latin, words, colour, width)
    lines = [""]
    for letter in words:
        if lines[-1] and width_of(lines[-1] + letter, size) > width:
            full, space, rest = lines[-1].rpartition(" ")
            lines[-1:] = [full, rest] if space else [rest, ""]
        lines[-1] += letter
    step = latin.get_linesize()
    sheet = blank((width, step * len(lines)))
    for number, line in enumerate(lines):
        put(sheet, set_line(line, size, colour), midtop=(width // 2, number * step))
    return sheet
