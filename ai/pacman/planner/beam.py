"""A beam search over Pac-Man's moves, played out by the real rules. All values are in dots."""

from typing import Annotated

import numpy as np

from neurocade.ai.pacman.planner.danger import ThreatMap, danger
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.level import DOT, ENERGIZER, MAX_TILES, Layout
from neurocade.game.pacman.rules import food_at, move
from neurocade.game.pacman.state import ROAMING, STILL, PacManState

MAX_WIDTH = MAX_DEPTH = 64
MAX_PLAN = 32  # moves of a line that are remembered
TURN_BACK_EVERY = 6  # moves; deep in a line, trying every reversal only crowds the beam
ANY_FOOD = DOT | ENERGIZER

DISCOUNT = 0.97  # a move
PRIZE_VALUE = 3.0  # a blue ghost or a fruit
CLEARING_VALUE = 20.0
DEATH_COST = 3000.0
FOOD_DISTANCE_COST = 0.35  # for each tile between a line's end and the nearest food
NEAR_GHOST_COST = 3.5  # for each ghost, divided by its distance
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
    key: int  # of the lines with one key, only the best is kept


class Beam(Record):
    """A search in progress: its last two layers of lines, and its working memory."""

    layers: Annotated[Array, Line, (2, 4 * MAX_WIDTH)]  # by the depth's parity
    kept: Annotated[Array, int, MAX_WIDTH]  # lines of the deepest layer, best first
    kept_count: int
    width: int
    depth: int
    caution: float  # scales every cost of danger and death
    near_cost: float  # of a ghost, divided by its distance
    best: MovePlan  # among the lines that have ended
    tried: Annotated[list[MovePlan], MovePlan, 4 * MAX_WIDTH * MAX_DEPTH]  # every line's plan
    layer_ends: Annotated[Array, int, MAX_DEPTH + 1]  # by depth: where its plans end in `tried`
    tried_count: int
    leading: Annotated[Array, float, MAX_DEPTH + 1]  # by depth: the best value then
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
def measure_food(beam: Beam, state: PacManState, layout: Layout, kinds: int) -> None:
    """Fill `to_food` for the `kinds` that lines should end near: DOT, ENERGIZER or ANY_FOOD."""
    done, found, unreached = 0, 0, layout.tiles
    for tile in range(layout.tiles):
        beam.to_food[tile] = unreached
        if food_at(state, layout, tile) & kinds:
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
def begin(beam: Beam, state: PacManState, width: int, caution: float, near_cost: float) -> None:
    """Start a search from `state`."""
    beam.width, beam.caution, beam.near_cost = width, caution, near_cost
    beam.depth, beam.kept[0], beam.kept_count = 0, 0, 1
    beam.best.value, beam.tried_count = -np.inf, 0
    root = kept_line(beam, 0)
    root.state, root.gain, root.plan.length = state, 0.0, 0


@kernel
def is_worth_trying(line: Line, layout: Layout, way: int, depth: int) -> bool:
    pacman = line.state.pacman
    if layout.neighbour[pacman.tile, way] == NONE:
        return False
    if way != pacman.heading ^ BACK or depth < 2 or line.state.moves % TURN_BACK_EVERY == 0:
        return True
    return bool(layout.options[pacman.tile, pacman.heading] == 1 << way)  # a dead end


@kernel
def _log(beam: Beam, plan: MovePlan) -> None:
    beam.tried[beam.tried_count] = plan
    beam.tried_count += 1


@kernel
def end_line(beam: Beam, line: Line) -> None:
    """Search this line no further. It stays a candidate."""
    _log(beam, line.plan)
    if line.plan.value > beam.best.value:
        beam.best = line.plan


@kernel
def evaluate(
    beam: Beam, line: Line, layout: Layout, happened: int, discount: float, bonus: float
) -> bool:
    """Value a line after its latest move, which earned `bonus`. False if the line ends here."""
    state, plan, weight = line.state, line.plan, beam.caution * discount
    if happened & (events.ATE_DOT | events.ATE_ENERGIZER):
        line.gain += discount
    line.gain += bonus * weight
    distance_cost = FOOD_DISTANCE_COST * beam.to_food[state.pacman.tile]
    if happened & events.CLEARED:
        plan.value = line.gain + CLEARING_VALUE * discount
    elif happened & events.DIED:
        plan.value, plan.length = line.gain - distance_cost - DEATH_COST * weight, 1
    else:
        cost = danger(beam.threat_map, state, layout, beam.near_cost) * weight
        line.gain -= cost
        plan.value = line.gain - distance_cost - LASTING_DANGER * cost
        return True
    end_line(beam, line)
    return False


