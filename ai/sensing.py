"""The forms that senses come in, and the kernels that read them for any actor.

Those kernels take each record in an array of one, which numba passes ten times as fast.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.board import BoardFormat
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array, Record


class Form(NamedTuple):
    """A form describes the array that some senses fill."""

    shape: Callable[[int, Any], tuple[int, ...]]  # from the number of labels, and the level
    dtype: type[np.generic]
    lowest: float
    highest: float
    has_rows: bool = False  # there is a row for each direction
    shows_level: bool = False  # so its shape depends on the level's size


ROWS = Form(lambda labels, level: (4, labels), np.float32, 0, 1, has_rows=True)
SIGNED_ROWS = ROWS._replace(lowest=-1)
VALUES = Form(lambda labels, level: (labels,), np.float32, 0, 1)
PLANES = Form(
    lambda labels, level: (labels, level.height, level.width), np.uint8, 0, 255, shows_level=True
)


def board_form(board: BoardFormat) -> Form:
    return PLANES._replace(shape=lambda labels, level: (board.size(level.width, level.height),))


class NoScratch(Record):
    """The working memory of senses that need none."""

    unused: int


@cache
def sense_by_filling(fill: Kernel) -> Kernel:
    """Make a senses' kernel from `fill(state, layout, out)`, which writes every value."""

    @kernel
    def sense(state: Any, layout: Any, scratch: NoScratch, out: Array) -> int:
        fill(state, layout, out)
        return 0

    return sense


@cache
def sense_by_drawing(draw: Kernel) -> Kernel:
    """Make a senses' kernel from `draw(state, layout, planes)`, which draws on zeros."""

    @kernel
    def sense(state: Any, layout: Any, scratch: NoScratch, out: Array) -> int:
        cells = out.reshape(out.size)
        for cell in range(len(cells)):
            cells[cell] = 0
        draw(state, layout, out)
        return 0

    return sense


@cache
def member_sensor(sense: Kernel) -> Kernel:
    """Make `Senses.sensor` for a team, whose senses are told which member is choosing."""

    @kernel
    def sensor(states: Array, layouts: Array, actor: int, scratches: Array, out: Array) -> int:
        legal: int = sense(states[0], layouts[0], scratches[0], out, actor - 1)
        return max(1, legal)  # some move is legal, even once the game is over

    return sensor


@cache
def own_sensor(sense: Kernel, swap_seats: Kernel) -> Kernel:
    """Make `Senses.sensor` for senses that describe the first actor of the state."""

    @kernel
    def sensor(states: Array, layouts: Array, actor: int, scratches: Array, out: Array) -> int:
        state, layout = states[0], layouts[0]
        if actor:
            swap_seats(state, layout)
        legal: int = sense(state, layout, scratches[0], out)
        if actor:
            swap_seats(state, layout)
        return legal

    return sensor


@cache
def whole_observer(sensor: Kernel) -> Kernel:
    """Make `Senses.observer` for senses that are an observation as they stand."""

    @kernel
    def observe(
        states: Array, layouts: Array, actor: int, scratches: Array, rows: Array, out: Array
    ) -> None:
        sensor(states, layouts, actor, scratches, out)

    return observe


@cache
def row_observer(sensor: Kernel, heading: Kernel, direction: Kernel) -> Kernel:
    """Make `Senses.observer` for rows. They lie end to end, as libraries expect a flat vector."""

    @kernel
    def observe(
        states: Array, layouts: Array, actor: int, scratches: Array, rows: Array, out: Array
    ) -> None:
        width, facing = rows.shape[1], heading(states[0], actor)
        for way in range(4):
            for place in range(width):
                rows[way, place] = 0
        sensor(states, layouts, actor, scratches, rows)
        for action in range(len(out) // width):
            row = rows[direction(facing, action)]
            for place in range(width):
                out[action * width + place] = row[place]

    return observe
