"""Keys, gamepad buttons and sticks, as presses and releases of named actions."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.directions import Direction
from neurocade.game.ui.system.keyboard import Bindings, Keyboard, read_layout
from neurocade.game.ui.system.storage import Preferences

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
    pygame.CONTROLLER_BUTTON_LEFTSTICK: ("opponent_brain", "LS"),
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
    """An action, and whether its key went down or up."""

    action: str
    down: bool


class PadControl(NamedTuple):
    """A button or stick direction that is held on one gamepad."""

    pad: int
    action: str
    is_axis: bool  # the stick and the pad steer alike, and are let go apart


def _pad_of(event: pygame.Event) -> int:
    return getattr(event, "instance_id", 0)


def seat_of(action: str) -> tuple[Seat, str]:
    """Return whose action it is, and its plain name: `rival_up` is the rival's `up`."""
    plain = action.removeprefix("rival_")
    return PLAYER if plain == action else RIVAL, plain


def action_of(seat: Seat, plain: str) -> str:
    return plain if seat == PLAYER else f"rival_{plain}"


class Gamepads:
    """The gamepads that are plugged in, and whose each is: the first used is the player's."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._open: list[controller.Controller] = []  # SDL reports only those held open
        self._models: dict[int, str] = {}  # by gamepad. SDL renumbers one that comes back
        self._seated: dict[Seat, int] = {}
        self._gone: set[int] = set()
        try:
            controller.init()
        except pygame.error as error:
            warn(f"Gamepads cannot be used ({error}).")

    def open_all(self) -> None:
        """Open whatever is plugged in now. SDL renumbers the rest when a gamepad is unplugged."""
        opened = []
        for index in range(controller.get_count()):
            try:
                if controller.is_controller(index):
                    opened.append(controller.Controller(index))
                    # `as_joystick` would use the index that the gamepad had when first opened.
                    stick = pygame.joystick.Joystick(index)
                    self._models[stick.get_instance_id()] = stick.get_guid()
            except pygame.error as error:
                self._warn(f"A gamepad cannot be opened ({error}). Plug it in again.")
        self._open = opened

    def remove(self, pad: int) -> None:
        """Leave an unplugged gamepad's seat empty. The other gamepad keeps its own."""
        self._gone.add(pad)

    def is_seated(self, seat: Seat) -> bool:
        return seat in self._seated and self._seated[seat] not in self._gone

    def is_rivals(self, pad: int) -> bool:
        return self._seated.get(RIVAL) == pad

    def use(self, pad: int) -> None:
        """Give an empty seat to a gamepad that has none: at best, one that its model has left."""
        seats: tuple[Seat, ...] = (PLAYER, RIVAL)
        empty = [seat for seat in seats if not self.is_seated(seat)]
        if empty and pad not in self._seated.values():
            left = {seat: self._models.get(old) for seat, old in self._seated.items()}
            self._seated[min(empty, key=lambda s: left.get(s, "") != self._models.get(pad))] = pad


