"""Agents in the user's own process: their functions as controllers, and ours as objects."""

from collections.abc import Callable
from typing import Any

import numpy as np

from neurocade.ai.plugins.answer import checked_answer
from neurocade.ai.plugins.source import begin_game
from neurocade.ai.plugins.view import View, public_view, view_spec
from neurocade.game.controller import PLAYER, RIVAL, Controller, Seat
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.match import controller_seed

Maker = Callable[[], Controller]  # gives a new controller at each call


def name_of(agent: Any) -> str:
    return str(getattr(agent, "__name__", type(agent).__name__))


class LocalController:
    """A function, a class or an object with `act`, called directly. Its exceptions pass through."""

    def __init__(self, agent: Any) -> None:
        if not callable(getattr(agent, "act", agent)):
            cure = "Give an agent's name or path, a function of a view, or an object with `act`."
            raise NeurocadeError(f"{agent!r:.60} is not an agent. {cure}")
        self._agent = agent

    def reset(self, seed: int) -> None:
        self._act = begin_game(self._agent, seed)

    def act(self, view: Any) -> Direction:
        shown = public_view(view)
        answer = self._act(shown)
        try:
            return checked_answer(answer, shown).move
        except NeurocadeError as error:
            raise NeurocadeError(f"{name_of(self._agent)}: {error}.") from None


class Player:
    """An agent that `load_agent` has loaded. It plays in whichever seat its views come from."""

    def __init__(self, name: str, game: str, find: Callable[[Seat], Maker]) -> None:
        self.name, self.game, self._find = name, game, find
        self._makers: dict[Seat, Maker] = {}
        self._seated: dict[Seat, Any] = {}
        self.reset(0)

    def __repr__(self) -> str:
        return f"<Player {self.name!r} for {self.game}>"

    def __reduce__(self) -> Any:
        """A copy loads the agent again."""
        return Player, (self.name, self.game, self._find)

    def reset(self, seed: int) -> None:
        """Start a new game. Given that game's seed, it makes the moves that it makes in `eval`."""
        self._seed, self._begun = seed, set[Seat]()
        self._valued: tuple[View, Direction, dict[Direction, float]] | None = None

    def act(self, view: View) -> Direction:
        """Its move."""
        if self._valued and self._valued[0] is view:
            return self._valued[1]
        controller = self._controller(view)
        move = controller.act(view._seen)
        move = view.heading if move is None else Direction(move)
        if hasattr(controller, "values"):
            self._valued = view, move, _legal_values(controller.values, view)
        return move

    def values(self, view: View) -> dict[Direction, float]:
        """How good it finds each legal move. It is empty for an agent that has no values."""
        if not hasattr(self._controller(view), "values"):
            return {}
        self.act(view)
        assert self._valued
        return dict(self._valued[2])

    def _maker(self, seat: Seat) -> Maker:
        if seat not in self._makers:
            self._makers[seat] = self._find(seat)
        return self._makers[seat]

    def _controller(self, view: View) -> Any:
        if not isinstance(view, View) or view.game != self.game:
            cure = "An environment gives one from `env.unwrapped.view()`."
            raise NeurocadeError(f"{self.name} takes a view of {self.game}. {cure}")
        seen, spec = view._seen, view_spec(self.game)
        seat = spec.seat(seen)
        if seat not in self._seated:
            self._seated[seat] = self._maker(seat)()
        controller = self._seated[seat]
        if seat not in self._begun:
            self._begun.add(seat)
            if reset := getattr(controller, "reset", None):
                reset(controller_seed(self._seed, RIVAL if seen.actor else PLAYER))
            if earlier := spec.before_start(seen):
                controller.act(earlier)
        return controller


def _legal_values(values: Any, view: View) -> dict[Direction, float]:
    """A network keeps an array by direction, and a plug-in a dict or None."""
    by_move = dict(enumerate(values)) if isinstance(values, np.ndarray) else values or {}
    return {move: float(by_move[move]) for move in view.legal if move in by_move}


def maker_of(agent: Any, game: str, seat: Seat) -> Maker:
    """For whatever Python object a user gives as an agent."""
    if not isinstance(agent, Player):
        LocalController(agent)  # refuses what is not an agent
        return lambda: LocalController(agent)
    if agent.game != game:
        raise NeurocadeError(f"{agent.name} was loaded for {agent.game}, not for {game}.")
    return agent._maker(seat)
