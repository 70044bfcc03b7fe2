"""Colours, shapes, text and boards. Nothing here needs a window."""

import sys

import pygame

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.text import quoted

# Both packages install into one folder, so removing only pygame would leave half of pygame-ce.
if not getattr(pygame, "IS_CE", False):
    _pip = quoted([sys.executable, "-m", "pip"])
    raise NeurocadeError(
        "Plain pygame is installed over pygame-ce, which Neurocade needs. "
        f"Run: {_pip} uninstall -y pygame pygame-ce   and then: {_pip} install pygame-ce"
    )
