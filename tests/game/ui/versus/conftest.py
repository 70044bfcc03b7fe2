"""These tests play whole rounds, and on a rare seed a round ends in a draw."""

import pytest


@pytest.fixture(autouse=True)
def always_seeded(seeded_games):
    pass
