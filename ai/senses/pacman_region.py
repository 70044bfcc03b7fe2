"""The region down one corridor that Pac-Man reaches ahead of the ghosts."""

from typing import Annotated

import numpy as np

from ai.senses.pacman_threats import HALF_TILE, NEVER, Threats, pixels_to_edge, time_bits
from game.compiled import kernel
from game.directions import BACK, NONE
from game.pacman.boards import PIXEL
from game.pacman.level import DOT, ENERGIZER, FAR, MAX_TILES, TILE, Layout
from game.pacman.motion import past_centre
from game.pacman.state import PacManState
from game.pacman.targets import ONLY_WAY
from game.records import Array, Record

MOST_STEPS = 160  # a region is not explored further
CORNER_PIXELS = 4.5  # to cross a tile with a turn in it


class Step(Record):
    tile: int
    heading: int
    depth: int
    ticks: float  # when he enters the tile
    returning: int  # 1 after turning round in a dead end


class Region(Record):
    tiles: int
    depth: int
    junctions: int
    dots: int
    to_dot: int  # tiles; FAR if it holds none
    to_energizer: int
    lead: float  # ticks by which he beats the ghosts to the first junction; 0 if he does not
    far_lead: float  # the most by which he beats them to a later one


class Explorer(Record):
    steps: Annotated[list[Step], Step, MOST_STEPS + 4]
    seen: Annotated[
        Array, np.uint32, (MAX_TILES, 2)
    ]  # the visit that last came here, by `returning`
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
def _take_in(region: Region, step: Step, threats: Threats, layout: Layout, food: int) -> None:
    region.tiles, region.depth = region.tiles + 1, step.depth
    if food == DOT:
        region.dots, region.to_dot = region.dots + 1, min(region.to_dot, step.depth)
    elif food == ENERGIZER:
        region.to_energizer = min(region.to_energizer, step.depth)
    if ONLY_WAY[layout.options[step.tile, step.heading]] == NONE:
        lead = min(float(threats.arrival[step.tile]) - step.ticks, NEVER)
        if region.junctions == 0:
            region.lead = lead
        else:
            region.far_lead = max(region.far_lead, lead)
        region.junctions += 1


@kernel
def explore(
    region: Region,
    explorer: Explorer,
    threats: Threats,
    state: PacManState,
    layout: Layout,
    food: Array,
    way: int,
    horizon: int,
    likely: bool,
) -> None:
    """Breadth first, `horizon` tiles deep, against the ghosts' likely routes or their worst."""
    region.tiles = region.depth = region.junctions = region.dots = 0
    region.to_dot = region.to_energizer = FAR
    region.lead = region.far_lead = 0.0
    explorer.visit += np.uint32(1)
    pace, done, found = PIXEL / state.board.pacman_speed, 0, 1
    first = explorer.steps[0]
    first.tile, first.heading, first.depth = state.pacman.tile, way, 0
    first.ticks, first.returning = 0.0, 0
    explorer.seen[first.tile, 0] = explorer.visit
    while done < found < MOST_STEPS and explorer.steps[done].depth < horizon:
        step = explorer.steps[done]
        options = 1 << way if done == 0 else layout.options[step.tile, step.heading]
        done += 1
        for turn in range(4):
            if not options >> turn & 1:
                continue
            ahead = layout.neighbour[step.tile, turn]
            returning = step.returning | int(turn == step.heading ^ BACK)
            if explorer.seen[ahead, returning] == explorer.visit:
                continue
            pixels = CORNER_PIXELS if (turn ^ step.heading) & 1 else TILE
            leave = step.ticks + pixels * pace + food[step.tile]
            if step.depth == 0:
                leave = _ticks_to_leave(state, way, pace)
            if _meets_ghost(threats, likely, step.tile, step.ticks, leave):
                continue
            if not _meets_ghost(threats, likely, ahead, leave, leave):
                explorer.seen[ahead, returning] = explorer.visit
                new = explorer.steps[found]
                new.tile, new.heading, new.depth = ahead, turn, step.depth + 1
                new.ticks, new.returning = leave, returning
                _take_in(region, new, threats, layout, food[ahead] * (1 - returning))
                found += 1
    if found >= MOST_STEPS:
        region.depth = horizon
