"""What the brain view draws with: the panel's sheet, and paths and arrows on the board."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from neurocade.game.core.directions import Direction
from neurocade.game.core.records import Array
from neurocade.game.recording.turns import way_between
from neurocade.game.ui.graphics.assets import (
    FAINT,
    FLOOR,
    PANEL,
    RULE,
    WHITE,
    Colour,
    Palette,
    mix,
)
from neurocade.game.ui.graphics.board import BoardRenderer
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import Canvas, glowing, picture, plate, put
from neurocade.game.ui.graphics.pen import Pen

Cell = tuple[int, int]  # (x, y)

WIDTH, HEIGHT = 364, 612
TROUGH = mix(PANEL, RULE, 0.35)  # the colour of an empty bar, and of a node at 0
SHADES = 12
BLACK = (0, 0, 0)
MOST_LIT_CELLS, FAINTEST_SALIENCY = 80, 0.02  # the second is a share of the largest
DEGREES = {Direction.RIGHT: 0, Direction.UP: 90, Direction.LEFT: 180, Direction.DOWN: 270}
ARROWHEAD = ((0.72, 0), (-0.5, 0.66), (-0.2, 0), (-0.5, -0.66))


def figure(value: float) -> str:
    """Write a number in a few characters. A count has no decimals."""
    if isinstance(value, int):
        return str(value)
    return f"{value:.2f}" if abs(value) < 1000 else f"{value:.0e}"


class Sheet(Pen):
    """A sheet is the surface inside the panel, with a pen for the brain view's own marks."""

    def __init__(self, page: Page, palette: Palette) -> None:
        surface = Surface((page.px(WIDTH), page.px(HEIGHT)), 0, 32)
        super().__init__(surface, page, surface.get_rect())
        self.palette = palette

    def say(self, words: str, top: float, colour: Colour = FAINT) -> None:
        """Writes a centred paragraph."""
        self.paragraph(words, 15, colour, WIDTH - 8, midtop=(WIDTH / 2, top))

    def heading(self, words: str, y: float) -> None:
        end = self.write(words.upper(), 13, FAINT, True, midleft=(0, y)).right + 8
        self.surface.fill(RULE, self.rect(end, y, WIDTH - end, 1))

    def arrow(self, way: Direction, side: float, colour: Colour, x: float, y: float) -> None:
        self.put(picture("arrow", self.px(side), colour, DEGREES[way]), center=(x, y))

    def key(self, marks: Sequence[tuple[Colour, str]], y: float) -> None:
        """Draw a line that says what each colour of a line stands for."""
        x = 0.0
        for colour, words in marks:
            self.surface.fill(colour, self.rect(x, y - 1, 14, 3))
            x = self.write(words, 12, FAINT, midleft=(x + 19, y)).right + 12

    def bar(self, place: Rect, share: float, colour: Colour) -> None:
        radius = place.height // 2
        pygame.draw.rect(self.surface, TROUGH, place, border_radius=radius)
        filled = place.move_to(width=max(place.height, round(place.width * share)))
        pygame.draw.rect(self.surface, colour, filled, border_radius=radius)


class Stretch(NamedTuple):
    """A straight stretch of a path."""

    start: Cell
    way: Direction
    cells: int


def stretches_of(path: Sequence[Cell]) -> list[Stretch]:
    steps = [(start, way_between(start, end)) for start, end in pairwise(path) if start != end]
    groups = [list(group) for _, group in groupby(steps, lambda step: step[1])]
    return [Stretch(*group[0], len(group)) for group in groups]


@lru_cache(maxsize=256)
def _arrowhead(way: Direction, side: int, colour: Colour, shade: int, chosen: bool) -> Surface:
    """Make an arrowhead that is filled to `shade` out of SHADES."""
    share, canvas = shade / SHADES, Canvas.square(side)
    size = 1 if chosen else 0.62 + 0.2 * share
    outline = [(x * size, y * size) for x, y in (*ARROWHEAD, ARROWHEAD[0])]
    canvas.stroke(FLOOR, 0.5, outline)
    canvas.polygon(mix(FLOOR, colour, share**2), outline)
    canvas.stroke(WHITE if chosen else mix(FLOOR, colour, 0.55 + 0.45 * share), 0.15, outline)
    sprite = canvas.finish(DEGREES[way])
    return glowing(sprite, side / 2.5, 1, colour) if chosen else sprite


