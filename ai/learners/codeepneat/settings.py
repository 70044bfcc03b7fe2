"""The `codeepneat` section of config.yaml."""

from typing import Annotated, Any

from pydantic import Field, field_validator

from neurocade.ai.learners.dqn.settings import DqnRoleSettings, QLearningSettings
from neurocade.ai.learners.neat.settings import BreedingSettings, StableRandom
from neurocade.ai.training.curriculum import LessonSettings
from neurocade.game.core.config import Settings


class GraphSettings(BreedingSettings):
    mutation: StableRandom


class CoDeepNeatSettings(Settings):
    assemblies: int = Field(ge=2, le=5000)
    updates: int = Field(ge=1, le=100_000)
    final_updates: int = Field(ge=0, le=100_000)
    examples: int = Field(ge=1, le=1_000_000)
    steps: int = Field(ge=1, le=10_000_000)
    batch: int = Field(ge=1, le=65_536)
    learning_rate: float = Field(gt=0, le=1)
    most_weights: int = Field(ge=1, le=1_000_000)
    widths: list[Annotated[int, Field(ge=1, le=1024)]] = Field(min_length=2, max_length=2)
    validate_every: int = Field(ge=1)
    modules: GraphSettings
    blueprints: GraphSettings
    champion: QLearningSettings
    pacman: dict[str, Any]
    snake: dict[str, Any]

    @field_validator("widths")
    @classmethod
    def _in_order(cls, widths: list[int]) -> list[int]:
        if widths[0] > widths[1]:
            raise ValueError("Give the least first")
        return widths


class CoDeepNeatSyllabus(DqnRoleSettings):
    trial: list[LessonSettings] = Field(min_length=1)