@kernel
def keep_best(beam: Beam, count: int) -> None:
    """Finish a new layer of `count` lines: keep the best of each key, up to the width."""
    beam.depth += 1
    layer, beam.kept_count = beam.layers[beam.depth & 1], 0
    for index in range(count):
        line, rank, last = layer[index], 0, min(beam.kept_count, beam.width - 1)
        _log(beam, line.plan)
        while rank < last and kept_line(beam, rank).key != line.key:
            rank += 1
        if rank == beam.kept_count:
            beam.kept_count += 1
        elif kept_line(beam, rank).plan.value >= line.plan.value:
            continue
        while rank > 0 and kept_line(beam, rank - 1).plan.value < line.plan.value:
            beam.kept[rank] = beam.kept[rank - 1]
            rank -= 1
        beam.kept[rank] = index
    living = kept_line(beam, 0).plan.value if count > 0 else -np.inf
    beam.leading[beam.depth] = max(living, beam.best.value)
    beam.layer_ends[beam.depth] = beam.tried_count


@kernel
def extend(line: Line, parent: Line, layout: Layout, way: int, depth: int) -> int:
    """Make `line` into `parent` with one more move. Returns that move's events."""
    line.state, line.gain, line.plan = parent.state, parent.gain, parent.plan
    happened = move(line.state, layout, way)
    line.key = line.state.pacman.tile
    if depth < MAX_PLAN:
        line.plan.moves[depth], line.plan.length = way, depth + 1
        line.plan.tiles[depth] = line.state.pacman.tile
    return happened


@kernel
def search_cautiously(beam: Beam, layout: Layout, depth: int) -> None:
    """`planner`'s search. A ghost or a fruit is worth only a few dots to it."""
    measure_food(beam, kept_line(beam, 0).state, layout, ANY_FOOD)
    for _ in range(depth):
        layer, count, discount = beam.layers[~beam.depth & 1], 0, DISCOUNT**beam.depth
        for rank in range(beam.kept_count):
            parent = kept_line(beam, rank)
            for way in range(4):
                if is_worth_trying(parent, layout, way, beam.depth):
                    happened = extend(layer[count], parent, layout, way, beam.depth)
                    prize = PRIZE_VALUE * bool(happened & (events.ATE_GHOST | events.ATE_FRUIT))
                    count += evaluate(beam, layer[count], layout, happened, discount, prize)
        keep_best(beam, count)


@kernel
def finish(beam: Beam) -> None:
    """Leave the best of all lines, ended or not, in `beam.best`."""
    if beam.kept_count > 0 and kept_line(beam, 0).plan.value > beam.best.value:
        beam.best = kept_line(beam, 0).plan


@kernel
def _branches_off(plan: MovePlan, best: MovePlan, step: int, way: int) -> bool:
    """Whether `plan` makes the first `step` moves of `best`, and then goes this way."""
    for earlier in range(step):
        if plan.moves[earlier] != best.moves[earlier]:
            return False
    return bool(plan.moves[step] == way)


@kernel
def move_value(beam: Beam, step: int, way: int) -> float:
    """What it is worth to go this way after `step` moves of the best line. -inf if never tried.

    Values of different depths cannot be compared. So a move whose lines were all dropped gets the
    best line's value, less the amount by which the last of them trailed.
    """
    if way == beam.best.moves[step]:
        return beam.best.value
    for depth in range(beam.depth, step, -1):
        value = -np.inf
        for index in range(beam.layer_ends[depth - 1], beam.layer_ends[depth]):
            if _branches_off(beam.tried[index], beam.best, step, way):
                value = max(value, beam.tried[index].value)
        if value > -np.inf:
            return float(beam.best.value - (beam.leading[depth] - value))
    return -np.inf
