"""The controller that plays with a trained network."""

from typing import Any

import numpy as np

from neurocade.ai.agents.networks import Network, value_moves_for, workspace_for
from neurocade.ai.agents.sway import explain_board
from neurocade.ai.spec import Senses
from neurocade.game.core.directions import Direction


class NetworkPlayer:
    """Takes the move that its network values most. It never explores."""

    def __init__(self, network: Network, senses: Senses) -> None:
        self.network, self.senses = network, senses
        self.values = np.zeros(4)  # of the last decision, by direction; -inf where not legal
        self._value_moves, self._work = value_moves_for(senses.board), workspace_for(senses.board)

    def warm_up(self, view: Any) -> None:
        """Compile a graph network's backward pass, which the brain view needs within a frame."""
        if self.senses.board:
            explain_board(self.network, *self.senses.read(view.state, view.level), self._work)

    def act(self, view: Any) -> Direction:
        senses, legal = self.senses.read(view.state, view.level, view.actor)
        return Direction(self._value_moves(self.network, senses, legal, self._work, self.values))
