"""Every menu, by keyboard, mouse and gamepad, and what the menus remember."""

from functools import partial

import pygame
import pytest

from neurocade.game.levels import level_files
from neurocade.game.ui.graphics.page import backdrop
from neurocade.game.ui.menus.high_scores import HighScores
from neurocade.game.ui.menus.settings import Help
from neurocade.game.ui.play.debrief import GameOver
from neurocade.game.ui.play.new_game import NewGame
from neurocade.game.ui.play.overlays import Pause
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.system.history import Table
from neurocade.game.ui.system.warm_up import Compiler
from neurocade.game.ui.title import MenuEntry, Title
from neurocade.game.ui.widgets.dialogs import Prompt
from neurocade.game.ui.widgets.menu import ButtonBar, Row
from neurocade.game.ui.widgets.scene import Scene
from tests.game.ui.steps import QUICK, finish_snake


def kept(player, assisted=False):
    table = Table.of(player.play.course)
    return [(entry.initials, entry.score) for entry in player.app.scores.top(table, assisted)]


def test_the_keyboard_sets_up_a_game_and_the_choices_are_remembered(arcade):
    player = arcade(*QUICK)
    player.choose("Pac-Man")
    player.choose("Ghosts", "left")
    player.choose("First board", "d")
    player.choose("Maze", "left")
    player.choose("Play")
    player.settle()
    first, second = player.play.course, arcade(*QUICK).start("pacman").play.course
    for course in (first, second):
        assert (course.level.name, course.ghosts, course.board) == ("citadel", "easy", 2)
    assert arcade(*QUICK, "pacman.board=7").start("pacman").play.course.board == 7


def test_the_mouse_sets_up_a_game_hands_over_and_pauses(arcade):
    player = arcade(*QUICK)
    player.click("Snake")
    player.click("Size", across=0.5)
    player.click("Speed")
    player.click("Edges")
    player.click("Play")
    player.settle()
    course = player.play.course
    assert (course.level.name, course.speed, course.level.layout.wraps) == ("16x16", "fast", True)
    player.click_hint("ai")
    assert player.live.driver
    player.click_hint("pause")
    player.click("Main menu")
    player.click_hint("back")
    player.click("Quit")
    assert not player.app.scenes


def test_the_gamepad_starts_steers_hands_over_and_pauses(arcade):
    player = arcade(*QUICK)
    player.push_button("DPAD_DOWN", "A", "A")
    player.settle()
    player.push_button("Y")
    assert player.live.driver and player.app.inputs.label("ai") == "Y"
    player.post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=-4000)
    assert player.live.driver  # a stick at rest drifts
    player.post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=-30000)
    player.wait(1, frame=0.1)
    assert player.play.course.view(player.state).heading.name == "UP"
    player.push_button("START")
    assert isinstance(player.scene, Pause)
    player.push_button("B")
    assert player.scene is player.play


@pytest.mark.parametrize(("game", "row"), [("pacman", "Maze"), ("snake", "Level")])
def test_every_shipped_level_has_a_preview(arcade, game, row):
    player, seen = arcade(), set()
    player.app.push(NewGame(player.app, game))
    for _ in range(len(level_files(game)) + 3):
        player.choose(row, "right")
        player.settle()
        seen.add(player.scene.preview.course.level.name)
    assert seen >= set(level_files(game))


def test_a_dropped_level_is_offered_and_a_broken_one_is_explained(arcade, tmp_path):
    player = arcade()
    (tmp_path / "bad.txt").write_text("#####\n#P.P#\n#####\n")
    player.drop(tmp_path / "bad.txt")
    assert isinstance(player.scene, Title) and "line 2, column 4" in player.notices[0]
    (tmp_path / "mine.txt").write_text("#######\n#P.o.G#\n#######\n")
    player.drop(tmp_path / "mine.txt")
    assert (player.scene.game, player.scene.preview.course.level.name) == ("pacman", "mine")


def test_a_remembered_level_that_has_gone_can_be_replaced(arcade):
    arcade().app.preferences.choose("pacman.level", "gone")
    player = arcade(*QUICK)
    player.choose("Pac-Man")
    player.choose("Play")
    player.settle()
    assert isinstance(player.scene, NewGame) and "'gone'" in player.notices[0]
    player.choose("Maze", "right")
    player.choose("Play")
    player.settle()
    assert player.scene is player.play


def test_a_rebound_key_works_now_and_next_time(arcade):
    player = arcade()
    player.choose("Settings")
    player.choose("Keys")
    player.choose("AI drives, and back")
    player.press("return")
    assert "reserved" in player.notices[0]
    player.press("p")
    player = arcade(*QUICK).start("snake")
    player.press("p")
    assert player.live.driver
    player.press("tab")  # the pause key took it in exchange
    assert isinstance(player.scene, Pause)


def test_settings_take_effect_mid_game(arcade):
    player = arcade(*QUICK).start("pacman")
    neon = player.play.board.palette
    player.press("escape")
    player.choose("Settings")
    player.choose("Colours")
    player.choose("Volume", "left")
    player.press("escape", "escape")
    assert player.play.board.palette.ghosts != neon.ghosts
    assert player.app.preferences.window.volume == 60


def test_help_opens_over_a_game_and_stops_it(arcade):
    player = arcade(*QUICK).start("pacman")
    player.press("f1")
    player.wait(0.2)
    assert isinstance(player.scene, Help) and player.state.tick == 0
    player.press("f1")
    assert player.scene is player.play


