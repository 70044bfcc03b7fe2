"""The agent that plays with a network."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, Self

import numpy as np

from neurocade.ai.agents.explanation import Choice
from neurocade.ai.agents.networks import Genome, Network, kernel_of, kind_of
from neurocade.ai.agents.networks.genome import IDENTITY, SUM
from neurocade.ai.agents.value_search import SHALLOWEST, search_of
from neurocade.ai.spec import Senses
from neurocade.ai.stepper.policies import NetworkPolicy
from neurocade.game.agents import Agent, Explanation, Values
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, Record


class NetworkPlayer(Agent):
    """Takes the move that its network values most. It never explores, and has no memory."""

    def __init__(self, network: Network, senses: Senses) -> None:
        self.network, self.senses = network, senses
        self._value_moves, self._values = kernel_of(network), np.zeros(4)
        self._level: Any = None
        self._scratch: Record | None = None

    def __deepcopy__(self, memo: Any) -> Self:
        """The network and the senses never change, so a copy shares them."""
        return self.copy()

    @cached_property
    def _work(self) -> Any:
        return kind_of(self.network).workspace()

    @property
    def compiled(self) -> NetworkPolicy:
        return NetworkPolicy(self.network, self.senses)

    @property
    def values(self) -> Values:
        """A move that it could not have chosen has -inf."""
        return dict(zip(DIRECTIONS, self._values.tolist(), strict=True))

    def sensed(self, view: Any) -> tuple[Array, int]:
        """Read its senses, and the legal moves as bits.

        It keeps working memory, which can take 9 MB, for the latest level only.
        """
        if view.level is not self._level:
            self._level, self._scratch = view.level, self.senses.scratch_type.blank()
        return self.senses.read(view.state, view.level, view.actor, self._scratch)

    def act(self, view: Any) -> Direction:
        senses, legal = self.sensed(view)
        return Direction(self._value_moves(self.network, senses, legal, self._work, self._values))

    def warm_up(self, view: Any) -> None:
        self._reasoned(view)

    def explain(self, view: Any, move: Direction | None) -> Explanation:
        return replace(self._reasoned(view), move=move)

    def foresee(self, view: Any) -> Explanation:
        return self._reasoned(view)

    def _reasoned(self, view: Any) -> Explanation:
        readings, legal = self.sensed(view)
        weigh = resolve_name(kind_of(self.network).explainer)
        with np.errstate(over="ignore", invalid="ignore"):
            choice: Choice = weigh(self.network, readings, legal, self._work)
        numbers = [*choice.values.values(), *(reason.weight for reason in choice.reasons)]
        if not (np.isfinite(numbers).all() and np.isfinite(choice.signals).all()):
            return Explanation(view, choice.best)  # huge weights have overflowed
        return Explanation(view, choice.best, choice=choice, chooser=self)


def player_of(network: Network, senses: Senses, nodes: int = SHALLOWEST) -> Agent:
    """Make the agent that plays with a network. `nodes` is its budget, if it searches."""
    if not senses.search:
        return NetworkPlayer(network, senses)
    search = search_of(senses)
    if not search.fits(network):
        raise NeurocadeError(f"The agent is damaged: its network does not fit `{senses.name}`.")
    return search.player(network, nodes)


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
