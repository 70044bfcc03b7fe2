"""These tests hold the behaviour of each release, and pass unchanged with every later one.

The files named test_second_*.py are of the second release, commit 544cfb3. The others are of 0.1.0.
They use only the command line and `import neurocade`. Add cases; change none.
"""

import pytest


@pytest.fixture(autouse=True)
def empty_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NEUROCADE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
