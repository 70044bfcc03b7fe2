"""x"""

from typing import Annotated
import numpy as np
from neurocade.ai.pacman.planner.beam import *
from neurocade.ai.pacman.planner.deviations import Deviation, fatal_deviations
from neurocade.ai.pacman.planner.prospects import (
    Prospects,
    chain_estimate,
    fruit_estimate,
    ghost_spread,
)
from neurocade.game.pacman.boards import FRUIT_POINTS
from neurocade.game.pacman.rules import DOT_POINTS, ENERGIZER_POINTS, CHAIN_POINTS


class Scoring(Record):
    price: float
    last_dot_price: float
    energizers: int
    is_luring: bool
    kinds: int
    spread_cost: float
    lure_pull: float
    trust: float
    fatal_cost: float
    fatal_depth: int
    turn_near: int
    points: float
    fruit_points: float
    discount: float
    variants: int
    rollouts: int
    rollout_share: float
    promising: float
    chase: Annotated[list[PacManState], PacManState, 3]
    deviation: Deviation
    prospects: Prospects


@kernel
def _chain_points(before, state):
    points = 0
    for chain in range(before.chain, state.chain):
        points += CHAIN_POINTS[min(chain, len(CHAIN_POINTS) - 1)]
    return points


@kernel
def _chase(scoring, start, layout, sample):
    now, after, best = scoring.chase[0], scoring.chase[1], scoring.chase[2]
    scoring.chase[0] = start
    now.fright_rng.word += np.uint64(sample)
    left = 1.0
    while left > 0:
        most = -1.0
        for way in range(4):
            if layout.neighbour[now.pacman.tile, way] != NONE:
                scoring.chase[1] = now
                if not move(after, layout, way) & (
                    events.DIED | events.CLEARED | events.ATE_ENERGIZER
                ):
                    estimate = chain_estimate(scoring.prospects, after, layout)
                    value = estimate + _chain_points(now, after)
                    if value > most:
                        most, left = value, estimate
                        scoring.chase[2] = after
        if most < 0:
            break
        scoring.chase[0] = best
    return _chain_points(start, now)


@kernel
def _energizer_points(scoring, state, layout):
    estimate = chain_estimate(scoring.prospects, state, layout)
    if scoring.rollouts > 0 and estimate > scoring.promising * scoring.price:
        total = 0.0
        for sample in range(scoring.rollouts):
            total += _chase(scoring, state, layout, sample)
        estimate += scoring.rollout_share * (total / scoring.rollouts - estimate)
    return estimate + 200 * (2**state.chain - 1)


@kernel
def _variant(state, layout, variants):
    mixed = 0
    for index in range(layout.ghost_count):
        mixed = (mixed * 31 + state.ghosts[index].tile) & 0xFFFFFF
    return (mixed * 40503 >> 8) % variants


@kernel
def _judge(beam, scoring, line, before, layout, happened, way, discount, trust):
    state, bonus, prospect = line.state, 0.0, 0.0
    if not happened & events.DIED:
        if beam.depth < scoring.fatal_depth:
            bonus -= scoring.fatal_cost * fatal_deviations(scoring.deviation, before, layout, way)
        if happened & events.ATE_FRUIT:
            bonus += FRUIT_POINTS[before.board.fruit] * scoring.fruit_points / DOT_POINTS
        if happened & events.ATE_DOT and before.food_left - 1 == scoring.energizers > 0:
            bonus -= scoring.last_dot_price * scoring.points / DOT_POINTS
    frightens = happened & events.ATE_ENERGIZER and state.board.fright_ticks > 0
    if not happened & (events.DIED | events.CLEARED):
        prospect = (
            fruit_estimate(scoring.prospects, state, layout) * scoring.fruit_points / DOT_POINTS
        )
        if scoring.is_luring:
            prospect -= (
                scoring.spread_cost * ghost_spread(scoring.prospects, state, layout)
                + scoring.lure_pull * beam.to_food[state.pacman.tile]
            ) / DOT_POINTS
        if frightens:
            bonus += (
                (_energizer_points(scoring, state, layout) - scoring.price)
                * scoring.points
                / DOT_POINTS
            )
        else:
            chain = chain_estimate(scoring.prospects, state, layout)
            bonus += (
                trust
                * (_chain_points(before, state) + chain * (1 - scoring.discount * scoring.trust))
                * scoring.points
                / DOT_POINTS
            )
            bonus += (1 - scoring.discount) * prospect
            prospect = scoring.discount * (
                prospect + scoring.trust * trust * chain * scoring.points / DOT_POINTS
            )
    elif scoring.is_luring:
        bonus -= 50
    if not evaluate(beam, line, layout, happened, discount, bonus):
        return False
    line.plan.value += prospect * discount * beam.caution
    if frightens:
        end_line(beam, line)
        return False
    line.key = line.key * scoring.variants + _variant(state, layout, scoring.variants)
    return True


@kernel
def search_for_points(beam: Beam, scoring: Scoring, layout: Layout, depth: int) -> None:
    measure_food(beam, kept_line(beam, 0).state, layout, scoring.kinds)
    for _ in range(depth):
        layer, count, discount = beam.layers[~beam.depth & 1], 0, scoring.discount**beam.depth
        trust = scoring.trust**beam.depth
        for rank in range(beam.kept_count):
            parent = kept_line(beam, rank)
            may_wait = (
                scoring.is_luring and beam.to_food[parent.state.pacman.tile] <= scoring.turn_near
            )
            for way in range(4):
                if is_worth_trying(parent, layout, way, 0 if may_wait else beam.depth):
                    happened = extend(layer[count], parent, layout, way, beam.depth)
                    count += _judge(
                        beam,
                        scoring,
                        layer[count],
                        parent.state,
                        layout,
                        happened,
                        way,
                        discount,
                        trust,
                    )
        keep_best(beam, count)
