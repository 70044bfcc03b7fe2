"""The compile cache, and the rules under numba's other modes. Each needs a process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.paths import SOURCES
from tests.game.random_games import digest

FOLDERS = """
from game.compiled import cache_of
print(*(cache_of(f"game.{game}.rules").name for game in ("pacman", "snake")))
"""


def python(code, folder=SOURCES, **variables):
    environment = os.environ | {"PYTHONPATH": str(folder)} | variables
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_the_cache_key_follows_imports_and_the_bounds_check(tmp_path):
    shutil.copytree(SOURCES / "game", tmp_path / "game", ignore=shutil.ignore_patterns("*.pyc"))
    pacman, snake = python(FOLDERS, tmp_path, NUMBA_BOUNDSCHECK="0")
    assert not {pacman, snake} & set(python(FOLDERS, tmp_path, NUMBA_BOUNDSCHECK="1"))
    with (tmp_path / "game" / "pacman" / "homes.py").open("a") as indirectly_imported:
        indirectly_imported.write("EDITED = True\n")
    new_pacman, new_snake = python(FOLDERS, tmp_path, NUMBA_BOUNDSCHECK="0")
    assert new_pacman != pacman
    assert new_snake == snake


def test_a_new_cache_folder_clears_only_its_long_unused_forerunners(tmp_path):
    stale, recent = (tmp_path / f"game.dice-{digit * 16}" for digit in "01")
    others = [tmp_path / f"game.other-{'0' * 16}", tmp_path / "game.dice-notes"]
    for folder in (stale, recent, *others):
        folder.mkdir()
        os.utime(folder, None if folder == recent else (0, 0))
    python("import game.dice", NEUROCADE_CACHE=str(tmp_path))
    assert not stale.exists()
    assert all(folder.exists() for folder in (recent, *others))


KERNEL = """
from game.compiled import cache_of, kernel

@kernel
def double(number):
    return 2 * number

if __name__ == "__main__":
    print(double(21), len(double.stats.cache_hits), cache_of(__name__))
"""


def doubled(folder, cache):
    folder.mkdir()
    (folder / "script.py").write_text(KERNEL)
    variables = os.environ | {"PYTHONPATH": str(SOURCES), "NEUROCADE_CACHE": str(cache)}
    command = [sys.executable, folder / "script.py"]
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert done.stdout.startswith("42 "), done.stderr
    assert [path.name for path in folder.iterdir()] == ["script.py"]
    _, hits, used = done.stdout.strip().split(" ", 2)
    return int(hits), Path(used), done.stderr


def test_copies_share_a_cache_and_one_that_cannot_be_written_stops_nothing(tmp_path):
    cache = tmp_path / "cache"
    hits, used, said = doubled(tmp_path / "first", cache)
    assert (hits, used.parent, said) == (0, cache, "")
    assert doubled(tmp_path / "copy", cache) == (1, used, "")

    shutil.rmtree(used)
    used.touch()  # a file in a folder's place stops even root
    assert doubled(tmp_path / "blocked module", cache) == (0, used, "")

    _, stand_in, said = doubled(tmp_path / "blocked cache", used)
    assert said.count("\n") == 1 and "Set NEUROCADE_CACHE" in said
    assert not stand_in.parent.exists()


@pytest.mark.slow
def test_the_rules_give_the_same_games_uncompiled():
    code = "from tests.game.random_games import digest; print(digest(10))"
    assert python(code, NUMBA_DISABLE_JIT="1") == [digest(10)]
