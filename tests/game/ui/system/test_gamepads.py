"""Gamepads that drop out, come back or cannot be opened. They are SDL's own virtual ones."""

import ctypes
import sys
from pathlib import Path

import pygame
import pytest

from neurocade.game.ui.system import inputs
from neurocade.game.ui.system.inputs import Inputs

GAME_CONTROLLER, AXES, BUTTONS = 1, 6, 15


class VirtualPad(ctypes.Structure):
    """This is SDL_VirtualJoystickDesc."""

    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "type", "axes", "buttons", "hats")),
        *((name, ctypes.c_uint16) for name in ("vendor", "product", "padding")),
        ("masks", ctypes.c_uint32 * 2),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


def pygames_sdl():
    """Elsewhere than on Windows, a library's symbols include those of the ones that it uses."""
    windows = Path(pygame.__file__).with_name("SDL2.dll")
    sdl = ctypes.CDLL(str(windows) if sys.platform == "win32" else pygame.base.__file__)
    sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
    return sdl


class Desk:
    """Plugs gamepads in and out. The tests number them, as SDL's own numbers change."""

    def __init__(self):
        self.sdl, self.pads, self.warnings = pygames_sdl(), {}, []
        self.inputs = Inputs(None, self.warnings.append)
        pygame.event.clear()

    def read(self):
        events = pygame.event.get()
        return [press for event in events for press in self.inputs.read(event, False, True)]

    def plug(self, pad, model="plain"):
        made = VirtualPad(1, GAME_CONTROLLER, AXES, BUTTONS, name=model.encode())
        index = self.sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(made))
        assert index >= 0
        self.pads[pad] = self.sdl.SDL_JoystickGetDeviceInstanceID(index)
        self.read()

    def unplug(self, pad):
        indexes = range(self.sdl.SDL_NumJoysticks())
        plugged = [self.sdl.SDL_JoystickGetDeviceInstanceID(index) for index in indexes]
        self.sdl.SDL_JoystickDetachVirtual(plugged.index(self.pads.pop(pad)))
        return self.read()

    def set_up_button(self, pad, down):
        stick = ctypes.c_void_p(self.sdl.SDL_JoystickFromInstanceID(self.pads[pad]))
        self.sdl.SDL_JoystickSetVirtualButton(stick, pygame.CONTROLLER_BUTTON_DPAD_UP, down)
        return self.read()

    def up(self, *pads):
        presses = [self.set_up_button(pad, down) for pad in pads for down in (True, False)]
        return [press.action for each in presses for press in each if press.down]


@pytest.fixture
def desk():
    pygame.display.init()
    yield (desk := Desk())
    for pad in list(desk.pads):
        desk.unplug(pad)


@pytest.mark.parametrize("dropped", [0, 1])
def test_one_that_comes_back_has_its_seat_and_the_other_never_moves(desk, dropped):
    desk.plug(0)
    desk.plug(1)
    before = desk.up(0, 1)
    assert before == ["up", "rival_up"]
    desk.unplug(dropped)
    assert desk.up(1 - dropped) == [before[1 - dropped]]
    desk.plug(2)
    assert desk.up(2, 1 - dropped) == [before[dropped], before[1 - dropped]]
    assert desk.warnings == []


def test_two_models_that_both_drop_out_may_come_back_in_any_order(desk):
    desk.plug(0, "old")
    desk.plug(1, "new")
    desk.up(0, 1)
    desk.unplug(0)
    desk.unplug(1)
    desk.plug(2, "new")
    desk.plug(3, "old")
    assert desk.up(2, 3) == ["rival_up", "up"]


def test_a_direction_is_let_go_with_its_gamepad(desk):
    desk.plug(0)
    desk.set_up_button(0, True)
    assert desk.inputs.any_held
    desk.unplug(0)
    assert not desk.inputs.any_held


def test_one_that_cannot_be_opened_is_reported_and_the_next_works(desk, monkeypatch):
    def refuse_the_first(index, open_pad=inputs.controller.Controller):
        if index == 0:
            raise pygame.error("Permission denied")
        return open_pad(index)

    monkeypatch.setattr(inputs.controller, "Controller", refuse_the_first)
    desk.plug(0)
    desk.plug(1)
    assert "cannot be opened (Permission denied)" in desk.warnings[0]
    assert desk.up(1) == ["up"]
