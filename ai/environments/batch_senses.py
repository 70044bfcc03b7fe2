"""Each kind of senses, compiled over a batch of games. `out` is zero, with an entry for each."""

from functools import cache
from typing import Any

from neurocade.ai.pacman.senses import grid as pacman_grid
from neurocade.ai.snake.senses import basic as snake_basic
from neurocade.ai.snake.senses import grid as snake_grid
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array


@cache
def moves(sense: Kernel) -> Kernel:
    @kernel
    def sense_all(states: Array, layout: Any, scratch: Any, out: Array) -> None:
        for index in range(len(states)):
            sense(states[index], layout, scratch, out[index])

    return sense_all


@kernel
def basic(states: Array, layouts: Array, out: Array) -> None:
    for index in range(len(states)):
        snake_basic.fill_values(states[index], layouts[0], out[index])


@kernel
def snake_planes(states: Array, layout: Any, out: Array) -> None:
    for index in range(len(states)):
        snake_grid.fill_planes(states[index], layout, out[index])


@kernel
def pacman_planes(states: Array, layout: Any, out: Array) -> None:
    for index in range(len(states)):
        pacman_grid.fill_planes(states[index], layout, out[index])
