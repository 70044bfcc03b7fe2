"""Version 2 of Pac-Man's `moves` senses: those of version 1, and then more.

The first ones differ only against hunters. These ignore the no-up zones, so the safe region allows
for that. They also keep to no route, so the likely region is the worst case too.
"""

from typing import Annotated, NamedTuple

import numpy as np

from neurocade.ai.pacman.senses import moves
from neurocade.ai.pacman.senses.dead_ends import DeadEnds, find_dead_ends
from neurocade.ai.pacman.senses.distances import WALKING, row_start
from neurocade.ai.pacman.senses.exits import (
    Exits,
    FirstGhosts,
    find_exits,
    find_first_ghosts,
    ways_at,
)
from neurocade.ai.pacman.senses.moves import SAFE_HORIZON, near
from neurocade.ai.pacman.senses.region import explore
from neurocade.ai.pacman.senses.threats import ROUTE_TILES, find_likely_routes
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.search import FAR
from neurocade.game.pacman.boards import ELROY_BONUS, FRUIT_POINTS, PIXEL
from neurocade.game.pacman.level import TILE, Layout
from neurocade.game.pacman.rules import CHAIN_POINTS, STALL_MOVES, is_twitch
from neurocade.game.pacman.state import BLINKY, HUNTER, ROAMING, SECOND, PacManState
from neurocade.game.pacman.targets import elroy_stage

SAFE_WAYS_DEPTH = 10  # tiles
BLINKY_SLOWEST, BLINKY_FASTEST = -5, 15  # his speed less Pac-Man's, in percent


class AddedSenses(NamedTuple):
    """The senses of one move that follow version 1's, each from 0 to 1."""

    twitch: float  # it turns back, just after he last did
    towards_fruit: float  # and there is time to get there
    safe_fruit_near: float
    towards_prey: float  # no move leads to a nearer one
    prey_ahead: float  # how many that he can catch come nearer
    ghosts_ahead: float  # the dangerous ones that come nearer, each by how near it is
    dead_end: float  # it leads deeper into one
    dead_end_closing: float  # 1 if a ghost can be at its mouth before he is back from its end
    safe_ways: float  # how many ways are still safe SAFE_WAYS_DEPTH tiles on
    safe_time: float  # until the ghosts can be at the last safe junction
    blockers: float  # how many ghosts it takes to close the safe region
    spare_exits: float  # its closed exits, less one for each of those ghosts
    last_dots_safe: float  # it holds all that is left to eat
    likely_ways: float  # how many ways are likely to be open at the end of the forecast
    # The same for every move:
    fruit_worth: float  # 0 while there is none
    chain: float  # ghosts eaten on this energizer
    ghosts_close: float  # all that roam, each by how near it is
    hunters: float
    outpaced: float  # Blinky's speed against his own
    stall_near: float


FIRST_ADDED = len(moves.MoveSenses._fields)
LABELS = moves.MoveSenses._fields + AddedSenses._fields


class Outlook(Record):
    """What a move leads to, besides what version 1 notes."""

    exits: Exits
    safe_ways: int
    likely_ways: int
    prey: int
    ghosts: float


class Scratch(Record):
    """Working memory for one maze and one thread. What it held never changes a result."""

    v1: moves.Scratch
    outlooks: Annotated[list[Outlook], Outlook, 4]
    first_ghosts: FirstGhosts
    dead_ends: DeadEnds


@kernel
def _count_ghosts_ahead(
    outlook: Outlook, v1: moves.Scratch, state: PacManState, layout: Layout, ahead: int
) -> None:
    start = row_start(v1.distances, layout, ahead, WALKING)
    tile_ticks = TILE * PIXEL / state.board.pacman_fright_speed
    outlook.prey, outlook.ghosts = 0, 0.0
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        tiles = int(v1.distances.table[start + ghost.tile])
        if ghost.mode != ROAMING or tiles >= v1.from_pacman[ghost.tile]:
            continue
        if ghost.blue and (tiles + 2) * tile_ticks < state.fright_ticks:
            outlook.prey += 1
        elif not ghost.blue or state.fright_ticks < SECOND:
            outlook.ghosts += near(float(tiles), 8.0)


@kernel
def _look_down(scratch: Scratch, state: PacManState, layout: Layout, way: int) -> None:
    v1, outlook = scratch.v1, scratch.outlooks[way]
    ahead = layout.neighbour[state.pacman.tile, way]
    moves.look_around(v1.around[way], v1, state, layout, ahead)
    _count_ghosts_ahead(outlook, v1, state, layout, ahead)
    safe, likely, search = v1.safe[way], v1.likely[way], v1.explorer
    threats, food, keep_routes = v1.threats, v1.food, state.style != HUNTER
    explore(safe, search, threats, state, layout, food, way, SAFE_HORIZON, False)
    find_exits(outlook.exits, safe, search, scratch.first_ghosts, layout, food, SAFE_HORIZON)
    outlook.safe_ways = ways_at(safe, search, SAFE_WAYS_DEPTH)
    if keep_routes:
        find_likely_routes(threats, state, layout, way, v1.from_pacman)
    explore(likely, search, threats, state, layout, food, way, ROUTE_TILES, keep_routes)
    outlook.likely_ways = ways_at(likely, search, ROUTE_TILES)


