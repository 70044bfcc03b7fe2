"""Who is measured: the agents that the user names, and the plug-ins that fail to load."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, NoReturn

from neurocade.ai.agents.registry import PLUGIN, UNTRAINED, AgentRegistry
from neurocade.ai.plugins.player import ProcessPool
from neurocade.game.agents import Agent, PluginError
from neurocade.game.controller import Seat
from neurocade.game.core.config import Config


class _BrokenPlugin(Agent):
    """A plug-in that does not load forfeits every game, so that the others can still play."""

    def __init__(self, cause: str, file: str, line: int | None) -> None:
        self._fault = cause, file, line

    def act(self, view: Any) -> NoReturn:
        raise PluginError(*self._fault)


def broken_plugin(name: str, error: PluginError) -> Agent:
    broken = _BrokenPlugin(error.cause, error.file, error.line)
    return broken.described(name=name, algorithm=PLUGIN, searches=None)


def load_participants(
    config: Config, game: str, names: Sequence[str], seat: Seat, workers: Executor
) -> list[Agent]:
    """Load each agent once, under the name that the user gave. Every game then takes a `copy`.

    Both sides of a duel are loaded for the rival's seat.
    """
    registry, found = AgentRegistry(config, workers=workers, pool=ProcessPool()), {}
    # Choosing a control takes long, so a mistyped name is told before that.
    for name in sorted(dict.fromkeys(names), key=lambda name: name.startswith(UNTRAINED)):
        try:
            agent = registry.load(game, name, seat)
        except PluginError as error:
            agent = broken_plugin(name, error)
        agent.close()  # a plug-in's process passes to the first copy
        searches = None if agent.card.is_plugin else agent.card.searches  # nobody knows
        found[name] = agent.described(name=name, searches=searches)
    return [found[name] for name in names]
