"""Where ghosts can be, and where they are likely to be, in ticks from now."""

from typing import Annotated

import numpy as np

from neurocade.ai.pacman.senses.distances import Distances, row_start
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE, UP
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.boards import EYES_SPEED, HOUSE_SPEED, PIXEL, WAVE_TICKS, WAVES
from neurocade.game.pacman.ghosts import ghost_speed
from neurocade.game.pacman.level import MAX_TILES, TILE, Layout
from neurocade.game.pacman.maze_text import MAX_GHOSTS
from neurocade.game.pacman.motion import past_centre
from neurocade.game.pacman.state import (
    BLINKY,
    EYES,
    INKY,
    LEAVING,
    REST_TICKS,
    RESTING,
    ROAMING,
    STILL,
    WAITING,
    Actor,
    PacManState,
)
from neurocade.game.pacman.targets import ONLY_WAY, choose_turn

NEVER = 10_000.0  # ticks
ROUTE_TILES = 12  # how far a likely route is followed
BIT_TICKS = 2  # the time that one bit of `busy` stands for
HALF_TILE = TILE // 2
SOLE_WAY = np.array(ONLY_WAY)  # indexing a tuple branches


class Threats(Record):
    """When ghosts can, and probably will, be on each tile."""

    arrival: Annotated[Array, np.float32, MAX_TILES]  # the soonest that any ghost can kill there
    busy: Annotated[Array, np.uint64, MAX_TILES]  # when ghosts on their likely routes are there
    # Only the fields that targeting reads are filled in, and moved along the routes.
    forecast: PacManState
    entered: Annotated[Array, float, MAX_GHOSTS]  # when each forecast ghost enters its tile
    pace: Annotated[Array, float, MAX_GHOSTS]  # ticks a tile; 0 for a ghost that is no threat


@kernel
def ticks_to_reversal(state: PacManState) -> float:
    if state.wave >= WAVES:
        return NEVER
    return float(state.fright_ticks + WAVE_TICKS[state.board.tier, state.wave] - state.wave_ticks)


@kernel
def pixels_to_edge(actor: Actor) -> int:
    """Straight on, until it enters the next tile."""
    return HALF_TILE + (actor.heading >> 1) - past_centre(actor)


@kernel
def _spread(
    threats: Threats, row: Array, delay: float, head_start: float, pixel_ticks: float
) -> None:
    """From `delay` on, a ghost that is `head_start` pixels along this row of distances can kill."""
    arrival = threats.arrival
    wait, lead, pace = np.float32(delay), np.float32(head_start), np.float32(pixel_ticks)
    for tile in range(len(row)):
        # No min or max: on floats, they keep the loop from being vectorised.
        pixels, soonest = np.float32(row[tile]) - lead, arrival[tile]
        ticks = wait + (pixels if pixels > 0 else np.float32(0)) * pace
        arrival[tile] = ticks if ticks < soonest else soonest


@kernel
def _ticks_until_out(state: PacManState, layout: Layout, index: int) -> float:
    """For a ghost that is on its way home, or out of it."""
    ghost, home = state.ghosts[index], layout.homes[index]
    walk, fly = TILE * PIXEL / HOUSE_SPEED, TILE * PIXEL / EYES_SPEED
    if ghost.mode == RESTING:
        return float(ghost.resting)
    if ghost.mode == LEAVING:
        return ghost.route_step * walk
    inside = (home.route_length - 1) * walk if home.route_length > 1 else REST_TICKS
    return inside + (float(home.to_gate[ghost.tile]) * fly if ghost.mode == EYES else 0.0)


@kernel
def add_ghost(
    threats: Threats, distances: Distances, state: PacManState, layout: Layout, index: int
) -> None:
    ghost, board = state.ghosts[index], state.board
    slowed = ghost.blue or layout.tunnel[ghost.tile] or ghost.mode != ROAMING
    pace = PIXEL / (board.ghost_speed if slowed else ghost_speed(state, layout, index))
    delay = float(state.fright_ticks) if ghost.blue else 0.0
    tile, heading, lead = ghost.tile, ghost.heading, float(TILE - pixels_to_edge(ghost))
    if ghost.mode != ROAMING:
        tile, heading, lead = int(np.int64(layout.homes[index].route[0])), UP, float(HALF_TILE)
        delay = max(delay, _ticks_until_out(state, layout, index))
    elif ghost.turn != NONE and (past_centre(ghost) > 0 or ghost.turn == heading ^ BACK):
        tile, heading, lead = layout.neighbour[tile, ghost.turn], ghost.turn, lead - TILE
        if delay == 0.0 and (layout.neighbour[tile, heading ^ BACK] == state.pacman.tile):
            threats.arrival[ghost.tile] = 0.0
    if ghost.mode == ROAMING:
        lead += delay * board.blue_speed / PIXEL
    back = 0.0 if ghost.reversing else 2 * ticks_to_reversal(state) / pace  # there and back, pixels
    for turned in range(2 if ghost.mode == ROAMING and back < ROUTE_TILES * 2 * TILE else 1):
        start = row_start(distances, layout, tile, heading ^ (BACK * turned))
        row = distances.table[start : start + layout.tiles]
        _spread(threats, row, delay, lead - back * turned, pace)


