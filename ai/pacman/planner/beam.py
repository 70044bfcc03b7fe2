"""A beam search over Pac-Man's moves, played out by the real rules. All values are in dots."""

from typing import Annotated

import numpy as np

from neurocade.ai.pacman.planner.danger import ThreatMap, danger
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.level import BARE, MAX_TILES, Layout
from neurocade.game.pacman.rules import food_at, move
from neurocade.game.pacman.state import ROAMING, STILL, PacManState

MAX_WIDTH = 64
MAX_PLAN = 32  # moves of a line that are remembered
TURN_BACK_EVERY = 6  # moves; deep in a line, trying every reversal only crowds the beam

DISCOUNT = 0.97  # a move
PRIZE_VALUE = 3.0  # a blue ghost or a fruit
CLEARING_VALUE = 20.0
DEATH_COST = 3000.0
FOOD_DISTANCE_COST = 0.35  # for each tile between a line's end and the nearest food
LASTING_DANGER = 5.0  # moves for which the danger at a line's end is expected to last


class MovePlan(Record):
    """The first moves of a line, and what the whole line is worth."""

    value: float
    length: int  # moves that are worth following
    moves: Annotated[Array, np.int8, MAX_PLAN]
    tiles: Annotated[Array, np.int16, MAX_PLAN]  # where each move ends


class Line(Record):
    """A sequence of moves from the present position, and the state that it leads to."""

    state: PacManState
    gain: float  # so far; the plan's value adds a guess at what follows
    plan: MovePlan


class Beam(Record):
    """A search in progress: its last two layers of lines, and its working memory."""

    layers: Annotated[Array, Line, (2, 4 * MAX_WIDTH)]  # by the depth's parity
    kept: Annotated[Array, int, MAX_WIDTH]  # lines of the deepest layer, best first
    kept_count: int
    risks: Annotated[Array, float, (MAX_WIDTH, 4)]  # of the kept lines' next moves; used once
    width: int
    depth: int
    caution: float  # scales every cost of danger and death
    best: MovePlan  # among the lines that have ended
    to_food: Annotated[Array, int, MAX_TILES]  # distance by tile
    queue: Annotated[Array, np.int16, MAX_TILES]
    threat_map: ThreatMap


@kernel
def kept_line(beam: Beam, rank: int) -> Line:
    line: Line = beam.layers[beam.depth & 1, beam.kept[rank]]
    return line


@kernel
def _is_barred(state: PacManState, layout: Layout, tile: int) -> bool:
    """A dangerous ghost that never moves is as good as a wall."""
    for index in range(layout.ghost_count if state.style == STILL else 0):
        ghost = state.ghosts[index]
        if ghost.tile == tile and ghost.mode == ROAMING and not ghost.blue:
            return True
    return False


@kernel
def _measure_food(beam: Beam, state: PacManState, layout: Layout) -> None:
    done, found, unreached = 0, 0, layout.tiles
    for tile in range(layout.tiles):
        beam.to_food[tile] = unreached
        if food_at(state, layout, tile) != BARE:
            beam.to_food[tile], beam.queue[found] = 0, tile
            found += 1
    while done < found:
        tile = beam.queue[done]
        done += 1
        for way in range(4):
            ahead = layout.neighbour[tile, way]
            fresh = ahead != NONE and beam.to_food[ahead] == unreached
            if fresh and not _is_barred(state, layout, ahead):
                beam.to_food[ahead], beam.queue[found] = beam.to_food[tile] + 1, ahead
                found += 1


@kernel
def begin(beam: Beam, state: PacManState, layout: Layout, width: int, caution: float) -> None:
    """Start a search from `state`."""
    beam.width, beam.caution, beam.best.value = width, caution, -np.inf
    beam.depth, beam.kept[0], beam.kept_count = 0, 0, 1
    root = kept_line(beam, 0)
    root.state, root.gain, root.plan.length = state, 0.0, 0
    _measure_food(beam, state, layout)


@kernel
def is_worth_trying(line: Line, layout: Layout, way: int, depth: int) -> bool:
    pacman = line.state.pacman
    if layout.neighbour[pacman.tile, way] == NONE:
        return False
    if way != pacman.heading ^ BACK or depth < 2 or line.state.moves % TURN_BACK_EVERY == 0:
        return True
    return bool(layout.options[pacman.tile, pacman.heading] == 1 << way)  # a dead end


@kernel
def _evaluate(beam: Beam, line: Line, layout: Layout, happened: int, discount: float) -> bool:
    """Value a line after its latest move. False if the line ends here."""
    state, plan, weight = line.state, line.plan, beam.caution * discount
    if happened & (events.ATE_DOT | events.ATE_ENERGIZER):
        line.gain += discount
    if happened & (events.ATE_GHOST | events.ATE_FRUIT):
        line.gain += PRIZE_VALUE * weight
    distance_cost = FOOD_DISTANCE_COST * beam.to_food[state.pacman.tile]
    if happened & events.CLEARED:
        plan.value = line.gain + CLEARING_VALUE * discount
    elif happened & events.DIED:
        plan.value, plan.length = line.gain - distance_cost - DEATH_COST * weight, 1
    else:
        cost = danger(beam.threat_map, state, layout) * weight
        line.gain -= cost
        plan.value = line.gain - distance_cost - LASTING_DANGER * cost
        return True
    if plan.value > beam.best.value:
        beam.best = plan
    return False


@kernel
def _keep_best(beam: Beam, count: int) -> None:
    """Of the newest layer, the best line on each tile, as many as the width allows."""
    layer, beam.kept_count = beam.layers[beam.depth & 1], 0
    for index in range(count):
        line, rank = layer[index], 0
        tile, last = line.state.pacman.tile, min(beam.kept_count, beam.width - 1)
        while rank < last and kept_line(beam, rank).state.pacman.tile != tile:
            rank += 1
        if rank == beam.kept_count:
            beam.kept_count += 1
        elif kept_line(beam, rank).plan.value >= line.plan.value:
            continue
        while rank > 0 and kept_line(beam, rank - 1).plan.value < line.plan.value:
            beam.kept[rank] = beam.kept[rank - 1]
            rank -= 1
        beam.kept[rank] = index


@kernel
def deepen(beam: Beam, layout: Layout, layers: int) -> None:
    """Extend the kept lines by a move and keep the best, `layers` times."""
    for _ in range(layers):
        layer, count, discount = beam.layers[~beam.depth & 1], 0, DISCOUNT**beam.depth
        for rank in range(beam.kept_count):
            parent = kept_line(beam, rank)
            for way in range(4):
                if not is_worth_trying(parent, layout, way, beam.depth):
                    continue
                layer[count] = parent
                line = layer[count]
                line.gain -= beam.risks[rank, way] * beam.caution * discount
                beam.risks[rank, way] = 0.0
                happened = move(line.state, layout, way)
                if beam.depth < MAX_PLAN:
                    line.plan.moves[beam.depth], line.plan.length = way, beam.depth + 1
                    line.plan.tiles[beam.depth] = line.state.pacman.tile
                count += _evaluate(beam, line, layout, happened, discount)
        beam.depth += 1
        _keep_best(beam, count)


@kernel
def finish(beam: Beam) -> None:
    """Leave the best of all lines, ended or not, in `beam.best`."""
    if beam.kept_count > 0 and kept_line(beam, 0).plan.value > beam.best.value:
        beam.best = kept_line(beam, 0).plan
