import json
import os
import shutil
import subprocess
import sys
import zipfile

from game.paths import SOURCES

PACKAGES = ("ai", "game", "neurocade")
DATA = ("assets", "levels", "saves/bundled")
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


def test_the_wheel_holds_every_module_and_shipped_file_and_runs_from_anywhere(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in (*PACKAGES, *DATA):
        shutil.copytree(SOURCES / folder, source / folder)
    for path in SOURCES.glob("[!.]*"):
        if path.is_file():
            shutil.copy(path, source)
    (source / "saves" / "private.safetensors").touch()
    python("-m", "build", "--wheel", "--no-isolation", cwd=source)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        names = set(wheel.namelist())
        wheel.extractall(site)

    shipped = [path for name in DATA for path in (SOURCES / name).rglob("[!.]*") if path.is_file()]
    data = {f"game/_data/{path.relative_to(SOURCES).as_posix()}" for path in shipped}
    assert {path.as_posix() for path in MODULES} | data | {"game/_data/config.yaml"} <= names
    assert not [name for name in names if "private" in name]
    entry_points = next(site.glob("*.dist-info/entry_points.txt")).read_text()
    assert "neurocade = neurocade.cli.app:main" in entry_points

    script = "from game import paths; from neurocade.cli.app import main; assert paths.INSTALLED;"
    listed = python("-c", script + "main(['agents', '--json'])", cwd=tmp_path, PYTHONPATH=str(site))
    assert ("snake", "neat") in [(card["game"], card["name"]) for card in json.loads(listed.stdout)]


IMPORT_ALL = """
import importlib, multiprocessing, sys, threading
import main
assert not {"numba", "pygame", "torch", "neat", "matplotlib"} & set(sys.modules), "a heavy start"
import neurocade.cli.play, game.ui.arcade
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
