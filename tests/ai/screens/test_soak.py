"""Somebody who presses anything, on every screen of the whole window. Nothing may raise."""

import random
import shutil
from collections import Counter
from types import SimpleNamespace

import pygame
import pytest

from game.config import default_config
from game.paths import SOURCES
from game.ui.inputs import BUTTONS, STICK_AXES, TRIGGERS
from tests.ai.screens.training.lab import TINY
from tests.ai.training.test_run import finish, start

KEYS = [
    *["return"] * 8,
    *["up", "left", "down", "right"] * 3,
    *["tab", "b", "escape"] * 2,
    *["space", "backspace", "delete", "f1", "f5"],
    *"wasdcghzxprmtvy125+-",
]
SIZES = [(640, 480), (640, 480), (854, 480), (641, 700), (1300, 480)]
QUICK = [*TINY, "pacman.lives=1", "snake.level=8x8"]
LIGHT = ["window.agent.pacman=neat", "window.agent.snake=dqn"]
WAYS_IN = [  # rows, and in lower case, keys
    ["Pac-Man", "Play", "b"],
    ["Continue"],
    ["Snake", "Play", "b", "up"],
    ["Snake", "AI agent", "down", "right"],
    ["Play against the AI", "Play", "tab", "b"],
    ["Play against the AI", "down", "right", "Play", "up"],
    ["Train an agent", "Advanced"],
    ["Train an agent", "Your runs", "return"],
    ["Race", "Start"],
    ["Level editor", "return"],
    ["Recordings", "return", "b"],
    ["Recordings", "return", "p"],
    ["High scores"],
    ["Help"],
    ["Settings", "Keys"],
]
ALWAYS_REACHED = {"Play", "CardScene", "Advanced", "Live", "Race", "Editor", "Viewer", "KeysMenu"}


class DeadErrand:
    """In place of a child process."""

    running, news, order, problem = False, None, "", "It was not started."

    def __init__(self, *_):
        pass

    def close(self):
        pass


