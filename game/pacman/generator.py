"""Arcade-like mazes from a seed.

A coarse grid of blocks is tiled with mirrored wall pieces, and a corridor runs wherever two
pieces meet. The outline of a piece has no loose end, so no corridor is a dead end.

A seed names a maze for good: any change here gives every seed another.
"""

from collections import Counter
from itertools import accumulate, product

from neurocade.game.generation import Cell, StableRandom, beside, islands, orientations

# Weights are for each orientation.
PIECES = [
    (shape, weight)
    for picture, weight in {
        "##": 1.2,
        "###": 1.0,
        "##/#": 2.0,
        "###/#": 1.2,
        "###/ #": 3.0,
        "##/ ##": 0.6,
        " #/###/ #": 3.0,
    }.items()
    for shape in orientations(picture)
]
HOUSE = (
    "    G     ",
    " ###==### ",
    " #      # ",
    " #G G G # ",
    " #      # ",
    " ######## ",
    "    F     ",
)
PITCH = 3  # tiles from corridor to corridor round a plain block, whose wall is two thick
HOUSE_COLUMNS, HOUSE_ROWS = 3, 2  # blocks
WINGS = ((3, 3, 3), (3, 3, 3), (4, 3, 3), (3, 3, 4), (5, 3), (4, 4))  # pitches, edge to house
ROWS = 9
BORDER = (-1, -1)  # names the piece that surrounds the maze; others go by their first block
MOST_BARS = 0.5  # the share of pieces that are straight: rows of them look like a fence
LONGEST_PASSAGE = 19  # tiles between junctions: in a longer one, two ghosts make a sure trap


