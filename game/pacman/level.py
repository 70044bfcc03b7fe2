"""A maze, and the tables that the rules read. All of them grow linearly with the floor."""

from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Annotated

import numpy as np

from neurocade.game.core.directions import BACK, DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.core.records import Array, Record, read_only
from neurocade.game.core.search import (
    FAR,
    distances_from,
    neighbour_table,
    shortest_route,
    within_reach,
)
from neurocade.game.levels import LevelText, read_level
from neurocade.game.pacman import maze_text as text
from neurocade.game.pacman.generator import generate_maze
from neurocade.game.pacman.maze_text import DOOR, GHOSTS, MAX_GHOSTS, MAX_SIDE, Cell, cells_beside


@dataclass(frozen=True)
class Home:
    """Where a ghost starts, and its way home, as read from the maze's text."""

    start: Cell
    route: list[Cell]  # from the tile outside the door to the seat; only the start, with no house
    housed: bool  # starts inside


def _way_in(rows: list[str], seat: Cell, outside: set[Cell]) -> list[Cell]:
    """Returns the route from outside to a seat, or nothing if no door leads there."""
    through_doors = partial(cells_beside, rows, doors=True)
    way_out = shortest_route(seat, through_doors, outside.__contains__)
    if seat in outside or not way_out:
        return []
    x, y = gate = way_out[-1]
    beside = through_doors(gate)
    if (x - 1, y) in outside and any(
        cx and rows[cy][cx - 1 : cx + 1] == 2 * DOOR for cx, cy in beside
    ):
        gate = (x - 1, y)  # a door two tiles wide is known by its left half
    return shortest_route(gate, through_doors, seat.__eq__)


def find_homes(sheet: LevelText, outside: set[Cell]) -> list[Home]:
    """Returns the homes, Blinky's first: by number, then those outside, then nearest the door."""
    ways = {start: _way_in(sheet.rows, start, outside) for start in sheet.find(GHOSTS)}
    first_seat = min(filter(None, ways.values()), key=len, default=None)

    def rank(start: Cell) -> tuple[str, int]:
        return sheet.rows[start[1]][start[0]].replace("G", "1"), len(ways[start])

    def route(start: Cell) -> list[Cell]:
        return ways[start] or (first_seat if first_seat and start in outside else [start])

    return [Home(start, route(start), bool(ways[start])) for start in sorted(ways, key=rank)]


TILE = 8  # pixels
CENTRE = 3  # the pixel of a tile, on both axes, at which actors turn and stop
MAX_TILES = MAX_SIDE * MAX_SIDE
BARE, DOT, ENERGIZER = 0, 1, 2
TUNNEL_LENGTH = 6  # tiles from the edge in which ghosts slow down
WAY_BITS = np.array([1 << way for way in range(4)], np.uint8)


class Spot(Record):
    """A place in a maze, as a tile and in pixels."""

    tile: int
    x: int  # pixels
    y: int


class GhostHome(Record):
    """Where a ghost starts, scatters to, and goes when it is eaten."""

    start: Spot
    housed: bool  # starts inside the house
    corner_x: int  # the scatter target, in tiles
    corner_y: int
    route_length: int  # 1 if there is no house to go to
    route_shift: int  # pixels to the right, to pass through the middle of a double door
    route: Annotated[Array, np.int16, MAX_TILES]  # from the gate (outside the door) to the seat
    to_gate: Annotated[Array, np.int16, MAX_TILES]  # distance by tile
    eyes_steer: bool  # the arcade's straight-line steering gets home from everywhere


