"""Imported once by the process that the victims are forked from, so that they start at once."""

import torch._dynamo  # noqa: F401  (the optimiser's first step would import it)

from ai.shelf import AgentShelf
from game.config import default_config
from game.controller import PLAYER
from game.course import course_from
from game.ui.rehearsal import rehearse
from tests.kills import victims  # noqa: F401

rehearse(course_from(default_config(), "snake"), AgentShelf().load("snake", "neat")[1], PLAYER)
