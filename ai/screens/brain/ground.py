"""A rival's intent on the board: who reaches which ground first, and the exits being closed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from neurocade.ai.screens.brain.drawing import BLACK, Cell, draw_line
from neurocade.game.core.search import breadth_first
from neurocade.game.recording.turns import way_between
from neurocade.game.ui.graphics.assets import Colour, mix
from neurocade.game.ui.graphics.board import BoardRenderer

STARTING_LINE = -2  # stands for a place that lies before every runner's own
TINT = 0.2  # of a side's colour, on the ground that it holds


class GroundRace:
    """All runners set off at once, and each place goes to the first there. Ties go by order."""

    def __init__(self, starts: Sequence[int], ways_on: Callable[[int], Iterable[int]]) -> None:
        def neighbours(place: int) -> Iterable[int]:
            return starts if place == STARTING_LINE else ways_on(place)

        self._came_from = dict(breadth_first(STARTING_LINE, neighbours))
        del self._came_from[STARTING_LINE]
        self.winners: dict[int, int] = {}  # by place, the runner's number
        for place, before in self._came_from.items():
            is_start = before == STARTING_LINE
            self.winners[place] = starts.index(place) if is_start else self.winners[before]

    def won_by(self, runner: int) -> list[int]:
        """List a runner's places, from its start outwards."""
        return [place for place, winner in self.winners.items() if winner == runner]

    def route_to(self, place: int) -> list[int]:
        """List the places by which the winner came to this one, from its start."""
        route = [place]
        while (before := self._came_from[route[-1]]) != STARTING_LINE:
            route.append(before)
        return route[::-1]


@dataclass(frozen=True, eq=False)
class Ground:
    """The cells that each side holds, and the routes by which others close in on them."""

    held: list[tuple[Colour, list[Cell]]]
    exits: list[tuple[Colour, list[Cell]]]  # the last step of each route enters held ground


@lru_cache(maxsize=1)
def _tints(ground: Ground, size: tuple[int, int], tile: int) -> Surface:
    cells = Surface((size[0] // tile, size[1] // tile), 0, 32)
    for colour, held in ground.held:
        tint = mix(BLACK, colour, TINT)
        for cell in held:
            cells.set_at(cell, tint)
    return pygame.transform.scale(cells, size)


def draw_ground(surface: Surface, board: BoardRenderer, ground: Ground) -> None:
    """Tint the ground, and bar each exit in the colour of whoever gets there first."""
    tints = _tints(ground, board.rect.size, board.tile)
    surface.blit(tints, board.rect, special_flags=pygame.BLEND_RGB_MAX)
    for colour, route in ground.exits:
        draw_line(surface, board, route[:-1], colour, weight=0.4)
        inwards = Vector2(way_between(*route[-2:]).step) * board.tile
        middle, half = board.pixel(*route[-1]) - inwards / 2, inwards.rotate(90) * 0.7
        pygame.draw.line(surface, colour, middle - half, middle + half, max(2, board.tile // 4))
