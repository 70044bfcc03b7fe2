"""Colours, and the files in assets/ that define palettes, letters, sprites and sounds."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from neurocade.game.core.definitions import definitions

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
TEXT: Colour = (232, 234, 255)
FAINT: Colour = (156, 158, 204)
RULE: Colour = (58, 54, 122)
PANEL: Colour = (11, 10, 30)
FLOOR: Colour = (5, 5, 18)


def colour_of(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def mix(start: Colour, end: Colour, share: float) -> Colour:
    (red, green, blue), (to_red, to_green, to_blue) = start, end
    return (
        round(red + (to_red - red) * share),
        round(green + (to_green - green) * share),
        round(blue + (to_blue - blue) * share),
    )


@dataclass(frozen=True)
class Palette:
    """The colours that the user can switch, from assets/palettes.yaml."""

    accent: Colour
    person: Colour
    ai: Colour
    gold: Colour
    warning: Colour
    walls: tuple[tuple[Colour, Colour], ...]
    pacman: Colour
    dot: Colour
    ghosts: tuple[Colour, ...]
    fright: Colour
    snake: tuple[Colour, ...]
    rival_snake: tuple[Colour, ...]
    food: Colour
    lanes: tuple[Colour, ...]  # for the agents in a race, and for species
    has_marks: bool  # pieces of one shape differ by a pattern too
    flashes: bool  # otherwise nothing blinks or throws sparks


def _colours(codes: Any) -> Any:
    return colour_of(codes) if isinstance(codes, str) else tuple(map(_colours, codes))


@cache
def palette_named(name: str, flashes: bool = True) -> Palette:
    codes = dict(definitions("palettes")[name])
    has_marks = codes.pop("has_marks", False)
    colours = {use: _colours(each) for use, each in codes.items()}
    return Palette(**colours, has_marks=has_marks, flashes=flashes)
