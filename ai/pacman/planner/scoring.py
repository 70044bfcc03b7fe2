"""`champion`'s search: the beam, with lines valued by the points that they bring or promise."""

from neurocade.ai.pacman.planner.beam import (
    DISCOUNT,
    Beam,
    Line,
    end_line,
    evaluate,
    extend,
    is_worth_trying,
    keep_best,
    kept_line,
    measure_food,
)
from neurocade.ai.pacman.planner.deviations import Deviation, fatal_deviations
from neurocade.ai.pacman.planner.prospects import (
    Prospects,
    chain_estimate,
    fruit_estimate,
    ghost_spread,
)
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Record
from neurocade.game.pacman.boards import FRUIT_POINTS
from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.rules import CHAIN_POINTS, DOT_POINTS
from neurocade.game.pacman.state import PacManState

# Values are in dots, as in the beam.
GHOST_POINT_VALUE = 1.3 / DOT_POINTS  # a point from a ghost is worth more than one from a dot
TRUST = 0.92  # a move: blue ghosts turn at random, so later catches count for less
FATAL_DEVIATION_COST = 250.0
DEVIATION_DEPTH = 10  # moves of a line that are checked for fatal deviations
ENDED_LURE_COST = 50.0  # for clearing the board, or dying, while he gathers the ghosts
WAITING_RANGE = 4  # tiles from an energizer within which he may turn back at any move


class Scoring(Record):
    """The prices for one search, and its working memory."""

    full_price: float  # points that an energizer should bring
    price: float  # the same, less what the waiting so far has taken off
    energizers: int
    is_luring: bool  # he waits near an energizer for the ghosts to gather
    wanted_food: int  # DOT, ENERGIZER or ANY_FOOD
    fruit_weight: float
    deviation: Deviation
    prospects: Prospects


@kernel
def _chain_points(first: int, end: int) -> int:
    points = 0
    for chain in range(first, end):
        points += CHAIN_POINTS[min(chain, len(CHAIN_POINTS) - 1)]
    return points


@kernel
def _move_bonus(scoring: Scoring, before: PacManState, happened: int) -> float:
    """Rewards a move that eats a fruit, and charges one that eats the last dot too soon.

    If only energizers are left, the last of them clears the board before he can eat its ghosts.
    """
    bonus = 0.0
    if happened & events.ATE_FRUIT:
        bonus += FRUIT_POINTS[before.board.fruit] * scoring.fruit_weight / DOT_POINTS
    if happened & events.ATE_DOT and before.food_left - 1 == scoring.energizers > 0:
        bonus -= scoring.full_price * GHOST_POINT_VALUE
    return bonus


@kernel
def _position_value(beam: Beam, scoring: Scoring, state: PacManState, layout: Layout) -> float:
    """Rewards being near the fruit and, while luring, near the ghosts and an energizer."""
    value = fruit_estimate(scoring.prospects, state, layout) * scoring.fruit_weight / DOT_POINTS
    if scoring.is_luring:
        value -= ghost_spread(scoring.prospects, state, layout) + beam.to_food[state.pacman.tile]
    return value


@kernel
def _value_line(
    beam: Beam, scoring: Scoring, line: Line, before: PacManState, layout: Layout, way: int,
    happened: int,
) -> bool:  # fmt: skip
    """Value a line after its latest move. False if it ends here, as it does at an energizer."""
    state, bonus, prospect = line.state, 0.0, 0.0
    discount, trust = DISCOUNT**beam.depth, TRUST**beam.depth
    frightens = happened & events.ATE_ENERGIZER and state.board.fright_ticks > 0
    if not happened & events.DIED:
        bonus += _move_bonus(scoring, before, happened)
        if beam.depth < DEVIATION_DEPTH:
            bonus -= FATAL_DEVIATION_COST * fatal_deviations(scoring.deviation, before, layout, way)
    if happened & (events.DIED | events.CLEARED):
        bonus -= ENDED_LURE_COST * scoring.is_luring
    else:
        prospect = _position_value(beam, scoring, state, layout)
        chain = chain_estimate(scoring.prospects, state, layout)
        if frightens:
            bonus += (chain + _chain_points(0, state.chain) - scoring.price) * GHOST_POINT_VALUE
        else:  # a share of each prospect is paid at once, so that sooner is better
            eaten = _chain_points(before.chain, state.chain)
            bonus += trust * (eaten + chain * (1 - DISCOUNT * TRUST)) * GHOST_POINT_VALUE
            bonus += (1 - DISCOUNT) * prospect
            prospect = DISCOUNT * (prospect + TRUST * trust * chain * GHOST_POINT_VALUE)
    if not evaluate(beam, line, layout, happened, discount, bonus):
        return False
    line.plan.value += prospect * discount * beam.caution
    if frightens:
        end_line(beam, line)
    return not frightens


@kernel
def search_for_points(beam: Beam, scoring: Scoring, layout: Layout, depth: int) -> None:
    measure_food(beam, kept_line(beam, 0).state, layout, scoring.wanted_food)
    for _ in range(depth):
        layer, count = beam.layers[~beam.depth & 1], 0
        for rank in range(beam.kept_count):
            parent = kept_line(beam, rank)
            may_wait = scoring.is_luring and beam.to_food[parent.state.pacman.tile] <= WAITING_RANGE
            for way in range(4):
                if is_worth_trying(parent, layout, way, 0 if may_wait else beam.depth):
                    line = layer[count]
                    happened = extend(line, parent, layout, way, beam.depth)
                    count += _value_line(beam, scoring, line, parent.state, layout, way, happened)
        keep_best(beam, count)
