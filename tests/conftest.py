"""Every test runs without a screen, a sound device or the user's own saves."""

import os
from types import SimpleNamespace

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

# No deadline: the first example may have to compile.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("NEUROCADE_HOME", str(home))
    return home


@pytest.fixture
def arcade():
    """Opens the window at its main menu, and returns a `Player` of tests/game/ui/player.py."""
    from tests.game.ui.player import Player

    players = []

    def open_arcade(*settings, **options):
        if players:
            players.pop().app.close()
        players.append(Player(*settings, **options))
        return players[0]

    yield open_arcade
    for player in players:
        player.app.close()


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process, and gives its status, output and errors."""
    from neurocade.cli.app import main

    def run(*words):
        status = main([str(word) for word in words])
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    return run
