"""Gamepads that drop out, come back or cannot be opened."""

from types import SimpleNamespace

import pygame
import pytest

from neurocade.game.ui.system import inputs
from neurocade.game.ui.system.inputs import Inputs


class Desk:
    """In place of SDL's controller module. It has the gamepads' models, by their numbers."""

    def __init__(self, monkeypatch):
        self.pads, self.warnings = {}, []
        monkeypatch.setattr(inputs, "controller", self)
        monkeypatch.setattr(inputs, "read_layout", dict)
        self.inputs = Inputs(None, self.warnings.append)

    def init(self):
        pass

    def get_count(self):
        return len(self.pads)

    def is_controller(self, index):
        return True

    def Controller(self, index):
        pad, model = list(self.pads.items())[index]
        if model == "broken":
            raise pygame.error("Permission denied")
        stick = SimpleNamespace(get_instance_id=lambda: pad, get_guid=lambda: model)
        return SimpleNamespace(as_joystick=lambda: stick)

    def read(self, kind, pad, **details):
        return self.inputs.read(pygame.Event(kind, instance_id=pad, **details), False, True)

    def plug(self, pad, model="plain"):
        self.pads[pad] = model
        self.read(pygame.CONTROLLERDEVICEADDED, pad)

    def unplug(self, pad):
        del self.pads[pad]
        self.read(pygame.CONTROLLERDEVICEREMOVED, pad)

    def up(self, *pads):
        button = pygame.CONTROLLER_BUTTON_DPAD_UP
        return [self.read(pygame.CONTROLLERBUTTONDOWN, p, button=button)[0].action for p in pads]


@pytest.fixture
def desk(monkeypatch):
    return Desk(monkeypatch)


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


def test_two_models_that_both_drop_out_may_come_back_in_any_order(desk):
    desk.plug(0, "old")
    desk.plug(1, "new")
    desk.up(0, 1)
    desk.unplug(0)
    desk.unplug(1)
    desk.plug(2, "new")
    desk.plug(3, "old")
    assert desk.up(2, 3) == ["rival_up", "up"]


def test_one_that_cannot_be_opened_is_reported_and_the_next_works(desk):
    desk.plug(0, "broken")
    desk.plug(1)
    assert "cannot be opened (Permission denied)" in desk.warnings[0]
    assert desk.up(1) == ["up"]
