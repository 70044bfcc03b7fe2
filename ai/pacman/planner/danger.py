"""How near Pac-Man is to being trapped, whichever turns the ghosts take.

The search expects each ghost to take its usual turn. This cost allows for the other turns.
An escape is a path through tiles that no ghost can reach before Pac-Man has left them.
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

HORIZON = 16  # tiles: an escape of this length counts as safe
SIGHT = 40  # tiles: ghosts farther away than this are out of sight
OUT_OF_SIGHT = 255
TABLE_BYTES = 1 << 22  # holds every row for a maze of up to 1,024 tiles
CORNER_CUT = 3  # pixels that Pac-Man saves in a turn

# Costs, in dots a move.
SHORT_ESCAPE_COST = 12.0  # grows gently as the longest escape shortens
TRAPPED_COST = 80.0  # grows steeply, over its last few tiles


class Threat(Record):
    """How soon one ghost can reach each tile."""

    row: int  # where its distances begin in the table
    pace: float  # ticks a tile
    delay: float  # ticks
    harmless: int  # ticks for which it stays blue


class EscapeStep(Record):
    """The end of a partial escape, on the stack of the depth-first search."""

    tile: int
    heading: int
    length: int  # tiles run
    time: float  # ticks


class ThreatMap(Record):
    """Working memory for one maze. `table` caches a ghost's distances by its tile and heading."""

    table: Annotated[Array, np.uint8, TABLE_BYTES]
    used: int  # bytes of the table
    row_end: Annotated[Array, np.int32, (MAX_TILES, 4)]  # 0 until the row is measured
    queue: Annotated[Array, np.int16, MAX_TILES]
    threats: Annotated[list[Threat], Threat, MAX_GHOSTS]
    threat_count: int
    stack: Annotated[list[EscapeStep], EscapeStep, 4 * HORIZON]
    visit: int
    last_visit: Annotated[Array, int, MAX_TILES]


@kernel
def _measure_row(threat_map: ThreatMap, layout: Layout, origin: int, heading: int) -> None:
    """Distances for a ghost, which cannot turn back. Tunnel tiles count double."""
    row, table, queue = threat_map.used, threat_map.table, threat_map.queue
    threat_map.used = threat_map.row_end[origin, heading] = row + layout.tiles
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
def _make_room(threat_map: ThreatMap, layout: Layout) -> None:
    """Forget the whole table unless every ghost can have a new row."""
    if threat_map.used + MAX_GHOSTS * layout.tiles > TABLE_BYTES:
        threat_map.used = 0
        for tile in range(layout.tiles):
            for heading in range(4):
                threat_map.row_end[tile, heading] = 0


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
def _list_threats(threat_map: ThreatMap, state: PacManState, layout: Layout) -> None:
    _make_room(threat_map, layout)
    threat_map.threat_count = 0
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        if state.style == STILL or not (ghost.mode == ROAMING or ghost.mode == LEAVING):
            continue
        tile, heading, pixels = _next_centre(state, layout, index)
        if threat_map.row_end[tile, heading] == 0:
            _measure_row(threat_map, layout, tile, heading)
        threat = threat_map.threats[threat_map.threat_count]
        threat_map.threat_count += 1
        threat.row = threat_map.row_end[tile, heading] - layout.tiles
        threat.pace = TILE * PIXEL / max(state.board.ghost_speed, ghost_speed(state, layout, index))
        threat.delay = (pixels / TILE - 0.5) * threat.pace  # to a tile's edge, not its centre
        threat.harmless = state.fright_ticks if ghost.blue else 0


@kernel
def _is_clear(threat_map: ThreatMap, tile: int, until: float) -> bool:
    for index in range(threat_map.threat_count):
        threat = threat_map.threats[index]
        arrival = threat_map.table[threat.row + tile] * threat.pace + threat.delay
        if arrival <= until and threat.harmless <= until:
            return False
    return True


@kernel
def _longest_escape(threat_map: ThreatMap, state: PacManState, layout: Layout) -> int:
    """Measure it in tiles, up to HORIZON. Reaching an energizer counts as the longest."""
    pace, stack = TILE * PIXEL / state.board.pacman_speed, threat_map.stack
    threat_map.visit += 1
    threat_map.last_visit[state.pacman.tile] = threat_map.visit
    step, waiting, longest = stack[0], 1, 0
    step.tile, step.heading, step.length, step.time = state.pacman.tile, state.pacman.heading, 0, 0
    while waiting > 0 and longest < HORIZON:
        waiting -= 1
        step = stack[waiting]
        tile, heading, length, time = step.tile, step.heading, step.length + 1, step.time + pace
        for way in range(4):
            ahead = layout.neighbour[tile, way]
            if ahead == NONE or threat_map.last_visit[ahead] == threat_map.visit:
                continue
            food = food_at(state, layout, ahead)
            arrival = time + (food != BARE) - ((way ^ heading) & 1) * pace * CORNER_CUT / TILE
            if _is_clear(threat_map, ahead, arrival + pace):
                if food == ENERGIZER and state.board.fright_ticks > 0:
                    return HORIZON
                threat_map.last_visit[ahead], longest = threat_map.visit, max(longest, length)
                step, waiting = stack[waiting], waiting + 1
                step.tile, step.heading, step.length, step.time = ahead, way, length, arrival
    return longest


@kernel
def danger(threat_map: ThreatMap, state: PacManState, layout: Layout, near_cost: float) -> float:
    """The cost of passing through this state, in dots.

    Each dangerous ghost also adds `near_cost`, divided by its distance.
    """
    _list_threats(threat_map, state, layout)
    if threat_map.threat_count == 0:
        return 0.0
    shortfall = 1 - _longest_escape(threat_map, state, layout) / HORIZON
    cost = SHORT_ESCAPE_COST * shortfall**3 + TRAPPED_COST * shortfall**10
    for index in range(threat_map.threat_count):
        threat = threat_map.threats[index]
        if threat.harmless == 0:
            cost += near_cost / (1.5 + threat_map.table[threat.row + state.pacman.tile])
    return cost
