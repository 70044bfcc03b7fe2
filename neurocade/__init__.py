"""Neurocade: Pac-Man and Snake, with an AI that can take the controls."""

from importlib import import_module as _import_module
from pathlib import Path as _Path
from typing import TYPE_CHECKING

# A checkout keeps `game` and `ai` beside this package, and a wheel keeps them inside it.
if not (_Path(__file__).parent / "_data").is_dir():
    __path__.insert(0, str(_Path(__file__).resolve().parent.parent))
    _import_module("neurocade.ai")
    _import_module("neurocade.game")
    del __path__[0]  # or a user's cli.py in the checkout would pass for neurocade.cli

from neurocade.environments import register_environments as _register_environments
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError

if TYPE_CHECKING:
    from neurocade.ai.learners.neat.saving import save_agent
    from neurocade.ai.pacman.view import PacManView
    from neurocade.ai.plugins.answer import ExplainedMove
    from neurocade.ai.plugins.local import Player
    from neurocade.ai.plugins.view import View
    from neurocade.ai.snake.view import SnakeView
    from neurocade.api import (
        Evaluation,
        RecordedGame,
        evaluate,
        load_agent,
        load_recording,
        parallel_env,
        sb3_env,
    )
    from neurocade.game.pacman.view import Ghost

__version__ = "0.1.0"
__all__ = [
    "Direction",
    "Evaluation",
    "ExplainedMove",
    "Ghost",
    "NeurocadeError",
    "PacManView",
    "Player",
    "RecordedGame",
    "SnakeView",
    "View",
    "evaluate",
    "load_agent",
    "load_recording",
    "parallel_env",
    "save_agent",
    "sb3_env",
]

_register_environments()

if not TYPE_CHECKING:  # or a type checker would accept any name
    _LAZY = {  # the other names are in neurocade.api
        "ExplainedMove": "neurocade.ai.plugins.answer",
        "Ghost": "neurocade.game.pacman.view",
        "PacManView": "neurocade.ai.pacman.view",
        "Player": "neurocade.ai.plugins.local",
        "SnakeView": "neurocade.ai.snake.view",
        "View": "neurocade.ai.plugins.view",
        "save_agent": "neurocade.ai.learners.neat.saving",
    }

    def __getattr__(name):
        """Most names need the compiler, which is too slow to import at every start."""
        if name not in __all__:
            raise AttributeError(f"module 'neurocade' has no attribute '{name}'")
        return getattr(_import_module(_LAZY.get(name, "neurocade.api")), name)

    def __dir__():
        return sorted({*globals(), *__all__})
