"""These tests play whole rounds, and on a rare seed a round ends in a draw."""

import random
from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    chance = random.Random(0)
    monkeypatch.setattr(
        "neurocade.game.ui.spec.random", SimpleNamespace(SystemRandom=lambda: chance)
    )