@kernel
def _ghosts_close(v1: moves.Scratch, state: PacManState, layout: Layout) -> float:
    total = 0.0
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        total += near(float(v1.from_pacman[ghost.tile]), 6.0) * (ghost.mode == ROAMING)
    return min(total / 3, 1.0)


@kernel
def _describe(
    scratch: Scratch, state: PacManState, layout: Layout, way: int, nearest_prey: int
) -> AddedSenses:
    v1, outlook = scratch.v1, scratch.outlooks[way]
    around, exits = v1.around[way], outlook.exits
    here, board, ends = state.pacman.tile, state.board, scratch.dead_ends
    ahead, tile_ticks = layout.neighbour[here, way], TILE * PIXEL / board.pacman_speed
    has_fruit, is_deeper = state.fruit_ticks > 0, ends.depth[ahead] > ends.depth[here]
    nears_fruit = around.to_fruit < v1.from_pacman[layout.fruit.tile]
    is_in_time = around.to_fruit * tile_ticks < state.fruit_ticks
    round_trip = (1 + 2 * ends.beyond[ahead] + ends.depth[ahead]) * tile_ticks
    lead_to_mouth = v1.threats.arrival[ends.mouth[ahead]] - round_trip
    blinky = board.ghost_speed + ELROY_BONUS * elroy_stage(state, BLINKY) - board.pacman_speed
    return AddedSenses(
        twitch=np.float64(is_twitch(state.reversals << 1 | (way == state.pacman.heading ^ BACK))),
        towards_fruit=np.float64(nears_fruit & is_in_time),
        safe_fruit_near=near(exits.to_fruit - 1.0, 10.0) * has_fruit,
        towards_prey=np.float64((around.to_prey == nearest_prey) & (nearest_prey < FAR)),
        prey_ahead=min(outlook.prey / 4, 1.0),
        ghosts_ahead=min(outlook.ghosts / 2, 1.0),
        dead_end=np.float64(is_deeper),
        dead_end_closing=near(lead_to_mouth, 10.0) * is_deeper,
        safe_ways=1 - near(float(outlook.safe_ways), 2.0),
        safe_time=1 - near(exits.lasting, 2.0 * SECOND),
        blockers=min(exits.blockers / 4, 1.0),
        spare_exits=1 - near(float(exits.closed - exits.blockers), 2.0),
        last_dots_safe=np.float64(exits.food == state.food_left),
        likely_ways=1 - near(float(outlook.likely_ways), 2.0),
        fruit_worth=np.sqrt(FRUIT_POINTS[board.fruit] / FRUIT_POINTS[-1]) * has_fruit,
        chain=min(state.chain / (len(CHAIN_POINTS) - 1), 1.0) * (state.fright_ticks > 0),
        ghosts_close=_ghosts_close(v1, state, layout),
        hunters=np.float64(state.style == HUNTER),
        outpaced=(blinky - BLINKY_SLOWEST) / (BLINKY_FASTEST - BLINKY_SLOWEST),
        stall_near=min(state.hunger / STALL_MOVES, 1.0),
    )


@kernel
def sense(state: PacManState, layout: Layout, scratch: Scratch, out: Array) -> int:
    """Fill `out`, shape (4, senses), for the legal moves. Returns those moves, as bits."""
    v1, legal, least_food, nearest_prey, deepest = scratch.v1, 0, FAR, FAR, 0
    v1.distances.for_hunters = state.style == HUNTER
    moves.note_food(v1, state, layout)
    find_dead_ends(scratch.dead_ends, layout)
    find_first_ghosts(scratch.first_ghosts, v1.threats, v1.distances, state, layout)
    for way in range(4):
        if layout.neighbour[state.pacman.tile, way] != NONE:
            legal |= 1 << way
            _look_down(scratch, state, layout, way)
            least_food = min(least_food, v1.around[way].to_food)
            nearest_prey = min(nearest_prey, v1.around[way].to_prey)
            deepest = max(deepest, v1.safe[way].depth)
    for way in range(4):
        if legal >> way & 1:
            first = moves.describe(v1, state, layout, way, least_food, deepest)
            for index, value in enumerate(first):
                out[way, index] = value
            for index, value in enumerate(_describe(scratch, state, layout, way, nearest_prey)):
                out[way, FIRST_ADDED + index] = value
    return legal
