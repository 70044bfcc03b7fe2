"""Chooses between following the lanes, mending them, and leaving them."""

import numpy as np

from neurocade.ai.snake.planner.escape import escape
from neurocade.ai.snake.planner.ideal_cycle import choose_grain
from neurocade.ai.snake.planner.lanes import Lanes, lay, list_exits, take_exit
from neurocade.ai.snake.planner.repair import Mender, mend
from neurocade.ai.snake.planner.routes import Router, close_loop, plan
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import Array, copy_of
from neurocade.game.core.rng import seed_rng
from neurocade.game.snake.level import Field, Layout
from neurocade.game.snake.rules import move
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import SnakeStateView, body_cells

MENDING, FIRST_MENDING = 20_000, 400_000  # changes tried at once, times the board's cells
CROWDED = 0.5  # of the floor: from this length on, untangling comes before eating
PATIENCE = 3  # times the floor, in moves: how long to go on untangling without a gain
SPARE_MOVES = 3  # in hand when entering a room, for food that falls in the way out
FORAGE_EVERY = 16  # moves


def _way(layout: Layout, cell: int, onward: int) -> int:
    return int(layout.neighbour[cell].tolist().index(onward))


def _open_exits(layout: Layout) -> Array:
    """Writable like the lanes' exits, so that both share one compiled search."""
    return layout.neighbour[: layout.width * layout.height].copy()


class SnakePlanner:
    """A hand-written player that fills the board, from the start or from anyone's position."""

    def __init__(self) -> None:
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._lanes, self._mender, self._router = Lanes.blank(), Mender.blank(), Router.blank()
        seed_rng(self._mender.rng, seed)
        seed_rng(self._router.rng, seed)
        self._route: list[int] = []  # the cells still to enter, last first
        self._on_lanes = self._is_foraging = False
        self._expected = (-1, -1)  # the next view's moves and head
        self._best_reach = self._gained_at = 0
        self._field: Field | None = None  # None until it has a move to make

    @property
    def path(self) -> list[tuple[int, int]]:
        """The cells that it intends to enter, from the one that its latest move leads to."""
        cells = [self._expected[1], *reversed(self._route)]
        return [self._field.cell(cell) for cell in cells] if self._field else []

    @property
    def loop(self) -> list[tuple[int, int]]:
        """The lane that it can follow for ever, round from the head. Empty if it has left it."""
        if not (self._field and self._on_lanes):
            return []
        onward, cells = self._lanes.onward[: self._lanes.cells].tolist(), [self._expected[1]]
        while onward[cells[-1]] != cells[0]:
            cells.append(onward[cells[-1]])
        return [divmod(cell, self._field.width)[::-1] for cell in cells]

    def warm_up(self, view: SnakeStateView) -> None:
        """Load the searches that only a tangled snake needs."""
        state, layout = view.state, view.level.layout
        escape(self._router, layout, state, False)
        plan(self._router, _open_exits(layout), layout, state)
        move(state, layout, int(view.heading))

    def act(self, view: SnakeStateView) -> Direction:
        state, layout = view.state, view.level.layout
        head, moves = int(state.snakes[0].head), int(state.moves)
        if (moves, head) != self._expected:
            self._route, self._on_lanes, self._is_foraging = [], False, False
        if not self._on_lanes and not self._is_foraging:
            self._find_lanes(layout, state)
        if self._on_lanes and not self._route:
            self._plan(layout, state)
        self._field = view.level if self._route else None
        if not self._route:
            return view.heading  # every move is fatal
        cell = self._route.pop()
        if self._on_lanes:
            take_exit(self._lanes, head, cell)
        if cell == state.food:
            self._route, self._is_foraging = [], False
        self._expected = moves + 1, cell
        return Direction(_way(layout, head, cell))

    def _found_route(self) -> list[int]:
        route = self._router.route
        return list(route.cells[route.moves : 0 : -1].tolist())

    def _find_lanes(self, layout: Layout, state: SnakeState) -> None:
        """Lay lanes round the body. If the head is cut off from the tail, escape first."""
        if close_loop(self._router, _open_exits(layout), layout, state):
            self._lay_lanes(layout, state)
        elif not self._route:
            if not escape(self._router, layout, state, False):
                escape(self._router, layout, state, True)
            self._route = self._found_route()

    def _lay_lanes(self, layout: Layout, state: SnakeState) -> None:
        lanes, to_tail = self._lanes, self._router.route
        loop = np.append(body_cells(state)[::-1], to_tail.cells[1 : to_tail.moves])
        lanes.cells = layout.width * layout.height
        lanes.grain[: lanes.cells] = choose_grain(layout, loop)
        lay(lanes, layout, loop)
        mend(self._mender, lanes, layout, state, FIRST_MENDING // lanes.cells)
        self._route, self._on_lanes, self._best_reach = [], True, 0

    def _plan(self, layout: Layout, state: SnakeState) -> None:
        """A route to the food, or else one move along the loop, which frees more lanes to mend."""
        lanes = self._lanes
        mend(self._mender, lanes, layout, state, MENDING // lanes.cells)
        if lanes.reach > self._best_reach:
            self._best_reach, self._gained_at = lanes.reach, state.moves
        self._route = [int(lanes.onward[state.snakes[0].head])]
        if not lanes.in_reach[state.food]:
            self._forage(layout, state)
        elif not self._is_untangling(layout, state):
            exits = np.empty((lanes.cells, 2), np.int64)
            list_exits(lanes, layout, exits)
            if plan(self._router, exits, layout, state):
                self._route = self._found_route()

    def _is_untangling(self, layout: Layout, state: SnakeState) -> bool:
        """Every food leaves less room to mend in, so a long snake puts off eating while it can."""
        return bool(
            self._lanes.reach < layout.floor - layout.floor % 2
            and state.snakes[0].length > CROWDED * layout.floor
            and state.hunger < layout.floor
            and state.moves - self._gained_at < PATIENCE * layout.floor
        )

    def _forage(self, layout: Layout, state: SnakeState) -> None:
        """Leave the lanes for food that they still miss after the whole body has moved on."""
        length = state.snakes[0].length
        is_due = state.hunger >= length and state.hunger % FORAGE_EVERY == 0
        if not is_due and length < layout.floor - 1:
            return
        is_safe = plan(self._router, _open_exits(layout), layout, state)
        route = self._found_route()
        if is_safe or (state.hunger >= layout.floor and self._escapes_after(route, layout, state)):
            self._route, self._on_lanes, self._is_foraging = route, False, True

    def _escapes_after(self, route: list[int], layout: Layout, state: SnakeState) -> bool:
        """For a room with one narrow door: can the head wait inside until the tail has passed?"""
        if not route:
            return False
        after = copy_of(state)
        for cell in reversed(route):
            move(after, layout, _way(layout, after.snakes[0].head, cell))
        after.entered[after.snakes[0].tail] -= SPARE_MOVES  # as if the tail were that late
        return escape(self._router, layout, after, False)
