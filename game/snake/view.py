"""What a controller sees of a game of Snake."""

import numpy as np

from neurocade.game.core.directions import DIRECTIONS, NONE, Direction
from neurocade.game.core.records import Array, copy_of
from neurocade.game.snake.duel import swap_snakes
from neurocade.game.snake.level import Field
from neurocade.game.snake.state import FREE, SnakeState


def body_cells(state: SnakeState, index: int = 0) -> Array:
    """Cell numbers, head first."""
    cells = np.flatnonzero(state.owner == index + 1)
    return cells[np.argsort(-state.entered[cells])]


def apple_cells(state: SnakeState) -> list[int]:
    """Cell numbers, `food` first."""
    apples = dict.fromkeys([int(state.food), *(state.apples.tolist() if state.is_orchard else ())])
    return [cell for cell in apples if cell != NONE]


class SnakeStateView:
    """A copy of the state with the random generator wiped: changing it changes no game.

    The viewer's own snake is always the first in it, whichever seat the viewer has.
    """

    game = "snake"

    def __init__(self, state: SnakeState, level: Field, actor: int = 0) -> None:
        self.level, self.actor = level, actor
        self.state = copy_of(state)
        self.state.rng.word = np.uint64(0)
        if actor:
            swap_snakes(self.state, level.layout)

    @property
    def legal(self) -> list[Direction]:
        """All but the neck. Fatal moves are legal."""
        neck = self.heading.opposite
        return [way for way in DIRECTIONS if way != neck]

    @property
    def safe(self) -> list[Direction]:
        """The legal moves that lead to a free cell."""
        ahead = self.level.layout.neighbour[self.state.snakes[0].head]
        return [w for w in self.legal if ahead[w] != NONE and self.state.owner[ahead[w]] == FREE]

    @property
    def position(self) -> tuple[int, int]:
        return self.level.cell(self.state.snakes[0].head)

    @property
    def heading(self) -> Direction:
        return DIRECTIONS[self.state.snakes[0].heading]

    @property
    def body(self) -> list[tuple[int, int]]:
        """Head first."""
        return [self.level.cell(cell) for cell in body_cells(self.state)]

    @property
    def rival_body(self) -> list[tuple[int, int]]:
        """The other snake, head first. Empty outside a duel."""
        return [self.level.cell(cell) for cell in body_cells(self.state, 1)]

    @property
    def food(self) -> tuple[int, int] | None:
        return None if self.state.food == NONE else self.level.cell(self.state.food)
