"""Draws a game of Snake."""

import math
from contextlib import suppress
from functools import cached_property, lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from neurocade.game.core import events
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.snake import sprites
from neurocade.game.snake.battle import FULL_HEALTH
from neurocade.game.snake.duel import duel_starts
from neurocade.game.snake.level import START_LENGTH, WALL, Field
from neurocade.game.snake.rules import SECOND
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import apple_cells, body_cells
from neurocade.game.ui.graphics.assets import FLOOR, RULE, WHITE, Colour, Palette, mix
from neurocade.game.ui.graphics.board import BoardRenderer, Fact, Walls, time_fact, trail_between
from neurocade.game.ui.graphics.paint import Point, lit_picture, plate, put

BODY, HEAD, TIP = 0.37, 0.46, 0.17  # radii, in tiles
TAPER = 3  # tiles over which the tail thins
BALLS = 10  # to a tile, where the body is not one whole piece
SHADES = 32
BEADS = 0.86, 0.58, 0.42  # in tiles: a shadow's head, each cell of its body, and each gap
WALL_HALF = 0.38
DARKEST = 150  # of the brightest part of a bot's colour
SQUARE: Colour = (19, 20, 50)
MEALS = (events.ATE_FOOD, events.RIVAL_ATE)  # these two are by snake
WINS = (events.WON, events.DEAD)


def _shades_through(colours: tuple[Colour, ...]) -> list[Colour]:
    stops = np.linspace(0, SHADES - 1, len(colours))
    parts = [np.interp(range(SHADES), stops, part) for part in np.transpose(colours)]
    return [(int(r), int(g), int(b)) for r, g, b in zip(*parts, strict=True)]


@lru_cache(maxsize=16)
def _shades_of(colour: tuple[int, ...]) -> list[Colour]:
    """Shade a body in one colour. A dark one is lightened, as the floor is nearly black."""
    red, green, blue = colour
    head = mix((red, green, blue), WHITE, max(0, DARKEST - max(colour)) / 255)
    return _shades_through((head, mix(head, FLOOR, 0.35)))


def _present(state: SnakeState) -> range:
    return range(2 if state.snakes[1].length else 1)


