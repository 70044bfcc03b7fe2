"""The `basic` senses of an agent: a row for each move.

Each row begins with the tutorials' 14 values, which are the same for every move. A network with
an output for each action knows which of them concern which action. One that scores a move at a
time has to be told, so the rest of the row repeats those that lie this way. It adds no knowledge.
"""

from typing import Annotated

import numpy as np

from ai.senses import snake_basic
from ai.senses.snake_basic import DANGER, DANGER_TWO, FOOD, turned
from game.compiled import kernel
from game.directions import BACK
from game.records import Array, Record
from game.snake.level import Layout
from game.snake.state import SnakeState

VERSION = 1
SHARED = len(snake_basic.LABELS)
LABELS = (
    *snake_basic.LABELS,
    *("danger_this_way", "danger_two_this_way", "food_this_way", "straight", "turns_left"),
)
FOOD_BY_WAY = (FOOD + 2, FOOD, FOOD + 3, FOOD + 1)
STRAIGHT, LEFT_TURN = 0, 2


class Scratch(Record):
    shared: Annotated[Array, np.float32, SHARED]


@kernel
def sense(state: SnakeState, layout: Layout, scratch: Scratch, out: Array) -> int:
    """Fill `out`, shape (4, senses), for the legal moves. Returns those moves, as bits."""
    heading, shared = state.snakes[0].heading, scratch.shared
    snake_basic.sense(state, layout, shared)
    for turn in range(3):
        way = turned(heading, turn)
        row = out[way]
        for index in range(SHARED):
            row[index] = shared[index]
        row[SHARED], row[SHARED + 1] = shared[DANGER + turn], shared[DANGER_TWO + turn]
        row[SHARED + 2] = shared[FOOD_BY_WAY[way]]
        row[SHARED + 3], row[SHARED + 4] = turn == STRAIGHT, turn == LEFT_TURN
    return 0b1111 ^ 1 << (heading ^ BACK)