@kernel
def find_arrivals(
    threats: Threats, distances: Distances, state: PacManState, layout: Layout
) -> None:
    """The worst case: any ghost may take any turn, but reverses only when the rules say."""
    for tile in range(layout.tiles):
        threats.arrival[tile] = NEVER
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        if state.style == STILL:
            if ghost.mode == ROAMING:
                threats.arrival[ghost.tile] = state.fright_ticks if ghost.blue else 0
        elif ghost.mode != WAITING:
            add_ghost(threats, distances, state, layout, index)


@kernel
def time_bits(start: float, end: float) -> np.uint64:
    first, last = min(max(int(start), 0) // BIT_TICKS, 63), min(max(int(end), 0) // BIT_TICKS, 63)
    everything = ~np.uint64(0)
    return (everything << np.uint64(first)) & (everything >> np.uint64(63 - last))


@kernel
def _start_forecast(threats: Threats, state: PacManState, layout: Layout) -> None:
    forecast = threats.forecast
    forecast.wave, forecast.food_left = state.wave, state.food_left
    forecast.elroy_suspended, forecast.board = state.elroy_suspended, state.board
    forecast.pacman = state.pacman
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        forecast.ghosts[index] = ghost
        hunts = ghost.mode == ROAMING and not ghost.blue and ghost.turn != NONE
        speed = ghost_speed(state, layout, index) if hunts else 0
        threats.pace[index] = TILE * PIXEL / speed if speed > 0 else 0.0
        threats.entered[index] = (pixels_to_edge(ghost) / TILE - 1) * threats.pace[index]
        if speed > 0 and layout.tunnel[ghost.tile]:
            threats.pace[index] = TILE * PIXEL / state.board.ghost_speed


@kernel
def _forecast_tile(
    threats: Threats, state: PacManState, layout: Layout, index: int, reversal: float
) -> None:
    """Mark the tile that a forecast ghost is in, and move it to the next."""
    ghost, entered = threats.forecast.ghosts[index], threats.entered[index]
    slow = state.board.ghost_speed / state.board.tunnel_speed if layout.tunnel[ghost.tile] else 1.0
    left = entered + threats.pace[index] * slow
    threats.busy[ghost.tile] |= time_bits(entered, left)
    threats.entered[index] = left
    ghost.tile, ghost.heading = layout.neighbour[ghost.tile, ghost.turn], ghost.turn
    reverses = ghost.reversing | ((entered < reversal) & (reversal <= left))
    ghost.turn, ghost.reversing = ghost.heading ^ BACK if reverses else ghost.plan, False
    ahead = layout.neighbour[ghost.tile, ghost.turn]
    ghost.plan = SOLE_WAY[layout.options[ahead, ghost.turn]]
    if ghost.plan == NONE:
        ghost.plan = choose_turn(threats.forecast, layout, index, ahead, ghost.turn)


@kernel
def find_likely_routes(
    threats: Threats, state: PacManState, layout: Layout, way: int, from_pacman: Array
) -> None:
    """Each ghost follows its targeting while Pac-Man goes down this corridor to its end.

    One that can no longer come within ROUTE_TILES of him is dropped, unless Inky aims by it.
    """
    for tile in range(layout.tiles):
        threats.busy[tile] = 0
    _start_forecast(threats, state, layout)
    pacman, reversal = threats.forecast.pacman, ticks_to_reversal(state)
    for step in range(ROUTE_TILES):
        if way != NONE:
            pacman.tile, pacman.heading = layout.neighbour[pacman.tile, way], way
            way = SOLE_WAY[layout.options[pacman.tile, way]]
        for index in range(layout.ghost_count):
            if from_pacman[threats.forecast.ghosts[index].tile] >= 2 * ROUTE_TILES - step:
                inky = index + INKY
                if index % 4 != BLINKY or inky >= layout.ghost_count or threats.pace[inky] == 0:
                    threats.pace[index] = 0.0
            if threats.pace[index] > 0:
                _forecast_tile(threats, state, layout, index, reversal)
