"""Snake's `planner`: it follows the cycle cover, repairs it, and leaves it when it must."""

import numpy as np

from neurocade.ai.snake.planner.cycle_cover import (
    CycleCover,
    build_cover,
    choose_ideal_exits,
    list_exits,
    take_exit,
)
from neurocade.ai.snake.planner.escape import escape
from neurocade.ai.snake.planner.repair import RepairScratch, repair
from neurocade.ai.snake.planner.routes import Router, route_to_food, route_to_tail
from neurocade.game.agents import Agent, Explanation
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import Array, copy_of
from neurocade.game.core.rng import seed_rng
from neurocade.game.snake.level import Field, Layout
from neurocade.game.snake.rules import move
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import SnakeStateView, apple_cells, body_cells

REPAIR_BUDGET = 20_000  # changes tried at once, times the board's cells
FIRST_REPAIR_BUDGET = 400_000
CROWDED = 0.5  # of the floor: from this length on, repairing comes before eating
PATIENCE = 3  # times the floor, in moves: how long to go on repairing without a gain
SPARE_MOVES = 3  # in hand when entering a room, for food that falls in the way out
LEAVE_EVERY = 16  # moves between tries for food that the cover misses


def _way(layout: Layout, cell: int, onward: int) -> int:
    return int(layout.neighbour[cell].tolist().index(onward))


def _open_exits(layout: Layout) -> Array:
    """Writable like the cover's exits, so that both share one compiled search."""
    return layout.neighbour[: layout.width * layout.height].copy()


class SnakePlanner(Agent):
    """A hand-written player that fills the board, from the start or from anyone's position."""

    def __init__(self) -> None:
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._cover, self._router = CycleCover.blank(), Router.blank()
        self._repair_scratch = RepairScratch.blank()
        seed_rng(self._repair_scratch.rng, seed)
        seed_rng(self._router.rng, seed)
        self._route: list[int] = []  # the cells still to enter, last first
        self._on_cover = self._is_fetching_food = False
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
        """The cycle that the body lies on, starting at the head. Empty while off the cover."""
        if not (self._field and self._on_cover):
            return []
        onward, cells = self._cover.onward[: self._cover.cells].tolist(), [self._expected[1]]
        while onward[cells[-1]] != cells[0]:
            cells.append(onward[cells[-1]])
        return [divmod(cell, self._field.width)[::-1] for cell in cells]

    def explain(self, view: SnakeStateView, move: Direction | None) -> Explanation:
        return Explanation(view, move, path=self.path, details=self.loop)

    def warm_up(self, view: SnakeStateView) -> None:
        """Load the searches that only a tangled snake needs."""
        state, layout = view.state, view.level.layout
        escape(self._router, layout, state, False)
        route_to_food(self._router, _open_exits(layout), layout, state)
        move(state, layout, int(view.heading))

    def act(self, view: SnakeStateView) -> Direction:
        state, layout = view.state, view.level.layout
        head, moves = int(state.snakes[0].head), int(state.moves)
        if (moves, head) != self._expected:
            self._route, self._on_cover, self._is_fetching_food = [], False, False
        if not self._on_cover and not self._is_fetching_food:
            self._return_to_cover(layout, state)
        if self._on_cover and not self._route:
            self._plan(layout, state)
        self._field = view.level if self._route else None
        if not self._route:
            return view.heading  # every move is fatal
        cell = self._route.pop()
        if self._on_cover:
            take_exit(self._cover, head, cell)
        if cell in apple_cells(state):
            self._route, self._is_fetching_food = [], False
        self._expected = moves + 1, cell
        return Direction(_way(layout, head, cell))

    def _found_route(self) -> list[int]:
        route = self._router.route
        return list(route.cells[route.moves : 0 : -1].tolist())

    def _return_to_cover(self, layout: Layout, state: SnakeState) -> None:
        """Build a cover round the body. If the head is cut off from the tail, escape first."""
        if route_to_tail(self._router, _open_exits(layout), layout, state):
            self._build_cover(layout, state)
        elif not self._route:
            if not escape(self._router, layout, state, False):
                escape(self._router, layout, state, True)
            self._route = self._found_route()

    def _build_cover(self, layout: Layout, state: SnakeState) -> None:
        cover, to_tail = self._cover, self._router.route
        loop = np.append(body_cells(state)[::-1], to_tail.cells[1 : to_tail.moves])
        cover.cells = layout.width * layout.height
        cover.ideal[: cover.cells] = choose_ideal_exits(layout, loop)
        build_cover(cover, layout, loop)
        repair(self._repair_scratch, cover, layout, state, FIRST_REPAIR_BUDGET // cover.cells)
        self._route, self._on_cover, self._best_reach = [], True, 0

    def _plan(self, layout: Layout, state: SnakeState) -> None:
        """A route to the food, or else one move along the cycle, which frees cells to repair."""
        cover = self._cover
        repair(self._repair_scratch, cover, layout, state, REPAIR_BUDGET // cover.cells)
        if cover.reach > self._best_reach:
            self._best_reach, self._gained_at = cover.reach, state.moves
        self._route = [int(cover.onward[state.snakes[0].head])]
        if not cover.in_reach[state.food]:
            self._leave_cover_for_food(layout, state)
        elif not self._delays_eating(layout, state):
            exits = np.empty((cover.cells, 2), np.int64)
            list_exits(cover, layout, exits)
            if route_to_food(self._router, exits, layout, state):
                self._route = self._found_route()

    def _delays_eating(self, layout: Layout, state: SnakeState) -> bool:
        """Every food leaves less room for repairs, so a long snake delays eating while it can."""
        return bool(
            self._cover.reach < layout.floor - layout.floor % 2
            and state.snakes[0].length > CROWDED * layout.floor
            and state.hunger < layout.floor
            and state.moves - self._gained_at < PATIENCE * layout.floor
        )

    def _leave_cover_for_food(self, layout: Layout, state: SnakeState) -> None:
        """Leave the cover for food that it still misses after the whole body has moved on."""
        length = state.snakes[0].length
        is_due = state.hunger >= length and state.hunger % LEAVE_EVERY == 0
        if not is_due and length < layout.floor - 1:
            return
        is_safe = route_to_food(self._router, _open_exits(layout), layout, state)
        route = self._found_route()
        if is_safe or (state.hunger >= layout.floor and self._escapes_after(route, layout, state)):
            self._route, self._on_cover, self._is_fetching_food = route, False, True

    def _escapes_after(self, route: list[int], layout: Layout, state: SnakeState) -> bool:
        """Tell whether the head can wait in a room with one narrow door until the tail is by."""
        if not route:
            return False
        after = copy_of(state)
        for cell in reversed(route):
            move(after, layout, _way(layout, after.snakes[0].head, cell))
        after.entered[after.snakes[0].tail] -= SPARE_MOVES  # as if the tail were that late
        return escape(self._router, layout, after, False)
