"""The `moves` senses of a snake in a duel. Its own snake is the first in the state."""

from typing import Annotated, NamedTuple

import numpy as np

from neurocade.ai.snake.bitboards import ZERO, Cells, add, count_bits, flip, holds
from neurocade.ai.snake.senses.flood import (
    UNREACHED,
    Flood,
    OpenGround,
    begin,
    has,
    note_free_cells,
    spread,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.battle import FULL_HEALTH
from neurocade.game.snake.duel import TIME_LAPS
from neurocade.game.snake.level import Layout
from neurocade.game.snake.rules import has_food
from neurocade.game.snake.state import FREE, Snake, SnakeState


class MoveSenses(NamedTuple):
    """The senses of one move, from 0 to 1, or the leads from -1.

    A fatal move has only `fatal`.
    """

    fatal: float
    eats: float
    losing_crash: float  # the rival can be in that cell too, and would not come off worse
    winning_crash: float
    room: float  # the share of the floor still within reach
    pocket: float  # less room than its own length, and no way to its tail
    exits: float
    towards_food: float  # on a shortest path to it
    food_near: float
    food_lead: float  # how much nearer to it than the rival
    first_to_food: float
    territory: float  # the share of the floor that it reaches before the rival
    most_territory: float  # no move gives more
    cramped: float  # its territory is small for its length
    rival_cramped: float
    rival_near: float
    straight: float
    # The same for every move:
    length_lead: float
    longer: float
    time_left: float  # in a battle, until it starves


SENSES = len(MoveSenses._fields)


class Claim(Record):
    """What one snake can reach. Distances are in moves from now."""

    cells: int
    territory: int
    to_food: int
    to_tail: int
    to_other: int  # the other snake's head


class Racer(Record):
    """A racer is one snake's flood, while both spread at once."""

    flood: Flood
    first: Cells  # the cells that it reached before the other


class Scratch(Record):
    """Working memory for one thread. What it held never changes a result."""

    claims: Annotated[list[Claim], Claim, 4]
    rival_claims: Annotated[list[Claim], Claim, 4]
    ground: OpenGround
    own: Racer
    rival: Racer


@kernel
def _is_fatal(state: SnakeState, cell: int) -> bool:
    if cell == NONE:
        return True
    owner = state.owner[cell]
    snake = state.snakes[owner - 1]
    return bool(owner != FREE and (cell != snake.tail or snake.stacked > 0))


@kernel
def _can_enter(snake: Snake, layout: Layout, cell: int) -> bool:
    for way in range(4):
        if snake.length > 0 and cell != NONE and layout.neighbour[snake.head, way] == cell:
            return True
    return False


@kernel
def _begin(racer: Racer, claim: Claim, ground: OpenGround, origin: int) -> None:
    begin(racer.flood, ground, origin)
    for word in range(1, ground.words + 1):
        racer.first[word] = ZERO
    claim.to_food = claim.to_tail = claim.to_other = UNREACHED


@kernel
def _claim_frontier(racer: Racer, other: Racer, ground: OpenGround) -> bool:
    """Note the new cells that it reached first, and tell whether the other has any of them."""
    shared = ZERO
    for word in range(1, ground.words + 1):
        frontier, unreached = racer.flood.frontier[word], other.flood.unreached[word]
        racer.first[word] |= frontier & unreached
        shared |= frontier & ~unreached
    return bool(shared)


@kernel
def _count(racer: Racer, claim: Claim, ground: OpenGround) -> None:
    claim.cells = claim.territory = 0
    for word in range(1, ground.words + 1):
        claim.cells += count_bits(ground.free[word] ^ racer.flood.unreached[word])
        claim.territory += count_bits(racer.first[word])


@kernel
def _race(scratch: Scratch, state: SnakeState, layout: Layout, way: int) -> None:
    """Both heads flood the board at once, this one after its move. The bodies stand still."""
    snake, other = state.snakes[0], state.snakes[1]
    own, rival, ground = scratch.own, scratch.rival, scratch.ground
    claim, rival_claim = scratch.claims[way], scratch.rival_claims[way]
    head, food = layout.neighbour[snake.head, way], state.food
    flip(ground, ground.free, head)
    _begin(own, claim, ground, head)
    _begin(rival, rival_claim, ground, other.head if other.length > 0 else head)
    claim.to_food = 1 if head == food else UNREACHED
    own_spreads, rival_spreads = True, other.length > 0 and spread(rival.flood, ground, layout)
    if rival_spreads:
        _claim_frontier(rival, own, ground)
        rival_claim.to_food = 1 if has(ground, rival.flood.frontier, food) else UNREACHED
    moves = 1
    while own_spreads or rival_spreads:
        moves += 1
        own_spreads = own_spreads and spread(own.flood, ground, layout)
        rival_spreads = rival_spreads and spread(rival.flood, ground, layout)
        if own_spreads and _claim_frontier(own, rival, ground):
            claim.to_other = min(claim.to_other, moves)
        if rival_spreads:
            _claim_frontier(rival, own, ground)
        if has(ground, own.flood.frontier, food):
            claim.to_food = moves
        if has(ground, rival.flood.frontier, food):
            rival_claim.to_food = moves
    claim.to_tail = UNREACHED if holds(ground, own.flood.unreached, snake.tail) else 0
    _count(own, claim, ground)
    _count(rival, rival_claim, ground)
    flip(ground, ground.free, head)


@kernel
def _lead(difference: int, half: int) -> float:
    return difference / (abs(difference) + half)


@kernel
def _describe(
    scratch: Scratch, state: SnakeState, layout: Layout, way: int, least_food: int, most: int
) -> MoveSenses:
    snake, rival = state.snakes[0], state.snakes[1]
    claim, rival_claim = scratch.claims[way], scratch.rival_claims[way]
    head, longer = layout.neighbour[snake.head, way], snake.length > rival.length
    contested = _can_enter(rival, layout, head)
    tail_may_stay = head == rival.tail and _can_enter(rival, layout, state.food)
    tail_may_stay &= not state.is_battle  # where a snake grows a turn late
    time_left = max(0.0, 1 - state.tick / (TIME_LAPS * layout.floor))
    if state.is_battle:
        time_left = snake.health / FULL_HEALTH
    exits = 0
    for onward in range(4):
        exits += not _is_fatal(state, layout.neighbour[head, onward])
    return MoveSenses(
        fatal=0.0,
        eats=np.float64(has_food(state, head)),
        losing_crash=np.float64((contested & (not longer)) | tail_may_stay),
        winning_crash=np.float64(contested & longer),
        room=claim.cells / layout.floor,
        pocket=np.float64((claim.cells < snake.length) & (claim.to_tail == UNREACHED)),
        exits=exits / 3,
        towards_food=np.float64(claim.to_food == least_food),
        food_near=6 / (5 + claim.to_food),
        food_lead=_lead(rival_claim.to_food - claim.to_food, 3),
        first_to_food=np.float64(claim.to_food < min(rival_claim.to_food + longer, UNREACHED)),
        territory=claim.territory / layout.floor,
        most_territory=np.float64(claim.territory == most),
        cramped=snake.length / (snake.length + claim.territory),
        rival_cramped=rival.length / (rival.length + rival_claim.territory + 1),
        rival_near=2 / claim.to_other,
        straight=np.float64(way == snake.heading),
        length_lead=_lead(snake.length - rival.length, 3),
        longer=np.float64(longer),
        time_left=time_left,
    )


@kernel
def sense(state: SnakeState, layout: Layout, scratch: Scratch, out: Array) -> int:
    """Fill `out`, shape (4, senses), for the legal moves. Returns those moves, as bits."""
    snake, survivable, least_food, most = state.snakes[0], 0, UNREACHED - 1, 0
    legal = 0b1111 ^ 1 << (snake.heading ^ BACK)
    note_free_cells(scratch.ground, state, layout)
    for index in range(2 if state.snakes[1].length > 0 else 1):
        add(scratch.ground, scratch.ground.free, state.snakes[index].tail)
    for way in range(4):
        if legal >> way & 1 and not _is_fatal(state, layout.neighbour[snake.head, way]):
            survivable |= 1 << way
            _race(scratch, state, layout, way)
            least_food = min(least_food, scratch.claims[way].to_food)
            most = max(most, scratch.claims[way].territory)
    for way in range(4):
        if survivable >> way & 1:
            for index, value in enumerate(_describe(scratch, state, layout, way, least_food, most)):
                out[way, index] = value
        elif legal >> way & 1:
            for index in range(SENSES):
                out[way, index] = index == 0
    return legal
