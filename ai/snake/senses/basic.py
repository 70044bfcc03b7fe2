"""Snake's `basic` senses: the 14 yes-or-no values that tutorials use.

The environment gives just those. An agent gets a row for each move, which begins with them. A
network with an output for each action knows which values concern which action. One that scores a
move at a time has to be told, so the rest of the row repeats those that lie this way.
"""

from typing import Annotated

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import Layout
from neurocade.game.snake.rules import is_fatal
from neurocade.game.snake.state import SnakeState

TURNS = np.array([0, 3, 1])  # added to a heading, modulo 4: straight, right, left

# Dangers are as the snake faces; heading and food are as on the screen.
LABELS = (
    *("danger_ahead", "danger_right", "danger_left"),
    *("danger_two_ahead", "danger_two_right", "danger_two_left"),
    *("heading_up", "heading_left", "heading_down", "heading_right"),
    *("food_left", "food_right", "food_above", "food_below"),
)
DANGER, DANGER_TWO, HEADING, FOOD = 0, 3, 6, 10  # where each group begins
SHARED = len(LABELS)
# Whether the food lies to one side or the other, by an offset's sign. A table spares four branches.
SIDES = np.array([[1, 0], [0, 0], [0, 1]], np.float32)


@kernel
def turned(heading: int, turn: int) -> int:
    return int(heading + TURNS[np.uint64(turn)]) & 3


@kernel
def _shorter_way(offset: int, side: int) -> int:
    return offset - side if 2 * offset > side else offset + side if 2 * offset < -side else offset


@kernel
def offset_to(layout: Layout, cell: int, food: int) -> tuple[int, int]:
    """Give (dx, dy) to the food, walls aside, and across an edge where that is shorter."""
    if food == NONE:
        return 0, 0
    here, there = np.uint64(cell), np.uint64(food)
    dx, dy = layout.column[there] - layout.column[here], layout.row[there] - layout.row[here]
    if layout.wraps:
        return _shorter_way(dx, layout.width), _shorter_way(dy, layout.height)
    return dx, dy


@kernel
def _dangers(state: SnakeState, layout: Layout, turn: int) -> tuple[bool, bool]:
    """One cell away, and two. What lies behind a wall counts as wall."""
    snake = state.snakes[0]
    way = turned(snake.heading, turn)
    near = layout.neighbour[np.uint64(snake.head), way]
    far = layout.neighbour[np.uint64(max(near, 0)), way]
    return is_fatal(state, near), (near == NONE) | is_fatal(state, far)


@kernel
def fill_values(state: SnakeState, layout: Layout, out: Array) -> None:
    """Fill `out`, shape (14,)."""
    snake = state.snakes[0]
    for turn in range(3):
        out[DANGER + turn], out[DANGER_TWO + turn] = _dangers(state, layout, turn)
    for way in range(4):
        out[HEADING + way] = 0
    out[np.uint64(HEADING + snake.heading)] = 1
    dx, dy = offset_to(layout, snake.head, state.food)
    for axis, offset in enumerate((dx, dy)):
        sides = SIDES[np.uint64(1 + (offset > 0) - (offset < 0))]
        out[FOOD + 2 * axis], out[FOOD + 2 * axis + 1] = sides[0], sides[1]


ROW_LABELS = (
    *LABELS,
    *("danger_this_way", "danger_two_this_way", "food_this_way", "straight", "turns_left"),
)
FOOD_BY_WAY = (FOOD + 2, FOOD, FOOD + 3, FOOD + 1)
STRAIGHT, LEFT_TURN = 0, 2


class Scratch(Record):
    """Working memory for the 14 values."""

    shared: Annotated[Array, np.float32, SHARED]


@kernel
def sense(state: SnakeState, layout: Layout, scratch: Scratch, out: Array) -> int:
    """Fill `out`, shape (4, senses), for the legal moves. Returns those moves, as bits."""
    heading, shared = state.snakes[0].heading, scratch.shared
    fill_values(state, layout, shared)
    for turn in range(3):
        way = turned(heading, turn)
        row = out[way]
        for index in range(SHARED):
            row[index] = shared[index]
        row[SHARED], row[SHARED + 1] = shared[DANGER + turn], shared[DANGER_TWO + turn]
        row[SHARED + 2] = shared[FOOD_BY_WAY[way]]
        row[SHARED + 3], row[SHARED + 4] = turn == STRAIGHT, turn == LEFT_TURN
    return 0b1111 ^ 1 << (heading ^ BACK)
