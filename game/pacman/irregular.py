"""Irregular mazes from a seed, for training: with dead ends, open rooms, and no ghost house.

Corridors join the crossings of an uneven grid. Enough are dug to connect them all, and then most
of the others, which makes loops. Of the rest, some are dug only part of the way.
"""

from itertools import pairwise, product

from neurocade.game.generation import Cell, StableRandom, beside

WIDTHS, HEIGHTS = range(20, 33), range(14, 30)  # the grid goes on until it is this large
PITCHES = (2, 3, 3, 4, 4, 5, 6)  # tiles from one line of the grid to the next
LOOP_SHARES = (0.55, 0.7, 0.85)
DEAD_END_SHARES = (0.3, 0.7, 1.0)
ROOMS = (0, 0, 1, 2, 3)
ENERGIZERS = (0, 2, 4, 4, 4)
GHOST_COUNTS = (1, 2, 3, 4, 4)
TUNNEL_CHANCE, BARE_CHANCE = 0.3, 0.4
GHOST_GAP = 8  # the least columns and rows, in all, from Pac-Man's start to a ghost's


def _lines(chance: StableRandom, length: int) -> list[int]:
    lines = [1]
    while lines[-1] < length - 3:
        lines.append(lines[-1] + chance.pick(PITCHES))
    return lines


def _rectangle(first: Cell, last: Cell) -> list[Cell]:
    return list(product(range(first[0], last[0] + 1), range(first[1], last[1] + 1)))


def _shuffled(chance: StableRandom, cells: set[Cell]) -> list[Cell]:
    return chance.order([(cell, 1.0) for cell in sorted(cells)])


def _corridors(chance: StableRandom, xs: list[int], ys: list[int]) -> set[Cell]:
    """Kruskal's algorithm connects the crossings."""
    links = [((left, y), (right, y)) for left, right in pairwise(xs) for y in ys]
    links += [((x, top), (x, bottom)) for top, bottom in pairwise(ys) for x in xs]
    joined = {crossing: {crossing} for crossing in product(xs, ys)}
    loops, dead_ends = chance.pick(LOOP_SHARES), chance.pick(DEAD_END_SHARES)
    floor: set[Cell] = set()
    for first, last in chance.order([(link, 1.0) for link in links]):
        tiles = _rectangle(first, last)
        if last not in joined[first]:
            both = joined[first] | joined[last]
            joined |= dict.fromkeys(both, both)
            floor.update(tiles)
        elif chance.happens(loops):
            floor.update(tiles)
        elif chance.happens(dead_ends):
            floor.update(set(tiles) - {chance.pick(tiles[1:-1])})
    return floor


def _block(chance: StableRandom, xs: list[int], ys: list[int], span: int) -> list[Cell]:
    """A rectangle between lines of the grid that are `span` apart."""
    column, row = chance.pick(range(len(xs) - span)), chance.pick(range(len(ys) - span))
    return _rectangle((xs[column], ys[row]), (xs[column + span], ys[row + span]))


def generate_irregular_maze(seed: int) -> str:
    chance = StableRandom(seed)
    xs, ys = _lines(chance, chance.pick(WIDTHS)), _lines(chance, chance.pick(HEIGHTS))
    width, height, floor = xs[-1] + 2, ys[-1] + 2, _corridors(chance, xs, ys)
    for _ in range(chance.pick(ROOMS)):
        floor.update(_block(chance, xs, ys, chance.pick((1, 1, 2))))
    marks = dict.fromkeys(floor, ".")
    if chance.happens(BARE_CHANCE):
        marks |= dict.fromkeys(floor.intersection(_block(chance, xs, ys, 2)), " ")
    if chance.happens(TUNNEL_CHANCE):
        marks |= dict.fromkeys(product((0, width - 1), [chance.pick(ys)]), "-")
    start, *others = _shuffled(chance, {cell for cell in floor if len(beside(cell) & floor) > 1})
    far = [(x, y) for x, y in others if abs(x - start[0]) + abs(y - start[1]) >= GHOST_GAP]
    marks |= dict.fromkeys(others[::-1][: chance.pick(ENERGIZERS)], "o")
    marks |= dict.fromkeys(far[: chance.pick(GHOST_COUNTS)], "G") | {start: "P"}
    rows = ([marks.get((x, y), "#") for x in range(width)] for y in range(height))
    return "".join("".join(row) + "\n" for row in rows)
