"""The `cnn` section of config.yaml."""

from pydantic import Field

from neurocade.ai.learners.dqn.settings import QSettings
from neurocade.game.core.config import Settings


class ConvolutionSettings(Settings):
    filters: int = Field(ge=1, le=256)
    size: int = Field(ge=1, le=17)
    stride: int = Field(ge=1, le=17)


class CnnSettings(QSettings):
    convolutions: list[ConvolutionSettings] = Field(min_length=1, max_length=4)
