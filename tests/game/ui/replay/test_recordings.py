import shutil
import threading
from pathlib import Path

import pygame
import pytest

from neurocade.game.controller import RIVAL
from neurocade.game.core.records import bytes_of
from neurocade.game.recording import library
from neurocade.game.recording.file import load_recording, record, save_recording
from neurocade.game.recording.timeline import Stint
from neurocade.game.ui.play import extensions as recorder
from neurocade.game.ui.play.debrief import GameOver
from neurocade.game.ui.replay import viewer as recording_menu
from neurocade.game.ui.replay.viewer import Viewer
from tests.game.recording.games import course_of, eventful_game
from tests.game.ui.steps import helped_game, start_editor

SAMPLE = Path(__file__).parents[2] / "recording" / "samples" / "pacman-1.replay"


def labels(player):
    return [row.label for row in player.scene.rows()]


def files(home):
    return sorted((home / "recordings").rglob("*.replay"))


@pytest.fixture
def watching(arcade, scratch_home):
    (scratch_home / "recordings").mkdir()
    shutil.copy(SAMPLE, scratch_home / "recordings")
    player = arcade()
    player.choose("Recordings")
    player.press("return")
    player.settle()
    assert isinstance(player.scene, Viewer)
    return player


@pytest.mark.parametrize("route", ["menu", "window", "interrupt"])
def test_a_game_that_is_left_continues_as_the_same_game(arcade, scratch_home, route):
    player = helped_game(arcade)
    left = bytes_of(player.state)
    if route == "menu":
        player.press("escape")
        player.choose("Main menu")
    else:
        if route == "window":
            player.post(pygame.QUIT)
        player = arcade()  # closes the first, as the frame loop does on any exception
    assert (labels(player)[0], player.scene.focus) == ("Continue", 0)
    player.press("return")
    player.settle()
    player.wait(0.5, frame=0.1)
    assert (bytes_of(player.state), player.live.helpers) == (left, ["neat"])
    player.press("return")
    player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.1)
    player.press("escape")
    player.settle()
    assert [entry.agents for entry in player.app.scores.file.content.entries] == [("neat",)]
    assert "Continue" not in labels(player)
    (path,) = files(scratch_home)
    assert load_recording(path).timeline().stints[0] == (0, "player", "neat")


