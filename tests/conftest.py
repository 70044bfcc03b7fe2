"""Every test runs without a screen, a sound device or the user's own saves."""

import errno
import math
import os
import random
import signal
from types import SimpleNamespace

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for tests that import onnxruntime themselves

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# No deadline: the first example may have to compile.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("NEUROCADE_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def dummy_audio_driver(monkeypatch):
    """Importing PettingZoo names a driver that does not open, for the rest of the process."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


class Disk:
    """In place of `os.fsync`, which ends every write of ours."""

    writes, _room = 0, math.inf

    def fill(self, after=0):
        """It is full after so many more files."""
        self._room = self.writes + after

    def free(self):
        self._room = math.inf

    def __call__(self, descriptor):
        if self.writes >= self._room:
            os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
            raise OSError(errno.ENOSPC, "No space left on device")
        self.writes += 1


@pytest.fixture
def disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", Disk())
    return os.fsync


@pytest.fixture
def arcade(monkeypatch):
    """Opens the window at its main menu, and returns a `Player` of tests/game/ui/player.py."""
    from tests.game.ui.player import Player

    # Game time never falls behind, so that a busy computer changes no result.
    for module in ("neurocade.game.ui.play.live_match", "neurocade.game.ui.race.track"):
        monkeypatch.setattr(f"{module}.TICK_BUDGET", math.inf)
    players = []

    def close(app):
        app.close()
        if app.speaker._music:  # its thread would count towards a later test's memory
            app.speaker._music.result()

    def open_arcade(*settings, **options):
        if players:
            close(players.pop().app)
        players.append(Player(*settings, **options))
        return players[0]

    yield open_arcade
    for player in players:
        close(player.app)


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process, and gives its status, output and errors."""
    from neurocade.cli.app import main

    def run(*words):
        status = main([str(word) for word in words])
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    return run


@pytest.fixture
def seeded_games(monkeypatch):
    """The window's games get the same seeds in every run."""
    chance = random.Random(0)
    monkeypatch.setattr(
        "neurocade.game.ui.spec.random", SimpleNamespace(SystemRandom=lambda: chance)
    )