class FieldRenderer(BoardRenderer):
    """Draws a Snake level, and the game on it."""

    def __init__(self, field: Field, area: Rect, palette: Palette, is_duel: bool = False) -> None:
        super().__init__(field.width, field.height, area, palette)
        self.field, self._is_duel = field, is_duel
        self._picture = self._paint_field()
        self._shades = [_shades_through(palette.snake), _shades_through(palette.rival_snake)]
        self._own_colours: dict[int, tuple[int, ...] | None] = {}  # by snake
        self._faces: dict[int, tuple[Vector2, float]] = {}  # by snake: which way, and when
        self._fallen: dict[int, float] = {}  # when each apple appeared, by cell
        self._ate_at = self._ended_at = -math.inf

    @cached_property
    def _first_bodies(self) -> list[Array]:
        """These are the cells of each snake before the first move, tails first."""
        if self._is_duel:
            with suppress(NeurocadeError):  # there is no room for two, as starting the game tells
                return list(duel_starts(self.field))
        return [self.field.layout.start]

    def draw_level(self, surface: Surface) -> None:
        put(surface, self._picture, center=self.frame.center)
        for index, body in enumerate(self._first_bodies):
            path = self._unwrapped(body[::-1])
            self._draw_snake(surface, path, 0, len(path) - 1, self._shades[index])
            self._draw_face(
                surface, index, tuple(path[0]), Vector2(*(path[0] - path[1])), "tasting"
            )

    def draw_game(self, surface: Surface, state: SnakeState, fraction: float) -> None:
        put(surface, self._picture, center=self.frame.center)
        apples = apple_cells(state)
        newest = self.seconds if state.is_battle and self._fallen else self._ate_at
        self._fallen = {cell: self._fallen.get(cell, newest) for cell in apples}
        for cell, fell in self._fallen.items():
            # It grows from half its size, so that it shows even in a game at high speed.
            self._draw_food(surface, cell, min(1, 0.55 + (self.seconds - fell) * 3))
        moved = state.tick > 0 and not any(snake.crashed for snake in state.snakes)
        for index in _present(state):
            self._draw_mover(surface, state, index, 1 - fraction if moved else 0)

    def dress(self, actor: int, colour: tuple[int, ...] | None) -> None:
        self._own_colours[actor] = colour

    def react(self, state: SnakeState, happened: int) -> None:
        for index in _present(state):
            at = self.field.cell(state.snakes[index].head)
            if happened & MEALS[index]:
                self._ate_at = self.seconds
                self.burst(at, self.palette.food, 12, 1.5)
                colour = self.palette.rival_snake[0] if index else self.palette.gold
                self.pop_up((at[0], at[1] - 0.5), "+1", colour)
            if happened & (events.DIED | events.CLEARED):
                self._ended_at = self.seconds
                colour = self.palette.gold if state.end == WINS[index] else self.palette.warning
                self.burst(at, colour, 50, 3.5)

    def trail_of(self, state: SnakeState, fraction: float) -> tuple[Array, int]:
        snake = state.snakes[0]
        cells = np.append(body_cells(state, 0), snake.vacated)
        spots = np.stack((cells % self.field.width, cells // self.field.width), axis=1)
        fraction = fraction if state.tick > 0 and not snake.crashed else 1
        return trail_between(spots[1:], spots[:-1], fraction), int(snake.heading)

    def draw_shadow(
        self, surface: Surface, trail: Array, heading: int, colour: Colour, opacity: float
    ) -> None:
        head, body, link = (sprites.bead(round(self.tile * s), colour, opacity) for s in BEADS)
        middles = ((trail[1:] + trail[:-1]) / 2)[np.abs(np.diff(trail, axis=0)).sum(1) <= 2]
        for sprite, cells in ((link, middles), (body, trail[1:]), (head, trail[:1])):
            places = (cells * self.tile + self.pixel(0, 0) - sprite.width // 2).tolist()
            surface.fblits([(sprite, place) for place in places], pygame.BLEND_PREMULTIPLIED)

    def facts(self, state: SnakeState, icon_size: int) -> list[Fact]:
        length = int(state.snakes[0].length)
        filled = 100 * length // int(self.field.layout.floor)
        goal = time_fact(state.time_left / SECOND) if state.pace else Fact("Filled", f"{filled}%")
        return [Fact("Length", str(length)), goal]

    def _paint_field(self) -> Surface:
        """A lit rim means a wall. A board that wraps has a dim, dotted one."""
        tile, wraps, gap = self.tile, self.field.layout.wraps, self.margin // 3
        top, bottom = self.palette.walls[0]
        size = self.rect.inflate(2 * gap, 2 * gap).size
        edge = FLOOR if wraps else mix(top, WHITE, 0.2)
        sheet = plate(size, 2 * gap, FLOOR, edge, 1, 0 if wraps else self.margin).copy()
        inner = self.rect.move_to(center=sheet.get_rect().center)
        solid = np.array([[symbol == WALL for symbol in row] for row in self.field.rows])
        for y, x in np.argwhere(~solid).tolist():
            if (x + y) % 2:
                sheet.fill(SQUARE, (inner.x + x * tile, inner.y + y * tile, tile, tile))
        if wraps:
            xs = range(inner.left + tile // 2, inner.right, tile)
            ys = range(inner.top + tile // 2, inner.bottom, tile)
            rim = [(x, y) for x in xs for y in (inner.top - 1, inner.bottom)]
            for spot in rim + [(x, y) for y in ys for x in (inner.left - 1, inner.right)]:
                pygame.draw.aacircle(sheet, mix(RULE, top, 0.5), spot, max(1, gap / 2.5))
        if solid.any():
            Walls(solid, tile, gap, WALL_HALF).shine_on(sheet, top, bottom)
        return sheet

    def _unwrapped(self, cells: Array) -> Array:
        """Give each cell's (x, y), carrying on past the edge where the body wraps."""
        size = np.array((self.field.width, self.field.height))
        spots = np.stack((cells % size[0], cells // size[0]), axis=1)
        steps = (np.diff(spots, axis=0) + 1) % size - 1
        return np.vstack((spots[:1], spots[0] + steps.cumsum(axis=0)))

    def _along(self, path: Array, distance: float) -> Point:
        """Find the point on the board at a distance, in tiles, from the start of the path."""
        link = min(int(distance), len(path) - 2)
        (x, y), (next_x, next_y) = path[link : link + 2].tolist()
        x, y = x + (next_x - x) * (distance - link), y + (next_y - y) * (distance - link)
        return (x + 0.5) % self.field.width - 0.5, (y + 0.5) % self.field.height - 0.5

    def _draw_mover(self, surface: Surface, state: SnakeState, index: int, behind: float) -> None:
        """Draw a moving snake, which has the share `behind` of its last move still to show."""
        snake, cells = state.snakes[index], body_cells(state, index)
        cells = cells[: max(snake.length - snake.stacked, START_LENGTH)]
        grew = snake.vacated == snake.tail
        ate = snake.health == FULL_HEALTH if state.is_battle else grew
        path = self._unwrapped(cells if grew else np.append(cells, snake.vacated))
        if ate and behind > 0.4:  # the head has yet to reach what it ate
            self._draw_food(surface, snake.head, behind)
        tail = len(cells) - 1 + (0 if grew else behind)
        self._draw_snake(surface, path, behind, tail, self._shades_now(state, index))
        heading, mood = Vector2(Direction(snake.heading).step), self._mood(state, index)
        self._draw_face(surface, index, self._along(path, behind), heading, mood)

    def _shades_now(self, state: SnakeState, index: int) -> list[Colour]:
        since, own = self.seconds - self._ended_at, self._own_colours.get(index)
        shades = _shades_of(own) if own else self._shades[index]
        if state.end == WINS[index]:
            turn = int(since * 24) % SHADES if math.isfinite(since) and self.palette.flashes else 0
            return shades[turn:] + shades[:turn][::-1]
        if state.snakes[index].crashed:
            wash = WHITE if since < 0.15 and self.palette.flashes else (96, 96, 128)
            return [mix(shade, wash, 0.65) for shade in shades]
        return shades

    def _draw_snake(
        self, surface: Surface, path: Array, head: float, tail: float, shades: list[Colour]
    ) -> None:
        """Draw a snake between two distances along its path."""
        tile, length = self.tile, tail - head
        taper = min(TAPER, length * 0.6)
        first, last = math.ceil(head), max(math.ceil(head), math.floor(tail - taper))
        surface.set_clip(self.rect.inflate(self.margin // 3, self.margin // 3))
        shade_per_tile = (SHADES - 1) / max(length, 8)
        numbers = ((np.arange(first, last) + 0.5 - head) * shade_per_tile).astype(int)
        self._draw_links(surface, path[first : last + 1], numbers, shades)
        balls = min(BALLS, tile)
        ends = [head + step / balls for step in range(balls + 1)]
        ends += [tail - step / balls for step in range(math.ceil((tail - last) * balls))]
        for distance in ends:
            swell = (HEAD - BODY) * max(0, 1 - ((distance - head) * 1.4) ** 2)
            radius = swell + TIP + (BODY - TIP) * min(1, (tail - distance) / taper) ** 0.7
            colour = shades[int((distance - head) * shade_per_tile)]
            ball = sprites.tube(tile, max(1, round(radius * tile * 2) / 2), colour)
            self.put_wrapped(surface, ball, self._along(path, distance), pygame.BLEND_RGB_MAX)
        surface.set_clip(None)

    def _draw_links(
        self, surface: Surface, path: Array, numbers: Array, shades: list[Colour]
    ) -> None:
        """Draw one piece between each two cells, in the shade of that number."""
        tile, size = self.tile, np.array((self.field.width, self.field.height))
        radius = max(1, round(BODY * tile * 2) / 2)
        steps = np.abs(np.diff(path, axis=0))
        corners = np.minimum(path[:-1], path[1:]) % size
        kinds = 2 * numbers + steps[:, 1]
        wraps = (corners + steps >= size).any(axis=1)
        corners = np.vstack((corners, (corners - steps * size)[wraps]))
        kinds = np.append(kinds, kinds[wraps])
        pieces = {
            kind: sprites.tube(tile, radius, shades[kind // 2], *((tile, 0), (0, tile))[kind % 2])
            for kind in np.unique(kinds).tolist()
        }
        reach = sprites.tube(tile, radius, shades[0]).width // 2
        places = (corners * tile + self.pixel(0, 0) - reach).tolist()
        links = zip(map(pieces.__getitem__, kinds.tolist()), places, strict=True)
        surface.fblits(links, pygame.BLEND_RGB_MAX)

    def _draw_food(self, surface: Surface, cell: int, size: float) -> None:
        side = round(self.tile * size * (0.9 + 0.05 * math.sin(self.seconds * 6)) / 2) * 2
        apple = lit_picture("apple", max(side, 2), self.palette.food)
        put(surface, apple, center=self.pixel(*self.field.cell(cell)))

    def _mood(self, state: SnakeState, index: int) -> str:
        if state.snakes[index].crashed:
            return "dead"
        head, food = self.field.cell(state.snakes[index].head), self.field.cell(state.food)
        if state.food != NONE and math.dist(head, food) < 2.1:
            return "hungry"
        seconds = self.seconds + index  # or the two would blink together
        if seconds % 3.7 > 3.55:
            return "blinking"
        return "tasting" if seconds % 1.9 > 1.6 else "awake"

    def _draw_face(
        self, surface: Surface, index: int, at: Point, heading: Vector2, mood: str
    ) -> None:
        """The face swings round to the heading, rather than snapping."""
        facing, drawn = self._faces.get(index, (heading, self.seconds))
        facing = facing.lerp(heading, min(1, (self.seconds - drawn) * 30))
        self._faces[index] = facing, self.seconds
        degrees = round(Vector2(1, 0).angle_to(facing) / 15) * 15 % 360
        if index:
            self.rival = Vector2(self.pixel(*at))
        else:
            self.player = Vector2(self.pixel(*at))
        surface.set_clip(self.frame)
        self.put_wrapped(surface, sprites.face(self.tile, degrees, mood), at)
        surface.set_clip(None)
