"""Snake in the level editor: its brushes, how a draft is drawn, and advice on it."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from neurocade.game.generation import Cell
from neurocade.game.snake import sprites
from neurocade.game.snake.drawing import BALLS, BODY, HEAD, SQUARE, TIP, WALL_HALF
from neurocade.game.snake.level import MAX_SIDE, MIN_SIDE, parse_field
from neurocade.game.ui.editor.canvas import LevelCanvas
from neurocade.game.ui.editor.grid import START, Brush, Review, Rows, find
from neurocade.game.ui.editor.spec import SOURCE, EditorSpec, count_of
from neurocade.game.ui.graphics.assets import WHITE, Colour, Palette, mix
from neurocade.game.ui.graphics.paint import blank, put

BRUSHES = (
    Brush("#", "Wall", "The edge needs no wall."),
    Brush(".", "Floor", "The right mouse button paints floor with any brush."),
    Brush(START, "Start", "The snake's head. It faces right if there is room."),
)


@lru_cache(maxsize=8)
def _head(tile: int, palette: Palette) -> Surface:
    """Draw a head in the middle of a square three tiles wide."""
    sheet = blank((3 * tile, 3 * tile))
    ball = sprites.tube(tile, HEAD * tile, palette.snake[0])
    for layer in (ball, sprites.face(tile, 0, "awake")):
        put(sheet, layer, center=sheet.get_rect().center)
    return sheet


class FieldCanvas(LevelCanvas):
    """Draws a draft Snake level."""

    square, wall_half = SQUARE, WALL_HALF

    @classmethod
    def brush_icon(cls, symbol: str, side: int, palette: Palette) -> Surface:
        if symbol == START:
            return _head(side, palette)
        return super().brush_icon(symbol, side, palette)

    def _rim(self) -> Colour:
        return mix(self.palette.walls[0][0], WHITE, 0.2)

    def _draw_actors(self, surface: Surface, reviewed: list[Cell]) -> None:
        """The review has the body, tail first. Until it has caught up, only the head shows."""
        if reviewed and reviewed[-1:] == self._actors:
            self._draw_snake(surface, reviewed)
            return
        for cell in self._actors:
            put(surface, _head(self.tile, self.palette), center=self.place_of(cell).center)

    def _draw_snake(self, surface: Surface, body: list[Cell]) -> None:
        tail, head = (Vector2(self.place_of(cell).center) for cell in (body[0], body[-1]))
        steps = 2 * BALLS
        for step in range(steps + 1):
            share = TIP + (BODY - TIP) * min(1, 1.6 * step / steps)
            radius = round(self.tile * (HEAD if step == steps else share), 1)
            ball = sprites.tube(self.tile, radius, self.palette.snake[0])
            place = ball.get_rect(center=tail.lerp(head, step / steps))
            surface.blit(ball, place, special_flags=pygame.BLEND_RGB_MAX)
        degrees = round(Vector2(1, 0).angle_to(head - tail)) % 360
        put(surface, sprites.face(self.tile, degrees, "awake"), center=head)


class FieldEditor(EditorSpec):
    """Snake's EditorSpec."""

    game, canvas, brushes, floor = "snake", FieldCanvas, BRUSHES, "."
    sides, usual_size = range(MIN_SIDE, MAX_SIDE + 1), (20, 20)
    spellings = "ps- ", "P..."
    rewordings = ("a P on", "one on"), ("one P", "one"), ("behind P", "behind its head")

    def review_playable(self, rows: Rows, text: str) -> Review:
        board = parse_field(text, SOURCE)
        snake, floor = [board.cell(cell) for cell in board.layout.start], find(board.rows, ".")
        if sealed := sorted(set(find(rows, ".")) - set(floor)):
            words = "The snake cannot reach this floor, so it will become wall."
            return Review(rows, words, doubtful=True, marks=sealed, actors=snake)
        # A snake's cells alternate on a chessboard, so it covers both colours equally.
        if abs(sum(1 if (x + y) % 2 else -1 for x, y in floor)) > 1:
            words = "It plays, but no snake can fill it. Floor made of 2 × 2 blocks can be filled."
            return Review(rows, words, doubtful=True, actors=snake)
        return Review(rows, f"Ready to play: {count_of(len(floor), 'floor cell')}.", actors=snake)


SPEC = FieldEditor()
