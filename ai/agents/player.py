"""The controller that plays with a trained network."""

from typing import Any

import numpy as np

from neurocade.ai.agents.networks import Network, value_moves, workspace
from neurocade.ai.spec import Senses
from neurocade.game.core.directions import Direction


class NetworkPlayer:
    """Takes the move that its network values most. It never explores."""

    def __init__(self, network: Network, senses: Senses) -> None:
        self.network, self.senses = network, senses
        self.values = np.zeros(4)  # of the last decision, by direction; -inf where not legal
        self._work = workspace()

    def act(self, view: Any) -> Direction:
        senses, legal = self.senses.read(view.state, view.level, view.actor)
        return Direction(value_moves(self.network, senses, legal, self._work, self.values))
