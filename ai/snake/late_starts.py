"""Snake games that start long, so that a learner meets crowded boards from its first minute."""

import numpy as np

from neurocade.game.core.compiled import allocating_kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array
from neurocade.game.core.rng import Rng, random_below, seed_rng
from neurocade.game.snake import rules
from neurocade.game.snake.level import START_LENGTH, Layout
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.snake.state import FREE, SnakeState

TIDINESS = 90  # percent of steps that hug walls and body, as a long snake must to live


@kernel
def _next_cell(layout: Layout, rng: Rng, place: Array, head: int) -> int:
    best, fewest, tidy, first = NONE, 5, random_below(rng, 100) < TIDINESS, random_below(rng, 4)
    for way in range(first, first + 4):
        cell = layout.neighbour[head, way % 4]
        if cell != NONE and place[cell] == NONE:
            exits = 0
            for beside in layout.neighbour[cell]:
                exits += tidy and beside != NONE and place[beside] == NONE
            if exits < fewest:
                best, fewest = cell, exits
    return best


@kernel
def _reverse(body: Array, place: Array, first: int, last: int) -> None:
    while first < last:
        body[first], body[last] = body[last], body[first]
        place[body[first]], place[body[last]] = first, last
        first, last = first + 1, last - 1


@allocating_kernel
def _grow(layout: Layout, rng: Rng, body: Array) -> int:
    """Fill `body` with a random path, as far as that succeeds. Returns its length.

    A stuck end takes a backbite move: it joins a neighbouring part of the path, which opens there.
    """
    place = np.full(layout.width * layout.height, NONE)
    body[0], length = layout.start[0], 1
    place[body[0]] = 0
    for _ in range(20 * len(body)):
        cell = _next_cell(layout, rng, place, body[length - 1])
        if cell == NONE:
            bitten = layout.neighbour[body[length - 1], random_below(rng, 4)]
            _reverse(body, place, 0 if bitten == NONE else place[bitten] + 1, length - 1)
        elif length < len(body):
            body[length], place[cell], length = cell, length, length + 1
        else:
            break
    return length


def late_start(course: SnakeCourse, seed: int, most: float) -> SnakeState:
    """The snake fills a random share of the floor, up to `most`. It may already be doomed."""
    if not most:
        return course.new_state(seed)
    layout, rng, state = course.level.layout, Rng.blank(), course.blank_state()
    seed_rng(rng, seed)
    spare = max(1, int(most * (layout.floor - 1)) - START_LENGTH)
    body = np.zeros(START_LENGTH + random_below(rng, spare), np.int64)
    length = _grow(layout, rng, body)
    rules.start_game(state, layout, random_below(rng, 1 << 62), body[:length])
    state.entered[state.owner == FREE] = -length  # before the tail's own cell
    return state
