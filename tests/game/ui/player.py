"""Drives the whole app as a player does, through pygame's event queue, on a clock of its own."""

import time

import pygame

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.screens.arcade import whole_arcade
from neurocade.game.core.config import load_config
from neurocade.game.ui.arcade import build_arcade
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.system.warm_up import Compiler
from neurocade.game.ui.title import Title
from neurocade.game.ui.widgets.menu import GridScene

FRAME = 1 / 60
WAYS_IN = {  # the rows that lie one screen below the main menu, and the way to that screen
    **dict.fromkeys(("Recordings", "High scores"), "Your games"),
    **dict.fromkeys(("Be the ghost", "Two players", "Race"), "Versus"),
    "Daily game": "Challenges",
    "Watch it evolve": "Train an agent",
}
PATIENCE = 180  # seconds; with a cold cache, loading compiles


class Player:
    def __init__(
        self, *settings, size=(640, 480), registry=None, compiler=None, whole=False, **parts
    ):
        """With `whole`, it has every screen. `parts` are those of `build_arcade`."""
        config, build = load_config(assignments=settings), whole_arcade if whole else build_arcade
        self.app = build(config, registry or AgentRegistry(config), compiler or Compiler(), **parts)
        pygame.event.clear()
        self.resize(size)

    @property
    def scene(self):
        return self.app.scene

    @property
    def play(self):
        return next(scene for scene in self.app.scenes if isinstance(scene, Play))

    @property
    def live(self):
        return self.play.live

    @property
    def state(self):
        return self.live.match.state

    @property
    def notices(self):
        return list(self.app.notices.showing)

    def post(self, kind, **details):
        """An event takes no game time."""
        pygame.event.post(pygame.Event(kind, details))
        self.app.frame(0)

    def hold(self, key, mod=0):
        self.post(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod, unicode="")

    def let_go(self, key):
        self.post(pygame.KEYUP, key=pygame.key.key_code(key), mod=0)

    def press(self, *keys, mod=0):
        for key in keys:
            self.hold(key, mod)
            self.let_go(key)

    def type(self, words):
        for letter in words:
            self.post(pygame.KEYDOWN, key=ord(letter.lower()), mod=0, unicode=letter)
            self.post(pygame.TEXTINPUT, text=letter)

    def push_button(self, *names):
        for name in names:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
            self.post(pygame.CONTROLLERBUTTONDOWN, button=button)
            self.post(pygame.CONTROLLERBUTTONUP, button=button)

    def click_at(self, position):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=position, button=pygame.BUTTON_LEFT)
        self.app.frame(0)

    def click(self, label, across=0.9):
        place = next(place for row, place in self.scene.visible_rows() if row.label == label)
        self.click_at((place.left + round(place.width * across), place.centery))

    def click_hint(self, action):
        self.click_at(next(place for place, each in self.scene.hotspots if each == action).center)

    def choose(self, label, key="return"):
        """Walk to a menu row, and press a key on it."""
        if isinstance(self.scene, Title) and label in WAYS_IN:
            self.choose(WAYS_IN[label])
        scene = self.scene
        labels = [row.label for row in scene.rows()]
        goal, tops = labels.index(label), range(len(labels))
        if isinstance(scene, GridScene):
            tops = [place.top for place in scene.places(len(labels))]
        for _ in labels:
            if scene.focus != goal:
                self.press("right" if tops[scene.focus] == tops[goal] else "down")
        assert scene.focus == goal
        self.press(key)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.settle()

    def resize(self, size):
        self.app.screen.window.size = size
        self.app.frame(0)

    def wait(self, seconds, frame=FRAME):
        for _ in range(round(seconds / frame)):
            self.app.frame(frame)

    def wait_until(self, condition, seconds=60, frame=FRAME):
        """Frames do not count while a job runs, as its time depends on the computer."""
        frames, deadline = round(seconds / frame), time.monotonic() + PATIENCE
        while not condition():
            assert frames, f"still waiting after {seconds} s of game time"
            self.app.frame(frame)
            if not (self.app.jobs and time.monotonic() < deadline):
                frames -= 1

    def settle(self, drawing=True):
        """Let all loading finish, while game time stands still."""
        deadline = time.monotonic() + PATIENCE
        while self.app.jobs:
            assert time.monotonic() < deadline, "a job never finished"
            time.sleep(0.01 if drawing else 0.001)
            self.app.frame(0) if drawing else self.app.jobs.poll()

    def start(self, game, agent=None, seed=1, rival=None):
        self.app.push(Starting(self.app, game, agent, seed, rival))
        self.settle()
        return self

    def screenshot(self, path):
        self.app.frame(0)
        pygame.image.save(self.app.screen.surface, path)
