"""A grid of tiles, as each kind of file gives it."""

from collections import Counter
from typing import NamedTuple

from neurocade.game.core.errors import NeurocadeError

FEWEST_TILES = 3  # on each side, for something in a file to count as a grid
EMPTY = " "

Tiles = list[list[str]]


class Grid(NamedTuple):
    """One level of a file, or one layer of a map."""

    tiles: Tiles
    is_delimited: bool = True  # it has spaces, commas or the like between its tiles
    name: str = ""


def check_widths(tiles: Tiles, source: str) -> None:
    """Refuses rows of unequal lengths, as nothing tells which tile is missing or too many."""
    usual = Counter(map(len, tiles)).most_common(1)[0][0]
    for number, row in enumerate(tiles, 1):
        if len(row) != usual:
            cause = f"row {number} is {len(row)} wide, but the others are {usual}"
            raise NeurocadeError(f"{source}: {cause}. Make them equal.")


def in_rows(tiles: list[str], width: int) -> Tiles:
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]
