"""The planner's search, with a trained network valuing what the ghosts might do instead."""

from typing import cast

import numpy as np

from ai.agent_file import SUFFIX, load_agent
from ai.networks import Network, workspace
from ai.planners.pacman.beam import deepen
from ai.planners.pacman.planner import Budget, PacManPlanner
from ai.planners.pacman.whims import Critic, Futures, deepen_warily
from ai.senses.catalog import find_senses
from ai.senses.pacman import Scratch
from game.pacman.level import Maze
from game.paths import BUNDLED

NETWORK_FILE = BUNDLED / "pacman" / f"dqn{SUFFIX}"
CHAMPION_BUDGET = Budget(width=11, depth=34, follow=3)  # takes about as long as the planner's
WARY_DEPTH = 14  # moves: later whims are left to later searches


class PacManChampion(PacManPlanner):
    """`network` is a Q-network on the `moves` senses: by default, the shipped `dqn`."""

    def __init__(self, budget: Budget = CHAMPION_BUDGET, network: Network | None = None) -> None:
        super().__init__(budget)
        self._network = network or load_agent(NETWORK_FILE, "pacman").network
        self._senses = find_senses("pacman")
        self._memory = Futures.blank(), self._senses.blank(), workspace(), np.zeros(4)

    def _search(self, maze: Maze) -> None:
        scratch = cast(Scratch, self._senses.scratch(maze))
        critic = Critic(self._network, scratch, *self._memory)
        wary = min(WARY_DEPTH, self._budget.depth)
        deepen_warily(self._beam, critic, maze.layout, wary)
        deepen(self._beam, maze.layout, self._budget.depth - wary)