def draw_path(surface: Surface, board: BoardRenderer, path: Sequence[Cell], colour: Colour) -> None:
    """Draw a path with a ring at its end."""
    draw_line(surface, board, path, colour)
    if stretches_of(path):
        width = _line_width(board)
        pygame.draw.aacircle(surface, colour, board.pixel(*path[-1]), width * 1.7, width // 2)


def _line_width(board: BoardRenderer) -> int:
    return max(2, min(round(board.tile / 4), board.margin * 2 // 3))


def draw_line(
    surface: Surface, board: BoardRenderer, path: Sequence[Cell], colour: Colour, weight: float = 1
) -> None:
    """It begins just short of the second cell, and dims. Dots and actors show through it."""
    width, stretches = max(1, round(weight * _line_width(board))), stretches_of(path)
    total, done = sum(stretch.cells for stretch in stretches), 0
    surface.set_clip(board.rect)
    for (x, y), way, cells in stretches:
        (dx, dy), light = way.step, mix(colour, FLOOR, 0.45 * done / total)
        skip = 0 if done else 0.8
        ends = [board.pixel(x + dx * along, y + dy * along) for along in (skip, cells)]
        first, last = (Rect(0, 0, width, width).move_to(center=end) for end in ends)
        stretch, done = first.union(last), done + cells
        wraps = not board.rect.contains(stretch)
        for shift in (0, 1) if wraps else (0,):
            place = stretch.move(-dx * shift * board.rect.width, -dy * shift * board.rect.height)
            surface.fill(light, place.clip(board.rect), pygame.BLEND_RGB_MAX)
    surface.set_clip(None)


def draw_cross(surface: Surface, board: BoardRenderer, cell: Cell) -> None:
    """Mark where a line of play ends badly."""
    side, centre = max(12, min(board.tile, board.margin * 2)), board.pixel(*cell)
    pygame.draw.aacircle(surface, FLOOR, centre, side * 0.62)
    put(surface, picture("cross", side, board.palette.warning), center=centre)


@lru_cache(maxsize=64)
def tag(words: str, size: int, colour: Colour) -> Surface:
    """Make a word on a dark plate, to be read over the board."""
    letters = text(words, size, colour, True)
    sprite = plate((letters.width + size * 2 // 3, letters.height), size, FLOOR, FLOOR, 0.8).copy()
    put(sprite, letters, center=sprite.get_rect().center)
    return sprite


@lru_cache(maxsize=64)
def _cell_light(side: int, colour: Colour, shade: int) -> Surface:
    """Make a light to add to the board. Its rim is brighter, so that the cell's content shows."""
    light, radius = Surface((side, side), 0, 32), side // 4
    rim = mix(BLACK, colour, shade / SHADES)
    pygame.draw.rect(light, mix(BLACK, rim, 0.35), light.get_rect(), border_radius=radius)
    pygame.draw.rect(light, rim, light.get_rect(), max(1, side // 10), radius)
    return light


def draw_saliency(surface: Surface, board: BoardRenderer, saliency: Array) -> None:
    """Light the weightiest cells: gold for the chosen move, and in the agent's colour against."""
    sizes = np.abs(saliency).ravel()
    for cell in np.argsort(-sizes)[:MOST_LIT_CELLS].tolist():
        if sizes[cell] > FAINTEST_SALIENCY * sizes.max():
            y, x = divmod(cell, saliency.shape[1])
            colour = board.palette.gold if saliency[y, x] > 0 else board.palette.ai
            shade = round(SHADES * (sizes[cell] / sizes.max()) ** 0.5)
            light = _cell_light(round(board.tile * 1.1), colour, shade)
            place = light.get_rect(center=board.pixel(x, y))
            surface.blit(light, place, special_flags=pygame.BLEND_RGB_ADD)


def draw_arrows(
    surface: Surface,
    board: BoardRenderer,
    place: tuple[Vector2, float, float],
    shades: dict[Direction, float],
    chosen: Direction | None,
    colour: Colour,
) -> None:
    """`place` is their centre in pixels, then their size and their distance from it in tiles."""
    centre, size, distance = place
    side = max(12, min(round(board.tile * size), board.margin * 4))
    reach = max(board.tile * distance, side)
    for way, shade in shades.items():
        sprite = _arrowhead(way, side, colour, round(shade * SHADES), way == chosen)
        put(surface, sprite, center=centre + Vector2(way.step) * reach)
