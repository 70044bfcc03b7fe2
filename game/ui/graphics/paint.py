"""Smooth shapes and glow. Every sprite has premultiplied alpha, so draw it with `put`."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2
from pygame.transform import gaussian_blur, smoothscale

from neurocade.game.core.definitions import definitions
from neurocade.game.core.records import Array
from neurocade.game.ui.graphics.assets import WHITE, Colour, colour_of

Point = tuple[float, float]
Size = tuple[int, int]

SAMPLES = 4  # along each side of a pixel
CURVE_STEPS = 8


def put(surface: Surface, sprite: Surface, **anchor: Any) -> Rect:
    """Draw a sprite at an anchor of its rectangle, such as `center=(x, y)`."""
    place = sprite.get_rect(**anchor)
    surface.blit(sprite, place, special_flags=pygame.BLEND_PREMULTIPLIED)
    return place


def blank(size: Size) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


def from_array(pixels: Array) -> Surface:
    """`pixels` has shape (height, width, 4) and values from 0 to 255."""
    sprite = blank((pixels.shape[1], pixels.shape[0]))
    columns = pixels.clip(0, 255).swapaxes(0, 1)
    pygame.surfarray.pixels3d(sprite)[:] = columns[..., :3]
    pygame.surfarray.pixels_alpha(sprite)[:] = columns[..., 3]
    return sprite


def tinted(sprite: Surface, colour: Colour = WHITE, opacity: float = 1) -> Surface:
    copy = sprite.copy()
    factors = [round(part * min(max(opacity, 0), 1)) for part in (*colour, 255)]
    copy.fill(factors, special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def gradient(size: Size, *colours: Colour, across: bool = False) -> Surface:
    """Evenly spaced colours, from top to bottom or across."""
    steps, stops = np.linspace(0, 1, size[not across]), np.linspace(0, 1, len(colours))
    parts = [np.interp(steps, stops, part) for part in np.transpose([(*c, 255) for c in colours])]
    strip = np.expand_dims(np.stack(parts, -1), 0 if across else 1)
    return pygame.transform.scale(from_array(strip), size)


_kept_gradient = lru_cache(maxsize=4)(gradient)  # all of a board's pieces are shaded alike


def blurred(sprite: Surface, radius: float) -> Surface:
    shrink = max(1.0, radius / 4)  # a wide blur looks the same from a small copy
    small = smoothscale(sprite, [max(1, round(side / shrink)) for side in sprite.size])
    return smoothscale(gaussian_blur(small, max(1, round(radius / shrink))), sprite.size)


def glowing(sprite: Surface, radius: float, strength: float = 1, tint: Colour = WHITE) -> Surface:
    """The sprite in its own light, with a margin of `radius` on every side."""
    margin = round(radius)
    padded = blank((sprite.width + 2 * margin, sprite.height + 2 * margin))
    put(padded, sprite, topleft=(margin, margin))
    # A blur reaches twice its radius, and must fade out within the margin.
    lit = tinted(blurred(padded, radius / 2), tint, strength)
    put(lit, padded)
    return lit


def coverage(distance: Array) -> Array:
    """How much of each pixel is inside a shape, from its signed distance in pixels."""
    return np.clip(0.5 - distance, 0, 1)


@lru_cache(maxsize=48)
def plate(
    size: Size, radius: int, fill: Colour, edge: Colour, opacity: float = 1, glow: int = 0
) -> Surface:
    """A rounded panel with a lit edge, and a margin of `glow` on every side."""
    radius = min(radius, (min(size) - 1) // 2)
    corner = radius + glow
    axis = np.abs(np.arange(-corner, corner + 1))
    distance = np.hypot(axis, axis[:, None])[..., None] - radius - 0.5
    inside, line = coverage(distance), max(1, glow / 6)
    rim = inside - coverage(distance + line)
    halo = 0.4 * (1 - inside) * np.clip(1 - distance / max(glow, 1), 0, 1) ** 2.5 if glow else 0
    body = (inside - rim) * opacity * np.array((*fill, 255))
    small = from_array(body + (rim + halo) * np.array((*edge, 255)))
    whole = blank((size[0] + 2 * glow, size[1] + 2 * glow))
    # The corners are copied, and the one row and column between them are stretched.
    cuts = [(0, corner), (corner, 1), (corner + 1, corner)]
    spans = [[(0, corner), (corner, n - 2 * corner), (n - corner, corner)] for n in whole.size]
    for (x, width), (left, across) in zip(cuts, spans[0], strict=True):
        for (y, height), (top, down) in zip(cuts, spans[1], strict=True):
            piece = pygame.transform.scale(small.subsurface(x, y, width, height), (across, down))
            put(whole, piece, topleft=(left, top))
    return whole


def rounded_corner(before: Point, at: Point, after: Point, reach: float) -> list[Point]:
    """A curve that cuts a corner, from at most `reach` before it to as far after it."""
    corner = Vector2(at)
    start, end = (
        corner.move_towards(side, min(reach, corner.distance_to(side) / 2))
        for side in (before, after)
    )
    shares = [step / CURVE_STEPS for step in range(CURVE_STEPS + 1)]
    bend = (start.lerp(corner, share).lerp(corner.lerp(end, share), share) for share in shares)
    return [(point.x, point.y) for point in bend]


class Canvas:
    """Paints shapes larger than they are shown, in units of `scale` pixels from the middle."""

    def __init__(self, size: Size, scale: float) -> None:
        self._size, self._scale = size, scale * SAMPLES
        self._sheet = blank((size[0] * SAMPLES, size[1] * SAMPLES))
        self._middle = Vector2(self._sheet.size) / 2

    @classmethod
    def square(cls, side: int) -> "Canvas":
        """Make one that runs from -1 to 1 on both axes."""
        return cls((side, side), side / 2)

    def _at(self, point: Point) -> Vector2:
        return self._middle + Vector2(point) * self._scale

    def disc(self, colour: Colour, x: float, y: float, radius: float) -> None:
        pygame.draw.circle(self._sheet, colour, self._at((x, y)), radius * self._scale)

    def oval(self, colour: Colour, x: float, y: float, across: float, down: float) -> None:
        size = Vector2(across, down) * 2 * self._scale
        pygame.draw.ellipse(self._sheet, colour, (self._at((x - across, y - down)), size))

    def polygon(self, colour: Colour, points: Sequence[Point]) -> None:
        pygame.draw.polygon(self._sheet, colour, [self._at(point) for point in points])

    def stroke(self, colour: Colour, width: float, points: Sequence[Point]) -> None:
        radius, places = width / 2 * self._scale, [self._at(point) for point in points]
        for place in places:
            pygame.draw.circle(self._sheet, colour, place, radius)
        for start, end in pairwise(places):
            if start != end:
                side = (end - start).normalize().rotate(90) * radius
                corners = start + side, end + side, end - side, start - side
                pygame.draw.polygon(self._sheet, colour, corners)

    def shade(self, top: Colour, bottom: Colour) -> None:
        """Multiply all that is painted so far by a gradient."""
        light = _kept_gradient(self._sheet.size, top, bottom)
        self._sheet.blit(light, special_flags=pygame.BLEND_RGB_MULT)

    def finish(self, degrees: int = 0) -> Surface:
        """The sprite, turned anticlockwise by a multiple of 90 degrees."""
        return pygame.transform.rotate(smoothscale(self._sheet, self._size), degrees)


def curve(points: list[Point], closed: bool) -> list[Point]:
    """Round off the corners of a line, or of an outline if it is closed."""
    ring = [points[-1], *points, points[0]] if closed else points
    corners = zip(ring, ring[1:], ring[2:], strict=False)
    bends = [point for corner in corners for point in rounded_corner(*corner, reach=1)]
    return bends if closed else [points[0], *bends, points[-1]]


@lru_cache(maxsize=128)
def picture(name: str, side: int, tint: Colour = WHITE, degrees: int = 0) -> Surface:
    """A sprite from assets/sprites.yaml."""
    canvas = Canvas.square(max(side, 1))
    for shape, code, *numbers in definitions("sprites")[name]:
        colour = tint if code == "tint" else colour_of(code)
        if shape in ("disc", "oval"):
            getattr(canvas, shape)(colour, *numbers)
            continue
        width = numbers.pop(0) if shape == "stroke" else 0
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if shape == "stroke":
            canvas.stroke(colour, width, curve(points, closed=False))
        else:
            canvas.polygon(colour, curve(points, closed=True) if shape == "blob" else points)
    return canvas.finish(degrees)


@lru_cache(maxsize=32)
def lit_picture(name: str, side: int, tint: Colour = WHITE) -> Surface:
    return glowing(picture(name, side, tint), side / 3, 0.8)
