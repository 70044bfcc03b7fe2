"""How often the window is drawn, and what it asks of the desktop."""

import pygame
import pytest

from neurocade.game.ui.menus.settings import SettingsMenu
from neurocade.game.ui.system.display import Screen
from tests.game.ui.steps import QUICK


def pictures(player, monkeypatch, seconds=2):
    """Those drawn in so much time, at the pace of the frame loop, after a second to settle."""
    app, shown = player.app, []
    monkeypatch.setattr(app.scene, "draw", lambda surface: shown.append(app.seconds))
    begin = app.seconds + 1
    while app.seconds < begin + seconds:
        app.paced_frame(1 / max(app.frame_rate, 20))
    return sum(begin <= moment for moment in shown)


def test_a_menu_slows_down_until_it_is_touched(arcade, monkeypatch):
    player = arcade(*QUICK)
    player.choose("Settings")
    assert pictures(player, monkeypatch) == pytest.approx(60, abs=1)
    player.post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=300)
    assert player.app.frame_rate == 30
    player.press("down")
    assert player.app.frame_rate == 60


@pytest.mark.parametrize("key", ["p", "x"])
def test_a_paused_game_is_hardly_drawn(arcade, monkeypatch, key):
    player = arcade(*QUICK).start("snake", "neat")
    assert pictures(player, monkeypatch) == pytest.approx(120, abs=2)
    player.press(key)
    assert pictures(player, monkeypatch) == pytest.approx(4, abs=1)
    player.hold("z")
    assert pictures(player, monkeypatch) == pytest.approx(120, abs=2)


def test_a_minimised_game_plays_on_undrawn(arcade, monkeypatch):
    player = arcade(*QUICK).start("snake", "neat")
    player.post(pygame.WINDOWMINIMIZED)
    assert pictures(player, monkeypatch, 0.5) == 0 and player.state.moves > 5
    player.post(pygame.WINDOWRESTORED)
    assert player.app.frame_rate == 60


def test_only_a_gamepad_in_use_holds_off_the_screensaver(arcade):
    player, allowed = arcade(*QUICK), []
    player.choose("Settings")
    for buttons, seconds in (((), 0), (["DPAD_DOWN"], 50), ((), 11)):
        player.push_button(*buttons)
        player.app.paced_frame(seconds)
        allowed.append(pygame.display.get_allow_screensaver())
    assert allowed == [True, False, True]


def test_on_a_high_dpi_screen_a_click_lands_where_it_points(arcade, monkeypatch):
    player = arcade(*QUICK)
    monkeypatch.setattr(Screen, "pixels_a_point", 2)
    player.app.frame(0)
    place = next(place for row, place in player.scene.visible_rows() if row.label == "Settings")
    player.click_at((place.centerx // 2, place.centery // 2))
    assert isinstance(player.scene, SettingsMenu)
    hint = next(place for place, action in player.scene.hotspots if action == "back")
    player.click_at((hint.centerx // 2, hint.centery // 2))
    assert player.scene is player.app.home
