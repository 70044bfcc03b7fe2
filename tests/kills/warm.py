"""Imported once by the process that the victims are forked from, so that they start at once."""

import torch._dynamo  # noqa: F401  (the optimiser's first step would import it)

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.controller import PLAYER
from neurocade.game.core.config import default_config
from neurocade.game.spec import course_from
from neurocade.game.ui.system.warm_up import warm_up
from tests.kills import victims  # noqa: F401

warm_up(course_from(default_config(), "snake"), AgentRegistry().load("snake", "neat"), PLAYER)