class _Plan:
    """One attempt at a maze."""

    def __init__(self, chance: StableRandom) -> None:
        self.chance = chance
        wing = chance.pick(WINGS)
        self.wing, self.columns = len(wing), 2 * len(wing) + HOUSE_COLUMNS
        self.house_row = chance.pick((3, 3, 4))
        heights = [PITCH] * ROWS
        heights[0] += chance.happens(0.7)
        heights[chance.pick((1, 2, ROWS - 2, ROWS - 1))] += chance.happens(0.4)
        # The tiles on which corridors may run: the edges of the blocks.
        self.xs = list(accumulate([*wing, *[PITCH] * HOUSE_COLUMNS, *wing[::-1]], initial=1))
        self.ys = list(accumulate(heights, initial=1))
        self.width, self.height = self.xs[-1] + 2, self.ys[-1] + 2
        self.tunnels = chance.pick(((3,), (4,), (4,), (5,), (2, 6), (3, 7)))  # indexes into ys
        self.pieces: list[list[Cell]] = []  # those that stand free, apart from the house
        self.piece_of: dict[Cell, Cell] = {}
        for column, row in product(range(HOUSE_COLUMNS), range(HOUSE_ROWS)):
            self.piece_of[self.wing + column, self.house_row + row] = (self.wing, self.house_row)
        self._shape_border()

    def _mirrored(self, blocks: list[Cell]) -> list[Cell]:
        return [(self.columns - 1 - column, row) for column, row in blocks]

    def _shape_border(self) -> None:
        """Thick walls on both sides of each tunnel, and spurs from the top and the sides."""
        chance = self.chance
        depth = chance.pick(range(1, self.wing)) if len(self.tunnels) == 1 else 1
        rows = [row for tunnel in self.tunnels for row in (tunnel - 1, tunnel)]
        blocks = list(product(range(depth), rows))
        if chance.happens(0.7):
            blocks.append((self.columns // 2 - chance.pick((0, 0, 2)), 0))
        if max(rows) < ROWS - 3 and chance.happens(0.5):
            blocks.append((0, ROWS - 2))
        self.piece_of |= dict.fromkeys(blocks + self._mirrored(blocks), BORDER)

    def lay_pieces(self) -> bool:
        """Cover the free blocks. False if it cannot be done, or came out dull."""
        blocks = product(range(ROWS), range(self.columns))
        if not self._cover([(x, y) for y, x in blocks if (x, y) not in self.piece_of]):
            return False
        bars = sum(len({x for x, _ in p}) == 1 or len({y for _, y in p}) == 1 for p in self.pieces)
        return bars <= MOST_BARS * len(self.pieces)

    def _cover(self, free: list[Cell]) -> bool:
        if not free:
            return True
        (x, y), room = free[0], set(free)
        placed = [([(x + dx, y + dy) for dx, dy in shape], weight) for shape, weight in PIECES]
        for piece in self.chance.order([pair for pair in placed if room.issuperset(pair[0])]):
            twin = self._mirrored(piece)
            both = {*piece, *twin}
            if len(both) in (len(piece), 2 * len(piece)):  # its own mirror image, or clear of it
                left = room - both
                strands = any(left.isdisjoint(beside(block)) for block in left)
                if not strands and self._cover([block for block in free if block in left]):
                    self.piece_of |= dict.fromkeys(twin, twin[0]) | dict.fromkeys(piece, piece[0])
                    self.pieces += [piece] if len(both) == len(piece) else [piece, twin]
                    return True
        return False

    def corridors(self) -> set[Cell]:
        floor: set[Cell] = set()
        xs, ys, piece_of = self.xs, self.ys, self.piece_of
        for column, row in product(range(self.columns + 1), range(ROWS + 1)):
            piece = piece_of.get((column, row), BORDER)
            if piece != piece_of.get((column, row - 1), BORDER):
                floor.update((x, ys[row]) for x in range(xs[column], xs[column + 1] + 1))
            if piece != piece_of.get((column - 1, row), BORDER):
                floor.update((xs[column], y) for y in range(ys[row], ys[row + 1] + 1))
        return floor

    def tunnel_tiles(self, corridors: set[Cell]) -> set[Cell]:
        tiles = set()
        for y in (self.ys[tunnel] for tunnel in self.tunnels):
            length = min(x for x in self.xs if (x, y) in corridors)
            tiles |= {(side, y) for x in range(length) for side in (x, self.width - 1 - x)}
        return tiles

    def draw(self, corridors: set[Cell], tunnels: set[Cell]) -> str:
        left, top = self.xs[self.wing], self.ys[self.house_row]
        marks = dict.fromkeys(corridors, ".") | dict.fromkeys(tunnels, "-")
        near = range(1 - PITCH, len(HOUSE[0]) + PITCH - 1), range(1 - PITCH, len(HOUSE) + PITCH - 1)
        bare = {(left + x, top + y) for x, y in product(*near)} & corridors
        marks |= dict.fromkeys(bare, " ")
        for y, row in enumerate(HOUSE):
            marks |= {(left + x, top + y): mark for x, mark in enumerate(row)}
        for corner in product((1, self.width - 2), (3, self.height - 4)):
            marks[corner] = "o"
        middle = self.width // 2 - 1
        y = next(y for y in self.ys[self.house_row + HOUSE_ROWS + 2 :] if (middle, y) in marks)
        marks[middle, y], marks[middle + 1, y] = "P", " "
        rows = ([marks.get((x, y), "#") for x in range(self.width)] for y in range(self.height))
        return "".join("".join(row) + "\n" for row in rows)


def _plays_well(floor: set[Cell]) -> bool:
    sides = Counter(side for cell in floor for side in beside(cell))
    passages = islands({cell for cell in floor if sides[cell] <= 2})
    return max(map(len, passages)) <= LONGEST_PASSAGE and len(islands(floor)) == 1


def generate_maze(seed: int) -> str:
    chance = StableRandom(seed)
    while True:
        plan = _Plan(chance)
        if plan.lay_pieces():
            corridors = plan.corridors()
            tunnels = plan.tunnel_tiles(corridors)
            if _plays_well(corridors | tunnels):
                return plan.draw(corridors, tunnels)
