"""Chooses between following the lanes, mending them, and leaving them."""

import numpy as np

from ai.planners.snake.escape import escape
from ai.planners.snake.grain import choose_grain
from ai.planners.snake.lanes import Lanes, lay, list_exits, take_exit
from ai.planners.snake.mending import Mender, mend
from ai.planners.snake.routes import Router, find_shortest, plan, prepare
from game.dice import seed_dice
from game.directions import Direction
from game.snake.level import MAX_CELLS, Layout
from game.snake.state import SnakeState
from game.snake.view import SnakeView, body_cells

NOISE = 2
CROWDED = 0.5
PATIENCE = 3
MENDING = 20_000  # changes tried in a move, times the board's cells
FIRST_MENDING = 400_000
FORAGE_EVERY = 16  # moves


class SnakePlanner:
    def __init__(self) -> None:
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._lanes, self._mender, self._router = Lanes.blank(), Mender.blank(), Router.blank()
        seed_dice(self._mender.dice, seed)
        seed_dice(self._router.dice, seed + 1)
        self._mender.noise = NOISE
        self._route: list[int] = []  # the cells still to enter, last first
        self._on_lanes = self._is_escaping = False
        self._expected = (-1, -1)  # the next view's moves and head
        self._best_reach = self._gained_at = 0

    def act(self, view: SnakeView) -> Direction:
        state, layout = view.state, view.level.layout
        head, moves = int(state.snakes[0].head), int(state.moves)
        if (moves, head) != self._expected:
            self._route, self._on_lanes = [], False
        if not self._on_lanes and (self._is_escaping or not self._route):
            self._find_lanes(layout, state)
        if not self._route and self._on_lanes:
            self._plan(layout, state)
        if not self._route:
            return view.heading
        cell = self._route.pop()
        if self._on_lanes:
            take_exit(self._lanes, head, cell)
        if cell == state.food:
            self._route = []
        self._expected = moves + 1, cell
        return Direction(layout.neighbour[head].tolist().index(cell))

    def _take_route(self) -> None:
        route = self._router.route
        self._route = route.cells[route.moves : 0 : -1].tolist()

    def _find_lanes(self, layout: Layout, state: SnakeState) -> None:
        """Lay lanes round the body. If the head is cut off from the tail, escape first."""
        body, router, lanes = body_cells(state), self._router, self._lanes
        prepare(router, layout, state)
        router.opens[body[:-1]] = 2 * MAX_CELLS
        self._on_lanes = find_shortest(router, layout.neighbour.copy(), body[-1])
        self._is_escaping = not self._on_lanes
        if self._on_lanes:
            lanes.cells = layout.width * layout.height
            loop = np.append(body[::-1], router.route.cells[1 : router.route.moves])
            lanes.grain[: lanes.cells] = choose_grain(layout, loop)
            lay(lanes, layout, loop)
            mend(self._mender, lanes, layout, state, FIRST_MENDING // lanes.cells)
            self._route = []
            self._best_reach = 0
        elif not self._route:
            escape(router, layout, state)
            self._take_route()

    def _plan(self, layout: Layout, state: SnakeState) -> None:
        lanes, snake = self._lanes, state.snakes[0]
        mend(self._mender, lanes, layout, state, MENDING // lanes.cells)
        self._route = [int(lanes.onward[snake.head])]
        if lanes.in_reach[state.food]:
            if not self._is_untangling(layout, state):
                exits = np.empty((lanes.cells, 2), np.int64)
                list_exits(lanes, layout, exits)
                if plan(self._router, exits, layout, state):
                    self._take_route()
        elif self._should_forage(layout, state) and plan(
            self._router, layout.neighbour.copy(), layout, state
        ):
            self._on_lanes = False
            self._take_route()

    def _is_untangling(self, layout: Layout, state: SnakeState) -> bool:
        reach = self._lanes.reach
        if reach > self._best_reach:
            self._best_reach, self._gained_at = reach, state.moves
        return bool(
            reach < layout.floor - layout.floor % 2
            and state.snakes[0].length > CROWDED * layout.floor
            and state.hunger < layout.floor
            and state.moves - self._gained_at < PATIENCE * layout.floor
        )

    def _should_forage(self, layout: Layout, state: SnakeState) -> bool:
        length = state.snakes[0].length
        is_last = length == layout.floor - 1
        return bool(is_last or (state.hunger >= length and state.hunger % FORAGE_EVERY == 0))
