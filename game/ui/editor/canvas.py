"""Draws a draft as the game would, although it may not be a level yet."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from neurocade.game.core.directions import DOWN, LEFT
from neurocade.game.core.records import Array
from neurocade.game.generation import Cell
from neurocade.game.pacman import drawing as maze_look
from neurocade.game.pacman import sprites as maze_sprites
from neurocade.game.pacman.maze_text import DOOR, DOTS, ENERGIZER, FRUIT, GHOSTS, NO_UP, WALL
from neurocade.game.snake import drawing as field_look
from neurocade.game.snake import sprites as snake_sprites
from neurocade.game.ui.editor.grid import ACTORS, START, Rows, Size, find, size_of
from neurocade.game.ui.editor.spec import HOUSE, Review
from neurocade.game.ui.graphics.assets import FAINT, FLOOR, PANEL, RULE, WHITE, Colour, Palette, mix
from neurocade.game.ui.graphics.board import Walls
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.paint import blank, lit_picture, picture, plate, put

PATCH = 10  # tiles a side: the changes within each patch are repainted together
REACH = 2  # tiles over which a wall shows: one for its neighbours' shapes, one for their glow
FEWEST_TILES = 12  # across the area
SQUARE: Colour = (10, 10, 28)


@lru_cache(maxsize=96)
def symbol_sprite(game: str, symbol: str, tile: int, palette: Palette, ghost: int = 0) -> Surface:
    """Anything but a wall or the floor, in the middle of a square three tiles wide."""
    sheet, side = blank((3 * tile, 3 * tile)), max(4, round(tile * maze_look.ACTOR_SIZE))
    layers = []
    if game == "snake":
        ball = snake_sprites.tube(tile, field_look.HEAD * tile, palette.snake[0])
        layers = [ball, snake_sprites.face(tile, 0, "awake")]
    elif symbol == START:
        layers = [maze_sprites.pacman(side, palette.pacman, LEFT, 36)]
    elif symbol == FRUIT:
        layers = [lit_picture("cherries", round(side * 0.8), palette.food)]
    elif symbol in GHOSTS:
        body = maze_sprites.ghost_body(side, palette.ghosts[ghost % len(palette.ghosts)], 0)
        number = text(symbol, round(side * 0.7), FLOOR, True)
        layers = [body, maze_sprites.ghost_eyes(side, DOWN) if symbol == "G" else number]
    elif symbol in DOTS + ENERGIZER:
        share = 0.75 if symbol == ENERGIZER else 0.25
        layers = [maze_sprites.dot(max(1, round(tile * share)), palette.dot)]
    for layer in layers:
        put(sheet, layer, center=sheet.get_rect().center)
    if symbol in NO_UP:
        arrow = picture("chevron", max(2, tile // 2), FAINT, 270)
        put(sheet, arrow, center=(1.5 * tile, 1.15 * tile))
    return sheet


@lru_cache(maxsize=32)
def brush_icon(game: str, symbol: str, side: int, palette: Palette) -> Surface:
    wall, floor = palette.walls[0][0], "." if game == "snake" else " "
    if symbol in (WALL, floor, DOOR, HOUSE):
        edge = wall if symbol in (WALL, HOUSE) else RULE
        fill = mix(FLOOR, wall, 0.3) if symbol == WALL else FLOOR
        icon = plate((side, side), side // 4, fill, edge, 1, side // 4 * (edge == wall)).copy()
        middle = icon.get_rect().center
        if symbol == HOUSE:
            put(icon, symbol_sprite(game, "G", round(side * 0.42), palette, 1), center=middle)
        elif symbol == DOOR:
            icon.fill(palette.ghosts[1], Rect(0, 0, side, side // 8 + 1).move_to(center=middle))
        return icon
    is_big = game == "pacman" and symbol in ACTORS
    ghost = int(symbol) - 1 if symbol.isdigit() else 0
    return symbol_sprite(game, symbol, round(side * (0.72 if is_big else 1)), palette, ghost)


class LevelCanvas:
    def __init__(self, game: str, size: Size, area: Rect, palette: Palette) -> None:
        self.game, self.size, self.palette = game, size, palette
        margin = max(3, min(area.size) // 70)
        room = area.inflate(-2 * margin, -2 * margin)
        fit = min(room.width // size[0], room.height // size[1], min(room.size) // FEWEST_TILES)
        self.tile = max(1, fit)
        self.rect = Rect(0, 0, size[0] * self.tile, size[1] * self.tile).move_to(center=area.center)
        self.frame = self.rect.inflate(margin, margin)
        rim = mix(palette.walls[0][0], WHITE, 0.2) if game == "snake" else RULE
        self._plate = plate(self.frame.size, margin // 2, FLOOR, rim, 1, margin)
        self._picture = Surface(self.rect.size, 0, 32)
        self._rows: Rows = ()
        self._symbols: Array = np.full(size[::-1], "")
        self._actors: list[Cell] = []
        self._marked: list[Cell] = []
        self._marks = blank(self.rect.size)

    def cell_at(self, pixel: tuple[int, int]) -> Cell:
        """It may lie beyond the edge."""
        return (pixel[0] - self.rect.x) // self.tile, (pixel[1] - self.rect.y) // self.tile

    def place_of(self, cell: Cell, size: Size = (1, 1)) -> Rect:
        return self._pixels(Rect(cell, size)).move(self.rect.topleft)

    def draw(self, surface: Surface, rows: Rows, review: Review | None = None) -> None:
        if rows != self._rows:
            self._repaint(rows)
        put(surface, self._plate, center=self.frame.center)
        surface.blit(self._picture, self.rect)
        if review and size_of(review.rows) != self.size:
            review = None
        self._draw_actors(surface, review.actors if review else [])
        if review and review.marks:
            self._draw_marks(surface, review)

    def _pixels(self, tiles: Rect) -> Rect:
        return Rect([length * self.tile for length in tiles])

    def _repaint(self, rows: Rows) -> None:
        before, self._rows = self._symbols, rows
        self._symbols = np.array(rows).view("U1").reshape(before.shape)
        self._actors = find(rows, ACTORS)
        whole, differs = Rect((0, 0), self.size), before != self._symbols
        xs, ys = (range(0, side, PATCH) for side in self.size)
        patches = [Rect(x, y, PATCH, PATCH).clip(whole) for x in xs for y in ys]
        stale = [patch for patch in patches if _within(differs, patch).any()]
        for patch in [whole] if len(stale) > len(patches) / 3 else stale:
            rows_at, columns_at = np.nonzero(_within(differs, patch))
            left, top = int(columns_at.min()), int(rows_at.min())
            changes = Rect(left, top, columns_at.max() + 1 - left, rows_at.max() + 1 - top)
            self._paint(self._around(changes.move(patch.topleft)))

    def _around(self, patch: Rect) -> Rect:
        return patch.inflate(2 * REACH, 2 * REACH).clip((0, 0), self.size)

    def _paint(self, patch: Rect) -> None:
        tile, around = self.tile, self._around(patch)
        symbols, sheet = _within(self._symbols, around), Surface(self._pixels(around).size, 0, 32)
        solid, is_maze = symbols == WALL, self.game == "pacman"
        sheet.fill(FLOOR)
        square, (ys, xs) = Surface((tile, tile), 0, 32), np.indices(solid.shape)
        square.fill(SQUARE if is_maze else field_look.SQUARE)
        shaded = np.argwhere(~solid & ((xs + ys + around.x + around.y) % 2 == 1))[:, ::-1]
        sheet.fblits((square, corner) for corner in (shaded * tile).tolist())
        top, bottom = self.palette.walls[0]
        colours = (mix(top, bottom, y / self.size[1]) for y in (around.top, around.bottom))
        half = (maze_look if is_maze else field_look).WALL_HALF
        Walls(solid, tile, 0, half).shine_on(sheet, *colours)
        for y, x in np.argwhere(symbols == DOOR).tolist():
            self._paint_door(sheet, (x, y), around)
        for symbol in DOTS + ENERGIZER + "_" if is_maze else "":
            sprite = symbol_sprite(self.game, symbol, tile, self.palette)
            corners = (np.argwhere(symbols == symbol)[:, ::-1] - 1) * tile
            sheet.fblits([(sprite, at) for at in corners.tolist()], pygame.BLEND_PREMULTIPLIED)
        inside = self._pixels(patch.move(-around.x, -around.y))
        self._picture.blit(sheet, self._pixels(patch), inside)

    def _paint_door(self, sheet: Surface, cell: Cell, around: Rect) -> None:
        x, y = cell[0] + around.x, cell[1] + around.y
        upright = set(self._symbols[max(y - 1, 0) : y + 2, x]) <= {WALL, DOOR}
        size = round(self.tile * (2 - 2 * maze_look.WALL_HALF)), max(1, self.tile // 8)
        middle = self._pixels(Rect(cell, (1, 1))).center
        bar = Rect((0, 0), size[::-1] if upright else size).move_to(center=middle)
        sheet.fill(self.palette.ghosts[1], bar.clip(sheet.get_rect()))

    def _draw_actors(self, surface: Surface, order: list[Cell]) -> None:
        if self.game == "snake" and order and order[-1:] == self._actors:
            self._draw_snake(surface, order)
            return
        ghosts = 0
        for x, y in self._actors:
            symbol = self._rows[y][x]
            ghost = (order.index((x, y)) if (x, y) in order else ghosts) * (symbol in GHOSTS)
            ghosts += symbol in GHOSTS
            sprite = symbol_sprite(self.game, symbol, self.tile, self.palette, ghost % len(GHOSTS))
            put(surface, sprite, center=self.place_of((x, y)).center)

    def _draw_snake(self, surface: Surface, body: list[Cell]) -> None:
        tail, head = (Vector2(self.place_of(cell).center) for cell in (body[0], body[-1]))
        steps = 2 * field_look.BALLS
        for step in range(steps + 1):
            share = field_look.TIP + (field_look.BODY - field_look.TIP) * min(1, 1.6 * step / steps)
            radius = round(self.tile * (field_look.HEAD if step == steps else share), 1)
            ball = snake_sprites.tube(self.tile, radius, self.palette.snake[0])
            place = ball.get_rect(center=tail.lerp(head, step / steps))
            surface.blit(ball, place, special_flags=pygame.BLEND_RGB_MAX)
        degrees = round(Vector2(1, 0).angle_to(head - tail)) % 360
        put(surface, snake_sprites.face(self.tile, degrees, "awake"), center=head)

    def _draw_marks(self, surface: Surface, review: Review) -> None:
        if review.marks is not self._marked:
            self._marked, tile = review.marks, self.tile
            colour = self.palette.gold if review.plays else self.palette.warning
            mark = plate((tile, tile), tile // 4, mix(PANEL, colour, 0.8), colour, 0.3)
            self._marks.fill((0, 0, 0, 0))
            places = [(mark, (x * tile, y * tile)) for x, y in review.marks]
            self._marks.fblits(places, pygame.BLEND_PREMULTIPLIED)
        put(surface, self._marks, topleft=self.rect.topleft)


def _within(cells: Array, tiles: Rect) -> Array:
    return cells[tiles.top : tiles.bottom, tiles.left : tiles.right]
