"""The region down one corridor that Pac-Man reaches ahead of the ghosts."""

from typing import Annotated

import numpy as np

from neurocade.ai.pacman.senses.threats import (
    HALF_TILE,
    NEVER,
    SOLE_WAY,
    Threats,
    pixels_to_edge,
    time_bits,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.search import FAR
from neurocade.game.pacman.boards import PIXEL
from neurocade.game.pacman.level import DOT, ENERGIZER, MAX_TILES, TILE, Layout
from neurocade.game.pacman.motion import past_centre
from neurocade.game.pacman.state import PacManState

MOST_STEPS = 160  # a region is not explored further
CORNER_PIXELS = 4.5  # to cross a tile with a turn in it
FIRST_WAY = np.array([(options & -options).bit_length() - 1 for options in range(16)])


class QueueEntry(Record):
    """One entry in the queue of the breadth-first search."""

    tile: int
    heading: int
    depth: int
    ticks: float  # when he enters the tile
    returning: int  # 1 after turning round in a dead end


class Region(Record):
    """What Pac-Man can reach down one corridor before a ghost does."""

    tiles: int
    depth: int
    junctions: int
    dots: int
    to_dot: int  # tiles; FAR if it holds none
    to_energizer: int
    lead: float  # ticks by which he beats the ghosts to the first junction; 0 if he does not
    far_lead: float  # the most by which he beats them to a later one


class RegionSearch(Record):
    """Working memory for the search."""

    steps: Annotated[list[QueueEntry], QueueEntry, MOST_STEPS + 4]
    # By tile and `returning`: the number of the search that last came here.
    seen: Annotated[Array, np.uint32, (MAX_TILES, 2)]
    visit: np.uint32


@kernel
def _meets_ghost(threats: Threats, likely: bool, tile: int, enter: float, leave: float) -> bool:
    if likely:
        return bool(threats.busy[tile] & time_bits(enter, leave))
    return bool(threats.arrival[tile] <= leave)


@kernel
def _ticks_to_leave(state: PacManState, way: int, pace: float) -> float:
    pacman = state.pacman
    if way == pacman.heading:
        pixels = float(pixels_to_edge(pacman))
    elif way == pacman.heading ^ BACK:
        pixels = abs(past_centre(pacman)) + CORNER_PIXELS
    else:
        pixels = float(HALF_TILE + (way >> 1))
    return pixels * pace + pacman.chewing


@kernel
def _add_reached(
    region: Region, step: QueueEntry, threats: Threats, layout: Layout, food: int
) -> None:
    region.dots += food == DOT
    region.to_dot = min(region.to_dot, step.depth if food == DOT else FAR)
    if food == ENERGIZER:
        region.to_energizer = min(region.to_energizer, step.depth)
    if SOLE_WAY[layout.options[step.tile, step.heading]] == NONE:
        lead = min(float(threats.arrival[step.tile]) - step.ticks, NEVER)
        if region.junctions == 0:
            region.lead = lead
        else:
            region.far_lead = max(region.far_lead, lead)
        region.junctions += 1


@kernel
def explore(
    region: Region,
    explorer: RegionSearch,
    threats: Threats,
    state: PacManState,
    layout: Layout,
    food: Array,
    way: int,
    horizon: int,
    likely: bool,
) -> None:
    """Breadth first, `horizon` tiles deep, against the ghosts' likely routes or their worst.

    Against likely routes, only `tiles` and `depth` are found.
    """
    region.junctions = region.dots = 0
    region.to_dot = region.to_energizer = FAR
    region.lead = region.far_lead = 0.0
    explorer.visit += np.uint32(1)
    pace, done, found = PIXEL / state.board.pacman_speed, 0, 1
    first, start = explorer.steps[0], _ticks_to_leave(state, way, pace)
    first.tile, first.heading, first.depth = state.pacman.tile, way, 0
    first.ticks, first.returning = 0.0, 0
    explorer.seen[first.tile, 0] = explorer.visit
    while done < found < MOST_STEPS and explorer.steps[done].depth < horizon:
        step = explorer.steps[done]
        options = 1 << way if done == 0 else int(np.int64(layout.options[step.tile, step.heading]))
        done += 1
        while options:
            turn, options = FIRST_WAY[options], options & (options - 1)
            ahead = layout.neighbour[step.tile, turn]
            returning = step.returning | int(turn == step.heading ^ BACK)
            if explorer.seen[ahead, returning] == explorer.visit:
                continue
            pixels = CORNER_PIXELS if (turn ^ step.heading) & 1 else TILE
            leave = start if done == 1 else step.ticks + pixels * pace + food[step.tile]
            if _meets_ghost(threats, likely, step.tile, step.ticks, leave):
                continue
            if not _meets_ghost(threats, likely, ahead, leave, leave):
                explorer.seen[ahead, returning] = explorer.visit
                new = explorer.steps[found]
                new.tile, new.heading, new.depth = ahead, turn, step.depth + 1
                new.ticks, new.returning = leave, returning
                found += 1
                if not likely:
                    _add_reached(region, new, threats, layout, food[ahead] * (1 - returning))
    region.tiles = found - 1
    region.depth = horizon if found >= MOST_STEPS else explorer.steps[found - 1].depth
