"""Version 2 of Snake's `moves` senses: those of version 1, and then more.

A long snake rarely crashes. It stalls, by following its tail round holes that never move. The new
senses tell it when a move makes a hole, and which move differs from its last lap.
"""

from typing import NamedTuple

import numpy as np

from neurocade.ai.snake.senses import moves
from neurocade.ai.snake.senses.flood import UNREACHED, Reach
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array
from neurocade.game.snake.level import Layout
from neurocade.game.snake.rules import MOST_VISITS, STALL_LAPS, is_fatal
from neurocade.game.snake.state import SnakeState


class AddedSenses(NamedTuple):
    """The senses of one move that version 1 lacks, from 0 to 1. A fatal move has none."""

    splits: float  # it parts the free cells round the head
    tail_farthest: float  # no move leaves a longer way to the tail, of those that leave one
    least_visited: float  # no move's cell has had fewer visits since the last food
    stale: float  # the time since the head was last in that cell
    stalest: float


LABELS = (*moves.MoveSenses._fields, *AddedSenses._fields)
ADDED = len(AddedSenses._fields)


class Extremes(NamedTuple):
    """Over the moves that are not fatal."""

    to_tail: int  # the longest way
    visits: int  # the fewest
    entered: int  # the earliest


@kernel
def splits(state: SnakeState, layout: Layout, head: int) -> bool:
    """Whether the free cells beside a head here are not joined within the eight cells round it."""
    groups = 0
    for way in range(4):
        beside, left = layout.neighbour[head, way], (way + 1) % 4
        if not is_fatal(state, beside):
            corner = layout.neighbour[beside, left]
            groups += is_fatal(state, corner) or is_fatal(state, layout.neighbour[head, left])
    return groups > 1


@kernel
def _extremes(scratch: moves.Scratch, state: SnakeState, layout: Layout, legal: int) -> Extremes:
    to_tail, visits, entered = 0, MOST_VISITS, state.tick
    for way in range(4):
        head, reach = layout.neighbour[state.snakes[0].head, way], scratch.outlooks[way].reach
        if legal >> way & 1 and not is_fatal(state, head):
            to_tail = max(to_tail, 0 if reach.to_tail == UNREACHED else reach.to_tail)
            visits, entered = min(visits, state.visits[head]), min(entered, state.entered[head])
    return Extremes(to_tail, visits, entered)


@kernel
def _describe(
    reach: Reach, extremes: Extremes, state: SnakeState, layout: Layout, head: int
) -> AddedSenses:
    return AddedSenses(
        splits=np.float64(splits(state, layout, head)),
        tail_farthest=np.float64(reach.to_tail == extremes.to_tail),
        least_visited=np.float64(state.visits[head] == extremes.visits),
        stale=min(1.0, (state.tick - state.entered[head]) / (STALL_LAPS * layout.floor)),
        stalest=np.float64(state.entered[head] == extremes.entered),
    )


@kernel
def sense(state: SnakeState, layout: Layout, scratch: moves.Scratch, out: Array) -> int:
    """Fill `out`, shape (4, senses), for the legal moves. Returns those moves, as bits."""
    legal = moves.sense(state, layout, scratch, out)
    extremes = _extremes(scratch, state, layout, legal)
    for way in range(4):
        head, reach = layout.neighbour[state.snakes[0].head, way], scratch.outlooks[way].reach
        if legal >> way & 1 and not is_fatal(state, head):
            for index, value in enumerate(_describe(reach, extremes, state, layout, head)):
                out[way, moves.SENSES + index] = value
        elif legal >> way & 1:
            for index in range(ADDED):
                out[way, moves.SENSES + index] = 0
    return legal
