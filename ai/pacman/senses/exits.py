"""The exits of the region that `explore` has just found, and the ghosts that can close them."""

from typing import Annotated

import numpy as np

from neurocade.ai.pacman.senses.distances import Distances
from neurocade.ai.pacman.senses.region import (
    FIRST_WAY,
    MOST_STEPS,
    QueueEntry,
    Region,
    RegionSearch,
)
from neurocade.ai.pacman.senses.threats import (
    NEVER,
    SOLE_WAY,
    Threats,
    add_ghost,
    find_arrivals,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.search import FAR
from neurocade.game.pacman.level import MAX_TILES, Layout
from neurocade.game.pacman.state import STILL, WAITING, PacManState


class FirstGhosts(Record):
    """This record tells which ghost can be on each tile first."""

    index: Annotated[Array, np.int32, MAX_TILES]
    arrival: Annotated[Array, np.float32, MAX_TILES]  # the soonest, of the ghosts so far


class Exits(Record):
    """This record tells where a safe region ends."""

    closed: int  # places at which a ghost can stop him
    blockers: int  # the ghosts that are first to those places
    lasting: float  # ticks until the ghosts can be at the last of its junctions
    to_fruit: int  # tiles; FAR if the region does not hold the fruit's place
    food: int  # dots and energizers


@kernel
def find_first_ghosts(
    first: FirstGhosts, threats: Threats, distances: Distances, state: PacManState, layout: Layout
) -> None:
    """Find the ghosts' arrivals as `find_arrivals` does, and note whose each one is."""
    for tile in range(layout.tiles):
        first.index[tile], first.arrival[tile], threats.arrival[tile] = 0, NEVER, NEVER
    if state.style == STILL:
        find_arrivals(threats, distances, state, layout)
        return
    for index in range(layout.ghost_count):
        if state.ghosts[index].mode != WAITING:
            add_ghost(threats, distances, state, layout, index)
            for tile in range(layout.tiles):
                is_sooner = threats.arrival[tile] < first.arrival[tile]
                first.index[tile] = index if is_sooner else first.index[tile]
                first.arrival[tile] = threats.arrival[tile]


@kernel
def ways_at(region: Region, search: RegionSearch, depth: int) -> int:
    """How many of the region's tiles lie this deep."""
    ways = 0
    for place in range(1, region.tiles + 1):
        ways += search.steps[place].depth == depth
    return ways


@kernel
def _closed_tile(search: RegionSearch, layout: Layout, step: QueueEntry) -> int:
    """A next tile that the search did not reach, or NONE."""
    options = int(np.int64(layout.options[step.tile, step.heading]))
    while options:
        ahead, options = layout.neighbour[step.tile, FIRST_WAY[options]], options & (options - 1)
        if (search.seen[ahead, 0] != search.visit) & (search.seen[ahead, 1] != search.visit):
            return int(ahead)
    return NONE


@kernel
def find_exits(
    exits: Exits,
    region: Region,
    search: RegionSearch,
    first: FirstGhosts,
    layout: Layout,
    food: Array,
    horizon: int,
) -> None:
    """Find the exits of the region that `search` has just explored, to this horizon."""
    exits.closed = exits.blockers = exits.food = blocking = 0
    exits.lasting, exits.to_fruit = 0.0, FAR
    is_whole = region.tiles + 1 < MOST_STEPS  # or it is the search that stopped, and no ghost
    for place in range(1, region.tiles + 1):
        step = search.steps[place]
        exits.food += (food[step.tile] != 0) & (step.returning == 0)
        if step.tile == layout.fruit.tile:
            exits.to_fruit = min(exits.to_fruit, step.depth)
        if SOLE_WAY[layout.options[step.tile, step.heading]] == NONE:
            exits.lasting = max(exits.lasting, float(first.arrival[step.tile]))
        closed = _closed_tile(search, layout, step) if is_whole and step.depth < horizon else NONE
        if closed != NONE:
            exits.closed += 1
            exits.blockers += 1 - (blocking >> first.index[closed] & 1)
            blocking |= 1 << first.index[closed]
