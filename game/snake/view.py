"""What a controller sees of a game of Snake."""

import numpy as np

from neurocade.game.core.directions import BACK, DIRECTIONS, NONE, Direction
from neurocade.game.core.records import Array, copy_of
from neurocade.game.snake.duel import swap_snakes
from neurocade.game.snake.level import Field
from neurocade.game.snake.state import FREE, SnakeState


def body_cells(state: SnakeState, index: int = 0) -> Array:
    """List the cell of each part, head first. Stacked parts repeat the tail's cell."""
    cells = np.flatnonzero(state.owner == index + 1)
    body = cells[np.argsort(-state.entered[cells])]
    stacked = state.snakes[index].stacked if state.is_battle else 0
    return np.append(body, [body[-1]] * stacked) if stacked else body


def apple_cells(state: SnakeState) -> list[int]:
    """List the cell of each food, with the nearest first."""
    others = state.apples.tolist() if state.is_orchard else []
    if state.is_battle:
        others = np.unpackbits(state.foods, bitorder="little").nonzero()[0].tolist()
    return [cell for cell in dict.fromkeys([int(state.food), *others]) if cell != NONE]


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
        """Every move is legal, even a fatal one, but that into the neck."""
        snake = self.state.snakes[0]
        neck = None if snake.head == snake.tail else DIRECTIONS[snake.heading ^ BACK]
        return [way for way in DIRECTIONS if way != neck]

    @property
    def safe(self) -> list[Direction]:
        """These are the legal moves that lead to a free cell."""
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
        """The body runs from the head to the tail."""
        return [self.level.cell(cell) for cell in body_cells(self.state)]

    @property
    def rival_body(self) -> list[tuple[int, int]]:
        """This is the other snake, head first. It is empty outside a duel."""
        return [self.level.cell(cell) for cell in body_cells(self.state, 1)]

    @property
    def food(self) -> tuple[int, int] | None:
        return None if self.state.food == NONE else self.level.cell(self.state.food)
