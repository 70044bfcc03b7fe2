"""The controller that plays with a network."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from neurocade.ai.agents.networks import Genome, Network, value_moves_for, workspace_for
from neurocade.ai.agents.networks.genome import IDENTITY, SUM
from neurocade.ai.agents.sway import explain_board
from neurocade.ai.spec import SenseReader, Senses
from neurocade.game.core.directions import Direction


class NetworkPlayer:
    """Takes the move that its network values most. It never explores."""

    def __init__(self, network: Network, senses: Senses) -> None:
        self.network, self.senses = network, senses
        self.reader = SenseReader(senses)
        self.values = np.zeros(4)  # of the last decision, by direction; -inf where not legal
        self._value_moves, self._work = value_moves_for(senses.board), workspace_for(senses.board)

    def warm_up(self, view: Any) -> None:
        """Compile a graph network's backward pass, which the brain view needs within a frame."""
        if self.senses.board:
            explain_board(self.network, *self.reader.read(view), self._work)

    def __deepcopy__(self, memo: Any) -> "NetworkPlayer":
        """The network and the senses never change, so a copy shares them."""
        return NetworkPlayer(self.network, self.senses)

    def act(self, view: Any) -> Direction:
        senses, legal = self.reader.read(view)
        return Direction(self._value_moves(self.network, senses, legal, self._work, self.values))


def weighted_sum_player(senses: Senses, weights: Mapping[str, float]) -> NetworkPlayer:
    """Scores a move by weights on the named senses, for agents that are written by hand.

    As a genome of one node, it plays in the compiled loop, and the brain view draws its links.
    """
    network = Genome.build(
        weights=list(weights.values()),
        sources=[senses.labels.index(label) for label in weights],
        link_ends=[len(weights)],
        biases=[0],
        activations=[IDENTITY],
        aggregations=[SUM],
    )
    return NetworkPlayer(network, senses)
