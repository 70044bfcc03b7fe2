"""ValueSearch: how a game searches with a network that values positions, and not moves."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from pydantic import Field

from neurocade.ai.agents.networks import Network, kind_of
from neurocade.ai.agents.networks.dense import Dense
from neurocade.ai.spec import RoleSpec, Senses
from neurocade.ai.stepper.policies import NetworkPolicy
from neurocade.ai.stepper.position import Position
from neurocade.game.agents import Agent
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.config import Settings
from neurocade.game.core.records import Array
from neurocade.game.spec import Course

SHALLOWEST = 0  # a budget of nodes that gives only the depth that a search always reaches


class SearchSettings(Settings):
    """This is the `search` section of config.yaml."""

    nodes: int = Field(ge=0, le=100_000_000)


class ValueSearch(NamedTuple):
    """A game's search. Its record has the last search's `value`, as log-odds, and `choices`."""

    widths: tuple[int, ...]  # of the dense network that it needs
    prepare: Callable[[Network, int], Array]  # its record in an array of one, as for `player`
    think: Kernel  # (state, layout, actor, record) -> the move
    describe: Kernel  # (state, layout, actor, record, out) fills in the inputs to learn from
    stir: Kernel  # (state, layout, patience) ends a stalemate, in self-play only
    player: Callable[[Network, int], Agent]  # from a network and a budget of nodes

    def fits(self, network: Network) -> bool:
        is_dense = type(kind_of(network)) is Dense and not network.activations.any()
        return is_dense and tuple(network.widths) == self.widths


def search_of(senses: Senses) -> ValueSearch:
    search: ValueSearch = resolve_name(senses.search)
    return search


@cache
def _search_chooser(think: Kernel) -> Kernel:
    @kernel
    def choose(position: Position, actor: int, searches: Array) -> int:
        move: int = think(position.states[0], position.layouts[0], actor, searches[0])
        return move

    return choose


class SearchPolicy(NetworkPolicy):
    """Plays by the shallowest search, which is quick enough for the games of validation."""

    def chooser(self, role: RoleSpec) -> Kernel:
        return _search_chooser(search_of(self.senses).think)

    def memory(self, course: Course, level: Any) -> Array:
        return search_of(self.senses).prepare(self.network, SHALLOWEST)
