"""Snake boards from a seed, with obstacles that are mirrored both ways.

The floor is made of whole 2x2 blocks that all connect. A loop then runs through every cell (round
a spanning tree of the blocks), so the board can be filled.

A seed names a board for good: any change here gives every seed another.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from neurocade.game.generation import Cell, Shape, StableRandom, beside, islands, orientations

BLOCK = 2  # cells a side
SIZES = ((10, 10), (11, 11), (12, 10), (13, 9), (13, 11))  # blocks
OBSTACLES = [orientations(picture) for picture in ("#", "##", "##", "###", "##/#")]
TRIES = 12  # at placing an obstacle and its mirror images
LEAST_WALL, MOST_WALL = 0.1, 0.2  # shares of the board
RUNWAY = 4  # free blocks in a line, with the snake at their start


class _Obstacle(NamedTuple):
    """An obstacle is a piece in the top left quarter of a board, with its mirror images."""

    blocks: frozenset[Cell]
    around: frozenset[Cell]  # the piece, and all that touches it, even at a corner


@cache
def _quarter(columns: int, rows: int) -> list[Cell]:
    return list(product(range((columns + 1) // 2), range((rows + 1) // 2)))


@cache
def _middle_first(columns: int, rows: int) -> list[Cell]:
    """List all the blocks, by how far they are from the middle row, and then from the left."""
    blocks = product(range(columns), range(rows))
    return sorted(blocks, key=lambda block: abs(block[1] - rows // 2))


@cache
def _obstacle(shape: Shape, x: int, y: int, columns: int, rows: int) -> _Obstacle | None:
    """Place a shape, unless it would leave the quarter or fill the board's corner."""
    piece = {(x + dx, y + dy) for dx, dy in shape}
    if (0, 0) in piece or not piece.issubset(_quarter(columns, rows)):
        return None
    images = (c for x, y in piece for c in product((x, columns - 1 - x), (y, rows - 1 - y)))
    around = ((x + dx, y + dy) for x, y in piece for dx, dy in product((-1, 0, 1), repeat=2))
    return _Obstacle(frozenset(images), frozenset(around))


def _walls(chance: StableRandom, columns: int, rows: int) -> set[Cell]:
    """Place obstacles. Each may join its own mirror images, but touches no other."""
    walls: set[Cell] = set()
    for _ in range(TRIES):
        x, y = chance.pick(_quarter(columns, rows))
        new = _obstacle(chance.pick(chance.pick(OBSTACLES)), x, y, columns, rows)
        fits = new and len(walls) + len(new.blocks) <= MOST_WALL * columns * rows
        if new and fits and walls.isdisjoint(new.around):
            walls |= new.blocks
    return walls


def _draw(floor: set[Cell], columns: int, rows: int, start: Cell) -> str:
    blocks = (["." if (x, y) in floor else "#" for x in range(columns)] for y in range(rows))
    drawn = ("".join(mark * BLOCK for mark in marks) for marks in blocks)
    lines = [line for line in drawn for _ in range(BLOCK)]
    x, y = (start[0] + 1) * BLOCK, start[1] * BLOCK + 1
    lines[y] = f"{lines[y][:x]}P{lines[y][x + 1 :]}"
    return "\n".join(lines) + "\n"


def generate_field(seed: int) -> str:
    chance = StableRandom(seed)
    columns, rows = chance.pick(SIZES)
    while True:
        walls = _walls(chance, columns, rows)
        if len(walls) < LEAST_WALL * columns * rows:
            continue
        floor = set(_middle_first(columns, rows)) - walls
        # No obstacle is long enough to cut a quarter off, so what holds in one holds in all.
        quarter = floor.intersection(_quarter(columns, rows))
        if any(len(beside(block) & floor) < 2 for block in quarter) or len(islands(quarter)) > 1:
            continue
        for x, y in _middle_first(columns, rows):
            if floor.issuperset((x + ahead, y) for ahead in range(RUNWAY)):
                return _draw(floor, columns, rows, (x, y))
