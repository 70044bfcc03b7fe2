"""A person at the controls: steering, time, sound and the size of the window."""

import time

import pygame
import pytest

from neurocade.game.core.config import default_config
from neurocade.game.core.directions import Direction
from neurocade.game.pacman.state import RUNNING
from neurocade.game.ui.play.debrief import GameOver
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.spec import window_course
from neurocade.game.ui.system.display import fitted

QUICK = ("window.agent.pacman=random", "window.agent.snake=random")
# Heading left, Pac-Man passes a way up six tiles from his start.
CORRIDOR = "#############\n####.########\n#.........P.#\n#############\n"


def view(player):
    return player.play.course.view(player.state)


def after_one_move(player):
    tick = player.state.tick
    player.wait_until(lambda: player.state.tick > tick)
    return view(player).heading


def test_two_quick_keys_are_two_turns(arcade):
    player = arcade(*QUICK).start("snake")
    player.press("up", "left")
    assert [after_one_move(player), after_one_move(player)] == [Direction.UP, Direction.LEFT]
    assert not player.live.match.over


def test_a_key_into_the_neck_is_ignored(arcade):
    player = arcade(*QUICK).start("snake")
    player.press("a")
    assert after_one_move(player) == Direction.RIGHT
    assert not player.live.match.over


def test_snake_waits_for_the_first_key_and_one_key_restarts(arcade):
    player = arcade(*QUICK).start("snake")
    for _ in range(2):
        player.wait(1, frame=0.1)
        assert player.state.tick == 0
        player.press("w")
        player.wait(0.5, frame=0.1)
        assert player.state.tick > 0
        player.press("r")


@pytest.mark.parametrize(
    ("column", "keys", "held", "end"),
    [
        (5, ["up"], False, (4, 1)),  # a tap one tile early takes the turn
        (9, ["up"], False, (1, 2)),  # a stale tap expires, and the wall never stopped him
        (9, ["up"], True, (4, 1)),  # a held key does not expire
        (5, ["up", "down"], False, (1, 2)),  # a newer key replaces it
    ],
)
def test_pacman_remembers_a_turn_for_two_tiles(arcade, tmp_path, column, keys, held, end):
    (tmp_path / "corridor.txt").write_text(CORRIDOR)
    player = arcade(*QUICK, f"pacman.level={tmp_path / 'corridor.txt'}").start("pacman")
    player.wait_until(lambda: player.state.phase == RUNNING, frame=0.1)
    player.wait_until(lambda: view(player).position[0] == column)
    for key in keys:
        (player.hold if held else player.press)(key)
    player.wait(2, frame=0.1)
    assert view(player).position == end


@pytest.mark.parametrize(("game", "ticks"), [("pacman", 600), ("snake", 90)])
@pytest.mark.parametrize("rate", [30, 60, 144])
def test_the_game_keeps_its_pace_at_any_frame_rate(game, ticks, rate):
    config = default_config().updated({"snake.wrap": True, "pacman.ghosts": "still"}, "test")
    live = LiveMatch(window_course(config, game), seed=1)
    live.press(Direction.RIGHT)
    for _ in range(10 * rate):
        live.advance(1 / rate, lambda state, happened: None)
    assert abs(live.match.state.tick - ticks) <= 1


def test_with_no_sound_device_a_whole_game_plays_in_silence(arcade, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    player = arcade(*QUICK, "pacman.lives=1", "pacman.ghosts=hunter").start("pacman")
    assert not player.app.speaker.works
    player.press("m", "m")
    player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.5)
    assert player.live.match.score > 0


def test_sounds_play_unless_muted(arcade):
    player = arcade(*QUICK).start("pacman")
    assert player.app.speaker.works
    player.press("r")  # the jingle runs in real time, so it starts just before the check
    assert pygame.mixer.get_busy()
    player.press("m", "r")
    deadline = time.monotonic() + 10
    while pygame.mixer.get_busy():  # the music fades out
        assert time.monotonic() < deadline
        player.wait(0.02)
    player.press("r")
    assert not pygame.mixer.get_busy()


@pytest.mark.parametrize(
    "setting", ["pacman.level=classic", "pacman.level=metropolis", "snake.level=64x8"]
)
def test_the_whole_board_and_score_fit_any_window_with_square_tiles(arcade, setting):
    player = arcade(*QUICK, setting).start(setting.partition(".")[0])
    level = player.play.course.level
    for size in [(640, 480), (700, 1200), (1280, 720), (2560, 800), (3840, 2160)]:
        player.resize(size)
        board, window = player.play.board, pygame.Rect((0, 0), size)
        parts = [board.frame, *player.play.layout.cards(board.frame)]
        assert all(window.contains(part) for part in parts)
        assert all(len(part.collidelistall(parts)) == 1 for part in parts)
        assert board.rect.size == (level.width * board.tile, level.height * board.tile)
        assert board.rect.width > 0.5 * size[0] or board.rect.height > 0.8 * size[1]


def test_the_first_window_is_no_larger_than_the_desktop():
    assert fitted((1280, 720), (1920, 1080)) == (1280, 720)
    assert fitted((1280, 720), (1280, 720)) == (1152, 648)


def test_the_title_bar_says_who_drives(arcade):
    player = arcade("window.agent.snake=random").start("snake")
    assert player.app.screen.window.title == "Neurocade - Snake, you drive"
    player.press("tab")
    assert player.app.screen.window.title == "Neurocade - Snake, the AI drives"
