"""Pac-Man in the level editor: its brushes, how a draft maze is drawn, and advice on it."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from neurocade.game.core.directions import DOWN, LEFT
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.generation import Cell
from neurocade.game.pacman import maze_text, sprites
from neurocade.game.pacman.drawing import ACTOR_SIZE, WALL_HALF
from neurocade.game.pacman.generator import HOUSE
from neurocade.game.pacman.level import find_homes
from neurocade.game.pacman.maze_text import DOOR, DOTS, ENERGIZER, FRUIT, GHOSTS, WALL, flood
from neurocade.game.ui.editor.canvas import LevelCanvas, tile_icon
from neurocade.game.ui.editor.grid import START, Brush, Review, Rows, changed, find, size_of
from neurocade.game.ui.editor.spec import SOURCE, EditorSpec, Tool, count_of
from neurocade.game.ui.graphics.assets import FAINT, FLOOR, Palette
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.paint import blank, lit_picture, picture, put

ACTORS = START + FRUIT + GHOSTS
HOUSE_BRUSH = "H"  # no symbol of a maze
HOUSE_NOTE = "The arcade's house, with four ghosts and the fruit spot."
GHOST_NOTE = "In order: Blinky, Pinky, Inky, Clyde, and again."
BRUSHES = (
    Brush("#", "Wall", "Leave gaps on two opposite edges for a tunnel."),
    Brush(" ", "Floor", "The right mouse button paints floor with any brush."),
    Brush(".", "Dot", "Or draw the walls first, and then fill with dots."),
    Brush("o", "Energizer", "It turns the ghosts blue."),
    Brush(START, "Start", "Where Pac-Man begins."),
    Brush("G", "Ghost", "Up to eight. Those behind a door wait their turn."),
    Brush("=", "Door", "Only ghosts pass, in and out of their house."),
    Brush("F", "Fruit", "Without a spot of its own, fruit appears at the start."),
    Brush("^", "No-up dot", "A dot where dangerous ghosts cannot turn up."),
    Brush("_", "No-up floor", "Floor where dangerous ghosts cannot turn up."),
    Brush(HOUSE_BRUSH, "House", HOUSE_NOTE, tuple(HOUSE)),
    *(Brush(n, f"Ghost {n}", GHOST_NOTE) for n in "12345678"),
)
_WITH_DOT = {" ": ".", "_": "^"}


@lru_cache(maxsize=96)
def _sprite(symbol: str, tile: int, palette: Palette, ghost: int = 0) -> Surface:
    """Draw anything but a wall or the floor, in the middle of a square three tiles wide."""
    sheet, side = blank((3 * tile, 3 * tile)), max(4, round(tile * ACTOR_SIZE))
    layers = []
    if symbol == START:
        layers = [sprites.pacman(side, palette.pacman, LEFT, 36)]
    elif symbol == FRUIT:
        layers = [lit_picture("cherries", round(side * 0.8), palette.food)]
    elif symbol in GHOSTS:
        body = sprites.ghost_body(side, palette.ghosts[ghost % len(palette.ghosts)], 0)
        number = text(symbol, round(side * 0.7), FLOOR, True)
        layers = [body, sprites.ghost_eyes(side, DOWN) if symbol == "G" else number]
    elif symbol in DOTS + ENERGIZER:
        share = 0.75 if symbol == ENERGIZER else 0.25
        layers = [sprites.dot(max(1, round(tile * share)), palette.dot)]
    for layer in layers:
        put(sheet, layer, center=sheet.get_rect().center)
    if symbol in maze_text.NO_UP:
        arrow = picture("chevron", max(2, tile // 2), FAINT, 270)
        put(sheet, arrow, center=(1.5 * tile, 1.15 * tile))
    return sheet


class MazeCanvas(LevelCanvas):
    """Draws a draft maze."""

    actors, square, wall_half = ACTORS, (10, 10, 28), WALL_HALF

    @classmethod
    def brush_icon(cls, symbol: str, side: int, palette: Palette) -> Surface:
        if symbol == HOUSE_BRUSH:
            icon = tile_icon(side, FLOOR, palette.walls[0][0], lit=True)
            put(icon, _sprite("G", round(side * 0.42), palette, 1), center=icon.get_rect().center)
            return icon
        if symbol in (WALL, " ", DOOR):
            icon = super().brush_icon(symbol, side, palette)
            if symbol == DOOR:
                bar = Rect(0, 0, side, side // 8 + 1).move_to(center=icon.get_rect().center)
                icon.fill(palette.ghosts[1], bar)
            return icon
        ghost = int(symbol) - 1 if symbol.isdigit() else 0
        return _sprite(symbol, round(side * (0.72 if symbol in ACTORS else 1)), palette, ghost)

    def _draw_actors(self, surface: Surface, reviewed: list[Cell]) -> None:
        """The review has the ghosts in their order, which gives their colours."""
        ghosts = 0
        for x, y in self._actors:
            symbol = self._rows[y][x]
            ghost = (reviewed.index((x, y)) if (x, y) in reviewed else ghosts) * (symbol in GHOSTS)
            ghosts += symbol in GHOSTS
            sprite = _sprite(symbol, self.tile, self.palette, ghost % len(GHOSTS))
            put(surface, sprite, center=self.place_of((x, y)).center)

    def _paint_items(self, sheet: Surface, symbols: Array, around: Rect) -> None:
        for y, x in np.argwhere(symbols == DOOR).tolist():
            self._paint_door(sheet, (x, y), around)
        for symbol in DOTS + ENERGIZER + "_":
            sprite = _sprite(symbol, self.tile, self.palette)
            corners = (np.argwhere(symbols == symbol)[:, ::-1] - 1) * self.tile
            sheet.fblits([(sprite, at) for at in corners.tolist()], pygame.BLEND_PREMULTIPLIED)

    def _paint_door(self, sheet: Surface, cell: Cell, around: Rect) -> None:
        x, y = cell[0] + around.x, cell[1] + around.y
        upright = set(self._symbols[max(y - 1, 0) : y + 2, x]) <= {WALL, DOOR}
        size = round(self.tile * (2 - 2 * WALL_HALF)), max(1, self.tile // 8)
        middle = self._pixels(Rect(cell, (1, 1))).center
        bar = Rect((0, 0), size[::-1] if upright else size).move_to(center=middle)
        sheet.fill(self.palette.ghosts[1], bar.clip(sheet.get_rect()))


def _corridors(rows: Rows) -> set[Cell]:
    """Find where Pac-Man can go or, until he has a start, the largest stretch of floor."""
    seeds = find(rows, START)[:1] or find(rows, "".join(set("".join(rows)) - {WALL, DOOR}) or START)
    largest, seen = set[Cell](), set[Cell]()
    for cell in seeds:
        if cell not in seen:
            stretch = flood(list(rows), cell)
            largest = max(largest, stretch, key=len)
            seen |= stretch
    return largest


def with_dots(rows: Rows) -> Rows:
    """A start or fruit spot on the middle line needs the bare tile to its right, and keeps it."""
    kept = {(x + 1, y) for x, y in find(rows, START + FRUIT) if 2 * (x + 1) == len(rows[0])}
    cells = _corridors(rows) - kept
    return changed(rows, {(x, y): _WITH_DOT.get(rows[y][x], rows[y][x]) for x, y in cells})


class MazeEditor(EditorSpec):
    """This tells the level editor how to draw and check a maze."""

    game, canvas, brushes = "pacman", MazeCanvas, BRUSHES
    tools = (Tool("Fill with dots", "f", with_dots),)
    floor, actors, unique = " ", ACTORS, START + FRUIT
    sides, usual_size, bordered = range(3, maze_text.MAX_SIDE + 1), (28, 31), True
    spellings = "pgfOsS-", "PGFo   "
    rewordings = ("a P on", "one on"), ("a . on", "one on"), ("one F", "one"), ("one P", "one")

    def rows_in(self, text: str, source: str) -> Rows:
        """The game's own reader comes first, as it also knows Berkeley layouts."""
        try:
            return tuple(maze_text.read_maze(text, source).rows)
        except NeurocadeError:
            rows = maze_text.maze_rows(text, source).rows
            return super().rows_in(self.text_of(tuple(rows)), source)

    def mark_faults(self, rows: Rows, cell: Cell, words: str) -> tuple[list[Cell], str]:
        symbol = rows[cell[1]][cell[0]]
        if symbol in GHOSTS:
            return find(rows, GHOSTS), words
        if symbol not in DOTS + ENERGIZER:
            return super().mark_faults(rows, cell, words)
        reach = flood(list(rows), find(rows, START)[0])
        marks = [dot for dot in find(rows, DOTS + ENERGIZER) if dot not in reach]
        if len(marks) > 1:
            words = f"Pac-Man cannot reach {len(marks):,} dots. Open a way, or remove them."
        return marks, words

    def review_playable(self, rows: Rows, text: str) -> Review:
        sheet = maze_text.read_maze(text, SOURCE)
        reach = flood(sheet.rows, sheet.only_start())
        homes = find_homes(sheet, reach)
        ghosts, (width, height) = [home.start for home in homes], size_of(rows)
        shut_in = [home.start for home in homes if not home.housed and home.start not in reach]
        blind = [
            (x, y)
            for x, y in sorted(reach)
            if (x in (0, width - 1) and rows[y][width - 1 - x] == WALL)
            or (y in (0, height - 1) and rows[height - 1 - y][x] == WALL)
        ]
        if shut_in:
            words = "A ghost is walled off. Give it a door, or it will never come out."
            return Review(rows, words, doubtful=True, marks=shut_in, actors=ghosts)
        if blind:
            words = "This gap is no tunnel until the opposite edge is open too."
            return Review(rows, words, doubtful=True, marks=blind, actors=ghosts)
        counts = {"dot": DOTS, "energizer": ENERGIZER, "ghost": GHOSTS}
        facts = [count_of(len(find(rows, symbols)), noun) for noun, symbols in counts.items()]
        return Review(rows, f"Ready to play: {', '.join(facts)}.", actors=ghosts)


SPEC = MazeEditor()
