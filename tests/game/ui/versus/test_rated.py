"""Games that count: winning, losing, giving up, and continuing one that was left."""

import shutil

import pytest

from neurocade.game.core.records import bytes_of
from neurocade.game.ui.play.debrief import Debrief
from neurocade.game.ui.play.overlays import PluginFailure
from neurocade.game.ui.versus.rated import RatedPlay
from neurocade.game.ui.versus.result import REVIEW
from neurocade.game.ui.versus.starting import start_game
from neurocade.game.ui.widgets.dialogs import Question
from neurocade.game.ui.widgets.menu import Row
from tests.game.ui.steps import QUICK
from tests.game.ui.versus.steps import (
    NAMES,
    SNAKE,
    Rivals,
    begin_round,
    challenge,
    labels,
    play_round,
    results,
    versus,
)

START = SNAKE.opponents["novice"].rating


def rating(player):
    return player.app.record.on(SNAKE).rating


def test_only_the_whole_match_counts_and_the_result_offers_the_next_opponent(arcade, monkeypatch):
    player = challenge(versus(arcade), NAMES["master"])
    for wins in (True, False, True):
        play_round(player, wins, monkeypatch)
        assert (results(player, "master"), rating(player)) == ((0, 0), START)
        player.choose("Next round")
    play_round(player, True, monkeypatch)
    assert player.scene.verdict.title == f"You beat {NAMES['master']}!"
    assert (results(player, "master"), player.play.series.tally) == ((1, 0), "3-1")
    assert rating(player) == START + player.play.change > START + 150
    suited = player.app.record.best_match(SNAKE)
    assert suited.difficulty != "novice" and labels(player)[:2] == [
        f"Next: {suited.name}",
        "Rematch",
    ]
    player.press("return")
    player.settle()
    assert (player.play.match.opponent, player.play.series.tally) == (suited.difficulty, "0-0")
    assert results(arcade(), "master") == (1, 0)


def test_a_match_left_at_nil_two_goes_on_and_its_loss_offers_the_review_first(arcade, monkeypatch):
    player = challenge(versus(arcade), NAMES["novice"])
    play_round(player, False, monkeypatch)
    player.press("r")
    play_round(player, False, monkeypatch)
    player.press("escape")
    player = arcade(*QUICK, registry=Rivals())
    player.app.extensions[Debrief] = [lambda app, slot: [Row(REVIEW, print, small=True)]]
    assert player.scene.rows()[0].value == f"vs {NAMES['novice']}, 0-2"
    player.choose("Continue")
    player.settle()
    play_round(player, False, monkeypatch)
    assert (results(player, "novice"), rating(player)) == ((0, 1), START - 100)
    assert labels(player)[:2] == [REVIEW, "Rematch"]
    player.choose("Rewind")  # the match is over, so this is free, and changes nothing
    play_round(player, False, monkeypatch)
    assert results(player, "novice") == (0, 1)
    player.press("escape")
    assert "Continue" not in labels(player)


@pytest.mark.parametrize("key", ["tab", "g", "b", "z", "x", "r"])
def test_each_aid_asks_first_and_is_a_loss(arcade, key):
    player = challenge(versus(arcade), NAMES["novice"])
    begin_round(player)
    state, drivers = bytes_of(player.state), dict(player.live.drivers)
    player.press(key)
    assert isinstance(player.scene, Question) and "costs you 100 rating" in player.scene.words
    player.press("return")
    assert player.scene is player.play and player.play.counts
    assert (bytes_of(player.state), player.live.drivers) == (state, drivers)
    player.press(key, "down", "return")
    player.settle()
    assert (results(player, "novice"), player.app.record.on(SNAKE).match) == ((0, 1), None)
    assert player.play.counts == (key == "r")  # a restart begins a new match
    if key == "z":  # the key was let go during the question, so it goes back only once
        player.wait(1, frame=0.25)
        assert player.state.moves == 1


def test_choosing_an_agent_asks_and_an_aid_that_does_not_ask_is_still_a_loss(arcade):
    player = challenge(versus(arcade), NAMES["novice"])
    begin_round(player)
    player.press("c")
    player.settle()
    player.press("return")
    assert isinstance(player.scene, Question)
    player.press("escape")
    player.live.note_coach("dqn")
    player.wait(1.5, frame=0.25)
    assert results(player, "novice") == (0, 1)


def test_a_lost_round_cannot_be_rewound_for_free(arcade, monkeypatch):
    player = challenge(versus(arcade), NAMES["novice"])
    play_round(player, False, monkeypatch)
    player.choose("Rewind")
    player.press("return")
    player.wait(0.1, frame=0.05)
    assert player.play.series.tally == "0-1" and "Next round" in labels(player)
    player.press("z", "down", "return")
    assert results(player, "novice") == (0, 1)


def test_before_the_first_move_nothing_is_lost(arcade):
    player = challenge(versus(arcade), NAMES["easy"])
    player.press("tab", "down", "return")
    player.wait(0.5, frame=0.25)
    assert player.live.driver and not player.play.counts and results(player, "easy") == (0, 0)


def test_a_menu_gives_no_slow_motion_in_a_game_that_counts(arcade):
    player = challenge(versus(arcade), NAMES["easy"])
    begin_round(player)
    player.press("p", "p")
    moves = player.state.moves
    player.wait(0.75, frame=0.25)
    assert (player.state.moves, player.live.slow_motion) == (moves, 0)
    player.wait(0.5, frame=0.25)
    assert player.state.moves > moves


