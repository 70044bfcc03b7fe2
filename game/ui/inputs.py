"""Keys, gamepad buttons and sticks, as presses and releases of named actions."""

from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from game.controller import PLAYER, RIVAL, Seat
from game.directions import Direction
from game.ui.keys import key_name, shown_name
from game.ui.preferences import Preferences

DIRECTIONS = {direction.name.lower(): direction for direction in Direction}
SEAT_ACTIONS = (*DIRECTIONS, "ai", "agents")
MENU_KEYS = {name: name for name in DIRECTIONS} | {"space": "confirm", "backspace": "back"}
FIXED_KEYS = {"return": "confirm", "enter": "confirm", "escape": "back"}
DESKTOP_KEYS = pygame.KMOD_ALT | pygame.KMOD_CTRL | pygame.KMOD_GUI  # Alt+Tab is not Tab
BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: ("up", "Up"),
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: ("left", "Left"),
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: ("down", "Down"),
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: ("right", "Right"),
    pygame.CONTROLLER_BUTTON_A: ("confirm", "A"),
    pygame.CONTROLLER_BUTTON_B: ("back", "B"),
    pygame.CONTROLLER_BUTTON_X: ("agents", "X"),
    pygame.CONTROLLER_BUTTON_Y: ("ai", "Y"),
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: ("slower", "LB"),
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: ("faster", "RB"),
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: ("brain", "RS"),
    pygame.CONTROLLER_BUTTON_START: ("pause", "Start"),
    pygame.CONTROLLER_BUTTON_BACK: ("restart", "Back"),
}
TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ("rewind", "LT"),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ("step", "RT"),
}
BUTTON_NAMES = dict([*BUTTONS.values(), *TRIGGERS.values()])
STICK_AXES = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
PUSHED, LET_GO = 0.55, 0.35  # of the stick's reach; the gap keeps it from chattering
FIRST_REPEAT, NEXT_REPEAT = 0.4, 0.09  # seconds, for a direction held in a menu


class Press(NamedTuple):
    action: str
    down: bool


def _pad_of(event: pygame.Event) -> int:
    return getattr(event, "instance_id", 0)


def seat_of(action: str) -> tuple[Seat, str]:
    """Whose action it is, and its plain name: `rival_up` is the rival's `up`."""
    plain = action.removeprefix("rival_")
    return PLAYER if plain == action else RIVAL, plain


def action_of(seat: Seat, plain: str) -> str:
    return plain if seat == PLAYER else f"rival_{plain}"


class Inputs:
    def __init__(self, preferences: Preferences) -> None:
        controller.init()
        self._preferences = preferences
        self._pads: list[controller.Controller] = []  # SDL reports only those held open
        self._on_gamepad = False
        self._sticks: dict[int, tuple[list[float], str]] = {}  # by gamepad: x and y, and the action
        self._pad_order: list[int] = []  # as first used: the second one is the second person's
        self._held, self._repeat_in = "", 0.0
        self._pulled: set[str] = set()  # the actions of the triggers that are down

    def label(self, action: str) -> str:
        """The key or button for an action, on whichever was used last."""
        seat, plain = seat_of(action)
        if self._on_gamepad and plain in BUTTON_NAMES and len(self._pad_order) > (seat == RIVAL):
            return BUTTON_NAMES[plain]
        if seat == RIVAL and plain in DIRECTIONS:
            return shown_name(self._preferences.window.keys[plain][-1])
        fixed = {"confirm": "Enter", "back": "Esc"} | {way: way.title() for way in DIRECTIONS}
        return fixed.get(action) or shown_name(self._preferences.window.keys[action][-1])

    def read(self, event: pygame.Event, in_menu: bool, two_people: bool = False) -> list[Press]:
        presses = []
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._on_gamepad = False
            presses = self._read_key(event, in_menu, two_people)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            self._on_gamepad = True
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            presses = [Press(BUTTONS[event.button][0], down)] if event.button in BUTTONS else []
            presses = self._of_pad(event, presses, two_people)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in STICK_AXES:
            presses = self._of_pad(event, self._read_stick(event), two_people)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in TRIGGERS:
            presses = self._read_trigger(event)
        elif event.type in (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED):
            found = filter(controller.is_controller, range(controller.get_count()))
            self._pads = [controller.Controller(index) for index in found]
            if event.type == pygame.CONTROLLERDEVICEREMOVED:
                self._pad_order = [pad for pad in self._pad_order if pad != _pad_of(event)]
            self.stop_repeating()
        for action, down in presses:
            if down and in_menu and action in DIRECTIONS:
                self._held, self._repeat_in = action, FIRST_REPEAT
            elif action == self._held:
                self.stop_repeating()
        return presses

    def repeats(self, seconds: float) -> list[Press]:
        self._repeat_in -= seconds
        if not self._held or self._repeat_in > 0:
            return []
        self._repeat_in = NEXT_REPEAT
        return [Press(self._held, True)]

    def stop_repeating(self) -> None:
        self._held = ""

    def _read_trigger(self, event: pygame.Event) -> list[Press]:
        action = TRIGGERS[event.axis][0]
        was_down = action in self._pulled
        if (event.value / 32767 > (LET_GO if was_down else PUSHED)) == was_down:
            return []
        self._pulled ^= {action}
        self._on_gamepad = True
        return [Press(action, not was_down)]

    def _of_pad(self, event: pygame.Event, presses: list[Press], two_people: bool) -> list[Press]:
        pad = _pad_of(event)
        if presses and pad not in self._pad_order:
            self._pad_order.append(pad)
        if not two_people or self._pad_order[1:2] != [pad]:
            return presses
        return [Press(action_of(RIVAL, a) if a in SEAT_ACTIONS else a, down) for a, down in presses]

    def _read_key(self, event: pygame.Event, in_menu: bool, two_people: bool) -> list[Press]:
        down, name = event.type == pygame.KEYDOWN, key_name(event.key)
        if down and event.mod & DESKTOP_KEYS:
            return []
        bindings = self._preferences.window.keys
        actions = {key: action for action, keys in bindings.items() for key in keys}
        if two_people:
            actions |= {k: action_of(RIVAL, way) for way in DIRECTIONS for k in bindings[way][1:]}
        actions |= FIXED_KEYS | (MENU_KEYS if in_menu else {})
        return [Press(actions[name], down)] if name in actions else []

    def _read_stick(self, event: pygame.Event) -> list[Press]:
        stick, before = self._sticks.setdefault(_pad_of(event), ([0.0, 0.0], ""))
        stick[STICK_AXES.index(event.axis)] = event.value / 32767
        x, y = stick
        reach = {"left": -x, "right": x, "up": -y, "down": y}
        now = max(reach, key=reach.__getitem__)
        if before and reach[before] > max(LET_GO, reach[now] - (PUSHED - LET_GO)):
            return []
        now = now if reach[now] > PUSHED else ""
        self._sticks[_pad_of(event)] = stick, now
        self._on_gamepad |= bool(now)
        return [press for press in (Press(before, False), Press(now, True)) if press.action]