class Layout(Record):
    """A tile is a number: the floor cells in reading order, doors and sealed pockets included."""

    width: int
    height: int
    tiles: int
    food_count: int  # dots and energizers
    ghost_count: int
    start: Spot
    fruit: Spot
    column: Annotated[Array, int, MAX_TILES]
    row: Annotated[Array, int, MAX_TILES]
    neighbour: Annotated[Array, int, (MAX_TILES, 4)]  # by direction; NONE at walls and doors
    options: Annotated[Array, np.uint8, (MAX_TILES, 4)]  # by heading: a ghost's ways on, as bits
    food: Annotated[Array, np.uint8, MAX_TILES]  # BARE, DOT or ENERGIZER at the start of a board
    no_up: Annotated[Array, np.uint8, MAX_TILES]
    tunnel: Annotated[Array, np.uint8, MAX_TILES]
    homes: Annotated[list[GhostHome], GhostHome, MAX_GHOSTS]


@dataclass(frozen=True, eq=False)
class Maze:
    """A level of Pac-Man."""

    name: str
    rows: tuple[str, ...]  # a rectangle of the symbols in maze_text
    walkable: frozenset[Cell]  # where Pac-Man can go
    tile_at: dict[Cell, int]
    layout: Layout

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def places(self) -> int:
        return int(self.layout.tiles)

    def cell(self, tile: int) -> Cell:
        return int(self.layout.column[tile]), int(self.layout.row[tile])


