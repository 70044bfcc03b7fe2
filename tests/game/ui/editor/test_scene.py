import json

import numpy as np
import pygame
import pytest

from neurocade.game.levels import level_files
from neurocade.game.ui.editor import grid
from neurocade.game.ui.editor.scene import Editor
from neurocade.game.ui.editor.spec import editor_specs
from neurocade.game.ui.graphics.assets import palette_named
from neurocade.game.ui.play.debrief import GameOver
from neurocade.game.ui.widgets.dialogs import Prompt, Question
from tests.game.ui.steps import start_editor

CTRL = pygame.KMOD_LCTRL


def drag(player, *cells, button=pygame.BUTTON_LEFT):
    places = [player.scene.canvas.place_of(cell).center for cell in cells]
    player.post(pygame.MOUSEBUTTONDOWN, pos=places[0], button=button)
    for place in places[1:]:
        player.post(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(1, 0, 0))
    player.post(pygame.MOUSEBUTTONUP, pos=places[-1], button=button)


def verdict(player):
    player.app.frame(0)
    player.settle()
    return player.scene.review


def save_as(player, name):
    player.press("s", mod=CTRL)
    player.type(name)
    player.press("return")


def test_the_mouse_makes_a_maze_that_the_new_game_screen_and_levels_offer(arcade, cli):
    player = arcade()
    editor = start_editor(player)
    assert "no start" in verdict(player).words
    player.click_hint("command x")
    drag(player, (3, 3), (3, 9), (8, 9), (8, 3), (3, 3))
    assert editor.draft.rows[3] == "#  ######          ######  #"
    for brush, cell in (("brush 10", (14, 15)), ("brush 4", (13, 23)), ("brush 2", (5, 5))):
        player.click_hint(brush)
        drag(player, cell)
    assert verdict(player).marks == [(5, 5), (22, 5)]
    player.click_hint("command s")
    assert player.scene is editor and "cannot reach 2 dots" in player.notices[-1]
    drag(player, (5, 3), button=pygame.BUTTON_RIGHT)
    player.click_hint("command f")
    assert verdict(player).plays and editor.draft.rows[5] == "#..#....#..........#....#..#"
    save_as(player, "My Maze")
    assert player.scene is editor and not editor.draft.unsaved
    assert "My Maze" in [level["name"] for level in json.loads(cli("levels", "--json").out)]
    player.press("escape")
    player.choose("Main menu")
    player.choose("Pac-Man")
    for _ in level_files("pacman"):
        player.choose("Maze", "right")
        if "My Maze" in [row.value for row in player.scene.rows()]:
            break
    player.settle()
    assert player.scene.preview.course.level.rows == editor.draft.rows


def test_a_drag_may_leave_the_board_and_end_there(arcade):
    player = arcade()
    draft = start_editor(player, "snake").draft
    drag(player, (17, 2), (22, 2), (22, 4), (18, 4), (21, 4))
    player.post(
        pygame.MOUSEMOTION, pos=player.scene.canvas.rect.center, rel=(0, 0), buttons=(0,) * 3
    )
    assert grid.find(draft.rows, "#") == [(17, 2), (18, 2), (19, 2), (18, 4), (19, 4)]


def test_the_keyboard_paints_undoes_and_resizes(arcade):
    player = arcade()
    draft = start_editor(player, "snake").draft
    player.hold("space")
    player.press("right", "d", "down")
    player.let_go("space")
    player.press("delete", "down", "3", "return")
    painted = draft.rows
    assert [row[10:13] for row in painted[10:13]] == ["###", "...", "..P"]
    player.press("z", "z", "z", mod=CTRL)
    assert draft.rows == editor_specs()["snake"].blank()
    player.press("y", "y")
    player.press("z", mod=CTRL | pygame.KMOD_LSHIFT)
    assert draft.rows == painted
    player.press("right", "up", "up", mod=pygame.KMOD_LSHIFT)
    player.wait(1, frame=0.1)
    assert draft.size == (21, 18)
    player.hold("down", pygame.KMOD_LSHIFT)
    player.wait(2, frame=0.1)
    assert draft.size[1] > 30


def test_a_letter_that_moves_the_cursor_gives_no_command(arcade):
    player = arcade("window.keys.step=[.]", "window.keys.up=[up, x]")
    editor = start_editor(player, "snake")
    player.press("x")
    assert editor.cursor == (10, 9) and not editor.draft.left_right
    player.press("x", mod=CTRL)
    assert editor.draft.left_right


def test_a_gamepad_alone_makes_and_saves_a_level(arcade):
    player = arcade()
    draft = start_editor(player, "snake").draft
    player.push_button("A", "DPAD_LEFT", "A", "X", "DPAD_LEFT", "A", "BACK", "DPAD_UP")
    player.push_button("LEFTSHOULDER", "A", "START", *["DPAD_DOWN"] * 3, "A")
    assert (grid.find(draft.rows, "#"), grid.find(draft.rows, "P")) == ([(10, 10)], [(8, 9)])
    player.push_button("DPAD_UP", "DPAD_RIGHT", "A")
    assert editor_specs()["snake"].rows_of("level-2a") == draft.rows


def test_a_level_is_replaced_only_after_asking_and_a_shipped_one_never(arcade):
    player = arcade()
    editor = start_editor(player, "snake", "Pillars")
    first = editor.draft.rows
    save_as(player, "pillars")
    assert isinstance(player.scene, Prompt) and "shipped" in player.scene.problem
    player.press("escape")
    save_as(player, "mine")
    drag(player, (0, 0))
    save_as(player, "MINE")
    assert isinstance(player.scene, Question)
    player.press("return")
    assert editor_specs()["snake"].rows_of("mine") == first
    player.press("return")
    player.choose("Replace it")
    assert (
        player.scene is editor
        and editor_specs()["snake"].rows_of("mine") == editor.draft.rows != first
    )


