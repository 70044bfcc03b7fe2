"""The window on a full disk, and beside another copy of itself."""

import multiprocessing
from datetime import date
from unittest.mock import patch

from neurocade.game.core.config import load_config
from neurocade.game.core.records import bytes_of
from neurocade.game.recording.file import record
from neurocade.game.recording.library import Library, Slot
from neurocade.game.ui.editor.draft import Drafts
from neurocade.game.ui.menus.initials import InitialsEntry
from neurocade.game.ui.system.history import ScoreEntry, Scores, Table
from neurocade.game.ui.system.storage import Preferences
from tests.game.recording.games import course_of, eventful_game
from tests.game.ui.steps import QUICK, finish_snake, helped_game, refuse, start_editor

ROUNDS = 20


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def score_once(player, initials):
    player.app.push(InitialsEntry(player.app))
    player.type(initials)
    player.press("return")
    finish_snake(player.start("snake"))
    player.press("escape")
    player.settle()


def test_scores_and_settings_wait_out_a_full_disk(arcade, scratch_home, disk):
    player = arcade(*QUICK, "snake.level=8x8")
    score_once(player, "OLD")
    before = contents(scratch_home)
    disk.fill()
    score_once(player, "NEW")
    assert contents(scratch_home) == before
    assert any("No space left" in notice for notice in player.notices)
    disk.free()
    app = arcade().app
    assert [entry.initials for entry in app.scores.file.content.entries] == ["OLD", "NEW"]
    assert app.preferences.window.initials == "NEW"


def test_a_save_that_fails_leaves_the_one_before(arcade, disk, capsys):
    left = bytes_of(helped_game(arcade).state)
    player = arcade()
    player.choose("Continue")
    player.settle()
    player.press("return")
    player.wait_until(lambda: bytes_of(player.state) != left)
    disk.fill()
    player = arcade()
    assert "No space left" in capsys.readouterr().err
    player.choose("Continue")
    player.settle()
    assert bytes_of(player.state) == left


def test_a_draft_waits_out_a_full_disk(arcade, disk):
    player = arcade()
    disk.fill()
    rows = start_editor(player, "snake", "Pillars").draft.rows
    assert Drafts(refuse).of("snake") is None
    disk.free()
    arcade()
    assert Drafts(refuse).of("snake").rows == rows


def test_two_copies_that_continue_one_game_both_keep_theirs():
    library, course = Library(), course_of("snake")
    left, *continued = (record(eventful_game(course, n, turns=1)[0], saved=True) for n in range(3))
    library.store(left, slot := Slot(library.new_path("snake")))
    for recording in continued:
        library.store(recording, library.slot_to_continue(slot.path, left.summary))
    assert sorted(entry.summary.seed for entry in library.entries()) == [1, 2]


@patch("neurocade.game.ui.system.storage.LOCK_SECONDS", 60)  # however busy the computer
def keep_scores(initials, key, start):
    scores, preferences = Scores(refuse), Preferences(load_config(), refuse)
    for number in range(1, ROUNDS + 1):
        start.wait(60)
        table = Table(game="snake", level=str(number), digest="", settings="")
        scores.add(
            ScoreEntry(table=table, score=number, initials=initials, agents=(), day=date.today())
        )
        preferences.choose(key, number)


def test_two_copies_that_write_at_the_same_moment_keep_all():
    context = multiprocessing.get_context("spawn")
    start = context.Barrier(2)
    other = context.Process(target=keep_scores, args=("TWO", "pacman.board", start))
    other.start()
    try:
        keep_scores("ONE", "window.volume", start)
    finally:
        other.join()
    found = sorted((entry.initials, entry.score) for entry in Scores(refuse).file.content.entries)
    assert found == [(who, n) for who in ("ONE", "TWO") for n in range(1, ROUNDS + 1)]
    choices = Preferences(load_config(), refuse).file.content.choices
    assert choices == {"window.volume": ROUNDS, "pacman.board": ROUNDS}
