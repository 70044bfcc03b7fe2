"""The list of games. Shared code reaches a game's own modules only through this one."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, TypeVar

from neurocade.game.core.errors import NeurocadeError

Spec = TypeVar("Spec")


class GamePackages(NamedTuple):
    """Where a game's code is. Nothing is imported until it is needed, so that starts are quick."""

    rules: str
    ai: str
    environment: str  # the Gymnasium id


GAMES = {
    "pacman": GamePackages("neurocade.game.pacman", "neurocade.ai.pacman", "Neurocade/PacMan-v0"),
    "snake": GamePackages("neurocade.game.snake", "neurocade.ai.snake", "Neurocade/Snake-v0"),
}


_module = cache(import_module)  # each game that is played asks for its specs several times


def packages_of(game: str) -> GamePackages:
    if game not in GAMES:
        raise NeurocadeError(f"No game is named '{game}'. Try: {', '.join(GAMES)}.")
    return GAMES[game]


def game_part(game: str, module: str) -> Any:
    """The `SPEC` of one module in the game's folder under game/, such as `spec` or `ui`."""
    return _module(f"{packages_of(game).rules}.{module}").SPEC


def ai_part(game: str, module: str) -> Any:
    """The same for the game's folder under ai/."""
    return _module(f"{packages_of(game).ai}.{module}").SPEC


def optional_ai_part(game: str, module: str, default: Spec) -> Spec:
    """As `ai_part`, for a module that a game may leave out."""
    return ai_part(game, module) if find_spec(f"{packages_of(game).ai}.{module}") else default
