"""Everything that changes in a game of Snake. Copy it, and you have copied the game."""

from typing import Annotated

import numpy as np

from neurocade.game.core.records import Array, Record
from neurocade.game.core.rng import Rng
from neurocade.game.snake.level import MAX_CELLS

ACTORS = 2  # the player's snake, and the rival seat's
FREE = 0  # in `owner`; snake i is i + 1
ORCHARD_APPLES = 5


class Snake(Record):
    """One snake. Its body is in the state's `owner` and `onward`."""

    head: int
    tail: int
    vacated: int  # the cell that the tail has just left; the tail itself if the snake grew
    heading: int
    length: int  # in parts, which are cells unless some are stacked
    stacked: int  # in a battle, the parts that lie under the tail and have yet to unfold
    health: int  # in a battle; otherwise 0
    score: int  # food eaten
    crashed: bool


class SnakeState(Record):
    """One moment of a game of Snake. What every move reads comes first, in few cache lines."""

    tick: int
    moves: int
    hunger: int  # moves since the last food
    end: int
    food: int  # NONE once the board is full. Of several, the nearest to the first snake
    is_orchard: bool
    is_battle: bool
    pace: int  # in a timed game, tenths of a move a second at the start; otherwise 0
    snakes: Annotated[list[Snake], Snake, ACTORS]  # outside a duel, the second has length 0
    pace_rise: int  # gained with each food
    time_left: int  # microseconds
    apples: Annotated[Array, int, ORCHARD_APPLES]  # in an orchard; NONE where there is no room
    rng: Rng  # all that is hidden from controllers

    owner: Annotated[Array, np.int8, MAX_CELLS]
    onward: Annotated[Array, np.int16, MAX_CELLS]  # from a body cell, the next towards the head
    entered: Annotated[Array, np.int32, MAX_CELLS]  # the tick at which a head last came here
    visits: Annotated[Array, np.uint8, MAX_CELLS]  # since the last food
    foods: Annotated[Array, np.uint8, MAX_CELLS // 8]  # in a battle, a bit for each cell
