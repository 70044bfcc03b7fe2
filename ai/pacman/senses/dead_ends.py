"""A maze's dead ends: the tiles from which the only way on is back."""

from typing import Annotated

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.level import MAX_TILES, Layout


class DeadEnds(Record):
    """The dead ends of one maze, by tile. It starts blank."""

    are_found: bool
    depth: Annotated[Array, np.int16, MAX_TILES]  # tiles from the mouth; 0 outside a dead end
    beyond: Annotated[Array, np.int16, MAX_TILES]  # tiles on to the furthest end
    mouth: Annotated[Array, np.int16, MAX_TILES]  # the junction at which it joins the maze
    # Working memory:
    links: Annotated[Array, np.int16, MAX_TILES]  # to tiles that are not yet pruned
    pruned: Annotated[Array, np.int16, MAX_TILES]  # the tiles, in the order of their pruning
    outwards: Annotated[Array, np.int16, MAX_TILES]  # the next tile towards the mouth


@kernel
def _linked(layout: Layout, tile: int, way: int) -> int:
    """The next tile, if he can also come back from it: a door has ways out but none in."""
    ahead = int(layout.neighbour[tile, way])
    return ahead if ahead != NONE and layout.neighbour[ahead, way ^ BACK] == tile else NONE


@kernel
def _prune(ends: DeadEnds, layout: Layout) -> int:
    """Takes away tiles that have one link, until none is left. Returns how many."""
    done = found = 0
    for tile in range(layout.tiles):
        ends.mouth[tile], ends.outwards[tile] = tile, NONE
        for way in range(4):
            ends.links[tile] += _linked(layout, tile, way) != NONE
        if ends.links[tile] == 1:
            ends.pruned[found], found = tile, found + 1
    while done < found:
        end, done = ends.pruned[done], done + 1
        ends.links[end] = 0
        for way in range(4):
            ahead = _linked(layout, end, way)
            if ahead != NONE and ends.links[ahead] > 0:
                ends.outwards[end] = ahead
                ends.beyond[ahead] = max(ends.beyond[ahead], ends.beyond[end] + 1)
                ends.links[ahead] -= 1
                if ends.links[ahead] == 1:
                    ends.pruned[found], found = ahead, found + 1
    return found


@kernel
def find_dead_ends(ends: DeadEnds, layout: Layout) -> None:
    """Only the first call does any work."""
    if ends.are_found:
        return
    ends.are_found = True
    for place in range(_prune(ends, layout) - 1, -1, -1):
        tile = ends.pruned[place]
        outer = ends.outwards[tile]
        if outer != NONE:  # a maze without a loop is pruned down to its middle
            ends.depth[tile], ends.mouth[tile] = ends.depth[outer] + 1, ends.mouth[outer]
