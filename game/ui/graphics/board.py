"""What the drawings of all games share: square tiles, neon walls, sparks and pop-ups."""

import math
import random
from abc import ABC, abstractmethod
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from neurocade.game.core.records import Array
from neurocade.game.recording.timeline import clock_face
from neurocade.game.ui.graphics import paint
from neurocade.game.ui.graphics.assets import FLOOR, WHITE, Colour, Palette, mix
from neurocade.game.ui.graphics.lettering import neon
from neurocade.game.ui.graphics.paint import Point, coverage, plate, put

MOST_SPARKS, MOST_POP_UPS = 160, 6
SPARK_SECONDS, POP_UP_SECONDS = 0.7, 1.1
MARGIN = 0.018  # around the tiles, as a share of the area's shorter side
FEWEST_TILES = 8  # across the area, so that a tiny level is not drawn huge


class Gauge(NamedTuple):
    """A bar that empties, with a few words about it."""

    words: str
    share: float
    colour: Colour


class Fact(NamedTuple):
    """One entry of the score panel: a number, a row of icons, both, or a few words."""

    label: str
    value: str = ""
    icons: tuple[Surface, ...] = ()
    note: str = ""
    gauge: Gauge | None = None

    @property
    def figure(self) -> str:
        """This is the fact in plain text, for a strip that has no room for icons or bars."""
        value = self.value or str(len(self.icons) or "")
        return f"{value}, {self.gauge.words}" if self.gauge and self.gauge.words else value


def time_fact(seconds_left: float) -> Fact:
    return Fact("Time", clock_face(math.ceil(seconds_left)))


def trail_between(before: Array, after: Array, fraction: float) -> Array:
    """Part of the way from one trail to the next. What wraps round an edge jumps."""
    steps = after - before
    return np.asarray(after - (1 - fraction) * steps * (np.abs(steps) <= 1))


class _Spark(NamedTuple):
    start: Vector2  # in tiles
    flight: Vector2
    colour: Colour
    born: float


class _PopUp(NamedTuple):
    at: Point
    sprite: Surface
    born: float