def test_a_high_score_takes_initials_and_keeps_to_its_settings(arcade):
    player = arcade(*QUICK).start("snake")
    finish_snake(player)
    score = player.live.match.score
    player.press("return", "r", "x", "backspace", "m", "up", "return")
    player.choose("High scores")
    assert isinstance(player.scene, HighScores)
    player = arcade(*QUICK).start("snake")
    assert kept(player) == [("RMB", score)] and kept(player, assisted=True) == []
    assert kept(arcade(*QUICK, "snake.speed=fast").start("snake")) == []


def test_a_score_with_ai_help_is_kept_apart_even_if_the_window_closes(arcade):
    player = arcade(*QUICK).start("snake", "neat")
    player.wait_until(lambda: player.live.match.score == 2, frame=0.1)
    player.press("tab")
    player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.25)
    score = player.live.match.score
    player.post(pygame.WINDOWCLOSE)
    player = arcade(*QUICK).start("snake")
    assert kept(player) == [] and kept(player, assisted=True) == [("AAA", score)]


@pytest.mark.parametrize("content", ['{"version": 1, "entr', '{"version": 9}', "", "[1]"])
def test_damaged_or_newer_files_are_reported_and_left_alone(arcade, scratch_home, content):
    files = [scratch_home / "scores.json", scratch_home / "settings.json"]
    for file in files:
        file.write_text(content)
    player = arcade(*QUICK).start("snake")
    assert all(any(file.name in notice for notice in player.notices) for file in files)
    finish_snake(player)
    player.press("return", "return")
    assert len(kept(player)) == 1
    assert [file.read_text() for file in files] == [content, content]


def test_the_ai_plays_behind_the_menu(arcade):
    player = arcade()
    player.settle()
    player.wait(6, frame=0.25)
    assert player.scene.demo.game.match.score > 0
    assert player.app.scores.tables() == []


def test_the_main_menu_takes_more_entries_than_fit(arcade):
    player = arcade(entries=[MenuEntry(f"Extra {number}", Help) for number in range(12)])
    player.choose("Extra 11")
    assert isinstance(player.scene, Help)
    player.press("escape")
    assert "Extra 11" in [row.label for row, _ in player.scene.visible_rows()]


def test_the_window_answers_while_compiling_and_then_starts(arcade):
    class Waiting(Compiler):
        busy = True

        def is_ready(self, game, agent=None, seat=None):
            return not self.busy

    player = arcade(*QUICK, compiler=Waiting())
    for _ in range(2):
        player.choose("Snake")
        player.choose("Play")
        player.wait(0.5, frame=0.05)
        assert isinstance(player.scene, Starting)
        player.press("escape", "escape")
    player.choose("Snake")
    player.choose("Play")
    player.app.compiler.busy = False
    player.settle()
    assert player.scene is player.play


def test_a_scene_can_float_over_a_menu(arcade):
    player = arcade()
    player.choose("Settings")
    player.app.push(type("Floating", (Scene,), {"floats": True})(player.app))
    player.wait(0.05)
    assert player.app.background() is not backdrop(player.app.page.size)


def test_the_arrows_move_through_the_main_menu_as_it_looks(arcade):
    player = arcade(whole=True)
    rows, places = zip(*player.scene.visible_rows(), strict=True)
    assert all(len(place.collidelistall(places)) == 1 for place in places)
    visited = []
    for key in ("up", "up", "right", "up", "down", "down", "right"):
        player.press(key)
        visited.append(rows[player.scene.focus].label)
    above = ["Your games", "Challenges", "Train an agent", "Versus", "Challenges"]
    assert visited == [*above, "Your games", "Level editor"]
    player.press("return", "return")
    assert player.scene.caption == "editing a new maze"


@pytest.mark.parametrize("key", ["p", "f1", "c"])
def test_every_way_back_into_a_game_begins_slowly_unless_it_is_stopped(arcade, key):
    player = arcade(*QUICK).start("pacman")
    assert not player.live.slow_motion
    player.press(key, "escape")
    assert player.scene is player.play and player.live.slow_motion
    player.press("x", "escape", "escape")
    assert player.scene is player.play and not player.live.slow_motion


def test_the_pause_menu_of_a_duel_offers_duelling_agents(arcade):
    player = arcade().start("snake", rival="random")
    player.press("p")
    player.choose("Choose an agent")
    player.settle()
    player.choose("duel-neat")
    player.settle()
    assert player.live.driver.name == "duel-neat"


def test_a_held_backspace_repeats_until_it_is_let_go(arcade):
    player = arcade()
    player.app.push(prompt := Prompt(player.app, "Name", "x" * 30, 30, print))
    player.press("right")
    player.hold("backspace")
    player.wait(0.3, frame=0.05)
    assert len(prompt.words) == 29
    player.wait(0.5, frame=0.05)
    player.let_go("backspace")
    player.wait(0.5, frame=0.05)
    assert len(prompt.words) in (20, 21)


def test_the_focus_moves_off_a_button_that_goes(arcade):
    class Bar(ButtonBar):
        def rows(self):
            return [Row(label, partial(pressed.append, label)) for label in labels]

    player, labels, pressed = arcade(), ["Rematch", "Stop"], []
    player.app.push(Bar(player.app))
    player.press("right")
    labels[:] = ["Back"]
    player.press("return")
    assert pressed == ["Back"]
