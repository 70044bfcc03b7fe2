"""Pac-Man's `champion`: a hand-written searcher that plays for points.

It eats the dots until the ghosts are out and chasing. Then it waits near an energizer while they
gather, and takes it once the ghosts that it expects to eat are worth the energizer's price.
"""

import numpy as np

from neurocade.ai.pacman.planner.beam import ANY_FOOD, begin
from neurocade.ai.pacman.planner.player import PacManPlanner, SearchBudget, caution_after
from neurocade.ai.pacman.planner.scoring import Scoring, search_for_points
from neurocade.ai.pacman.planner.steering import SteeringDetector
from neurocade.game.core.directions import Direction
from neurocade.game.pacman.boards import FRUIT_POINTS
from neurocade.game.pacman.level import DOT, ENERGIZER, Layout
from neurocade.game.pacman.rules import STALL_MOVES
from neurocade.game.pacman.state import ARCADE, HUNTER, LEAVING, ROAMING, SECOND, PacManState
from neurocade.game.pacman.view import PacManStateView

CHAMPION_BUDGET = SearchBudget(width=16, depth=30, follow=4)
ENERGIZER_PRICES = (0, 700, 1500, 2100, 2400, 2600, 2700)  # points, by the seconds of fright
PATIENCE = 200  # moves of waiting, after which an energizer's price has fallen to nothing
LEAST_FRUIT_WORTH = 1000  # points; it fetches the cheap early fruit too
NEAR_GHOST_COST = 1.5  # lower than `planner`'s, and nothing while it gathers the ghosts


def _energizers_left(state: PacManState, layout: Layout) -> int:
    eaten = np.unpackbits(state.eaten, bitorder="little")[: layout.tiles]
    return int(np.count_nonzero((layout.food[: layout.tiles] == ENERGIZER) & (eaten == 0)))


def _all_are_chasing(state: PacManState, layout: Layout) -> bool:
    modes = np.asarray(state.ghosts)["mode"][: layout.ghost_count].tolist()
    return bool(state.wave % 2) and all(mode in (ROAMING, LEAVING) for mode in modes)


class PacManChampion(PacManPlanner):
    """Sets the prices for each search of `search_for_points`."""

    def __init__(self, budget: SearchBudget = CHAMPION_BUDGET) -> None:
        super().__init__(budget)

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._scoring = Scoring.blank()
        self._waited = 0  # moves spent luring since the last energizer
        self._steering = SteeringDetector()

    def act(self, view: PacManStateView) -> Direction:
        if view.level is not self._maze:
            self._scoring = Scoring.blank()  # it holds the maze's distances
            self._steering = SteeringDetector()
        self._steering.watch(view.state, view.level.layout)
        self._waited += bool(self._scoring.is_luring)
        return super().act(view)

    def _determinize(self, seen: PacManState) -> PacManState:
        """Ghosts that a rival steers are more like hunters than like their usual selves."""
        state = super()._determinize(seen)
        if self._steering.is_steered and state.style == ARCADE:
            state.style = HUNTER
        return state

    def _search(self, state: PacManState, layout: Layout) -> None:
        scoring, hunger = self._scoring, float(state.hunger)
        self._set_prices(state, layout)
        if scoring.full_price:  # waiting is no reason to take risks, until a stall is near
            hunger *= min(1, hunger / STALL_MOVES) ** 2
        near_cost = 0.0 if scoring.is_luring else NEAR_GHOST_COST
        begin(self._beam, state, self._budget.width, caution_after(hunger, layout), near_cost)
        search_for_points(self._beam, scoring, layout, self._budget.depth)

    def _set_prices(self, state: PacManState, layout: Layout) -> None:
        scoring, energizers = self._scoring, _energizers_left(state, layout)
        if energizers != scoring.energizers:
            scoring.energizers, self._waited = energizers, 0
        full = ENERGIZER_PRICES[state.board.fright_ticks // SECOND] if energizers else 0
        waited = max(self._waited, int(state.hunger)) / PATIENCE
        scoring.full_price, scoring.price = full, full * max(0, 1 - waited**3)
        is_last_dot = state.food_left - energizers <= 1
        is_ripe = is_last_dot or _all_are_chasing(state, layout)
        scoring.is_luring = bool(scoring.price and not state.fright_ticks and is_ripe)
        if energizers and (scoring.is_luring or is_last_dot or (full and not scoring.price)):
            scoring.wanted_food = ENERGIZER
        else:
            scoring.wanted_food = DOT if scoring.price else ANY_FOOD
        scoring.fruit_weight = max(1, LEAST_FRUIT_WORTH / FRUIT_POINTS[state.board.fruit])
