"""Snake boards from a seed, with obstacles that are mirrored both ways.

The floor is made of whole 2x2 blocks that all connect. A loop then runs through every cell (round
a spanning tree of the blocks), so the board can be filled.

A seed names a board for good: any change here gives every seed another.
"""

from itertools import product

from neurocade.game.generation import Cell, StableRandom, beside, islands, orientations

BLOCK = 2  # cells a side
SIZES = ((10, 10), (11, 11), (12, 10), (13, 9), (13, 11))  # blocks
OBSTACLES = [orientations(picture) for picture in ("#", "##", "##", "###", "##/#")]
TRIES = 12  # at placing an obstacle and its mirror images
LEAST_WALL, MOST_WALL = 0.1, 0.2  # shares of the board
RUNWAY = 4  # free blocks in a line, with the snake at their start


def _obstacles(chance: StableRandom, columns: int, rows: int) -> set[Cell]:
    """Each may join its own mirror images, but touches no other, even at a corner."""
    walls: set[Cell] = set()
    quarter = list(product(range((columns + 1) // 2), range((rows + 1) // 2)))
    for _ in range(TRIES):
        x, y = chance.pick(quarter)
        piece = {(x + dx, y + dy) for dx, dy in chance.pick(chance.pick(OBSTACLES))}
        around = {(x + dx, y + dy) for x, y in piece for dx, dy in product((-1, 0, 1), repeat=2)}
        images = {c for x, y in piece for c in product((x, columns - 1 - x), (y, rows - 1 - y))}
        fits = piece.issubset(quarter) and (0, 0) not in piece and walls.isdisjoint(around)
        if fits and len(walls | images) <= MOST_WALL * columns * rows:
            walls |= images
    return walls


def _draw(floor: set[Cell], columns: int, rows: int, start: Cell) -> str:
    marks = [
        ["." if (x // BLOCK, y // BLOCK) in floor else "#" for x in range(columns * BLOCK)]
        for y in range(rows * BLOCK)
    ]
    marks[start[1] * BLOCK + 1][(start[0] + 1) * BLOCK] = "P"
    return "".join("".join(row) + "\n" for row in marks)


def generate_field(seed: int) -> str:
    chance = StableRandom(seed)
    columns, rows = chance.pick(SIZES)
    while True:
        walls = _obstacles(chance, columns, rows)
        if len(walls) < LEAST_WALL * columns * rows:
            continue
        floor = set(product(range(columns), range(rows))) - walls
        if any(len(beside(block) & floor) < 2 for block in floor):
            continue
        starts = floor.intersection(*({(x - n, y) for x, y in floor} for n in range(1, RUNWAY)))
        if starts and len(islands(floor)) == 1:
            start = min(starts, key=lambda block: (abs(block[1] - rows // 2), block))
            return _draw(floor, columns, rows, start)
