"""Agents in the user's own process: their functions as agents, and our agents as objects."""

import os
import threading
from typing import Any

from neurocade.ai.agents.registry import PLUGIN, AgentRegistry
from neurocade.ai.plugins.answer import checked_answer
from neurocade.ai.plugins.player import ProcessPool
from neurocade.ai.plugins.source import begin_game
from neurocade.ai.plugins.view import View, public_view, view_spec
from neurocade.game.agents import Agent, AgentCard, Values
from neurocade.game.controller import PLAYER, RIVAL, THINKING, Seat
from neurocade.game.core.config import Config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import without_password
from neurocade.game.match import controller_seed


class LocalAgent(Agent):
    """A function, a class or an object with `act`, called directly. Its exceptions pass through."""

    def __init__(self, given: Any) -> None:
        if not callable(getattr(given, "act", given)):
            hint = "Give an agent's name or path, a function of a view, or an object with `act`."
            raise NeurocadeError(f"{given!r:.60} is not an agent. {hint}")
        name = str(getattr(given, "__name__", type(given).__name__))
        self._given, self.card = given, AgentCard(name, PLUGIN, searches=None)

    def reset(self, seed: int) -> None:
        self._act = begin_game(self._given, seed)

    def act(self, view: Any) -> Direction:
        shown = public_view(view)
        answer = self._act(shown)
        if isinstance(answer, Direction):  # the usual answer needs no checks
            return answer
        try:
            return checked_answer(answer, shown).move
        except NeurocadeError as error:
            raise NeurocadeError(f"{self.name}: {error}.") from None


class _ThreadsGame(threading.local):
    """The game that a Player is playing in one thread."""

    def __init__(self) -> None:
        self.agents: dict[Seat, Agent] = {}
        self.seed: int | None = None  # None until this thread calls `reset`
        self.begun: dict[Seat, int] = {}  # the seed with which each seat's agent was reset
        self.latest: tuple[View, Direction] | None = None


class Player:
    """An agent that `load_agent` has loaded. It plays in whichever seat its views come from.

    Threads may share it: each plays a game of its own.
    """

    def __init__(self, name: str, game: str) -> None:
        self.name, self.game, self._agent = without_password(name), game, name
        self._registry = AgentRegistry(pool=ProcessPool())
        self._loaded: dict[Seat, Agent] = {}
        self._here, self._seed = _ThreadsGame(), 0
        self._copy_for(RIVAL if self._registry.is_rival(game, name) else PLAYER)

    def __repr__(self) -> str:
        return f"<Player {self.name!r} for {self.game}>"

    def __reduce__(self) -> Any:
        """A copy loads the agent again."""
        return Player, (self._agent, self.game)

    def reset(self, seed: int) -> None:
        """Start a new game. Given that game's seed, it makes the moves that it makes in `eval`."""
        self._seed = self._here.seed = seed
        self._here.begun, self._here.latest = {}, None

    def act(self, view: View) -> Direction:
        """Choose a move."""
        here = self._here
        if here.latest and here.latest[0] is view:
            return here.latest[1]
        agent = self._agent_for(view)
        answer = agent.act(view._seen)
        assert answer is not THINKING
        move = view.heading if answer is None else answer
        # `values` and `act` may both be asked about one view, and a planner must move only once.
        here.latest = None if agent.values is None else (view, move)
        return move

    def values(self, view: View) -> Values:
        """Tell how good it finds each legal move. It is empty for an agent that has no values."""
        agent = self._agent_for(view)
        if agent.values is not None:
            self.act(view)
        values = agent.values or {}
        return {move: values[move] for move in view.legal if move in values}

    def _copy_for(self, seat: Seat) -> Agent:
        if seat not in self._loaded:
            loaded = self._registry.load(self.game, self._agent, seat)
            loaded.close()  # a plug-in's process passes to the first copy
            self._loaded[seat] = loaded.described(name=self.name)
        return self._loaded[seat].copy()

    def _agent_for(self, view: View) -> Agent:
        """A thread that has never called `reset` plays with the seed that another gave last."""
        if not isinstance(view, View) or view.game != self.game:
            hint = "An environment gives one from `env.unwrapped.view()`."
            raise NeurocadeError(f"{self.name} takes a view of {self.game}. {hint}")
        here, seen, spec = self._here, view._seen, view_spec(self.game)
        seat, seed = spec.seat(seen), self._seed if here.seed is None else here.seed
        if seat not in here.agents:
            here.agents[seat] = self._copy_for(seat)
        agent = here.agents[seat]
        if here.begun.get(seat) != seed:
            here.begun[seat] = seed
            agent.reset(controller_seed(seed, RIVAL if seen.actor else PLAYER))
            if earlier := spec.before_start(seen):
                agent.act(earlier)
        return agent


def any_agent(given: Any, game: str, seat: Seat, config: Config) -> Agent:
    """Make a new agent of whatever Python was given: an AGENT, a Player, or the user's own code."""
    if isinstance(given, str | os.PathLike):
        return AgentRegistry(config).load(game, os.path.expanduser(given), seat)
    if not isinstance(given, Player):
        return LocalAgent(given)
    if given.game != game:
        raise NeurocadeError(f"{given.name} was loaded for {given.game}, not for {game}.")
    return given._copy_for(seat)
