"""Whom a ghost team or a duelling snake plays against in training."""

from dataclasses import dataclass, field

from pydantic import Field

from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.spec import Senses
from neurocade.game.core.config import Settings
from neurocade.game.core.errors import NeurocadeError

SELF = "self"


class SelfPlaySettings(Settings):
    every: int = Field(ge=1)
    pool: int = Field(ge=1, le=1000)


@dataclass
class TrainingContext:
    """What a run has reached. It decides which games a learner plays next."""

    mastery: float = 0.0  # the best progress so far in the first validation lesson
    pool: list[Network] = field(default_factory=list)  # earlier versions, oldest first


def find_opponent(senses: Senses, name: str) -> Network:
    """`senses` are the learner's."""
    wanted = senses.opponent
    assert wanted
    _, player = AgentRegistry(runs_python=False).load(wanted.game, name, wanted.seat)
    if not isinstance(player, NetworkPlayer) or player.senses is not wanted:
        example = "self or greedy" if senses.role.name == "duel" else "neat or dqn"
        raise NeurocadeError(
            f"A lesson's opponent cannot be '{name}'. Name a network, such as {example}."
        )
    return player.network