class Inputs:
    """Turns pygame's events into presses, and knows which keys are held."""

    def __init__(self, preferences: Preferences, warn: Callable[[str], None]) -> None:
        self._preferences, self._pads = preferences, Gamepads(warn)
        self.on_gamepad = False  # it was used last
        self._sticks: dict[int, tuple[list[float], str]] = {}  # by gamepad: x and y, and the action
        self._held, self._repeat_in = "", 0.0
        self._pulled: set[str] = set()  # the actions of the triggers that are down
        self._down: list[str | PadControl] = []  # the keys and controls, oldest first
        self.use_keyboard(Keyboard(read_layout()))

    def use_keyboard(self, keyboard: Keyboard) -> None:
        self.keyboard = keyboard
        self._resolved: tuple[Bindings, dict[str, str]] = {}, {}

    @property
    def keys(self) -> dict[str, str]:
        """The key that each name in the bindings stands for."""
        bindings = self._preferences.window.keys
        if self._resolved[0] != bindings:
            self._resolved = bindings, self.keyboard.resolve(bindings)
        return self._resolved[1]

    def keycaps(self, action: str) -> list[str]:
        """Return what is printed on each of an action's keys."""
        names, keys = self._preferences.window.keys[action], self.keys
        caps = [self.keyboard.shown(keys[name]) for name in names if name in keys]
        if "+" in names and "+" not in keys and "=" in caps:
            caps.append("+")  # it is on the same key
        return caps or [self.keyboard.shown(names[-1])]

    def action_for(self, key: str, in_menu: bool = False, two_people: bool = False) -> str:
        """Return what a key does, or "" for nothing."""
        fixed = FIXED_KEYS | (MENU_KEYS if in_menu else {})
        if key in fixed:
            return fixed[key]
        keys = self.keys
        for action, names in self._preferences.window.keys.items():
            for index, name in enumerate(names):
                if keys.get(name) == key or (len(key) == 1 and name == key):  # in no US place
                    is_rivals = two_people and index > 0 and action in DIRECTIONS
                    return action_of(RIVAL, action) if is_rivals else action
        return ""

    def held_direction(self, seat: Seat = PLAYER, two_people: bool = False) -> Direction | None:
        """Return the direction of the seat's newest key, button or stick that is still down."""
        for action in reversed(self._actions_down(False, two_people)):
            whose, plain = seat_of(action)
            if whose == seat and plain in DIRECTIONS:
                return DIRECTIONS[plain]
        return None

    @property
    def any_held(self) -> bool:
        return bool(self._down)

    def label(self, action: str) -> str:
        """Name the key or button for an action, on whichever was used last."""
        seat, plain = seat_of(action)
        has_pad = self._pads.is_seated(seat) or self._pads.is_seated(RIVAL)  # alone, any steers
        if self.on_gamepad and plain in BUTTON_NAMES and has_pad:
            return BUTTON_NAMES[plain]
        if seat == RIVAL and plain in DIRECTIONS:
            return self.keycaps(plain)[-1]
        fixed = {"confirm": "Enter", "back": "Esc"} | {way: way.title() for way in DIRECTIONS}
        return fixed.get(action) or self.keycaps(action)[-1]

    def read(self, event: pygame.Event, in_menu: bool, two_people: bool = False) -> list[Press]:
        presses = []
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.on_gamepad = False
            presses = self._read_key(event, in_menu, two_people)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            self.on_gamepad = True
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            presses = [Press(BUTTONS[event.button][0], down)] if event.button in BUTTONS else []
            presses = self._of_pad(event, presses, two_people)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in STICK_AXES:
            presses = self._of_pad(event, self._read_stick(event), two_people)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in TRIGGERS:
            presses = self._read_trigger(event)
        elif event.type == pygame.KEYMAPCHANGED:
            self.use_keyboard(Keyboard(read_layout()))
        elif event.type == pygame.WINDOWFOCUSLOST:  # another window will hear them let go
            self._down, self._sticks = [], {}
            self.stop_repeating()
        elif event.type in (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED):
            self._pads.open_all()
            if event.type == pygame.CONTROLLERDEVICEREMOVED:
                gone = _pad_of(event)
                self._pads.remove(gone)
                self._down = [each for each in self._down if getattr(each, "pad", None) != gone]
            self.stop_repeating()
        still_down = self._actions_down(in_menu, two_people) if presses else []
        presses = [press for press in presses if press.down or press.action not in still_down]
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
        self.on_gamepad = True
        return [Press(action, not was_down)]

    def _of_pad(self, event: pygame.Event, presses: list[Press], two_people: bool) -> list[Press]:
        pad = _pad_of(event)
        if presses:
            self._pads.use(pad)
        for action, down in presses:
            self._note(PadControl(pad, action, event.type == pygame.CONTROLLERAXISMOTION), down)
        return [Press(self._pad_action(pad, action, two_people), down) for action, down in presses]

    def _pad_action(self, pad: int, action: str, two_people: bool) -> str:
        is_rivals = two_people and self._pads.is_rivals(pad) and action in SEAT_ACTIONS
        return action_of(RIVAL, action) if is_rivals else action

    def _note(self, control: str | PadControl, down: bool) -> None:
        self._down = [each for each in self._down if each != control] + [control] * down

    def _actions_down(self, in_menu: bool, two_people: bool) -> list[str]:
        return [
            self.action_for(each, in_menu, two_people)
            if isinstance(each, str)
            else self._pad_action(each.pad, each.action, two_people)
            for each in self._down
        ]

    def _read_key(self, event: pygame.Event, in_menu: bool, two_people: bool) -> list[Press]:
        down, key = event.type == pygame.KEYDOWN, self.keyboard.key_of(event)
        if down and event.mod & DESKTOP_KEYS:
            return []
        self._note(key, down)
        action = self.action_for(key, in_menu, two_people)
        return [Press(action, down)] if action else []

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
        self.on_gamepad |= bool(now)
        return [press for press in (Press(before, False), Press(now, True)) if press.action]
