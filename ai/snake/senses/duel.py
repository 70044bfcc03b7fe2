"""The `moves` senses of a snake in a duel. Its own snake is the first in the state."""

from typing import Annotated, NamedTuple

import numpy as np

from neurocade.ai.snake.senses.flood import (
    ROWS,
    UNREACHED,
    ZERO,
    Bitboards,
    bit,
    count_bits,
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


class Flood(Record):
    """One snake's flood fill, while both spread at once."""

    boards: Bitboards
    first: Annotated[Array, np.uint64, ROWS]  # the cells that it reached before the other
    top: int  # the rows that the frontier spans
    bottom: int


class Scratch(Record):
    """Working memory for one thread. What it held never changes a result."""

    claims: Annotated[list[Claim], Claim, 4]
    rival_claims: Annotated[list[Claim], Claim, 4]
    own: Flood
    rival: Flood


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
def _begin(flood: Flood, claim: Claim, free: Array, layout: Layout, origin: int) -> None:
    for y in range(layout.height + 2):
        flood.boards.unreached[y], flood.boards.frontier[y], flood.first[y] = free[y], ZERO, ZERO
    flood.top = flood.bottom = layout.row[origin] + 1
    flood.boards.frontier[flood.top] = bit(layout, origin)
    claim.to_food = claim.to_tail = claim.to_other = UNREACHED


@kernel
def _step(flood: Flood, layout: Layout) -> None:
    if flood.top <= flood.bottom:
        flood.top, flood.bottom = spread(flood.boards, layout, flood.top, flood.bottom)


@kernel
def _add_reached(
    flood: Flood, other: Flood, claim: Claim, layout: Layout, food: int, moves: int
) -> None:
    for y in range(flood.top, flood.bottom + 1):
        row = np.uint64(y)
        flood.first[row] |= flood.boards.frontier[row] & other.boards.unreached[row]
    if has(flood.boards.frontier, layout, food):
        claim.to_food = moves


@kernel
def _count(flood: Flood, claim: Claim, free: Array, layout: Layout) -> None:
    claim.cells = claim.territory = 0
    for y in range(1, layout.height + 1):
        claim.cells += count_bits(free[y] ^ flood.boards.unreached[y])
        claim.territory += count_bits(flood.first[y])


@kernel
def _race(scratch: Scratch, state: SnakeState, layout: Layout, way: int) -> None:
    """Both heads flood the board at once, this one after its move. The bodies stand still."""
    snake, other = state.snakes[0], state.snakes[1]
    own, rival, free = scratch.own, scratch.rival, scratch.own.boards.free
    claim, rival_claim = scratch.claims[way], scratch.rival_claims[way]
    head = layout.neighbour[snake.head, way]
    free[layout.row[head] + 1] ^= bit(layout, head)
    _begin(own, claim, free, layout, head)
    _begin(rival, rival_claim, free, layout, other.head if other.length > 0 else head)
    rival.top = rival.top if other.length > 0 else ROWS
    claim.to_food = 1 if head == state.food else UNREACHED
    _step(rival, layout)
    _add_reached(rival, own, rival_claim, layout, state.food if other.length > 0 else NONE, 1)
    moves = 1
    while own.top <= own.bottom or rival.top <= rival.bottom:
        moves += 1
        _step(own, layout)
        _step(rival, layout)
        _add_reached(own, rival, claim, layout, state.food, moves)
        _add_reached(rival, own, rival_claim, layout, state.food, moves)
        if claim.to_other == UNREACHED and _meet(own, rival):
            claim.to_other = moves
    claim.to_tail = UNREACHED if has(own.boards.unreached, layout, snake.tail) else 0
    _count(own, claim, free, layout)
    _count(rival, rival_claim, free, layout)
    free[layout.row[head] + 1] ^= bit(layout, head)


@kernel
def _meet(own: Flood, rival: Flood) -> bool:
    for y in range(own.top, own.bottom + 1):
        if own.boards.frontier[y] & ~rival.boards.unreached[y]:
            return True
    return False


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
    note_free_cells(scratch.own.boards, state, layout)
    for index in range(2 if state.snakes[1].length > 0 else 1):
        tail = state.snakes[index].tail
        scratch.own.boards.free[layout.row[tail] + 1] |= bit(layout, tail)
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
