"""Alpha-beta search of a duel, deepened turn by turn until its budget of nodes is spent.

The snakes really move at once. The search is paranoid: it lets the rival answer each move. Moves
that were best in the last round are tried first, and the others get a shallower look before they
get a full one (late move reductions). Nothing carries over from one search to the next.
"""

from typing import Annotated

import numpy as np

from neurocade.ai.snake.bitboards import Cells
from neurocade.ai.snake.search.inputs import STANDARD_FLOOR, Survey, describe
from neurocade.ai.snake.search.position import MOST_TURNS, begin_line, open_moves, play_turn
from neurocade.ai.snake.search.value import SURE, ValueNetwork, log_odds
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import MAX_CELLS, Layout
from neurocade.game.snake.state import SnakeState

WIN = 1000.0  # less the turns that it takes, so that it wins soon and loses late
DRAW = -0.75  # below even, or it would meet any snake of its own length head on
BEYOND, NARROW = 2 * WIN, 1e-4  # more than any value, and the width of a window that only probes
ALL_MOVES = 0b1111
# Depth is spent by choices, so that forced lines are followed further.
TURN = 8  # the depth that a turn costs when both snakes have three moves
COSTS = np.array([(0, 1, 3, 4, 4)[moves.bit_count()] for moves in range(ALL_MOVES + 1)])
LEAST_DEPTH = 2 * TURN  # is searched whatever the budget
HINTS = 1 << 20
# A plan is a line of play as one number. Its lowest digit is the first turn, and 0 ends it.
PLAN_BITS, PLAN_TURNS = 5, 12


class Search(Record):
    """All that one search works with, and what it found."""

    network: ValueNetwork
    survey: Survey
    budget: int  # nodes, on a board of 11x11. A larger board gets fewer, as each takes longer
    is_stopped: bool  # another thread may set this, to end the search early
    value: float  # of the move that it chose, as log-odds
    plan: int
    choices: int  # the moves that were open to it, as bits
    depth: int  # of the last round that it finished
    nodes: int  # the positions that it has visited
    limit: int  # on `nodes`, in this round
    earlier_food: Cells  # for `describe_unfed`
    hint_mask: int
    usual_moves: Annotated[Array, np.int8, (2, MAX_CELLS)]  # each side's last best from each cell
    hints: Annotated[Array, np.int8, HINTS]  # the best move after each line, by its key; or NONE


@kernel
def _key_after(key: int, way: int) -> int:
    """Hash a line of play. Two lines with one key cost only a poorer order of moves."""
    mixed = (key + way + 1) * 0x9E3779B1
    return (mixed ^ mixed >> 29) & 0x7FFFFFFF


@kernel
def _first_to_try(search: Search, key: int, side: int, head: int, moves: int) -> int:
    way = int(search.hints[np.uint64(key & search.hint_mask)])
    if way == NONE or not moves >> way & 1:
        way = int(search.usual_moves[side, np.uint64(head)])
    return way


@kernel
def _note_best(search: Search, key: int, side: int, head: int, way: int) -> None:
    search.hints[np.uint64(key & search.hint_mask)] = way
    search.usual_moves[side, np.uint64(head)] = way


@kernel
def _is_spent(search: Search) -> bool:
    return search.nodes >= search.limit or (search.is_stopped and search.depth >= LEAST_DEPTH)


@kernel
def _value_of_end(end: int, number: int) -> float:
    return DRAW if end == events.DRAW else WIN - number if end == events.WON else number - WIN


@kernel
def _best(
    search: Search,
    layout: Layout,
    number: int,
    depth: int,
    alpha: float,
    beta: float,
    key: int,
    ways: int,
    rival_ways: int,
) -> tuple[float, int]:
    """Return the value of a turn of the line, and the plan from there.

    The snakes choose among `ways` and `rival_ways`. Once the budget is spent, the answer is the
    best of the moves whose search was finished.
    """
    if depth <= 0 or number == MOST_TURNS:
        describe(search.survey, layout, number)
        return log_odds(search.network, search.survey.inputs), 0
    line = search.survey.line
    turn = line.turns[np.uint64(number)]
    head, rival_head = turn.sides[0].head_cell, turn.sides[1].head_cell
    moves, replies = open_moves(line, layout, turn, 0), open_moves(line, layout, turn, 1)
    if not (moves and replies):
        end = events.WON if moves else events.DEAD if replies else events.DRAW
        return _value_of_end(end, number), 0
    left = depth - COSTS[np.uint64(moves)] - COSTS[np.uint64(replies)]
    every = int(np.int64(ALL_MOVES))  # numba cannot compile a recursive call that passes a constant
    best, best_plan = -BEYOND, 0
    first = _first_to_try(search, key, 0, head, moves & ways)
    for order in range(4):
        way, floor = (first + order) & 3, max(alpha, best)
        if not (moves & ways) >> way & 1:
            continue
        if best_plan and left > TURN:
            window = floor + NARROW
            value, _ = _best(
                search, layout, number, depth - TURN, floor, window, key, 1 << way, rival_ways
            )
            if value <= floor:
                best = max(best, value)
                continue
        worst, worst_plan, reply_key = BEYOND, 0, _key_after(key, way)
        first_reply = _first_to_try(search, reply_key, 1, rival_head, replies)
        for reply_order in range(4):
            reply, ceiling = (first_reply + reply_order) & 3, min(beta, worst)
            if not (replies & rival_ways) >> reply & 1:
                continue
            search.nodes += 1
            end = play_turn(line, layout, number, way, reply)
            onward, next_key = number + 1, _key_after(reply_key, reply)
            value, plan = -BEYOND, 0
            if end != events.PLAYING:
                value = _value_of_end(end, number)
            else:
                if worst_plan and left > TURN:
                    less, window = left - TURN, ceiling - NARROW
                    value, plan = _best(
                        search, layout, onward, less, window, ceiling, next_key, every, every
                    )
                if value < ceiling:
                    value, plan = _best(
                        search, layout, onward, left, floor, ceiling, next_key, every, every
                    )
            if _is_spent(search):
                return best, best_plan
            if value < worst:
                worst, worst_plan = value, _plan_of(way, reply, plan)
                _note_best(search, reply_key, 1, rival_head, reply)
            if worst <= floor:
                break
        if worst > best:
            best, best_plan = worst, worst_plan
        if best >= beta:
            break
    if best > alpha:
        _note_best(search, key, 0, head, first_move(best_plan))
    return best, best_plan