@pytest.mark.parametrize(
    ("game", "rival", "seated"),
    [
        ("pacman", "ghosts-neat", True),
        ("snake", "greedy", True),
        ("snake", "", True),
        ("snake", "x.py", False),
    ],
)
def test_continue_seats_the_rival_again_but_runs_no_file(
    arcade, tmp_path, monkeypatch, game, rival, seated
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x.py").write_text("open('ran', 'w')\n")
    match, _ = eventful_game(course_of(game), 2, rival=True, turns=1)
    match.timeline.cut(2)
    match.timeline.rewound = False
    match.timeline.stints = [Stint(0, "player", ""), Stint(0, RIVAL, rival)]
    save_recording(record(match, saved=True), library.Library().new_path(game))
    player = arcade()
    player.press("return")
    player.settle()
    driver = player.live.drivers[RIVAL]
    assert ((driver.name if driver else "") == rival) == seated
    assert (player.live.rivals, player.live.ranked) == ([rival or "a person"], True)
    assert not (tmp_path / "ran").exists()


def test_a_restart_is_recorded_and_not_offered(arcade, scratch_home):
    player = helped_game(arcade)
    player.press("r", "escape")
    player.choose("Main menu")
    player.settle()
    assert (len(files(scratch_home)), labels(player)[0]) == (1, "Pac-Man")


def test_a_game_in_play_is_saved_now_and_then_off_the_frame_thread(
    arcade, scratch_home, monkeypatch
):
    threads = []

    def save(*arguments):
        threads.append(threading.current_thread())
        save_recording(*arguments)

    monkeypatch.setattr(recorder, "AUTOSAVE_SECONDS", 0.45)
    monkeypatch.setattr(library, "save_recording", save)
    player = arcade().start("snake", "neat")
    player.wait(1.2, frame=0.1)
    player.settle()
    (path,) = files(scratch_home)
    assert load_recording(path).summary.saved
    assert len(threads) == 2 and threading.main_thread() not in threads


def test_a_failed_save_is_told(arcade, scratch_home):
    (scratch_home / "recordings").write_text("in the way")
    player = helped_game(arcade)
    player.press("r")
    player.settle()
    assert "cannot be written" in player.notices[-1]
    assert not player.app.archive.entries


def test_the_viewer_plays_steps_jumps_and_scrubs(watching):
    player, viewer = watching, watching.scene
    playback, timeline = viewer.playback, viewer.playback.timeline
    player.press("+")
    player.wait(1.5, frame=0.1)
    assert playback.tick == 180
    assert bytes_of(playback.state) == bytes_of(timeline.state_at(180))
    player.press("x")
    moves = int(playback.state.moves)
    player.press("x")
    player.wait(0.2, frame=0.1)
    assert playback.state.moves == moves + 1
    player.press("down")
    assert playback.tick == timeline.landmarks[0].tick - 120
    place = viewer.timeline_bar.place
    player.post(pygame.MOUSEBUTTONDOWN, pos=place.center, button=pygame.BUTTON_LEFT)
    assert playback.tick == pytest.approx(timeline.end / 2, rel=0.01)
    player.post(pygame.MOUSEMOTION, pos=(5000, 0))
    player.post(pygame.MOUSEBUTTONUP, pos=(5000, 0), button=pygame.BUTTON_LEFT)
    player.post(pygame.MOUSEMOTION, pos=place.center)
    assert playback.tick == timeline.end
    player.press("tab")
    assert (player.scene, "Go back a little" in player.notices[-1]) == (viewer, True)
    player.click_hint("confirm")
    assert (playback.tick, viewer.playing) == (0, True)


@pytest.mark.parametrize("agent", [None, "neat"])
def test_taking_over_starts_an_unranked_game_and_leaves_the_recording(
    watching, scratch_home, agent
):
    player = watching
    player.press("right")
    there = bytes_of(player.scene.playback.state)
    player.press("c" if agent else "tab")
    player.settle()
    if agent:
        player.choose(agent)
        player.settle()
    assert bytes_of(player.state) == there
    assert (player.live.driver and player.live.driver.name, player.live.ranked) == (agent, False)
    player.press("return")
    player.wait(0.5, frame=0.1)
    player.press("r")
    player.settle()
    old = scratch_home / "recordings" / SAMPLE.name
    (new,) = {entry.path for entry in player.app.archive.entries} - {old}
    assert old.read_bytes() == SAMPLE.read_bytes()
    assert load_recording(new).timeline().driver_at(300) == (agent or "")


def test_keep_clip_and_delete(watching, scratch_home, monkeypatch):
    player, clips = watching, []
    monkeypatch.setattr(recording_menu, "save_clip", lambda *given: clips.append(given))
    player.press("right", "right", "right", "p")
    player.choose("Keep")
    player.settle()
    assert [path.parent.name for path in files(scratch_home)] == ["kept"]
    player.choose("Save a clip")
    player.settle()
    assert (clips[0][1], clips[0][3]) == (scratch_home / "clips" / "pacman-1-5s.gif", 5)
    player.press("p")
    player.choose("Delete")
    player.settle()
    assert files(scratch_home)
    player.choose("Delete")
    player.settle()
    assert (files(scratch_home), labels(player)) == ([], ["No games have been played yet"])


def test_a_damaged_file_is_listed_explained_and_left_alone(arcade, scratch_home):
    path = scratch_home / "recordings" / "[b]cut.replay"
    path.parent.mkdir()
    path.write_bytes(SAMPLE.read_bytes()[:100])
    player = arcade()
    player.choose("Recordings")
    player.settle()
    player.press("return", "right")
    player.drop(path)
    assert labels(player) == [path.name]
    assert player.notices == [f"{path} has been changed or cut short. Use another copy."]
    assert files(scratch_home) == [path]


def test_a_test_game_of_an_unsaved_level_is_recorded_and_not_offered(arcade, scratch_home):
    player = arcade()
    draft = start_editor(player, "snake", "Pillars").draft
    player.press("t")
    player.settle()
    player.press("up")
    player.wait_until(lambda: player.state.tick)
    player = arcade()
    (path,) = files(scratch_home)
    assert load_recording(path).summary.rows == list(draft.rows)
    assert path.parent == player.app.archive.library.recent_practice
    assert "Continue" not in labels(player)


def test_a_saved_game_that_is_continued_above_the_editor_does_not_become_a_test(
    arcade, scratch_home
):
    helped_game(arcade)
    player = arcade()
    start_editor(player, "snake", "Pillars")
    player.drop(*files(scratch_home))
    player.press("p")
    player.choose("Continue this game")
    player.settle()
    (entry,) = arcade().app.archive.saved_games()
    assert entry.summary.occasion == "" and files(scratch_home) == [entry.path]


@pytest.mark.parametrize("has_typo", [False, True])
def test_a_high_scores_game_stays_even_while_the_scores_cannot_be_read(
    arcade, scratch_home, monkeypatch, has_typo
):
    def watch_games(player, agent, count):
        for seed in range(count):
            player.start("snake", agent, seed).press(*"=" * 6)
            player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.25)
            player.press("escape")
        player.settle()

    monkeypatch.setattr(library, "LATEST", 1)
    monkeypatch.setattr("neurocade.game.ui.system.history.PLACES", 1)
    watch_games(arcade("snake.level=4x4"), "planner", 1)
    (high_score,), scores = files(scratch_home), scratch_home / "scores.json"
    assert high_score.name in scores.read_text()
    if has_typo:
        scores.write_text(scores.read_text().replace(",", "", 1))
    watch_games(arcade("snake.level=5x5"), "random", 4)
    assert high_score.exists()
    assert (len(files(scratch_home)) == 5) == has_typo


def test_a_long_list_reads_only_the_recordings_in_sight(arcade, scratch_home, monkeypatch):
    read, load_summary, games = [], library.load_summary, library.Library()
    games.folder.mkdir()
    for _ in range(1000):
        shutil.copy(SAMPLE, games.new_path("pacman"))
    monkeypatch.setattr(library, "load_summary", lambda p: read.append(p) or load_summary(p))
    player = arcade()
    player.choose("Recordings")
    player.settle()
    player.press("up", "-")
    assert (len(player.scene.rows()), player.scene.focus) == (1000, 949)
    assert all(row.act for row, _ in player.scene.visible_rows())
    assert len(set(read)) < library.CONTINUE_AMONG + 50


def test_the_player_is_told_when_a_recording_is_full(arcade, monkeypatch):
    monkeypatch.setattr("neurocade.game.recording.file.MAX_TICKS", 3)
    player = arcade().start("snake", "random")
    player.wait_until(lambda: player.state.tick > 3)
    slot = player.app.archive.store(player.live.match)
    assert "recording is full" in player.notices[-1]
    assert player.app.archive.load(slot.path).timeline().end == 3