def test_another_match_in_its_place_asks_first_and_is_a_loss(arcade, scratch_home):
    player = challenge(versus(arcade), NAMES["easy"])
    begin_round(player)
    player.press("escape")
    player.choose("Versus")
    player.choose(NAMES["hard"])
    player.press("return")
    assert f"a loss to {NAMES['easy']}" in player.scene.words
    player.press("return")
    assert player.app.record.on(SNAKE).match.opponent == "easy"
    player.choose(f"Play {NAMES['hard']}")
    player.choose("Give it up")
    player.settle()
    assert (results(player, "easy"), player.play.match.opponent) == ((0, 1), "hard")
    assert [each.path.parent.name for each in player.app.archive.entries] == ["practice"]
    assert not list(scratch_home.glob("matches/*"))


@pytest.mark.parametrize("tab", ["Pac-Man", "Be the ghost"])
def test_a_crash_loses_only_seconds_and_the_game_still_counts(arcade, scratch_home, tmp_path, tab):
    player = arcade(*QUICK)
    player.choose("Versus")
    player.choose(tab)
    ladder = player.scene.ladder
    challenge(player, ladder.name_of("easy"))
    player.wait(9, frame=0.5)
    player.settle()
    timeline, tick = player.live.match.timeline, int(player.state.tick)
    at_the_crash = shutil.copytree(
        scratch_home, tmp_path / "crash", ignore=shutil.ignore_patterns("crash")
    )
    arcade()  # this closes the first window, whose last saves are then undone
    shutil.copytree(at_the_crash, scratch_home, dirs_exist_ok=True)
    player = arcade(*QUICK)
    player.choose("Continue")
    player.settle()
    player.wait(1, frame=0.5)
    resumed = int(player.state.tick)
    assert tick - 5.5 * 60 <= resumed < tick and player.play.own_seat == ladder.own_seat
    assert bytes_of(player.state) == bytes_of(timeline.state_at(resumed))
    player.press("left")
    player.wait(0.5, frame=0.25)
    assert player.state.tick > resumed and player.play.counts
    player.press("r", "down", "return")
    assert results(player, "easy", ladder) == (0, 1)


def test_a_rated_game_is_the_standard_one_whatever_the_menus_remember(arcade):
    player = arcade()
    player.app.preferences.choose("snake.speed", "slow")
    player.app.preferences.choose("snake.level", "8x8")
    course = challenge(versus(arcade), NAMES["easy"]).play.course
    assert (course.speed, course.level.name) == ("normal", "20x20")


@pytest.mark.parametrize(
    "setting", ["snake.speed=slow", "difficulty.snake.easy.lapses=1", "think.horizon=1"]
)
def test_settings_that_bend_a_game_keep_it_from_counting(arcade, setting):
    player = versus(arcade, setting)
    player.choose(NAMES["easy"])
    assert "does not count" in player.scene.rows()[player.scene.focus].note
    assert not isinstance(challenge(player, NAMES["easy"]).play, RatedPlay)


@pytest.mark.parametrize(
    ("agent", "seed", "counts"), [(None, None, True), (None, 3, False), ("dqn", None, False)]
)
def test_the_command_lines_game_counts_if_a_person_plays_it_unseen(arcade, agent, seed, counts):
    player = arcade(*QUICK, registry=Rivals())
    start_game(player.app, "snake", agent, seed, "easy")
    player.settle()
    assert isinstance(player.play, RatedPlay) == counts


def test_a_plug_in_that_fails_calls_the_match_off(arcade, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("left = [1, 2]\ndef act(view):\n    left.pop()\n    return view.legal[0]\n")
    player = versus(arcade)
    player.drop(bot)
    player.choose("Run it in Snake")
    player.settle()
    player.choose("Play bot.py")
    player.settle()
    player.press("up")
    player.wait_until(lambda: isinstance(player.scene, PluginFailure), 6000, frame=0.1)
    record = player.app.record.on(SNAKE)
    assert player.state.moves == 2 and (record.match, record.against) == (None, {})


def test_r_asks_before_it_ends_a_long_game(arcade):
    player = arcade(*QUICK).start("snake", "neat")
    player.press(*"====")
    player.wait_until(lambda: player.state.tick > 30 * 9, frame=0.5)
    match = player.live.match
    player.press("r", "return")
    assert player.live.match is match
    player.press("r", "down", "return")
    assert player.live.match is not match and player.scene is player.play
    match = player.live.match
    player.press("r")
    assert player.live.match is not match


def test_a_match_that_does_not_count_keeps_its_tally_too(arcade, monkeypatch):
    player = arcade(*QUICK, registry=Rivals()).start("snake", rival="easy")
    play_round(player, False, monkeypatch)
    player.press("r")
    play_round(player, False, monkeypatch)
    for between_rounds in (True, False):
        player = arcade(*QUICK, registry=Rivals())
        player.choose("Continue")
        player.settle()
        if between_rounds:
            player.wait(1.5, frame=0.25)
            player.choose("Next round")
            begin_round(player)
        assert player.play.series.tally == "0-2"
    play_round(player, False, monkeypatch)
    assert player.play.series.tally == "0-3" and results(player, "easy") == (0, 0)
    assert "Continue" not in labels(arcade())
