"""Estimates of the points that a position still offers: from blue ghosts, and from the fruit.

Times here are counted in Pac-Man's moves, so they are also distances in tiles.
"""

from math import sqrt
from typing import Annotated

import numpy as np

from neurocade.ai.pacman.senses.distances import WALKING, Distances, row_start
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.boards import FRUIT_POINTS, HOUSE_SPEED, PIXEL
from neurocade.game.pacman.ghosts import ghost_speed
from neurocade.game.pacman.level import TILE, Layout
from neurocade.game.pacman.maze_text import MAX_GHOSTS
from neurocade.game.pacman.motion import past_centre
from neurocade.game.pacman.rules import CHAIN_POINTS
from neurocade.game.pacman.state import LEAVING, ROAMING, SECOND, PacManState
from neurocade.game.pacman.targets import ONLY_WAY

LONGEST_CORRIDOR = 16  # tiles of a blue ghost's path that are followed
DRIFT = 0.6  # the share of a blue ghost's later steps that lead away from Pac-Man
UNCERTAINTY = 0.2  # of the time of a catch, as a share of that time
FRUIT_CHANCE = 0.7  # of getting a fruit that he stands beside
TOO_FAR = 30.0  # tiles; a ghost that is further away counts as this far
STRAGGLING = 0.03  # weighs the square of a distance, so that one far ghost counts for most


class Prey(Record):
    """A blue ghost's path as far as it is certain, which is to its next junction."""

    length: int  # 0 once the estimate has caught it
    tiles: Annotated[Array, int, LONGEST_CORRIDOR]
    start: float  # when it is at the centre of the first tile
    pace: float  # time a tile


class Prospects(Record):
    """Working memory for one maze."""

    prey: Annotated[list[Prey], Prey, MAX_GHOSTS]
    distances: Distances


@kernel
def _trace_prey(prey: Prey, state: PacManState, layout: Layout, index: int) -> None:
    ghost, speed = state.ghosts[index], state.board.pacman_fright_speed
    prey.length = 0
    if not ghost.blue or not (ghost.mode == ROAMING or ghost.mode == LEAVING):
        return
    prey.pace = speed / max(ghost_speed(state, layout, index), 1)
    if ghost.mode == LEAVING:
        prey.tiles[0], prey.length = layout.homes[index].route[0], 1
        prey.start = (ghost.route_step + 0.5) * speed / HOUSE_SPEED
        return
    tile, heading, past = ghost.tile, ghost.heading, past_centre(ghost)
    prey.tiles[0], prey.length, prey.start = tile, 1, -past / TILE * prey.pace
    way = ONLY_WAY[layout.options[tile, heading]]
    reversing = ghost.reversing
    if past > 0 or ghost.turn == heading ^ BACK or reversing:
        way = ghost.turn
    while way != NONE and prey.length < LONGEST_CORRIDOR:
        tile = layout.neighbour[tile, way]
        prey.tiles[prey.length], prey.length = tile, prey.length + 1
        way, reversing = way ^ BACK if reversing else ONLY_WAY[layout.options[tile, way]], False


@kernel
def _catch(prey: Prey, table: Array, row: int, now: float) -> tuple[float, int]:
    """When and where Pac-Man can meet the ghost. `row` has the distances from where he is `now`."""
    arrival = passes = 0.0
    for step in range(prey.length):
        arrival, passes = now + table[row + prey.tiles[step]], prey.start + step * prey.pace
        if arrival <= passes + prey.pace / 2:
            return max(arrival, passes - prey.pace / 2), prey.tiles[step]
    lead = arrival - passes - prey.pace / 2
    return arrival + lead * DRIFT / max(prey.pace - DRIFT, 0.1), prey.tiles[prey.length - 1]


@kernel
def chain_estimate(prospects: Prospects, state: PacManState, layout: Layout) -> float:
    """The points to expect from the ghosts that are blue, if Pac-Man always chases the nearest."""
    if state.fright_ticks == 0:
        return 0.0
    for index in range(layout.ghost_count):
        _trace_prey(prospects.prey[index], state, layout, index)
    time_left = state.fright_ticks * state.board.pacman_fright_speed / (TILE * PIXEL)
    tile, now, points = state.pacman.tile, 0.0, 0.0
    for chain in range(state.chain, state.chain + layout.ghost_count):
        row = row_start(prospects.distances, layout, tile, WALKING)
        nearest, soonest = NONE, np.inf
        for index in range(layout.ghost_count):
            if prospects.prey[index].length > 0:
                time, place = _catch(prospects.prey[index], prospects.distances.table, row, now)
                if time < soonest:
                    nearest, soonest, tile = index, time, place
        if nearest == NONE:
            break
        prospects.prey[nearest].length, now = 0, soonest
        margin = (time_left - now) / (0.5 + UNCERTAINTY * now)
        chance = 0.5 + 0.5 * margin / sqrt(1 + margin * margin)
        points += chance * CHAIN_POINTS[min(chain, len(CHAIN_POINTS) - 1)]
    return points


@kernel
def fruit_estimate(prospects: Prospects, state: PacManState, layout: Layout) -> float:
    """The points to expect from the fruit that is showing."""
    if state.fruit_ticks <= SECOND:
        return 0.0
    row = row_start(prospects.distances, layout, layout.fruit.tile, WALKING)
    time_left = (state.fruit_ticks - SECOND) * state.board.pacman_speed / (TILE * PIXEL)
    spare = max(0.0, 1 - prospects.distances.table[row + state.pacman.tile] / time_left)
    return float(FRUIT_CHANCE * spare * FRUIT_POINTS[state.board.fruit])


@kernel
def ghost_spread(prospects: Prospects, state: PacManState, layout: Layout) -> float:
    """The ghosts' distances from Pac-Man, added up. It is low when they are gathered round him."""
    row, total = row_start(prospects.distances, layout, state.pacman.tile, WALKING), 0.0
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        tile = ghost.tile if ghost.mode == ROAMING else layout.homes[index].route[0]
        tiles = min(max(float(prospects.distances.table[row + tile]), 1.0), TOO_FAR)
        total += tiles + STRAGGLING * tiles * tiles
    return total
