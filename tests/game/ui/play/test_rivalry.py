"""Series of duels, the ghost's seat, shadows, and the debrief."""

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.recording import library
from neurocade.game.ui.menus.initials import InitialsEntry
from neurocade.game.ui.play.debrief import GameOver
from neurocade.game.ui.play.shadow import Shadow
from neurocade.game.ui.replay.viewer import Viewer
from tests.game.ui.steps import QUICK, finish_snake, steer_as


def agent(name, game="snake", seat=PLAYER):
    return AgentRegistry().load(game, name, seat)


def debrief(player):
    player.wait_until(lambda: isinstance(player.scene, GameOver), 600, frame=0.25)
    player.settle()
    return player.scene


def values(player):
    return {row.label: row.value for row in player.scene.rows()}


def shadow_of(player):
    player.settle()
    return next(each for each in player.play.extensions if isinstance(each, Shadow))


def test_a_duel_is_best_of_five(arcade):
    player = arcade(*QUICK, "snake.level=8x8", "difficulty.snake.easy.lapses=1").start(
        "snake", rival="easy"
    )
    player.press("up")
    assert debrief(player).verdict[1:3] == ("You hit a wall.", "0-1")
    player.choose("Rewind")
    assert player.play.series.tally == "0-0"
    tallies = []
    while not player.play.series.winner:
        player.press("r")
        steer_as(player, agent("duel-dqn", seat=RIVAL))
        tallies.append(debrief(player).verdict.headline)
    assert tallies == ["1-0", "2-0", "3-0"] and player.scene.verdict.title == "You win the match"
    player.press("r")
    assert player.play.series.tally == "0-0"


def test_the_screen_remembers_its_choices_and_a_duel_ignores_a_stored_mode(arcade):
    player = arcade()
    player.choose("Snake")
    player.choose("Mode", "left")
    player.press("escape")
    for label in ("Versus", "Snake", "Practise"):
        player.choose(label)
    for label in ("Speed", "Size"):
        player.choose(label, "right")
    player = arcade()
    player.choose("Versus")
    player.choose("Practise")
    assert values(player)["Speed"] == "Fast"
    player.choose("Play")
    player.settle()
    course = player.play.course
    assert (course.is_duel, course.mode, course.speed, course.level.width) == (
        True,
        "classic",
        "fast",
        24,
    )


def test_the_ghost_is_steered_with_the_first_players_keys_and_its_game_continues(arcade):
    player = arcade(*QUICK)
    player.choose("Be the ghost")
    player.choose("Nibble")
    player.choose("Practise")
    player.choose("Play")
    player.settle()
    player.hold("down")
    player.wait(3, 0.1)
    assert player.live.people[RIVAL].wanted.name == "DOWN" and player.live.driver.name == "easy"
    player.let_go("down")
    player.press("tab")
    assert player.live.drivers[RIVAL] and player.live.driver
    player.press("tab", "p")
    player.choose("Versus")
    player.press("escape")
    player.choose("Continue")
    player.settle()
    assert (player.play.own_seat, player.live.driver.name) == (RIVAL, "easy")


def test_a_rout_is_no_record(arcade):
    player = arcade(*QUICK, "pacman.lives=1").start("pacman", rival="hard")
    assert debrief(player).place == 1 and player.scene.verdict.remark.startswith("All your own")


def test_a_record_beats_an_earlier_score(arcade):
    player, remarks = arcade(*QUICK, "snake.level=8x8"), []
    for score in (2, 1, 3):
        player.start("snake").press("up")
        player.state.snakes[0].score = 10 * score
        remarks.append(debrief(player).verdict.remark)
        player.press("escape")
    assert remarks == ["The first score in this table", "Number 2 in the table", "A new record!"]


def test_a_won_board_stays_empty_and_keeps_its_number(arcade):
    player = arcade(*QUICK, "pacman.level=tiny").start("pacman", "planner", rival="easy")
    debrief(player)
    board = player.play.board
    board.draw_game(player.app.screen.surface, player.state, 1)
    assert player.state.end == events.WON and not board._dots_shown.any()
    assert board.facts(player.state, 20)[-1].value == "1"


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_an_agents_shadow_plays_its_own_game_of_the_seed_and_follows_a_rewind(arcade, game):
    player = arcade("window.shadow=agent", f"window.agent.{game}=neat").start(game)
    shadow, alone = shadow_of(player), Match(player.play.course, 1, agent("neat", game))
    player.press("up")
    player.wait(4 if game == "pacman" else 0.8, 0.1)
    for _ in range(player.state.tick):
        alone.tick()
    assert bytes_of(shadow.state_now()) == bytes_of(alone.state)
    assert player.live.is_unaided() and alone.state.moves > 4
    player.press("z", "z")
    assert bytes_of(shadow.state_now()) == bytes_of(alone.timeline.state_at(int(player.state.tick)))