def test_a_failed_save_is_explained_and_the_draft_stays(arcade, scratch_home):
    (scratch_home / "levels").write_text("a file, where the folder should be")
    player = arcade()
    draft = start_editor(player, "snake", "Pillars").draft
    drag(player, (0, 0))
    save_as(player, "mine")
    assert "cannot be written" in player.scene.problem and draft.unsaved


@pytest.mark.parametrize("ending", ["closed mid-stroke", "crashed"])
def test_an_unplayable_draft_outlives_the_window(arcade, monkeypatch, ending):
    player = arcade()
    draft = start_editor(player).draft
    player.hold("space")
    player.press("left")
    if ending == "crashed":
        player.let_go("space")
        player.wait(3, frame=1)
        monkeypatch.setattr(player.app, "quit", lambda: None)
    else:
        player.post(pygame.QUIT)
    player = arcade()
    player.choose("Level editor")
    player.choose("Start new")
    assert isinstance(player.scene, Question)
    player.press("return")
    player.choose("Continue draft")
    assert player.scene.draft.rows == draft.rows != editor_specs()["pacman"].blank()


def test_a_dropped_level_takes_the_drafts_place_only_after_asking(arcade, tmp_path):
    (tmp_path / "mine.txt").write_text("#####\n#P.o#\n#####\n")
    player = arcade()
    start_editor(player)
    player.press("space")
    player.drop(tmp_path / "mine.txt")
    player.choose("Discard the draft")
    assert player.scene.draft.rows[1] == "#P.o#"
    assert sum(isinstance(scene, Editor) for scene in player.app.scenes) == 1


def test_a_test_game_comes_back_to_the_draft_and_enters_no_score(arcade):
    player = arcade("pacman.lives=1", "window.agent.pacman=random")
    editor = start_editor(player, source="Solid wall")
    player.press("t")
    assert player.scene is editor and "no start" in player.notices[-1]
    for key, cells in (("3", [(2, 2), (20, 2)]), ("5", [(12, 2)]), ("6", [(4, 2)])):
        player.press(key)
        drag(player, *cells)
    player.press("t")
    player.settle()
    assert player.play.course.level.rows == editor.draft.rows and not player.live.driver
    player.hold("left")
    player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.1)
    assert player.live.match.score > 0
    player.choose("Back to the editor")
    player.press("tab")
    player.settle()
    assert player.live.driver
    player.press("escape")
    player.choose("Back to the editor")
    assert player.scene is editor and editor.draft.can_undo and not player.app.scores.tables()
    player.press("escape")
    player.choose("Main menu")
    assert player.start("snake").live.ranked


def test_a_snake_test_keeps_the_chosen_edges(arcade):
    player = arcade("snake.wrap=true", "snake.level=gone")
    start_editor(player, "snake", "Cross")
    player.press("t")
    player.settle()
    level = player.play.course.level
    assert level.layout.wraps and level.width == 22


@pytest.mark.parametrize("game", editor_specs())
def test_patches_look_like_a_picture_painted_whole(arcade, game):
    arcade()
    spec, pictures = editor_specs()[game], []
    before = grid.resized(spec.rows_of("random:1"), (60, 60), spec.floor, spec.bordered)
    after = grid.changed(before, dict.fromkeys(grid.line((8, 9), (20, 10)), "#"))
    for steps in ([before], [before, after], [after]):
        surface = pygame.Surface((500, 500))
        canvas = spec.canvas((60, 60), surface.get_rect(), palette_named("neon"))
        for rows in steps:
            surface.fill("black")
            canvas.draw(surface, rows)
        pictures.append(pygame.surfarray.array3d(surface).astype(int))
    stale, patched, whole = pictures
    assert np.abs(patched - whole).max() < 12 < 100 < np.abs(stale - whole).max()


@pytest.mark.parametrize(("title", "row"), [("Pac-Man", "Maze"), ("Snake", "Level")])
def test_a_random_level_is_rolled_typed_and_remembered(arcade, monkeypatch, title, row):
    monkeypatch.setattr("neurocade.game.ui.widgets.levels.fresh_seed", lambda: 5)
    player = arcade("pacman.ghosts=still")
    player.choose(title)
    while "Random" not in [each.value for each in player.scene.rows()]:
        player.choose(row, "left")
    player.choose("Roll another")
    player.settle()
    assert player.scene.preview.course.level.name == "random:5"
    player.choose("Number")
    player.type("4x")
    player.press("return")
    assert "whole number" in player.scene.problem
    player.press("backspace")
    player.type("2")
    player.press("return")
    player = arcade()
    player.choose(title)
    player.settle()
    assert player.scene.preview.course.level.name == "random:42"
    assert {"Random", "42"} <= {each.value for each in player.scene.rows()}


def test_a_test_by_ai_runs_no_python_that_only_a_setting_names(arcade, tmp_path):
    plugin, ran = tmp_path / "mine.py", tmp_path / "ran"
    plugin.write_text(f"open({str(ran)!r}, 'w').close()\ndef act(view):\n    return None\n")
    player = arcade(f"window.agent.snake={plugin}")
    start_editor(player, "snake", "Random")
    player.press("i")
    player.settle()
    assert not ran.exists()
    assert player.live.driver.name == player.app.registry.default_agent("snake")
