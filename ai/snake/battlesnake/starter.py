"""Plays a file in the form of Battlesnake's Python starter as a plug-in, with no server."""

import reprlib
from types import ModuleType
from typing import Any

from neurocade.ai.plugins.view import View
from neurocade.ai.snake.view import SnakeView
from neurocade.game.agents import Sitting
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.snake.battlesnake import MOVES, request_for


class StarterBot:
    """Calls a module's `start`, `move` and `end` with the protocol's requests, for one game."""

    def __init__(self, module: ModuleType) -> None:
        self._module, self._sitting, self._has_started = module, Sitting(), False

    def act(self, view: View) -> Direction:
        if not isinstance(view, SnakeView):
            raise NeurocadeError("it is a Battlesnake, which plays only Snake")
        if not self._has_started:
            self._has_started = True
            self._call("start", view)
        answer = self._call("move", view)
        move = MOVES.get(str(answer.get("move"))) if isinstance(answer, dict) else None
        if move is None:
            hint = 'Return a dict such as {"move": "up"}'
            raise NeurocadeError(f"move returned {reprlib.repr(answer)}, not a move. {hint}")
        self._sitting.note_shout(0, view.moves, str(answer.get("shout") or ""))
        return move

    def _see_end(self, view: View) -> None:
        """The plug-in's process calls this. The name is one that no user's class will have."""
        self._call("end", view)

    def _call(self, name: str, view: View) -> Any:
        if not callable(function := getattr(self._module, name, None)):
            return None
        shouts = self._sitting.shouts_before(view.moves)
        return function(request_for(view._seen, self._sitting.id, shouts=shouts))