class _Builder:
    def __init__(self, sheet: LevelText) -> None:
        self.sheet, self.rows, self.is_tile = sheet, sheet.rows, ~sheet.holds(text.WALL)
        self.layout = Layout.blank()
        ys, xs = np.nonzero(self.is_tile)
        self.cells: list[Cell] = list(zip(xs.tolist(), ys.tolist(), strict=True))
        self.tile_at = {cell: tile for tile, cell in enumerate(self.cells)}
        self._add_tiles(xs, ys)
        self.neighbour: list[list[int]] = self.layout.neighbour[: len(xs)].tolist()
        start = self.tile_at[sheet.only_start()]
        self.reach = list(within_reach(start, self.neighbour.__getitem__))
        self.walkable = {self.cells[tile] for tile in self.reach}
        # Ghosts mostly share a gate.
        self.steering_reaches = cache(self._steering_reaches)
        self.distances_from = cache(partial(distances_from, neighbours=self.neighbour))

    def build(self) -> Layout:
        layout, start = self.layout, self.sheet.only_start()
        layout.width, layout.height = len(self.rows[0]), len(self.rows)
        self._add_tunnels()
        fruit = (self.sheet.find(text.FRUIT) or [start])[0]
        self._place(layout.start, start, self._centre_line_shift(start))
        self._place(layout.fruit, fruit, self._centre_line_shift(fruit))
        homes = find_homes(self.sheet, self.walkable)
        layout.ghost_count = len(homes)
        for index, home in enumerate(homes):
            self._add_home(index, home)
        return read_only(layout)

    def _symbol(self, x: int, y: int) -> str:
        return self.rows[y][x : x + 1] or text.WALL

    def _add_tiles(self, xs: Array, ys: Array) -> None:
        layout, tiles = self.layout, len(xs)
        layout.tiles, layout.column[:tiles], layout.row[:tiles] = tiles, xs, ys
        places = np.full(self.is_tile.shape, NONE)
        places[ys, xs] = np.arange(tiles)
        places[self.sheet.holds(DOOR)] = NONE
        neighbour = neighbour_table(places, wraps=True)[ys, xs]
        neighbour[neighbour == np.arange(tiles)[:, None]] = NONE  # in a maze of one row or column
        layout.neighbour[:tiles] = neighbour
        ways = (neighbour != NONE) @ WAY_BITS
        for heading in range(4):
            onward = ways & ~WAY_BITS[heading ^ BACK]
            layout.options[:tiles, heading] = np.where(onward, onward, ways)  # back, in a dead end
        food = DOT * self.sheet.holds(text.DOTS) + ENERGIZER * self.sheet.holds(text.ENERGIZER)
        layout.food[:tiles], layout.food_count = food[ys, xs], int(np.count_nonzero(food))
        layout.no_up[:tiles] = self.sheet.holds(text.NO_UP)[ys, xs]

    def _add_tunnels(self) -> None:
        """A tunnel is the plain corridor that runs inwards from a wrapping edge."""
        layout = self.layout
        xs, ys = layout.column[: layout.tiles], layout.row[: layout.tiles]
        edges = {RIGHT: xs == 0, LEFT: xs == layout.width - 1}
        edges |= {DOWN: ys == 0, UP: ys == layout.height - 1}
        for inwards, is_at_edge in edges.items():
            for mouth in np.flatnonzero(is_at_edge).tolist():
                tile = mouth
                for _ in range(TUNNEL_LENGTH):
                    behind = self.neighbour[tile][inwards ^ BACK]
                    if behind == NONE or layout.options[tile, inwards] != 1 << inwards:
                        break
                    layout.tunnel[tile] = True
                    tile = self.neighbour[tile][inwards]

    def _centre_line_shift(self, cell: Cell) -> int:
        """Give the pixels that move a spot onto the centre line, if it lies just left of it.

        That needs bare floor on the other side.
        """
        x, y = cell
        on_line = 2 * (x + 1) == len(self.rows[0]) and self._symbol(x + 1, y) == " "
        return TILE // 2 if on_line else 0

    def _door_shift(self, route: list[Cell]) -> int:
        right = [self._symbol(x + 1, y) for x, y in route]
        double = len(route) > 1 and right[1] == text.DOOR and right[0] != text.DOOR
        return TILE // 2 if double and text.WALL not in right else 0

    def _place(self, spot: Spot, cell: Cell, shift: int) -> None:
        spot.tile = self.tile_at[cell]
        spot.x, spot.y = cell[0] * TILE + CENTRE + shift, cell[1] * TILE + CENTRE

    def _add_home(self, index: int, home: Home) -> None:
        width, height = len(self.rows[0]), len(self.rows)
        corners = [(width - 3, -3), (2, -3), (width - 1, height), (0, height)]
        entry, route = self.layout.homes[index], [self.tile_at[cell] for cell in home.route]
        entry.housed = home.housed
        entry.corner_x, entry.corner_y = corners[index % 4]
        entry.route_length, entry.route[: len(route)] = len(route), route
        entry.route_shift = self._door_shift(home.route)
        on_route = home.housed or home.start == home.route[0]
        self._place(entry.start, home.start, entry.route_shift if on_route else 0)
        entry.to_gate[: len(self.cells)] = self.distances_from(route[0])
        entry.eyes_steer = len(route) > 1 and self.steering_reaches(route[0])

    def _steering_reaches(self, gate: int) -> bool:
        """Tell whether the arcade's steering leads to this tile from wherever Pac-Man can go."""
        layout, tiles = self.layout, len(self.cells)
        (x, y), neighbour = self.cells[gate], layout.neighbour[:tiles]
        gap = (layout.column[:tiles] - x) ** 2 + (layout.row[:tiles] - y) ** 2
        may_turn = layout.options[:tiles, :, None] & WAY_BITS  # (tiles, headings, ways)
        turn = np.where(may_turn, gap.astype(np.int16)[neighbour][:, None], FAR).argmin(axis=2)
        # A place is tile * 4 + heading. Each round doubles the steps that `later` looks ahead.
        later = (4 * np.take_along_axis(neighbour, turn, axis=1) + turn).ravel()
        later[4 * gate : 4 * gate + 4] = 4 * gate
        for _ in range(len(later).bit_length()):
            later = later[later]
        return bool((later.reshape(tiles, 4)[self.reach] == 4 * gate).all())


@lru_cache(maxsize=32)
def parse_maze(source_text: str, name: str = "maze", source: str = "") -> Maze:
    """Read a maze from its text. `source` is what error messages call the file."""
    builder = _Builder(text.read_maze(source_text, source or name))
    walkable = frozenset(builder.walkable)
    return Maze(name, tuple(builder.rows), walkable, builder.tile_at, builder.build())


def load_maze(level: str) -> Maze:
    """Load a maze by its name or its path."""
    path, source_text = read_level("pacman", level, generate_maze)
    return parse_maze(source_text, path.stem, str(path))
