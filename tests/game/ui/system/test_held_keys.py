"""The newest direction that is still held counts."""

import pygame
import pytest

from neurocade.game.controller import RIVAL
from neurocade.game.core.directions import Direction
from neurocade.game.pacman.state import RUNNING

# Heading left, Pac-Man passes a way down six tiles from his start.
CORRIDOR = "#############\n#.........P.#\n####.########\n#############\n"
TURNED, AT_THE_WALL = (4, 2), (1, 1)
DPAD_DOWN = {"button": pygame.CONTROLLER_BUTTON_DPAD_DOWN}


@pytest.fixture
def player(arcade, tmp_path):
    (tmp_path / "corridor.txt").write_text(CORRIDOR)
    player = arcade("window.agent.pacman=random", f"pacman.level={tmp_path / 'corridor.txt'}")
    player.start("pacman").wait_until(lambda: player.state.phase == RUNNING, frame=0.1)
    return player


def end(player):
    player.wait(3, frame=0.1)
    return player.play.course.view(player.state).position


@pytest.mark.parametrize(
    ("script", "place"),
    [
        ("+down +left -left", TURNED),
        ("+down +s -s", TURNED),
        ("+down +s -down", TURNED),
        ("+down +left +s -s", AT_THE_WALL),
        ("+left +down +up -up", TURNED),
        ("+down +p -p +p -p", TURNED),
        ("+down +p -p -down +p -p", AT_THE_WALL),
    ],
)
def test_pacman_follows_the_newest_key_that_is_down(player, script, place):
    for step in script.split():
        (player.hold if step[0] == "+" else player.let_go)(step[1:])
        player.wait(1 / 30)
    assert end(player) == place


def test_a_key_held_through_a_restart_counts(player):
    player.hold("down")
    player.press("r")
    player.wait_until(lambda: player.state.phase == RUNNING, frame=0.1)
    assert end(player) == TURNED


def test_the_pad_outlasts_the_stick_and_a_key(player):
    player.post(pygame.CONTROLLERBUTTONDOWN, **DPAD_DOWN)
    for value in (32767, 0):
        player.post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=value)
    player.press("left")
    assert end(player) == TURNED


@pytest.mark.parametrize("loss", [pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
def test_what_can_no_longer_be_heard_counts_as_let_go(player, loss):
    player.post(pygame.CONTROLLERBUTTONDOWN, **DPAD_DOWN)
    player.post(loss)
    player.press("p")
    assert end(player) == AT_THE_WALL


def test_the_ghost_follows_its_own_held_key(arcade):
    player = arcade("window.agent.pacman=random").start("pacman", rival="person")
    player.wait_until(lambda: player.state.phase == RUNNING, frame=0.1)
    player.hold("s")
    player.hold("up")
    player.press("a")
    player.wait(1, frame=0.1)
    assert player.live.people[RIVAL].wanted == Direction.DOWN
    assert player.live.person.wanted == Direction.UP


def test_rewinding_goes_on_while_either_of_its_keys_is_down(player):
    player.wait(1, frame=0.1)
    player.hold("z")
    player.press(",")
    tick = player.state.tick
    player.wait(0.6, frame=0.1)
    assert player.state.tick < tick
