"""Each kind of senses, compiled over a batch of games. `out` is zero, with an entry for each."""

from typing import Any

from ai.roles.any_role import sense
from ai.senses import pacman_grid, snake_basic, snake_grid
from game.compiled import kernel
from game.records import Array


@kernel
def moves(states: Array, layout: Any, scratch: Any, out: Array) -> None:
    for index in range(len(states)):
        sense(scratch, states[index], layout, out[index])


@kernel
def basic(states: Array, layouts: Array, out: Array) -> None:
    for index in range(len(states)):
        snake_basic.sense(states[index], layouts[0], out[index])


@kernel
def snake_planes(states: Array, layout: Any, out: Array) -> None:
    for index in range(len(states)):
        snake_grid.sense(states[index], layout, out[index])


@kernel
def pacman_planes(states: Array, layout: Any, out: Array) -> None:
    for index in range(len(states)):
        pacman_grid.sense(states[index], layout, out[index])
