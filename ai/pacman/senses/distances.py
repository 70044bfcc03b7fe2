"""Maze distances, a row at a time, in a table of bounded size.

Mazes of up to about 900 tiles fit whole. On larger ones, rows share slots and are made again.
"""

from typing import Annotated

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.search import FAR
from neurocade.game.pacman.level import MAX_TILES, TILE, Layout
from neurocade.game.pacman.targets import hunting_options

TABLE_SIZE = 4 * 1024 * 1024  # distances, of 2 bytes each
WALKING = 4  # in place of a ghost's heading
GHOST_HORIZON = 48 * TILE  # pixels; anything further is FAR
TUNNEL_PIXELS = 15  # a tunnel tile takes a ghost as long as this many pixels elsewhere
PLACES = 4 * MAX_TILES  # a place is tile * 4 + heading


class Distances(Record):
    """A cache of the distances in one maze. It starts blank."""

    for_hunters: bool  # whether the ghosts' rows that are asked for ignore the no-up zones
    held: Annotated[Array, np.int32, 5 * MAX_TILES]  # by slot: its row's key + 1
    table: Annotated[Array, np.int16, TABLE_SIZE]
    queue: Annotated[Array, np.int32, PLACES]
    queued: Annotated[Array, np.uint8, PLACES]
    pixels: Annotated[Array, np.int16, PLACES]


@kernel
def _fill_walking(distances: Distances, layout: Layout, origin: int, row: Array) -> None:
    queue, done, found = distances.queue, 0, 1
    queue[0], row[origin] = origin, 0
    while done < found:
        tile = queue[done]
        done += 1
        for way in range(4):
            ahead = layout.neighbour[tile, way]
            if ahead != NONE and row[ahead] == FAR:
                row[ahead], queue[found] = row[tile] + 1, ahead
                found += 1


@kernel
def _fill_ghost(distances: Distances, layout: Layout, origin: int, row: Array) -> None:
    queue, pixels, done, found = distances.queue, distances.pixels, 0, 1
    for place in range(4 * layout.tiles):
        pixels[place] = GHOST_HORIZON
    queue[0], pixels[origin] = origin, 0
    while done < found:
        place = int(np.int64(queue[done % PLACES]))
        done, tile, distances.queued[place] = done + 1, place // 4, 0
        row[tile] = min(row[tile], pixels[place])
        options = hunting_options(layout, tile, place % 4)
        if distances.for_hunters:
            options = int(np.int64(layout.options[tile, place % 4]))
        total = pixels[place] + (TUNNEL_PIXELS if layout.tunnel[tile] else TILE)
        for way in range(4):
            ahead = layout.neighbour[tile, way] * 4 + way
            if options >> way & 1 and total < pixels[ahead]:
                pixels[ahead] = total
                if not distances.queued[ahead]:
                    queue[found % PLACES], distances.queued[ahead] = ahead, 1
                    found += 1


@kernel
def row_start(distances: Distances, layout: Layout, tile: int, heading: int) -> int:
    """Where in `table` the distances from this tile begin. Use them before asking for another row.

    With WALKING they are in tiles. With a heading they are the pixels that a ghost, which has just
    entered the tile that way and cannot reverse, travels before it can enter each other tile.
    """
    key = (tile + layout.tiles * (distances.for_hunters & (heading != WALKING))) * 5 + heading
    slot = key if (key + 1) * layout.tiles <= TABLE_SIZE else key % (TABLE_SIZE // layout.tiles)
    start = slot * layout.tiles
    if distances.held[slot] != key + 1:
        distances.held[slot] = key + 1
        row = distances.table[start : start + layout.tiles]
        for other in range(layout.tiles):
            row[other] = FAR
        if heading == WALKING:
            _fill_walking(distances, layout, tile, row)
        else:
            _fill_ghost(distances, layout, tile * 4 + heading, row)
    return start
