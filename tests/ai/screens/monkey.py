"""Somebody who presses anything, on every screen of the whole window."""

import random
from collections import Counter

import pygame

from neurocade.game.ui.system.inputs import BUTTONS, STICK_AXES, TRIGGERS
from tests.game.ui.player import WAYS_IN

KEYS = [
    *["return"] * 8,
    *["up", "left", "down", "right"] * 3,
    *["tab", "b", "escape"] * 2,
    *["space", "backspace", "delete", "f1", "f5"],
    *"wasdcghzxprtvy125+-",
] * 5 + ["m", "f11"]  # each of the last two writes the settings
SIZES = [(640, 480), (640, 480), (854, 480), (641, 700), (1300, 480)]


class Monkey:
    def __init__(self, player, seed, files, burst=1, hurry=False):
        """Up to `burst` acts fall between two frames.

        In a hurry it does not wait for loading, so that a seed no longer fixes all.
        """
        self.player, self.app, self.chance = player, player.app, random.Random(seed)
        self.files, self.burst, self.hurry = files, burst, hurry
        self.events = Counter()  # the random ones, by the kind of scene that was on top
        self.kinds = Counter()  # the same, by the name of their type
        self.frames = 0
        self._waiting, self._config = [], self.app.preferences.config
        self.weights = {
            self.key: 26,
            self.row: 12,
            self.hotspot: 8,
            self.gamepad: 8,
            self.mouse: 7,
            self.chord: 3,
            self.drop: 2 / burst,
            self.desktop: 2 / burst,
        }

    def visit(self, way_in, acts):
        self.walk(way_in)
        self.chord()  # some screens only load, and are gone by the next frame
        self.frame()
        while acts > 0:
            count = min(acts, self.chance.randint(1, self.chance.choice([1, self.burst])))
            for act in self.chance.choices([*self.weights], [*self.weights.values()], k=count):
                act()
            self.frame()
            acts -= count

    def walk(self, way_in):
        """From the main menu. A step is a row, a key in lower case, or a function of the player."""
        app, player = self.app, self.player
        app.restack(app.scenes[:1])
        app.preferences.config = self._config  # or the way might lead elsewhere
        app.preferences.use({})
        first = way_in[0]
        for step in [WAYS_IN[first], *way_in] if first in WAYS_IN else way_in:
            self.settle()
            if callable(step):
                step(player)
            elif step.islower():
                player.press(step)
            elif step in (labels := [row.label for row in getattr(app.scene, "rows", list)()]):
                app.scene.focus = labels.index(step)
                player.hold("return")
                self.post(pygame.KEYUP, key=pygame.K_RETURN, mod=0)

    def settle(self):
        if self.app.jobs:
            self.player.settle(drawing=False)
            self.app.frame(0)

    def frame(self):
        """As `App.frame` takes events from the queue, but noting which scene gets each."""
        for event in self._waiting:
            self.events[type(self.app.scene)] += 1
            self.kinds[pygame.event.event_name(event.type)] += 1
            self.app.handle(event)
        self._waiting.clear()
        self.app.frame(self.chance.choice([0, 1 / 60, 0.1, 0.1, 1]))
        self.frames += 1
        if not (self.hurry and self.chance.random() < 0.6):
            self.settle()

    def post(self, kind, **details):
        self._waiting.append(pygame.Event(kind, details))

    def point(self):
        return tuple(self.chance.randrange(side) for side in self.app.page.size)

    def click(self, position):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=position, button=pygame.BUTTON_LEFT)

    def key(self, mod=0):
        key, down, up = pygame.key.key_code(self.chance.choice(KEYS)), pygame.KEYDOWN, pygame.KEYUP
        for kind in self.chance.choices([(down, up), (down,), (up,)], [8, 1, 1])[0]:
            self.post(kind, key=key, mod=mod, unicode="")

    def chord(self):
        self.key(self.chance.choice([pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_LALT]))
        self.post(pygame.TEXTINPUT, text=self.chance.choice(["7", "é", " ", "../", "<b>"]))

    def row(self):
        if buttons := getattr(self.app.scene, "buttons", None):
            place = self.chance.choice(buttons)
            self.click((self.chance.randrange(place.left, place.right), place.centery))

    def hotspot(self):
        if spots := self.app.scene.hotspots:
            self.click(self.chance.choice(spots)[0].center)

    def gamepad(self):
        chance, post, pad = self.chance, self.post, self.chance.randrange(2)
        if chance.random() < 0.4:
            axis, value = chance.choice([*STICK_AXES, *TRIGGERS]), chance.choice([-32768, 0, 32767])
            post(pygame.CONTROLLERAXISMOTION, axis=axis, value=value, instance_id=pad)
            return
        button = chance.choice(list(BUTTONS))
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            post(kind, button=button, instance_id=pad)

    def mouse(self):
        post, button = self.post, self.chance.choice([1, 1, 3])
        if self.chance.random() < 0.2:
            post(pygame.MOUSEWHEEL, x=0, y=self.chance.choice([-3, -1, 1]))
            return
        start, end, steps = pygame.Vector2(self.point()), self.point(), self.chance.randint(1, 24)
        stroke = [tuple(map(int, start.lerp(end, step / steps))) for step in range(steps + 1)]
        post(pygame.MOUSEBUTTONDOWN, pos=stroke[0], button=button)
        for place in stroke[1:]:
            post(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(1, 0, 0))
        post(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def drop(self):
        self.post(pygame.DROPFILE, file=str(self.chance.choice(self.files)))

    def desktop(self):
        if self.chance.random() < 0.5:
            self.app.screen.window.size = self.chance.choice(SIZES)
        else:
            self.post(self.chance.choice([pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED]))
