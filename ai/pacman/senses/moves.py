"""Version 1 of Pac-Man's `moves` senses: what lies down each corridor."""

from typing import Annotated, NamedTuple

import numpy as np

from neurocade.ai.pacman.senses.distances import WALKING, Distances, row_start
from neurocade.ai.pacman.senses.region import Region, RegionSearch, explore
from neurocade.ai.pacman.senses.threats import (
    ROUTE_TILES,
    Threats,
    find_arrivals,
    find_likely_routes,
    ticks_to_reversal,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.search import FAR
from neurocade.game.pacman.boards import PIXEL
from neurocade.game.pacman.level import MAX_TILES, TILE, Layout
from neurocade.game.pacman.state import LEAVING, ROAMING, SECOND, PacManState

SAFE_HORIZON = 18  # tiles


class MoveSenses(NamedTuple):
    """The senses of one move, each from 0 to 1. "Near" is 1 at the next tile, and then fades."""

    reversal: float
    dot_near: float
    towards_dot: float  # no move leads to a nearer one
    dots_ahead: float  # the share of all dots that come nearer
    energizer_next: float
    fruit_near: float
    prey_near: float  # a blue ghost that he can catch in time
    ghost_near: float
    second_ghost_near: float
    ghost_coming: float  # how soon one can be on the next tile
    # The region that he reaches before any ghost can:
    safe_size: float
    safe_depth: float
    safest: float  # no move's region is deeper
    safe_junctions: float
    junction_lead: float
    far_junction_lead: float
    safe_dot_near: float
    safe_dots: float
    safe_energizer_near: float
    # The region that he reaches if the ghosts keep to their likely routes:
    likely_size: float
    likely_depth: float
    # The same for every move:
    fright_left: float
    fright_length: float
    scatter: float
    reversal_soon: float
    food_left: float
    hunger: float


class Surroundings(Record):
    """What lies near the tile that a move leads to, by walking distance."""

    to_food: int
    nearer_food: int
    to_fruit: int
    to_prey: int
    to_ghost: int
    to_second_ghost: int


class Scratch(Record):
    """Working memory for one maze and one thread. What it held never changes a result."""

    around: Annotated[list[Surroundings], Surroundings, 4]
    safe: Annotated[list[Region], Region, 4]
    likely: Annotated[list[Region], Region, 4]
    food: Annotated[Array, np.uint8, MAX_TILES]  # BARE, DOT or ENERGIZER
    from_pacman: Annotated[Array, np.int16, MAX_TILES]
    explorer: RegionSearch
    threats: Threats
    distances: Distances


@kernel
def note_food(scratch: Scratch, state: PacManState, layout: Layout) -> None:
    start = row_start(scratch.distances, layout, state.pacman.tile, WALKING)
    row = scratch.distances.table[start : start + layout.tiles]
    for tile in range(len(row)):
        scratch.from_pacman[tile] = row[tile]
    for byte in range((layout.tiles + 7) // 8):
        left = ~state.eaten[byte]
        for bit in range(8):
            at = np.uint64(8 * byte + bit)  # unsigned, which spares the test for a negative index
            scratch.food[at] = layout.food[at] * (left >> bit & 1)


@kernel
def look_around(
    around: Surroundings, scratch: Scratch, state: PacManState, layout: Layout, ahead: int
) -> None:
    start = row_start(scratch.distances, layout, ahead, WALKING)
    row = scratch.distances.table[start : start + layout.tiles]
    to_food, nearer = np.int16(FAR), np.int32(0)
    for tile in range(len(row)):
        has_food = scratch.food[tile] != 0
        to_food = min(to_food, row[tile] if has_food else np.int16(FAR))
        nearer = np.int32(nearer + (has_food & (row[tile] < scratch.from_pacman[tile])))
    around.to_food, around.nearer_food = int(to_food), int(nearer)
    around.to_fruit = row[layout.fruit.tile] if state.fruit_ticks > 0 else FAR
    around.to_prey = around.to_ghost = around.to_second_ghost = FAR
    tile_ticks = TILE * PIXEL / state.board.pacman_fright_speed
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        if ghost.mode != ROAMING and ghost.mode != LEAVING:
            continue
        tiles = int(row[ghost.tile if ghost.mode == ROAMING else layout.homes[index].route[0]])
        if ghost.blue and (tiles + 2) * tile_ticks < state.fright_ticks:
            around.to_prey = min(around.to_prey, tiles if ghost.mode == ROAMING else FAR)
        elif not ghost.blue or state.fright_ticks < SECOND:
            around.to_second_ghost = min(around.to_second_ghost, max(around.to_ghost, tiles))
            around.to_ghost = min(around.to_ghost, tiles)


@kernel
def near(distance: float, half: float) -> float:
    """1 at no distance, and 1/2 at `half`."""
    return half / (half + max(distance, 0.0))


@kernel
def describe(
    scratch: Scratch, state: PacManState, layout: Layout, way: int, least_food: int, deepest: int
) -> MoveSenses:
    around, safe, likely = scratch.around[way], scratch.safe[way], scratch.likely[way]
    ahead = layout.neighbour[state.pacman.tile, way]
    return MoveSenses(
        reversal=np.float64(way == state.pacman.heading ^ BACK),
        dot_near=near(float(around.to_food), 4.0),
        towards_dot=np.float64(around.to_food == least_food),
        dots_ahead=around.nearer_food / max(state.food_left, 1),
        energizer_next=np.float64(scratch.food[ahead] > 1),
        fruit_near=near(float(around.to_fruit), 6.0),
        prey_near=near(float(around.to_prey), 6.0),
        ghost_near=near(float(around.to_ghost), 4.0),
        second_ghost_near=near(float(around.to_second_ghost), 6.0),
        ghost_coming=near(float(np.float64(scratch.threats.arrival[ahead])), 20.0),
        safe_size=1 - near(float(safe.tiles), 20.0),
        safe_depth=safe.depth / SAFE_HORIZON,
        safest=np.float64(safe.depth == deepest),
        safe_junctions=1 - near(float(safe.junctions), 2.0),
        junction_lead=1 - near(safe.lead, 20.0),
        far_junction_lead=1 - near(safe.far_lead, 20.0),
        safe_dot_near=near(safe.to_dot - 1.0, 4.0),
        safe_dots=1 - near(float(safe.dots), 10.0),
        safe_energizer_near=near(safe.to_energizer - 1.0, 8.0),
        likely_size=1 - near(float(likely.tiles), 15.0),
        likely_depth=likely.depth / ROUTE_TILES,
        fright_left=1 - near(float(state.fright_ticks), 2.0 * SECOND),
        fright_length=1 - near(float(state.board.fright_ticks), 2.0 * SECOND),
        scatter=np.float64(state.wave % 2 == 0),
        reversal_soon=near(ticks_to_reversal(state), 1.0 * SECOND),
        food_left=state.food_left / layout.food_count,
        hunger=1 - near(float(state.hunger), 60.0),
    )


@kernel
def sense(state: PacManState, layout: Layout, scratch: Scratch, out: Array) -> int:
    """Fill `out`, shape (4, senses), for the legal moves. Returns those moves, as bits."""
    threats, legal, least_food, deepest = scratch.threats, 0, FAR, 0
    note_food(scratch, state, layout)
    find_arrivals(threats, scratch.distances, state, layout)
    for way in range(4):
        ahead = layout.neighbour[state.pacman.tile, way]
        if ahead == NONE:
            continue
        legal |= 1 << way
        look_around(scratch.around[way], scratch, state, layout, ahead)
        find_likely_routes(threats, state, layout, way, scratch.from_pacman)
        safe, likely, explorer = scratch.safe[way], scratch.likely[way], scratch.explorer
        explore(safe, explorer, threats, state, layout, scratch.food, way, SAFE_HORIZON, False)
        explore(likely, explorer, threats, state, layout, scratch.food, way, ROUTE_TILES, True)
        least_food, deepest = min(least_food, scratch.around[way].to_food), max(deepest, safe.depth)
    for way in range(4):
        if legal >> way & 1:
            senses = describe(scratch, state, layout, way, least_food, deepest)
            for index, value in enumerate(senses):
                out[way, index] = value
    return legal
