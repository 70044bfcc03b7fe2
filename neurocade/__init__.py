"""Neurocade: Pac-Man and Snake, with an AI that can take the controls."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

import neurocade.namesakes as _namesakes  # noqa: F401
from game.directions import Direction
from neurocade.environments import register_environments as _register_environments

if TYPE_CHECKING:
    from ai.plugins.view import Ghost, PacManView, SnakeView, View

__version__ = "0.1.0"
__all__ = ["Direction", "Ghost", "PacManView", "SnakeView", "View"]

_register_environments()

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name):
        """The views need the compiler, which is too slow to import at every start."""
        if name not in __all__:
            raise AttributeError(f"module 'neurocade' has no attribute '{name}'")
        return getattr(_import_module("ai.plugins.view"), name)
