"""Neurocade as its user meets it: a wheel built from the sdist, an editable install, a checkout."""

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
LINKS = ("neurocade/ai", "neurocade/game")
MODULES = [  # as they are installed
    Path("neurocade", path.relative_to(SOURCES).as_posix().removeprefix("neurocade/"))
    for name in PACKAGES
    for pattern in ("*.py", "defaults.yaml")
    for path in (SOURCES / name).rglob(pattern)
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


def copy_checkout(source, with_links=True):
    """Without links, it is as git leaves it on Windows: each is a file that holds its target."""
    for folder in (*PACKAGES, *DATA):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(SOURCES / folder, source / folder, symlinks=True, ignore=ignored)
    for path in SOURCES.glob("[!.]*"):
        if path.is_file():
            shutil.copy(path, source)
    for link in () if with_links else LINKS:
        (source / link).unlink()
        (source / link).write_text(f"../{Path(link).name}")
    (source / "saves" / "private.safetensors").touch()
    return source


def install(place, *what):
    """The environment borrows this one's dependencies, so nothing is downloaded."""
    venv.create(place, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": place, "platbase": place})
    site, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    flags = ["--no-index", "--no-deps", "--no-compile", "--no-build-isolation", "-I"]
    pip = [scripts / "python", "-m", "pip", "install", *flags, *what]
    subprocess.run(pip, cwd=place, check=True, capture_output=True)
    return SimpleNamespace(site=site, scripts=scripts)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    root = tmp_path_factory.mktemp("install") / "Zoë é"
    source = copy_checkout(root / "source")
    python("-m", "build", "--no-isolation", cwd=source)
    environment = install(root / "venv", *source.glob("dist/*.whl"))
    shutil.rmtree(source)
    return environment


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

    def run(line, scripts=installed.scripts):
        program, *words = shlex.split(line)
        command = [scripts / program, *words]
        return subprocess.run(
            command, cwd=work, env=variables, capture_output=True, encoding="cp1252", timeout=900
        )

    return SimpleNamespace(run=run, work=work, home=home)


def test_the_wheel_holds_every_module_and_shipped_file_and_nothing_of_the_users(installed):
    data = {f"neurocade/_data/{name}/{file}" for name in DATA for file in files_in(SOURCES / name)}
    wanted = {path.as_posix() for path in MODULES} | data | {"neurocade/_data/config.yaml"}
    found = files_in(installed.site)
    assert {name for name in wanted if "/." not in name} <= found
    assert not [name for name in found if "private" in name]
    top_level = {name.partition("/")[0].partition("-")[0] for name in found}
    assert top_level == {"neurocade", "borrowed.pth"}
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
    assert shlex.split(advice)[3:] == ["eval", "snake", str(best), "--level", "5x5"]
    measured = user.run(f"{advice.partition(':')[2]} neat --games 2")
    assert measured.returncode == 0, measured.stderr

    unseen = user.run("neurocade play snake")
    assert unseen.returncode == 2
    assert unseen.stderr.count("\n") == 1 and "no display" in unseen.stderr
    assert files_in(installed.site) == before
    assert files_in(user.work) == {"game.py", "ai.py"}


SCRIPT = """
import ai, game, neurocade
from neurocade import Ghost, PacManView, SnakeView, View
def act(view): return game.MOVE + ai.MOVE
def reward(before, move, after): return game.MOVE + ai.MOVE
if __name__ == "__main__": print(neurocade.__file__, act(None))
"""
PLAY = "eval snake script.py --size 5x5 --games 1"


def check_own_game_and_ai(user, scripts, package):
    (user.work / "script.py").write_text(SCRIPT)
    imported = user.run("python script.py", scripts)
    assert imported.stdout == f"{package / '__init__.py'} 0\n", imported.stderr
    played = user.run(f"neurocade {PLAY}", scripts)
    assert played.returncode == 0, played.stderr


def test_scripts_and_plugins_can_have_their_own_game_and_ai(installed, user):
    check_own_game_and_ai(user, installed.scripts, installed.site / "neurocade")


@pytest.mark.parametrize("with_links", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_so_they_can_with_an_editable_install(user, tmp_path, with_links):
    source = copy_checkout(tmp_path / "source", with_links)
    (source / "cli.py").write_text("raise SystemExit('the user keeps this in the checkout')")
    scripts = install(tmp_path / "venv", "--editable", source).scripts
    check_own_game_and_ai(user, scripts, source / "neurocade")


def test_so_can_a_file_of_senses_under_main_py(user):
    (user.work / "script.py").write_text(SCRIPT)
    (user.work / "neat.py").write_text("raise SystemExit('this is not neat-python')")
    line = "train snake --algo neat --size 5x5 --generations 1 --senses script.py --out run"
    small = "--set neat.population=10 --set neat.heats=[] --set 'validation.snake=[{games: 1}]'"
    python(SOURCES / "main.py", *shlex.split(f"{line} {small}"), cwd=user.work)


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
    sources = [path.with_suffix("") for path in MODULES if path.suffix == ".py"]
    names = [".".join(path.parts).removesuffix(".__init__") for path in sources]
    variables = {"PYTHONPATH": str(SOURCES), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    assert python("-c", IMPORT_ALL, *names, cwd=tmp_path, **variables).stdout == ""
    assert not [*tmp_path.iterdir(), *scratch_home.iterdir()]


COMMAND_AFTER = "import sys; {}; from neurocade.cli.app import main; print(main(sys.argv[1:]))"


def test_plain_pygame_over_pygame_ce_gets_the_cure():
    script = COMMAND_AFTER.format("import pygame; del pygame.IS_CE")
    result = python("-c", script, "play", "snake", cwd=SOURCES, PYGAME_HIDE_SUPPORT_PROMPT="1")
    assert result.stdout == "2\n" and "uninstall -y pygame pygame-ce" in result.stderr


def test_every_shipped_network_plays_without_torch_and_training_names_it():
    script = COMMAND_AFTER.format("sys.modules['torch'] = None")
    names = [path.stem for path in (SOURCES / "saves/bundled/snake").glob("*.safetensors")]
    flags = "--size", "6x6", "--games", "1", "--rival", "greedy"  # duel-champion needs a rival
    assert python("-c", script, "eval", "snake", *names, *flags, cwd=SOURCES).stdout[-2:] == "0\n"
    refused = python("-c", script, "train", "snake", "--algo", "dqn", cwd=SOURCES)
    assert refused.stdout == "2\n" and "needs torch" in refused.stderr