class Monkey:
    def __init__(self, open_arcade, seed, files, hurry):
        """In a hurry it does not wait for loading, so that a seed no longer fixes all."""
        self.open, self.chance, self.files, self.hurry = (
            open_arcade,
            random.Random(seed),
            files,
            hurry,
        )
        self.player, self.seen = open_arcade(), Counter()
        self.weights = {
            self.key: 26,
            self.row: 20,
            self.hotspot: 10,
            self.wait: 16,
            self.gamepad: 8,
            self.mouse: 7,
            self.chord: 3,
            self.drop: 2,
            self.desktop: 2,
        }

    def visit(self, way_in, steps):
        app = self.player.app
        app.restack(app.scenes[:1])
        app.preferences.use({"window.keys": default_config().tree["window"]["keys"]})
        for step in way_in:
            if step.islower():
                self.player.press(step)
            elif step in [row.label for row in app.scene.rows()]:
                self.player.choose(step)
            self.player.settle()
        for act in self.chance.choices(list(self.weights), list(self.weights.values()), k=steps):
            if self.player.app.scenes and not (self.hurry and self.chance.random() < 0.6):
                self.player.settle()
            if self.player.app.scenes:
                self.seen[type(self.player.scene).__name__] += 1
                act()
            if not self.player.app.scenes:
                self.player = self.open()

    def point(self):
        return tuple(self.chance.randrange(side) for side in self.player.app.page.size)

    def key(self):
        player = self.player
        act = self.chance.choices([player.press, player.hold, player.let_go], [8, 1, 1])[0]
        act(self.chance.choice(KEYS))

    def chord(self):
        mod = self.chance.choice([pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_LALT])
        self.player.press(self.chance.choice(KEYS), mod=mod)
        self.player.post(pygame.TEXTINPUT, text=self.chance.choice(["7", "é", " ", "../", "<b>"]))

    def row(self):
        if rows := getattr(self.player.scene, "visible_rows", list)():
            place = self.chance.choice(rows)[1]
            self.player.click_at((self.chance.randrange(place.left, place.right), place.centery))

    def hotspot(self):
        if spots := self.player.scene.hotspots:
            self.player.click_at(self.chance.choice(spots)[0].center)

    def wait(self):
        self.player.wait(self.chance.choice([0.25, 0.5, 2]), frame=0.25)

    def gamepad(self):
        chance, post, pad = self.chance, self.player.post, self.chance.randrange(2)
        if chance.random() < 0.4:
            axis, value = chance.choice([*STICK_AXES, *TRIGGERS]), chance.choice([-32768, 0, 32767])
            post(pygame.CONTROLLERAXISMOTION, axis=axis, value=value, instance_id=pad)
            return
        button = chance.choice(list(BUTTONS))
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            post(kind, button=button, instance_id=pad)

    def mouse(self):
        post, button = self.player.post, self.chance.choice([1, 1, 3])
        if self.chance.random() < 0.2:
            post(pygame.MOUSEWHEEL, x=0, y=self.chance.choice([-3, -1, 1]))
            return
        post(pygame.MOUSEBUTTONDOWN, pos=self.point(), button=button)
        post(pygame.MOUSEMOTION, pos=self.point(), rel=(0, 0), buttons=(1, 0, 0))
        post(pygame.MOUSEBUTTONUP, pos=self.point(), button=button)

    def drop(self):
        self.player.post(pygame.DROPFILE, file=str(self.chance.choice(self.files)))

    def desktop(self):
        if self.chance.random() < 0.5:
            self.player.resize(self.chance.choice(SIZES))
        else:
            self.player.post(
                self.chance.choice([pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
            )


@pytest.fixture
def monkey(arcade, monkeypatch, tmp_path, scratch_home):
    for user in ("session", "card"):
        monkeypatch.setattr(f"ai.screens.training.{user}.Errand", DeadErrand)
    monkeypatch.setattr("game.ui.scenes.recording_menu.save_clip", lambda *_: None)
    finish(start(scratch_home / "runs" / "mine", "neat", generations=2))
    samples = list((SOURCES / "tests" / "game" / "recording" / "samples").glob("*.replay"))
    shutil.copytree(samples[0].parent, scratch_home / "recordings")
    texts = {
        "maze.txt": "#######\n#P.o.G#\n#######\n",
        "bad.txt": "?",
        "bad.replay": "?",
        "x.json": "{",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    agents = (SOURCES / "saves" / "bundled").glob("*/*neat.safetensors")
    files = sorted([*samples, *agents, *tmp_path.iterdir(), tmp_path, tmp_path / "gone"])

    def make(seed, *settings, more_files=(), hurry=False):
        chance = random.Random(seed)
        seeds = SimpleNamespace(SystemRandom=lambda: chance)
        monkeypatch.setattr("game.ui.drive.random", seeds)
        return Monkey(
            lambda: arcade(*QUICK, *settings, whole=True), seed, [*files, *more_files], hurry
        )

    return make


def test_a_short_soak(monkey):
    visitor = monkey(0, *LIGHT)
    for way_in in WAYS_IN:
        visitor.visit(way_in, 25)
    assert visitor.seen.keys() >= ALWAYS_REACHED


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 7))
def test_a_long_soak_with_plug_ins(monkey, seed, tmp_path, scratch_home):
    plugins = {"bot.py": "view.legal[0]", "broken.py": "1 / 0"}
    for name, answer in plugins.items():
        (tmp_path / name).write_text(f"def act(view): return {answer}")
    more_files = [*(tmp_path / name for name in plugins), scratch_home / "runs" / "mine"]
    visitor = monkey(seed, more_files=more_files, hurry=seed % 2)
    for way_in in WAYS_IN * 2:
        visitor.visit(way_in, 50)
    assert visitor.seen.keys() >= ALWAYS_REACHED
