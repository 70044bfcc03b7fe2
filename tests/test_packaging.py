"""A wheel, built from the sdist and installed by pip, as its user meets it."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

from neurocade.game.core.paths import SOURCES, cache_folder

PACKAGES = ("ai", "game", "neurocade")
DATA = ("assets", "levels", "saves/bundled", "studies")
MODULES = [
    path.relative_to(SOURCES) for name in PACKAGES for path in (SOURCES / name).rglob("*.py")
]


def python(*words, cwd, **variables):
    result = subprocess.run(
        [sys.executable, *words],
        cwd=cwd,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return result


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment borrows this one's dependencies, so nothing is downloaded."""
    root = tmp_path_factory.mktemp("install") / "Zoë é"
    source, place = root / "source", root / "venv"
    for folder in (*PACKAGES, *DATA):
        shutil.copytree(SOURCES / folder, source / folder)
    for path in SOURCES.glob("[!.]*"):
        if path.is_file():
            shutil.copy(path, source)
    (source / "saves" / "private.safetensors").touch()
    python("-m", "build", "--no-isolation", cwd=source)

    venv.create(place, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": place, "platbase": place})
    site, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    flags = ["--no-index", "--no-deps", "--no-compile", "--ignore-installed"]
    wheel = next(source.glob("dist/*.whl"))
    pip = [scripts / "python", "-m", "pip", "install", *flags, wheel]
    subprocess.run(pip, cwd=root, check=True, capture_output=True)
    shutil.rmtree(source)
    return SimpleNamespace(site=site, scripts=scripts)


@pytest.fixture
def user(installed, tmp_path):
    """Runs a command in a folder that holds the user's own game.py and ai.py."""
    work, home = tmp_path / "my work", tmp_path / "my höme"
    work.mkdir()
    for name in ("game.py", "ai.py"):
        (work / name).write_text("MOVE = 0")
    dropped = ("NEUROCADE_", "PYTHONPATH", "XDG_", "SDL_VIDEO", "DISPLAY", "WAYLAND_")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    variables |= {"HOME": str(home), "NEUROCADE_CACHE": str(cache_folder())}
    variables |= {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONIOENCODING": "cp1252"}

    def run(line):
        program, *words = shlex.split(line)
        command = [installed.scripts / program, *words]
        return subprocess.run(
            command, cwd=work, env=variables, capture_output=True, encoding="cp1252", timeout=900
        )

    return SimpleNamespace(run=run, work=work, home=home)


def test_the_wheel_holds_every_module_and_shipped_file_and_nothing_of_the_users(installed):
    data = {f"game/_data/{name}/{file}" for name in DATA for file in files_in(SOURCES / name)}
    wanted = {path.as_posix() for path in MODULES} | data | {"game/_data/config.yaml"}
    found = files_in(installed.site)
    assert {name for name in wanted if "/." not in name} <= found
    assert not [name for name in found if "private" in name]
    assert len({name.casefold() for name in found}) == len(found)


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's folder as Linux does")
def test_the_installed_command_plays_and_trains_and_writes_only_for_the_user(installed, user):
    before = files_in(installed.site)
    played = user.run("neurocade eval pacman dqn --games 1 --json --set pacman.boards_to_win=1")
    assert played.returncode == 0, played.stderr
    dqn, chance = (result["episodes"][0] for result in json.loads(played.stdout)["results"])
    assert dqn["score"] > chance["score"]

    trained = user.run("neurocade train snake --algo neat --size 5x5 --generations 1 --name mine")
    assert trained.returncode == 0, trained.stderr
    best = user.home / ".local/share/neurocade/runs/mine/best.safetensors"
    advice = next(line for line in trained.stdout.splitlines() if line.startswith("Measure it:"))
    assert shlex.split(advice)[3:] == ["eval", "snake", str(best)]
    measured = user.run(f"{advice.partition(':')[2]} neat --size 5x5 --games 2")
    assert measured.returncode == 0, measured.stderr

    unseen = user.run("neurocade play snake")
    assert unseen.returncode == 2
    assert unseen.stderr.count("\n") == 1 and "no display" in unseen.stderr
    assert files_in(installed.site) == before
    assert files_in(user.work) == {"game.py", "ai.py"}


def test_a_users_module_that_hides_a_package_of_ours_is_named(user):
    (user.work / "script.py").write_text("import neurocade")
    assert f"{user.work / 'game.py'} hides Neurocade's own" in user.run("python script.py").stderr

    (user.work / "ai.py").write_text("import game\ndef act(view): return game.MOVE")
    played = user.run("neurocade eval snake ai.py --size 5x5 --games 1")
    assert "ai.py, line 2" in played.stderr and "your own `game` another name" in played.stderr


IMPORT_ALL = """
import importlib, multiprocessing, sys, threading
import main
assert not {"numba", "pygame", "torch", "neat", "matplotlib"} & set(sys.modules), "a heavy start"
import neurocade.cli.play, neurocade.game.ui.arcade
assert not {"torch", "neat", "matplotlib"} & set(sys.modules), "a heavy menu"
for name in sys.argv[1:]:
    importlib.import_module(name)
import pygame
assert not pygame.display.get_init() and not pygame.mixer.get_init()
assert threading.active_count() == 1 and not multiprocessing.active_children()
"""


def test_the_start_is_light_and_no_import_starts_anything(tmp_path, scratch_home):
    names = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in MODULES]
    variables = {"PYTHONPATH": str(SOURCES), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    assert python("-c", IMPORT_ALL, *names, cwd=tmp_path, **variables).stdout == ""
    assert not [*tmp_path.iterdir(), *scratch_home.iterdir()]
