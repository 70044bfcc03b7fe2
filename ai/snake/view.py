"""SnakeView: what a plug-in knows of a game of Snake."""

from typing import Self

import numpy as np

from neurocade.ai.plugins.view import Cell, View, ViewSpec, checked_move, simulated_rng
from neurocade.ai.snake.senses import basic
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.records import copy_of
from neurocade.game.snake import duel, rules
from neurocade.game.snake.level import Field
from neurocade.game.snake.view import SnakeStateView, apple_cells


class SnakeView(View):
    """Snake, alone or in a duel. It looks the same from either seat."""

    game = "snake"

    @property
    def score(self) -> int:
        return int(self._state.snakes[0].score)

    @property
    def body(self) -> list[Cell]:
        """The body runs from head to tail. In a battle, stacked parts repeat the tail's cell."""
        return list(self._seen.body)

    @property
    def rival_body(self) -> list[Cell]:
        """This is the other snake, head first. It is empty outside a duel."""
        return list(self._seen.rival_body)

    @property
    def food(self) -> Cell | None:
        """This is the nearest food. It is None only when there is no room for any."""
        food: Cell | None = self._seen.food
        return food

    @property
    def foods(self) -> list[Cell]:
        """These are all the foods, with the nearest first. An orchard or a battle has several."""
        return [self._seen.level.cell(cell) for cell in apple_cells(self._state)]

    apples = foods

    @property
    def health(self) -> int | None:
        """In a battle, it starves after this many turns without food. Elsewhere it is None."""
        return int(self._state.snakes[0].health) if self._state.is_battle else None

    @property
    def rival_health(self) -> int | None:
        return int(self._state.snakes[1].health) if self._state.is_battle else None

    @property
    def basic(self) -> tuple[int, ...]:
        """The 14 zeros and ones that the Gymnasium environment gives for `senses="basic"`."""
        out = np.zeros(len(basic.LABELS), np.float32)
        basic.fill_values(self._state, self._layout, out)
        return tuple(map(int, out))

    @property
    def turns(self) -> list[Direction]:
        """Straight, right and left: the move for each of the environment's actions."""
        return [DIRECTIONS[(self.heading + turn) % 4] for turn in basic.TURNS]

    def is_fatal(self, move: Direction) -> bool:
        """Whether it hits a wall or a body. The other snake's next move is not foreseen."""
        cell = self._layout.neighbour[self._state.snakes[0].head, Direction(move)]
        return rules.is_fatal(self._state, cell)

    def simulate(self, move: Direction, *, other: Direction | None = None, seed: int = 0) -> Self:
        state = copy_of(self._state)
        state.rng.word = simulated_rng(seed, state.tick, "food")
        if state.snakes[1].length:
            duel.move(state, self._layout, checked_move(move), checked_move(other))
        else:
            rules.move(state, self._layout, checked_move(move))
        return type(self)(SnakeStateView(state, self._seen.level))


def _cell_numbers(field: Field) -> dict[Cell, int]:
    return {field.cell(number): number for number in field.layout.is_floor.nonzero()[0].tolist()}


SPEC = ViewSpec(
    view=SnakeView,
    # The viewer's snake is already the first in the state, so it must not be swapped again.
    restore=lambda state, field, actor: SnakeStateView(state, field),
    cell_numbers=_cell_numbers,
    seat=lambda seen: RIVAL if seen.state.snakes[1].length else PLAYER,  # both seats of a duel
)
