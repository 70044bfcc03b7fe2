"""The moves and the reward terms of a snake alone and of a snake in a duel."""

from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.snake.senses.basic import offset_to
from neurocade.ai.snake.senses.moves_v2 import splits
from neurocade.ai.stepper.position import Account
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.snake import duel, rules
from neurocade.game.snake.level import Layout
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.snake.state import FREE, SnakeState

ROOMY = 10  # cells; with fewer within reach, the snake is cramped
STRIKING_CELLS = 2  # heads that are so near can meet in the next move


class SnakeTerms(NamedTuple):
    """What one move of a lone snake brought. The first five are 0 or 1."""

    food: float
    win: float
    death: float
    stall: float
    step: float
    closer: float  # +1 or -1, as the move nears or leaves the food, walls aside
    revisit: float  # 1 for entering a cell again with no food since
    cramped: float  # from 0 to 1, as the free cells within reach fall from ROOMY to none
    dead_end: float  # the free cells that the move passes by and leaves with one way in, or none
    split: float  # 1 for parting the free cells round the head, which is how holes are made


@kernel
def is_over(state: SnakeState, layout: Layout) -> bool:
    return state.end != events.PLAYING or rules.is_stalled(state, layout)


@kernel
def heading(state: SnakeState, actor: int) -> int:
    return state.snakes[actor].heading


@kernel
def legal_moves(state: SnakeState, layout: Layout, actor: int) -> int:
    """Every move is legal but the one into the neck."""
    return 0b1111 & ~(1 << (heading(state, actor) ^ BACK))


@kernel
def choosing_rivals(state: SnakeState, layout: Layout) -> int:
    """The second snake, which is actor 1, chooses at every move."""
    return 0b10


@kernel
def pose(state: SnakeState, layout: Layout) -> tuple[float, float, int, int]:
    snake = state.snakes[0]
    return (
        1.0 * layout.column[snake.head],
        1.0 * layout.row[snake.head],
        snake.heading,
        snake.length,
    )


_NO_CELLS = (NONE,) * (ROOMY - 1)


@kernel
def _room(state: SnakeState, layout: Layout) -> int:
    """The free cells within reach of the head, counted up to ROOMY."""
    # Newest first. It is a tuple, as allocating an array would cost more than the search.
    reached: Any = (np.int64(state.snakes[0].head),) + _NO_CELLS  # noqa: RUF005
    done = room = 0
    while done <= room:
        here = reached[room - done]
        for way in range(4):
            cell = np.int64(layout.neighbour[here, way])
            if cell != NONE and state.owner[cell] == FREE and cell not in reached:
                room += 1
                if room == ROOMY:
                    return room
                reached = (cell,) + reached[:-1]  # noqa: RUF005
        done += 1
    return room


@kernel
def _dead_ends(state: SnakeState, layout: Layout, neck: int) -> int:
    """Count the free cells beside the neck that have one way in, or none.

    The head and the tail count as ways in.
    """
    snake, found = state.snakes[0], 0
    for cell in layout.neighbour[neck]:
        if cell != NONE and state.owner[cell] == FREE:
            ways = 0
            for beside in layout.neighbour[cell]:
                is_free = beside != NONE and state.owner[beside] == FREE
                ways += is_free or beside == snake.head or beside == snake.tail
            found += ways < 2
    return found


@kernel
def _closer(layout: Layout, start: int, end: int, food: int) -> float:
    before, after = offset_to(layout, start, food), offset_to(layout, end, food)
    return 1.0 * (abs(before[0]) + abs(before[1]) - abs(after[0]) - abs(after[1]))


@kernel
def step(
    state: SnakeState, layout: Layout, choice: int, weights: SnakeTerms
) -> tuple[SnakeTerms, int]:
    """Make one move, and count its terms: the costly ones only if the reward uses them."""
    snake, food, neck = state.snakes[0], state.food, state.snakes[0].head
    happened = rules.move(state, layout, choice)
    counts_room = weights.cramped != 0 and state.end == events.PLAYING
    counts_dead_ends = weights.dead_end != 0 and state.end == events.PLAYING
    counts_split = weights.split != 0 and state.end == events.PLAYING
    terms = SnakeTerms(
        food=1.0 * bool(happened & events.ATE_FOOD),
        win=1.0 * bool(happened & events.CLEARED),
        death=1.0 * bool(happened & events.DIED),
        stall=1.0 * rules.is_stalled(state, layout),
        step=1.0,
        closer=_closer(layout, neck, snake.head, food) if weights.closer != 0 else 0.0,
        revisit=1.0 * (state.visits[np.uint64(snake.head)] > 1),
        cramped=1 - _room(state, layout) / ROOMY if counts_room else 0.0,
        dead_end=1.0 * _dead_ends(state, layout, neck) if counts_dead_ends else 0.0,
        split=1.0 * (counts_split and splits(state, layout, snake.head)),
    )
    return terms, happened


class DuelTerms(NamedTuple):
    """What one move of a duel brought. Each is 0 or 1, except `ground`."""

    food: float
    rival_food: float
    win: float
    loss: float
    draw: float
    step: float
    ground: float  # the share of the cells nearer to its head than to the rival's, less the rest
    threat: float  # it is the longer snake, and its head is within striking distance of the other


GROUND, THREAT = map(DuelTerms._fields.index, ("ground", "threat"))


def duel_start(course: SnakeCourse, seed: int, late: float) -> SnakeState:
    """Make a duel's first state. The learner has each snake's start in half of its games."""
    state = course.new_state(seed)
    if seed % 2:
        duel.swap_snakes(state, course.level.layout)
    return state


@kernel
def duel_is_over(state: SnakeState, layout: Layout) -> bool:
    return state.end != events.PLAYING


@kernel
def stance(state: SnakeState, layout: Layout, actor: int) -> tuple[float, float]:
    """Work out the terms `ground` and `threat`. Distances ignore whatever lies between."""
    snake, rival = state.snakes[actor], state.snakes[1 - actor]
    cells, lead = layout.width * layout.height, 0
    for cell in range(cells):
        own = rules.cells_apart(layout, snake.head, cell)
        other = rules.cells_apart(layout, rival.head, cell)
        lead += int(own < other) - int(other < own)
    can_strike = rules.cells_apart(layout, snake.head, rival.head) <= STRIKING_CELLS
    return lead / cells, 1.0 * (can_strike and snake.length > rival.length)


@kernel
def duel_terms(
    state: SnakeState, layout: Layout, account: Account, actor: int, weights: Any
) -> DuelTerms:
    """Count a duellist's terms. The stance is costly, so only a reward that uses it gets it."""
    # The events and the end are as the first snake sees them, so the second reads them crossed.
    foods, ends = (events.ATE_FOOD, events.RIVAL_ATE), (events.WON, events.DEAD)
    is_wanted = weights[GROUND] != 0 or weights[THREAT] != 0
    ground, threat = stance(state, layout, actor) if is_wanted else (0.0, 0.0)
    return DuelTerms(
        food=1.0 * bool(account.happened & foods[actor]),
        rival_food=1.0 * bool(account.happened & foods[1 - actor]),
        win=1.0 * (state.end == ends[actor]),
        loss=1.0 * (state.end == ends[1 - actor]),
        draw=1.0 * (state.end == events.DRAW),
        step=1.0,
        ground=ground,
        threat=threat,
    )
