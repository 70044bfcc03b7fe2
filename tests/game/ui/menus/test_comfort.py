"""Larger text, less flashing, a slower Pac-Man, marked ghosts, and the list of high scores."""

from datetime import date

import pygame
import pytest

from neurocade.game.core.config import default_config
from neurocade.game.pacman.sprites import ghost_body
from neurocade.game.pacman.state import CLEARING
from neurocade.game.recording.file import record
from neurocade.game.spec import course_from
from neurocade.game.ui.graphics.assets import WHITE, palette_named
from neurocade.game.ui.menus.high_scores import HighScores
from neurocade.game.ui.spec import board_for
from neurocade.game.ui.system.history import ScoreEntry, Table
from tests.game.ui.steps import QUICK

AREA = pygame.Rect(0, 0, 300, 330)


def picture(draw):
    surface = pygame.Surface(AREA.size)
    draw(surface)
    return surface


def test_larger_text_is_larger_and_is_remembered(arcade):
    def width(player):
        return player.scene.pen(player.app.screen.surface).write("Hello", 17, center=(9, 9)).width

    player = arcade()
    usual = width(player)
    player.choose("Settings")
    player.choose("Text", "right")
    assert width(player) == width(arcade()) > 1.15 * usual


@pytest.mark.parametrize(("flashes", "pictures"), [(True, 2), (False, 1)])
@pytest.mark.parametrize("moment", ["clearing", "fright"])
def test_with_less_flashing_neither_walls_nor_ghosts_blink(flashes, pictures, moment):
    course = course_from(default_config(), "pacman")
    board, state = board_for(course, AREA, palette_named("neon", flashes)), course.new_state(0)
    seen = set()
    for ticks in range(5, 65, 10):
        if moment == "clearing":
            state.phase, state.phase_ticks = CLEARING, ticks
        else:
            state.ghosts[0].blue, state.fright_ticks = True, ticks
        drawn = picture(lambda surface: board.draw_game(surface, state, 1))
        seen.add(pygame.image.tobytes(drawn, "RGB"))
    assert len(seen) == pictures


@pytest.mark.parametrize(("name", "looks"), [("neon", 1), ("colour-blind", 8)])
def test_in_the_colour_blind_palette_ghosts_of_one_colour_would_still_differ(name, looks):
    board = board_for(course_from(default_config(), "pacman"), AREA, palette_named(name))
    bodies = [ghost_body(18, WHITE, 0, board._mark(index)) for index in range(8)]
    assert len({pygame.image.tobytes(body, "RGBA") for body in bodies}) == looks


def test_a_slower_pac_man_has_its_own_scores_and_its_recordings_stay_slow(arcade):
    player = arcade(*QUICK)
    usual = Table.of(player.start("pacman").play.course)
    player.app.go_home()
    player.choose("Settings")
    player.choose("Pac-Man speed", "right")
    player.start("pacman").wait(1, 0.1)
    assert player.state.tick == pytest.approx(42, abs=1)
    assert usual.settings == "normal ghosts, from board 1, 3 lives"
    assert Table.of(player.play.course).settings == f"slow speed, {usual.settings}"
    assert record(player.live.match).timeline().course.speed == "slow"


def test_every_table_is_in_one_list_with_its_best_score(arcade):
    player = arcade()
    for number in range(12):
        table = Table(game="snake", level=f"level {number}", digest="", settings="fast, against x")
        for score, agents in ((number + 1, ()), (number + 50, ()), (900, ("dqn",))):
            entry = ScoreEntry(
                table=table, score=score, initials="AAA", agents=agents, day=date.today()
            )
            player.app.scores.add(entry)
    player.choose("High scores")
    scene = player.scene
    assert len(scene.rows()) == 24
    assert [(row.label, row.value, row.detail) for row in scene.rows()[:2]] == [
        ("Snake: level 11", "61", "against x, fast"),
        ("Snake: level 11", "900", "with AI, against x, fast"),
    ]
    player.press("down", "down", "return", "down", "return")
    assert (scene.focus, scene.chosen) == (2, 1) and "no recording" in player.notices[0]
    player.press("escape", "up")
    assert (player.scene, scene.focus, scene.chosen) == (scene, 1, None)
    assert HighScores(player.app, scene.rankings[5].table, assisted=True).focus == 5


def test_a_duels_preview_has_both_snakes(arcade):
    player = arcade("window.versus_game=snake")
    player.choose("Two players")
    player.settle()
    player.wait(0.05)
    board = player.scene.preview._view.board
    assert board.rival and board.rival != board.player


def test_a_level_with_no_room_for_a_duel_is_previewed_and_then_refused(arcade, tmp_path):
    (level := tmp_path / "slot.txt").write_text("..P.\n####\n####\n####")
    player = arcade("window.versus_game=snake", f"snake.level={level}")
    player.choose("Two players")
    player.settle()
    player.wait(0.05)
    assert player.scene.preview.course
    player.choose("Play")
    player.settle()
    assert "no room for a second snake" in player.notices[0]
