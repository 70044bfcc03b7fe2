"""The `dqn` section of config.yaml."""

from typing import Annotated, Any

from pydantic import Field

from neurocade.ai.training.learner import RoleSettings
from neurocade.game.core.config import Settings

Share = Annotated[float, Field(ge=0, le=1)]


class QLearningSettings(Settings):
    double: bool
    dueling: bool
    prioritized: bool
    priority_exponent: Share
    importance_exponent: Share
    replay: int = Field(ge=1, le=10_000_000)
    batch: int = Field(ge=1, le=65_536)
    steps_per_update: int = Field(ge=1)
    learning_rate: float = Field(gt=0, le=1)
    learning_rate_halves: int = Field(ge=1)
    target_rate: float = Field(gt=0, le=1)
    average_rate: float = Field(gt=0, le=1)
    exploration_steps: int = Field(ge=1)


class QSettings(QLearningSettings):
    """What `cnn` has too."""

    hidden: list[Annotated[int, Field(ge=1, le=1024)]] = Field(max_length=4)
    validate_every: int = Field(ge=1)
    pacman: dict[str, Any]
    snake: dict[str, Any]


class DqnSettings(QSettings):
    ghosts: dict[str, Any]
    duel: dict[str, Any]


class DqnRoleSettings(RoleSettings):
    discount: float = Field(ge=0, lt=1)
    n_step: int = Field(ge=1, le=100)
    advantage_learning: float = Field(ge=0, lt=1)
    exploration: Share
