"""How exposed Pac-Man is, whichever turns the ghosts take.

The search expects each ghost to take its usual turn. This is its allowance for the other turns.
"""

from typing import Annotated

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, LEFT, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.boards import HOUSE_SPEED, PIXEL
from neurocade.game.pacman.ghosts import ghost_speed
from neurocade.game.pacman.level import BARE, ENERGIZER, MAX_TILES, TILE, Layout
from neurocade.game.pacman.maze_text import MAX_GHOSTS
from neurocade.game.pacman.motion import past_centre
from neurocade.game.pacman.rules import food_at
from neurocade.game.pacman.state import LEAVING, ROAMING, STILL, PacManState
from neurocade.game.pacman.targets import hunting_options

HORIZON = 16  # tiles: a sure run of this length counts as safe
SIGHT = 40  # tiles: ghosts farther away than this are out of sight
OUT_OF_SIGHT = 255
TABLE_BYTES = 1 << 22  # holds every row for a maze of up to 1,024 tiles
CORNER_CUT = 3  # pixels that Pac-Man saves in a turn

# Costs, in dots a move.
PRESSED = 12.0  # grows gently as the sure run shortens
CORNERED = 80.0  # grows steeply, over its last few tiles
CROWDED = 3.5  # for each ghost, divided by its distance


class Threat(Record):
    row: int  # where its distances begin in the table
    pace: float  # ticks a tile
    delay: float  # ticks
    harmless: int  # ticks


class Step(Record):
    tile: int
    heading: int
    length: int  # tiles run
    time: float  # ticks


class Lookout(Record):
    """Working memory for one maze. The table has a row of distances for a tile and heading."""

    table: Annotated[Array, np.uint8, TABLE_BYTES]
    used: int  # bytes of the table
    row_end: Annotated[Array, np.int32, (MAX_TILES, 4)]  # 0 until the row is measured
    queue: Annotated[Array, np.int16, MAX_TILES]
    threats: Annotated[list[Threat], Threat, MAX_GHOSTS]
    threat_count: int
    stack: Annotated[list[Step], Step, 4 * HORIZON]
    visit: int
    last_visit: Annotated[Array, int, MAX_TILES]


@kernel
def _measure_row(lookout: Lookout, layout: Layout, origin: int, heading: int) -> None:
    """Distances for a ghost, which cannot turn back. Tunnel tiles count double."""
    row, table, queue = lookout.used, lookout.table, lookout.queue
    lookout.used = lookout.row_end[origin, heading] = row + layout.tiles
    for tile in range(layout.tiles):
        table[row + tile] = OUT_OF_SIGHT
    options = hunting_options(layout, origin, heading)
    table[row + origin], queue[0], done, found = 0, origin, 0, 1
    while done < found:
        tile = queue[done]
        done += 1
        distance = np.int64(table[row + tile]) + (2 if layout.tunnel[tile] else 1)
        for way in range(4):
            ahead = layout.neighbour[tile, way]
            allowed = ahead != NONE and distance <= SIGHT and (done > 1 or options >> way & 1)
            if allowed and table[row + ahead] == OUT_OF_SIGHT:
                table[row + ahead], queue[found] = distance, ahead
                found += 1


@kernel
def _make_room(lookout: Lookout, layout: Layout) -> None:
    """Forget the whole table unless every ghost can have a new row."""
    if lookout.used + MAX_GHOSTS * layout.tiles > TABLE_BYTES:
        lookout.used = 0
        for tile in range(layout.tiles):
            for heading in range(4):
                lookout.row_end[tile, heading] = 0


@kernel
def _next_centre(state: PacManState, layout: Layout, index: int) -> tuple[int, int, int]:
    """The tile where a ghost can next turn, its heading there, and the pixels until then."""
    ghost = state.ghosts[index]
    if ghost.mode == LEAVING:
        crawl = ghost.route_step * TILE * state.board.ghost_speed // HOUSE_SPEED
        return int(np.int64(layout.homes[index].route[0])), LEFT, crawl + TILE
    past = past_centre(ghost)
    ahead = layout.neighbour[ghost.tile, ghost.heading]
    if past > 0 and ahead != NONE:
        return ahead, ghost.heading, TILE - past
    return ghost.tile, ghost.turn if ghost.turn == ghost.heading ^ BACK else ghost.heading, -past


@kernel
def _spot_threats(lookout: Lookout, state: PacManState, layout: Layout) -> None:
    _make_room(lookout, layout)
    lookout.threat_count = 0
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        if state.style == STILL or not (ghost.mode == ROAMING or ghost.mode == LEAVING):
            continue
        tile, heading, pixels = _next_centre(state, layout, index)
        if lookout.row_end[tile, heading] == 0:
            _measure_row(lookout, layout, tile, heading)
        threat = lookout.threats[lookout.threat_count]
        lookout.threat_count += 1
        threat.row = lookout.row_end[tile, heading] - layout.tiles
        threat.pace = TILE * PIXEL / max(state.board.ghost_speed, ghost_speed(state, layout, index))
        threat.delay = (pixels / TILE - 0.5) * threat.pace  # to a tile's edge, not its centre
        threat.harmless = state.fright_ticks if ghost.blue else 0


@kernel
def _is_clear(lookout: Lookout, tile: int, until: float) -> bool:
    for index in range(lookout.threat_count):
        threat = lookout.threats[index]
        arrival = lookout.table[threat.row + tile] * threat.pace + threat.delay
        if arrival <= until and threat.harmless <= until:
            return False
    return True


@kernel
def _sure_run(lookout: Lookout, state: PacManState, layout: Layout) -> int:
    """How far Pac-Man can run through tiles that no ghost can reach in time, up to HORIZON."""
    pace, stack = TILE * PIXEL / state.board.pacman_speed, lookout.stack
    lookout.visit += 1
    lookout.last_visit[state.pacman.tile] = lookout.visit
    step, waiting, longest = stack[0], 1, 0
    step.tile, step.heading, step.length, step.time = state.pacman.tile, state.pacman.heading, 0, 0
    while waiting > 0 and longest < HORIZON:
        waiting -= 1
        step = stack[waiting]
        tile, heading, length, time = step.tile, step.heading, step.length + 1, step.time + pace
        for way in range(4):
            ahead = layout.neighbour[tile, way]
            if ahead == NONE or lookout.last_visit[ahead] == lookout.visit:
                continue
            food = food_at(state, layout, ahead)
            arrival = time + (food != BARE) - ((way ^ heading) & 1) * pace * CORNER_CUT / TILE
            if _is_clear(lookout, ahead, arrival + pace):
                if food == ENERGIZER and state.board.fright_ticks > 0:
                    return HORIZON
                lookout.last_visit[ahead], longest = lookout.visit, max(longest, length)
                step, waiting = stack[waiting], waiting + 1
                step.tile, step.heading, step.length, step.time = ahead, way, length, arrival
    return longest


@kernel
def danger(lookout: Lookout, state: PacManState, layout: Layout) -> float:
    """The cost of passing through this state, in dots."""
    _spot_threats(lookout, state, layout)
    if lookout.threat_count == 0:
        return 0.0
    shortfall = 1 - _sure_run(lookout, state, layout) / HORIZON
    cost = PRESSED * shortfall**3 + CORNERED * shortfall**10
    for index in range(lookout.threat_count):
        threat = lookout.threats[index]
        if threat.harmless == 0:
            cost += CROWDED / (1.5 + lookout.table[threat.row + state.pacman.tile])
    return cost
