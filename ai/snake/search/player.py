"""The agent that searches duels with a learned value."""

import math
import threading

import numpy as np

from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.value_search import ValueSearch
from neurocade.ai.agents.vectors import aligned_zeros
from neurocade.ai.snake.search import alpha_beta
from neurocade.ai.snake.search.alpha_beta import ALL_MOVES, Search, turns_of
from neurocade.ai.snake.search.value import WIDTHS, take_weights
from neurocade.game.agents import Agent, Explanation, Values
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.snake.level import Layout
from neurocade.game.snake.rules import place_food
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import SnakeStateView

UNLIMITED = 1 << 40  # nodes


def prepare(network: Network, nodes: int) -> Array:
    # The network comes first in the record, and its vectors load faster from whole cache lines.
    searches = aligned_zeros(Search.dtype.itemsize, np.uint8).view(Search.dtype)
    take_weights(searches[0].network, network)
    searches[0].budget = nodes
    return searches


@kernel
def move_stale_apple(state: SnakeState, layout: Layout, patience: float) -> None:
    """Move a classic duel's apple that has lain for so many trips from corner to corner.

    Otherwise, the longer snake learns to guard it for good, and neither learns to race.
    """
    if not state.is_battle and state.hunger >= patience * (layout.width + layout.height):
        place_food(state, layout)


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


class SearchingSnake(Agent):
    """Its values are its chances of winning, if the rival always finds the best answer."""

    def __init__(self, network: Network, nodes: int) -> None:
        self._search: Search = prepare(network, nodes)[0]
        self._seconds: float | None = None
        self._view: SnakeStateView | None = None  # of its last move
        self._values: Values | None = Values()

    @property
    def nodes(self) -> int:
        """It has visited this many positions for its last move."""
        return int(self._search.nodes)

    def allow(self, seconds: float) -> None:
        self._seconds, self._search.budget = seconds, UNLIMITED

    def act(self, view: SnakeStateView) -> Direction:
        if not view.state.snakes[1].length:
            raise NeurocadeError(f"{self.name} plays only against a second snake. Name a rival.")
        self._view, self._values = view, None
        move = self._think(view) if self._seconds is None else self._think_by_clock(view)
        return view.heading if move == NONE else Direction(move)

    @property
    def values(self) -> Values:
        """The search proves only that the other moves are no better, so they are searched now."""
        if self._values is None:
            self._values = {way: _chance(self._value_of(way)) for way in self._seen.legal}
        return self._values

    def explain(self, view: SnakeStateView, move: Direction | None) -> Explanation:
        cell, path = view.state.snakes[0].head, []
        for way, _ in turns_of(int(self._search.plan)):
            cell = view.level.layout.neighbour[cell, way]
            path.append(view.level.cell(cell))
        return Explanation(view, move, self.values, path)

    def warm_up(self, view: SnakeStateView) -> None:
        self.explain(view, self.act(view))

    @property
    def _seen(self) -> SnakeStateView:
        assert self._view
        return self._view

    def _think(self, view: SnakeStateView) -> int:
        return alpha_beta.think(view.state, view.level.layout, 0, self._search)

    def _think_by_clock(self, view: SnakeStateView) -> int:
        alarm = threading.Timer(self._seconds or 0, setattr, (self._search, "is_stopped", True))
        alarm.start()
        try:
            return self._think(view)
        finally:
            alarm.cancel()
            alarm.join()
            self._search.is_stopped = False

    def _value_of(self, way: Direction) -> float:
        search = self._search
        if not search.choices >> way & 1:
            return -alpha_beta.WIN
        if not search.plan or way == turns_of(int(search.plan))[0][0]:
            return float(search.value)
        layout = self._seen.level.layout
        nodes = search.nodes // 4
        value, _ = alpha_beta.deepen(search, layout, nodes, 1 << way, ALL_MOVES)
        return min(value, float(search.value))


SEARCH = ValueSearch(
    WIDTHS, prepare, alpha_beta.think, alpha_beta.describe_unfed, move_stale_apple, SearchingSnake
)
