"""The compile cache, and the rules under numba's other modes. Each needs a process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from neurocade.game.core.paths import SOURCES
from tests.game.random_games import digest

FOLDERS = """
from neurocade.game.core.compiled import cache_of
print(*(cache_of(f"neurocade.game.{game}.rules").name for game in ("pacman", "snake")))
"""


def python(code, folder=SOURCES, **variables):
    environment = os.environ | {"PYTHONPATH": str(folder)} | variables
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_the_cache_key_follows_imports_and_the_bounds_check(tmp_path):
    for package in ("game", "neurocade"):
        shutil.copytree(SOURCES / package, tmp_path / package, symlinks=True)
    pacman, snake = python(FOLDERS, tmp_path, NUMBA_BOUNDSCHECK="0")
    assert not {pacman, snake} & set(python(FOLDERS, tmp_path, NUMBA_BOUNDSCHECK="1"))
    with (tmp_path / "game" / "pacman" / "maze_text.py").open("a") as indirectly_imported:
        indirectly_imported.write("EDITED = True\n")
    new_pacman, new_snake = python(FOLDERS, tmp_path, NUMBA_BOUNDSCHECK="0")
    assert new_pacman != pacman
    assert new_snake == snake


def test_a_new_cache_folder_clears_only_its_long_unused_forerunners(tmp_path):
    stale, recent = (tmp_path / f"neurocade.game.core.rng-{digit * 16}" for digit in "01")
    others = [
        tmp_path / f"neurocade.game.other-{'0' * 16}",
        tmp_path / "neurocade.game.core.rng-notes",
    ]
    for folder in (stale, recent, *others):
        folder.mkdir()
        os.utime(folder, None if folder == recent else (0, 0))
    code = "from neurocade.game.core.rng import Rng, seed_rng; seed_rng(Rng.blank(), 0)"
    python(code, NEUROCADE_CACHE=str(tmp_path))
    assert not stale.exists()
    assert all(folder.exists() for folder in (recent, *others))


KERNEL = """
from neurocade.game.core.compiled import cache_of, kernel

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


def test_a_kernel_whose_file_is_edited_before_its_first_call_spoils_no_cache(tmp_path):
    script = tmp_path / "script.py"
    edit = "open(__file__, 'r+').write(open(__file__).read().replace('2 * n', '3 * n'))"
    script.write_text(KERNEL.replace("    print(", f"    {edit}\n    print("))
    code = f"import subprocess, sys; subprocess.run([sys.executable, {str(script)!r}])"
    answers = [python(code, NEUROCADE_CACHE=str(tmp_path))[0] for _ in range(2)]
    assert answers == ["42", "63"]


SHAPES = """
from neurocade.game.core.compiled import kernel
{}

@kernel
def size():
    return {}
"""
SHARED_LOOP = """
from importlib import import_module
from neurocade.game.core.compiled import kernel

def twice(size):
    @kernel
    def both():
        return 2 * size()
    return both

both = twice(import_module("toy.shapes").size)
print(both(), len(both.stats.cache_hits))
"""


def toy_runs(folder, imports, value):
    """Gives a function that runs a loop over the kernel of a package that it does not import."""
    (folder / "toy").mkdir()
    (folder / "toy" / "shapes.py").write_text(SHAPES.format(imports, value))
    (folder / "loop.py").write_text(SHARED_LOOP)

    def run(side):
        (folder / "toy" / "sizes.py").write_text(f"SIDE = {side}")
        variables = {"NEUROCADE_CACHE": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        return python("import loop", folder, PYTHONPATH=str(SOURCES), **variables)

    return run


@pytest.mark.parametrize(
    ("imports", "value"),
    [("import toy.sizes", "toy.sizes.SIDE"), ("if True:\n    from .sizes import SIDE", "SIDE")],
)
def test_an_edit_behind_any_kind_of_import_compiles_a_shared_loop_again(tmp_path, imports, value):
    run = toy_runs(tmp_path, imports, value)
    assert [run(3), run(4), run(3)] == [["6", "0"], ["8", "0"], ["6", "1"]]


@pytest.mark.parametrize(("files", "share"), [("*.nbi", 0), ("*.nbc", 0.5)])
def test_an_emptied_or_cut_cache_file_is_compiled_again(tmp_path, files, share):
    run = toy_runs(tmp_path, "from . import sizes", "sizes.SIDE")
    run(3)
    (file,) = (tmp_path / "cache").rglob(files)
    os.truncate(file, int(share * file.stat().st_size))
    assert [run(3), run(3)] == [["6", "0"], ["6", "1"]]


@pytest.mark.slow
def test_the_rules_give_the_same_games_uncompiled():
    code = "from tests.game.random_games import digest; print(digest(10))"
    assert python(code, NUMBA_DISABLE_JIT="1") == [digest(10)]
