"""Adds Coins to the program, as a real game is added: a line in GAMES, and its settings."""

import gymnasium
import pytest

from neurocade.environments import register_environments
from neurocade.game.core.config import default_config
from neurocade.game.games import GAMES, GamePackages

PACKAGES = GamePackages("tests.third_game.game", "tests.third_game.ai", "Neurocade/Coins-v0")


@pytest.fixture(autouse=True)
def coins(monkeypatch):
    settings = default_config().tree
    monkeypatch.setitem(GAMES, "coins", PACKAGES)
    monkeypatch.setitem(settings, "coins", {"level": "random:2", "goal": 5})
    monkeypatch.setitem(settings["reward_presets"], "coins", {"default": {"coin": 1}})
    register_environments()
    yield
    del gymnasium.registry[PACKAGES.environment]
