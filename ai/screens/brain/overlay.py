"""What the brain view draws on the board: arrows, paths and the ghosts' targets."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from neurocade.ai.screens.brain.ghost_aims import Aim
from neurocade.ai.screens.brain.thought import Mind
from neurocade.ai.screens.brain.turning_point import Cell
from neurocade.game.core import events
from neurocade.game.core.directions import Direction
from neurocade.game.pacman.level import CENTRE, TILE
from neurocade.game.pacman.state import GETTING_READY, GULPING, RUNNING, PacManState
from neurocade.game.ui.graphics.assets import FLOOR, WHITE, Colour, mix
from neurocade.game.ui.graphics.board import BoardRenderer
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.paint import Canvas, glowing, plate, put

SHADES = 12
DEGREES = {Direction.RIGHT: 0, Direction.UP: 90, Direction.LEFT: 180, Direction.DOWN: 270}
DART = ((0.72, 0), (-0.5, 0.66), (-0.2, 0), (-0.5, -0.66))
GHOST_ARROW_TICKS = 30  # how long a ghost's choice stays at its junction
DASH_GAP = 0.6  # tiles, along the line to a target


class Run(NamedTuple):
    """A straight stretch of a path."""

    start: Cell
    way: Direction
    cells: int


def _way(start: Cell, end: Cell) -> Direction:
    """A long step is one through a tunnel, or over the edge."""
    x, y = (
        b - a if abs(b - a) <= 1 else (a - b) // abs(a - b) for a, b in zip(start, end, strict=True)
    )
    return (Direction.LEFT, Direction.RIGHT)[x > 0] if x else (Direction.UP, Direction.DOWN)[y > 0]


def runs_of(path: Sequence[Cell]) -> list[Run]:
    steps = [(start, _way(start, end)) for start, end in pairwise(path) if start != end]
    groups = [list(group) for _, group in groupby(steps, lambda step: step[1])]
    return [Run(*group[0], len(group)) for group in groups]


@lru_cache(maxsize=256)
def dart(way: Direction, side: int, colour: Colour, shade: int, chosen: bool) -> Surface:
    """An arrowhead, filled to `shade` out of SHADES."""
    share, canvas = shade / SHADES, Canvas.square(side)
    size = 1 if chosen else 0.62 + 0.2 * share
    outline = [(x * size, y * size) for x, y in (*DART, DART[0])]
    canvas.stroke(FLOOR, 0.5, outline)
    canvas.polygon(mix(FLOOR, colour, share**2), outline)
    canvas.stroke(WHITE if chosen else mix(FLOOR, colour, 0.55 + 0.45 * share), 0.15, outline)
    sprite = canvas.finish(DEGREES[way])
    return glowing(sprite, side / 2.5, 1, colour) if chosen else sprite


def draw_path(surface: Surface, board: BoardRenderer, path: Sequence[Cell], colour: Colour) -> None:
    """From just short of the second cell, dimming with distance. Dots and actors show through."""
    width, runs = max(2, min(round(board.tile / 4), board.margin * 2 // 3)), runs_of(path)
    total, done = sum(run.cells for run in runs), 0
    surface.set_clip(board.rect)
    for (x, y), way, cells in runs:
        (dx, dy), light = way.step, mix(colour, FLOOR, 0.45 * done / total)
        skip = 0 if done else 0.8
        ends = (
            board.pixel(x + dx * skip, y + dy * skip),
            board.pixel(x + dx * cells, y + dy * cells),
        )
        first, last = (Rect(0, 0, width, width).move_to(center=end) for end in ends)
        stretch, done = first.union(last), done + cells
        wraps = not board.rect.contains(stretch)
        for shift in (0, 1) if wraps else (0,):
            place = stretch.move(-dx * shift * board.rect.width, -dy * shift * board.rect.height)
            surface.fill(light, place.clip(board.rect), pygame.BLEND_RGB_MAX)
    surface.set_clip(None)
    if runs:
        pygame.draw.aacircle(
            surface, colour, board.pixel(*path[-1]), width * 1.7, max(1, width // 2)
        )


@lru_cache(maxsize=32)
def _brackets(side: int, colour: Colour) -> Surface:
    canvas = Canvas.square(side)
    for degrees in range(0, 360, 90):
        corner = [
            Vector2(point).rotate(degrees) for point in ((0.42, 0.88), (0.88, 0.88), (0.88, 0.42))
        ]
        canvas.stroke(colour, 0.13, [(point.x, point.y) for point in corner])
    return glowing(canvas.finish(), side / 6, 0.9)


@lru_cache(maxsize=64)
def tag(words: str, size: int, colour: Colour) -> Surface:
    letters = text(words, size, colour, True)
    sprite = plate((letters.width + size * 2 // 3, letters.height), size, FLOOR, FLOOR, 0.8).copy()
    put(sprite, letters, center=sprite.get_rect().center)
    return sprite


def draw_aims(surface: Surface, board: BoardRenderer, state: PacManState, aims: list[Aim]) -> None:
    """A target off the maze is drawn at the nearest point of its edge."""
    if state.phase not in (GETTING_READY, RUNNING, GULPING):
        return
    size, taken = max(9, round(board.margin * 0.95)), list[Rect]()
    side = max(10, round(board.tile * 1.7))  # it fits round Pac-Man
    for index, aim in enumerate(aims):
        ghost, colour = state.ghosts[index], board.palette.ghosts[index]
        at = Vector2(board.pixel((ghost.x - CENTRE) / TILE, (ghost.y - CENTRE) / TILE))
        if aim.tile:
            mark = Rect(0, 0, side, side).move_to(center=board.pixel(*aim.tile)).clamp(board.frame)
            _draw_dashes(surface, board, at, Vector2(mark.center), mix(colour, FLOOR, 0.1))
            put(surface, _brackets(side, colour), center=mark.center)
        if aim.mode:
            words = tag(aim.mode, size, colour)
            place = words.get_rect(midbottom=at - (0, board.tile * 0.8)).clamp(board.frame)
            while place.collidelist(taken) >= 0:
                place.y -= place.height
            taken.append(put(surface, words, topleft=place.topleft))


def _draw_dashes(
    surface: Surface, board: BoardRenderer, start: Vector2, end: Vector2, colour: Colour
) -> None:
    """They drift towards the target."""
    gap, length = max(board.tile, board.margin) * DASH_GAP, start.distance_to(end)
    along = board.tile * 0.8 + board.seconds * 2 % 1 * gap
    while along < length - board.tile * 0.8:
        ends = start.move_towards(end, along), start.move_towards(end, along + gap / 2)
        pygame.draw.aaline(surface, colour, *ends, max(1, round(board.margin / 8)))
        along += gap


def draw_thought(surface: Surface, board: BoardRenderer, mind: Mind, state: Any) -> None:
    """Pac-Man's arrows glide with him. Others lie on the cells that the moves lead to."""
    thought, colour = mind.thought, board.palette.ai
    if thought is None or state.end != events.PLAYING:
        return
    view, is_pacman = thought.view, thought.view.game == "pacman"
    if is_pacman and state.phase not in (RUNNING, GULPING):
        return
    age = state.tick - view.state.tick
    if is_pacman and view.actor and age > GHOST_ARROW_TICKS:
        return
    if thought.path:
        cells = thought.path if age and not is_pacman else [view.position, *thought.path]
        draw_path(surface, board, cells, colour)
    if is_pacman or not age:
        draw_arrows(surface, board, view, mind.shades(), thought.move, colour)


def draw_arrows(
    surface: Surface,
    board: BoardRenderer,
    view: Any,
    shades: dict[Direction, float],
    chosen: Direction | None,
    colour: Colour,
) -> None:
    is_pacman = view.game == "pacman"
    centre = board.player if is_pacman and not view.actor else Vector2(board.pixel(*view.position))
    side = max(12, min(round(board.tile * (1.25 if is_pacman else 0.9)), board.margin * 4))
    reach = max(board.tile * (1.55 if is_pacman else 1), side)
    for way, shade in shades.items():
        sprite = dart(way, side, colour, round(shade * SHADES), way == chosen)
        put(surface, sprite, center=centre + Vector2(way.step) * reach)