def test_a_retry_has_the_same_seed_and_the_best_try_as_its_shadow(arcade):
    player = arcade(*QUICK)
    player.choose("Snake")
    player.choose("Play")
    player.settle()
    steer_as(player, agent("planner"), lambda: player.live.match.score == 2)
    debrief(player)
    first = player.live.match
    player.choose("Same game again")
    player.press("up")
    player.wait(0.4, 0.1)
    state = shadow_of(player).state_now()
    assert player.live.match.seed == first.seed and state.tick == player.state.tick > 0
    assert bytes_of(state) == bytes_of(first.timeline.state_at(int(state.tick)))
    debrief(player)
    player.press("r")
    assert player.live.match.seed != first.seed and shadow_of(player).state_now() is None


def test_the_debrief_has_the_figures_an_agents_score_the_recording_and_a_clip(arcade, scratch_home):
    player = arcade(*QUICK, "snake.level=8x8").start("snake")
    finish_snake(player)
    scene, match = debrief(player), player.live.match
    assert (scene.figures["apples"], scene.figures["moves"]) == (
        str(match.score),
        str(match.state.moves),
    )
    (par,) = scene.pars
    so_far = play_episode(match.course, match.seed, agent(par.card.name), moves=match.state.tick)
    assert par.score == so_far.score > 0 and so_far.end == "playing"
    player.choose("Save a clip")
    player.settle()
    assert len(list(scratch_home.glob("clips/*.gif"))) == 1
    player.choose("Watch")
    player.settle()
    assert (
        isinstance(player.scene, Viewer) and player.scene.playback.timeline.end == match.state.tick
    )


def test_initials_are_asked_once_and_r_and_z_still_work(arcade):
    player = arcade(*QUICK, "snake.level=8x8").start("snake")
    finish_snake(player)
    assert "Your initials" in values(player)
    player.press("r")
    assert player.scene is player.play and player.state.tick == 0
    finish_snake(player)
    player.choose("Your initials")
    assert isinstance(player.scene, InitialsEntry)
    player.type("RZ9")
    player.press("return", "z")
    assert player.scene is player.play
    player = arcade(*QUICK, "snake.level=8x8").start("snake")
    finish_snake(player)
    assert "Your initials" not in values(player)
    player.press("escape")
    assert [entry.initials for entry in player.app.scores.file.content.entries] == [
        "AAA",
        "RZ9",
        "RZ9",
    ]


def test_an_agents_own_game_bears_its_name_and_filled_boards_rank_by_moves(arcade):
    player = arcade(*QUICK, "snake.level=6x6")
    for seed in (2, 1, 0):
        player.start("snake", "planner", seed).press(*"=" * 6)
        assert debrief(player).verdict.title == "planner" and "Your initials" not in values(player)
        player.press("escape")
    top = player.app.scores.top(player.app.scores.tables()[0], assisted=True)
    assert {(entry.initials, entry.score) for entry in top} == {("AI", 33)}
    moves = [entry.moves for entry in top]
    assert moves == sorted(moves) and len(moves) == 3 and moves[0] < moves[-1]


def test_a_persons_games_all_stay_and_restarts_are_listed_apart(arcade, monkeypatch):
    monkeypatch.setattr(library, "LATEST", 1)
    monkeypatch.setattr(library, "LATEST_PRACTICE", 2)
    player = arcade(*QUICK, "snake.level=8x8").start("snake")
    finish_snake(player)
    ticks = player.state.tick
    for _ in range(2):  # games with no score
        player.press("r", "up")
        debrief(player)
    for _ in range(4):  # and restarts
        player.press("r", "down")
        player.wait(0.2, 0.1)
    player.press("r")
    player.settle()
    folders = sorted(entry.path.parent.name for entry in player.app.archive.entries)
    assert folders == ["practice"] * 4 + ["recordings"] * 3
    player.app.go_home()
    player.choose("Recordings")
    assert len(player.scene.rows()) == 3
    player.press("tab")
    assert len(player.scene.rows()) == 4
    player.press("escape")
    player.choose("High scores")
    player.press("return", "return")
    player.settle()
    assert player.scene.playback.timeline.end == ticks


def test_a_long_game_of_snake_can_be_skipped_to_its_end(arcade):
    player = arcade(*QUICK, "snake.level=10x10").start("snake", "planner")
    player.press("return")
    assert player.state.moves < 5
    player.wait(12, 0.1)
    player.press("return")
    player.wait_until(lambda: player.live.match.over, 1, frame=0.001)
    assert player.state.moves == play_episode(player.play.course, 1, agent("planner")).steps
    assert debrief(player).verdict.headline == "97"


def test_the_picker_marks_the_agent_that_drives(arcade):
    player = arcade(*QUICK).start("snake", "dqn")
    player.press("c")
    player.settle()
    assert [label for label, value in values(player).items() if value == "Chosen"] == ["dqn"]


def test_the_best_game_is_sought_with_the_settings_as_they_now_stand(arcade):
    player = arcade(*QUICK, "window.shadow=best")
    player.choose("Snake")
    player.choose("Play")
    player.settle()
    player.press("up")
    debrief(player)
    seed = player.live.match.seed
    for turn, is_found in (("right", False), ("left", True)):
        player.app.go_home()
        player.choose("Snake")
        player.settle()
        player.choose("Speed", turn)
        player.choose("Play")
        player.settle()
        assert (player.live.match.seed == seed) == is_found
