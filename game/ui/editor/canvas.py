"""Draws a draft as the game would, although it may not be a level yet."""

from abc import ABC, abstractmethod

import numpy as np
import pygame
from pygame import Rect, Surface

from neurocade.game.core.records import Array
from neurocade.game.generation import Cell
from neurocade.game.ui.editor.grid import START, WALL, Review, Rows, Size, find, size_of
from neurocade.game.ui.graphics.assets import FLOOR, PANEL, RULE, Colour, Palette, mix
from neurocade.game.ui.graphics.board import Walls
from neurocade.game.ui.graphics.paint import blank, plate, put

PATCH = 10  # tiles a side: the changes within each patch are repainted together
REACH = 2  # tiles over which a wall shows: one for its neighbours' shapes, one for their glow
FEWEST_TILES = 12  # across the area


def tile_icon(side: int, fill: Colour, edge: Colour, lit: bool = False) -> Surface:
    return plate((side, side), side // 4, fill, edge, 1, side // 4 * lit).copy()


class LevelCanvas(ABC):
    """Draws the walls and floor of a draft. A game's subclass draws what stands on the floor."""

    actors = START
    square: Colour  # of every other floor tile
    wall_half: float  # half the thickness of a thin wall, in tiles

    def __init__(self, size: Size, area: Rect, palette: Palette) -> None:
        self.size, self.palette = size, palette
        margin = max(3, min(area.size) // 70)
        room = area.inflate(-2 * margin, -2 * margin)
        fit = min(room.width // size[0], room.height // size[1], min(room.size) // FEWEST_TILES)
        self.tile = max(1, fit)
        self.rect = Rect(0, 0, size[0] * self.tile, size[1] * self.tile).move_to(center=area.center)
        self.frame = self.rect.inflate(margin, margin)
        self._plate = plate(self.frame.size, margin // 2, FLOOR, self._rim(), 1, margin)
        self._picture = Surface(self.rect.size, 0, 32)
        self._rows: Rows = ()
        self._symbols: Array = np.full(size[::-1], "")
        self._actors: list[Cell] = []
        self._marked: list[Cell] = []
        self._marks = blank(self.rect.size)

    @classmethod
    def brush_icon(cls, symbol: str, side: int, palette: Palette) -> Surface:
        """This one knows walls, and takes anything else for the floor."""
        if symbol == WALL:
            return tile_icon(side, mix(FLOOR, palette.walls[0][0], 0.3), palette.walls[0][0], True)
        return tile_icon(side, FLOOR, RULE)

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

    @abstractmethod
    def _draw_actors(self, surface: Surface, reviewed: list[Cell]) -> None:
        """Each frame. `reviewed` is `Review.actors`, which may lag behind the rows."""

    def _paint_items(self, sheet: Surface, symbols: Array, around: Rect) -> None:  # noqa: B027
        """Add dots and the like to `sheet`, the picture of the tiles `around`."""

    def _rim(self) -> Colour:
        return RULE

    def _pixels(self, tiles: Rect) -> Rect:
        return Rect([length * self.tile for length in tiles])

    def _repaint(self, rows: Rows) -> None:
        before, self._rows = self._symbols, rows
        self._symbols = np.array(rows).view("U1").reshape(before.shape)
        self._actors = find(rows, self.actors)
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
        solid = symbols == WALL
        sheet.fill(FLOOR)
        square, (ys, xs) = Surface((tile, tile), 0, 32), np.indices(solid.shape)
        square.fill(self.square)
        shaded = np.argwhere(~solid & ((xs + ys + around.x + around.y) % 2 == 1))[:, ::-1]
        sheet.fblits((square, corner) for corner in (shaded * tile).tolist())
        top, bottom = self.palette.walls[0]
        colours = (mix(top, bottom, y / self.size[1]) for y in (around.top, around.bottom))
        Walls(solid, tile, 0, self.wall_half).shine_on(sheet, *colours)
        self._paint_items(sheet, symbols, around)
        inside = self._pixels(patch.move(-around.x, -around.y))
        self._picture.blit(sheet, self._pixels(patch), inside)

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
