"""The shipped YAML files in assets/, which define the sprites, sounds, words and opponents."""

from functools import cache
from typing import Any

import yaml

from neurocade.game.core.paths import ASSETS


@cache
def definitions(name: str) -> Any:
    """Read one with libyaml, as PyYAML's own parser would hold up a frame."""
    return yaml.load((ASSETS / f"{name}.yaml").read_bytes(), yaml.CSafeLoader)