@kernel
def _plan_of(way: int, reply: int, rest: int) -> int:
    kept = rest & (1 << PLAN_BITS * (PLAN_TURNS - 1)) - 1
    return kept << PLAN_BITS | 1 << 4 | reply << 2 | way


@kernel
def first_move(plan: int) -> int:
    return plan & 3


def turns_of(plan: int) -> list[tuple[int, int]]:
    """List each turn of a plan, as the move and the reply."""
    digits = (plan >> shift for shift in range(0, plan.bit_length(), PLAN_BITS))
    return [(digit & 3, digit >> 2 & 3) for digit in digits]


@kernel
def deepen(
    search: Search, layout: Layout, nodes: int, ways: int, rival_ways: int
) -> tuple[float, int]:
    """Search turn 0 ever deeper with about so many more nodes. Returns the value and the plan."""
    value, plan, limit = 0.0, 0, search.nodes + nodes
    search.depth = 0
    while search.depth < MOST_TURNS * TURN and abs(value) <= SURE:
        search.limit = limit if search.depth >= LEAST_DEPTH else 1 << 62
        if _is_spent(search):
            break
        search.hints[0] = first_move(plan) if plan else NONE
        depth = search.depth + TURN
        found, found_plan = _best(search, layout, 0, depth, -BEYOND, BEYOND, 0, ways, rival_ways)
        if found > -BEYOND:
            value, plan = found, found_plan
        if not _is_spent(search):
            search.depth = depth
    return value, plan


@kernel
def _gamble(search: Search, layout: Layout, nodes: int) -> int:
    """Return the plan that does best against a rival who must guess, or else lasts longest."""
    line, best, best_plan = search.survey.line, -BEYOND, 0
    replies = open_moves(line, layout, line.turns[0], 1)
    for way in range(4):
        chances, hope, hoped_plan = 0.0, -BEYOND, 0
        for reply in range(4):
            if search.choices >> way & 1 and replies >> reply & 1:
                value, plan = deepen(search, layout, nodes // 9, 1 << way, 1 << reply)
                chances += value * NARROW + 0.5 + value / (4 + 2 * abs(value))
                if value > hope:
                    hope, hoped_plan = value, plan
        if hoped_plan and chances > best:
            best, best_plan = chances, hoped_plan
    return best_plan


@kernel
def nodes_for(search: Search, layout: Layout) -> int:
    return search.budget * STANDARD_FLOOR // max(STANDARD_FLOOR, layout.width * layout.height)


@kernel
def think(state: SnakeState, layout: Layout, actor: int, search: Search) -> int:
    """Search a duel for one actor, and return its move. It is NONE if every move is a crash."""
    line, nodes = search.survey.line, nodes_for(search, layout)
    begin_line(line, state, layout, actor)
    search.nodes, search.hint_mask = 0, 255
    while search.hint_mask < min(4 * nodes, HINTS - 1):
        search.hint_mask = 2 * search.hint_mask + 1
    for place in range(search.hint_mask + 1):
        search.hints[place] = NONE
    for cell in range(layout.width * layout.height):
        search.usual_moves[0, cell] = search.usual_moves[1, cell] = 0
    search.choices = open_moves(line, layout, line.turns[0], 0)
    search.value, search.plan = deepen(search, layout, nodes, ALL_MOVES, ALL_MOVES)
    if search.value < -SURE:
        search.plan = _gamble(search, layout, nodes)
    if search.plan:
        return first_move(search.plan)
    for way in range(4):  # the rival has no move, so any open one wins
        if search.choices >> way & 1:
            return way
    return NONE


@kernel
def describe_unfed(
    state: SnakeState, layout: Layout, actor: int, search: Search, out: Array
) -> None:
    """Give the inputs of a position as a search meets it: without the food that has just come.

    Call it at every turn of a game.
    """
    line = search.survey.line
    begin_line(line, state, layout, actor)
    food = line.turns[0].food
    for word in range(1, line.words + 1):
        known = food[word] & search.earlier_food[word] if state.tick else food[word]
        search.earlier_food[word], food[word] = food[word], known
    describe(search.survey, layout, 0)
    for index in range(len(out)):
        out[index] = search.survey.inputs[index]