class BoardRenderer(ABC):
    """Draws one level in one area of the screen. It reads states, and never changes them."""

    def __init__(self, width: int, height: int, area: Rect, palette: Palette) -> None:
        self.palette, self._area = palette, area.copy()
        self.margin = max(3, round(min(area.size) * MARGIN))
        self.fit(width, height)
        self.seconds = 0.0  # on the wall clock, for all that moves by itself
        self.player = Vector2(self.rect.center)  # where the player was last drawn, in pixels
        self.rival: Vector2 | None = None  # the same for the red ghost, or the second snake
        self._sparks: list[_Spark] = []
        self._pop_ups: list[_PopUp] = []
        self._random = random.Random(0)

    def fit(self, width: int, height: int) -> None:
        """Choose the tiles' size and place for a level of this size."""
        room = self._area.inflate(-2 * self.margin, -2 * self.margin)
        fit = min(room.width // width, room.height // height, min(room.size) // FEWEST_TILES)
        self.tile = max(1, fit)
        self.rect = Rect(0, 0, width * self.tile, height * self.tile).move_to(center=room.center)
        self.frame = self.rect.inflate(2 * self.margin, 2 * self.margin)

    @abstractmethod
    def draw_level(self, surface: Surface) -> None:
        """The level before a game begins. This needs no compiled code."""

    @abstractmethod
    def draw_game(self, surface: Surface, state: Any, fraction: float) -> None:
        """`fraction` is how far the clock has gone from the previous tick to the state's."""

    def dress(self, actor: int, colour: tuple[int, ...] | None) -> None:  # noqa: B027
        """Draw an actor in a colour of its own, if the game can. None is the palette's."""

    @abstractmethod
    def react(self, state: Any, happened: int) -> None:
        """Start the effects for the events of the tick that led to this state."""

    @abstractmethod
    def facts(self, state: Any, icon_size: int) -> list[Fact]: ...

    @abstractmethod
    def trail_of(self, state: Any, fraction: float) -> tuple[Array, int]:
        """Give the player's trail and its heading, for `draw_shadow`."""

    @abstractmethod
    def draw_shadow(
        self, surface: Surface, trail: Array, heading: int, colour: Colour, opacity: float
    ) -> None:
        """A see-through player. `trail` is its place in tiles: shape (cells, 2), head first."""

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        """From tiles, where a whole number is the middle of a tile."""
        left, top = self.rect.topleft
        return round(left + (x + 0.5) * self.tile), round(top + (y + 0.5) * self.tile)

    def put_wrapped(
        self, surface: Surface, sprite: Surface, at: Point, blend: int = pygame.BLEND_PREMULTIPLIED
    ) -> None:
        """What leaves by one edge comes in by the other. The caller clips to the board."""
        place, board = sprite.get_rect(center=self.pixel(*at)), self.rect
        body = Rect(0, 0, self.tile - 2, self.tile - 2).move_to(center=place.center)
        dx = board.width * ((body.left < board.left) - (body.right > board.right))
        dy = board.height * ((body.top < board.top) - (body.bottom > board.bottom))
        for shift in {(0, 0), (dx, dy)}:
            surface.blit(sprite, place.move(shift), special_flags=blend)

    def burst(self, at: Point, colour: Colour, count: int, reach: float) -> None:
        for _ in range(count if self.palette.flashes else 0):
            flight = Vector2(reach * self._random.uniform(0.4, 1), 0)
            flight.rotate_ip(self._random.uniform(0, 360))
            self._sparks.append(_Spark(Vector2(at), flight, colour, self.seconds))
        del self._sparks[:-MOST_SPARKS]

    def pop_up(self, at: Point, words: str, colour: Colour) -> None:
        height = round(min(max(self.tile * 0.55, self.margin), self.margin * 1.6)) + 2
        letters = neon(words, height, colour)
        size = letters.width - height // 2, round(height * 1.6)
        sprite = plate(size, height, FLOOR, FLOOR, 0.8).copy()  # or walls would cross the digits
        put(sprite, letters, center=sprite.get_rect().center)
        self._pop_ups.append(_PopUp(at, sprite, self.seconds))
        del self._pop_ups[:-MOST_POP_UPS]

    def draw_effects(self, surface: Surface) -> None:
        now = self.seconds
        self._sparks = [spark for spark in self._sparks if now - spark.born < SPARK_SECONDS]
        self._pop_ups = [pop_up for pop_up in self._pop_ups if now - pop_up.born < POP_UP_SECONDS]
        for spark in self._sparks:
            age = (now - spark.born) / SPARK_SECONDS
            at = self.pixel(*(spark.start + spark.flight * (1 - (1 - age) ** 3)))
            radius = max(1, min(self.tile * 0.13, self.margin / 3) * (1 - age))
            pygame.draw.aacircle(surface, mix(spark.colour, FLOOR, age**2), at, radius)
        for pop_up in self._pop_ups:
            age = (now - pop_up.born) / POP_UP_SECONDS
            at = self.pixel(pop_up.at[0], pop_up.at[1] - 0.9 * math.sqrt(age))
            place = pop_up.sprite.get_rect(center=at).clamp(self.frame)
            put(surface, paint.tinted(pop_up.sprite, opacity=3 * (1 - age)), center=place.center)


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
    return paint.from_array(np.dstack([light * 255] * 3 + [np.full_like(light, 255)]))


class Walls:
    """Rounded neon walls, from `solid` of shape (height, width), with a margin for the glow."""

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
        glow = paint.blurred(self._tubes, tile * 0.5)
        glow.fill((175, 175, 175), special_flags=pygame.BLEND_RGB_MULT)
        self._lit = self._tubes.copy()
        self._lit.blit(glow, special_flags=pygame.BLEND_RGB_ADD)
        self._tubes.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_SUB)

    def shine_on(self, floor: Surface, top: Colour, bottom: Colour) -> None:
        """Add the walls' light to the middle of `floor`, with a whiter core in each tube."""
        light = paint.gradient(self._lit.size, top, bottom)
        light.blit(self._lit, special_flags=pygame.BLEND_RGB_MULT)
        core = self._tubes.copy()
        core.fill(mix(top, WHITE, 0.45), special_flags=pygame.BLEND_RGB_MULT)
        place = light.get_rect(center=floor.get_rect().center)
        for layer in (light, core):
            floor.blit(layer, place, special_flags=pygame.BLEND_RGB_ADD)
