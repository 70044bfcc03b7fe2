import json
from datetime import date, timedelta

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.controller import RIVAL
from neurocade.game.goals.challenges import all_challenges
from neurocade.game.goals.daily import daily_course, daily_seed
from neurocade.game.ui.goals.challenges import ChallengePlay, ChallengeResult, Challenges
from neurocade.game.ui.goals.daily import Daily, DailyPlay
from neurocade.game.ui.play.debrief import Debrief
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.progress import Achievements, Award
from tests.game.ui.steps import QUICK, refuse, steer_as


def begin(arcade, title, key="return", **options):
    player = arcade(*QUICK, **options)
    player.choose("Challenges")
    player.choose(title, key)
    player.settle()
    assert isinstance(player.scene, ChallengePlay)
    return player


def finish(player):
    player.wait_until(lambda: isinstance(player.scene, Debrief), 200, frame=0.1)
    player.settle()
    return player.scene


def planner():
    return AgentRegistry().load("snake", "planner")


def test_a_persons_gold_is_kept_and_a_worse_try_does_not_replace_it(arcade):
    player = begin(arcade, "A small room")
    steer_as(player, planner())
    assert finish(player).verdict.headline == "gold"
    award = player.app.achievements.award("small-room")
    assert award == Award(medal=3, figure=int(player.state.moves))
    player.press("r", "up")
    assert finish(player).verdict.headline == "No medal"
    assert not player.app.scores.tables()
    player = arcade(*QUICK)
    player.choose("Challenges")
    assert player.app.achievements.award("small-room") == award
    assert {entry.path.parent.name for entry in player.app.archive.entries} == {"practice"}


def test_show_me_reaches_gold_but_earns_nothing_and_a_retry_is_the_persons(arcade):
    player = begin(arcade, "A small room", "tab")
    result = finish(player)
    assert player.play.judge.attempt.medal(player.state) == 3
    assert result.medal == 0 and "An agent's game" in result.verdict.remark
    assert not player.app.achievements.award("small-room")
    player.press("r")
    assert player.live.driver is None and player.state.tick == 0


def test_a_rewind_costs_the_medal_and_takes_back_the_count(arcade):
    player = begin(arcade, "First apples")
    steer_as(player, planner(), lambda: player.live.match.score == 3)
    player.press("z")
    player.choose("Rewind")
    assert player.play.judge.attempt.figure(player.state) == player.live.match.score == 2
    player.press("return")
    steer_as(player, planner())
    assert "rewind" in finish(player).verdict.remark
    assert not player.app.achievements.award("first-apples")


@pytest.mark.parametrize("uses_it", [False, True])
def test_a_lesson_needs_its_key(arcade, uses_it):
    player = begin(arcade, "Ask the coach", whole=True)
    assert "Press B" in player.play.banner()
    player.press(*["b"] * uses_it)
    player.settle()
    steer_as(player, planner())
    result = finish(player)
    assert result.medal == 3 * uses_it and ("Press B" in result.verdict.remark) != uses_it


def test_taking_the_rivals_seat_away_earns_nothing(arcade):
    player = begin(arcade, "Beat greedy")
    player.press("g")
    player.choose("Take the rival's place")
    player.press("up")
    player.wait_until(lambda: player.state.tick, frame=0.1)
    assert player.play.judge.objection()
    player.press("r")
    assert player.live.drivers[RIVAL].name == "greedy"


def test_the_mouse_and_a_gamepad_go_on_to_the_next(arcade):
    player = begin(arcade, "First apples")
    player.push_button("DPAD_UP")
    assert isinstance(finish(player), ChallengeResult)
    player.click("Next", 0.5)
    player.settle()
    assert player.play.challenge is all_challenges()[2]
    player.push_button("START")
    player.click("Challenges", 0.5)
    assert isinstance(player.scene, Challenges)
    assert player.scene.rows()[player.scene.focus].label == all_challenges()[2].title


def test_a_daily_game_counts_only_unaided_and_shows_the_agents_par(arcade):
    player = arcade(*QUICK)
    player.choose("Daily game")
    player.choose("Snake")
    player.settle()
    player.press("tab")
    player.choose("Let the AI drive")
    player.wait_until(lambda: player.live.match.score, frame=0.1)
    player.press("tab")
    finish(player)
    assert player.app.achievements.days("snake") == {}
    player.press("r")
    steer_as(player, planner(), lambda: player.live.match.score == 2)
    pars = [par.score for par in finish(player).pars]
    assert player.app.achievements.days("snake") == {date.today(): player.live.match.score}
    assert "1 day." in player.scene.verdict.reason and not player.app.scores.tables()
    player.press("escape")
    player.settle()
    assert isinstance(player.scene, Daily)
    # The debrief stopped the agents where the person's game ended. Here they play it out.
    assert 0 < max(pars) < 20 < max(par.score for par in player.scene.pars)


@pytest.fixture
def calendar(monkeypatch):
    """Set its `day` to change the computer's date."""

    class Calendar:
        day = date(2027, 3, 1)

        def today(self):
            return self.day

    monkeypatch.setattr("neurocade.game.ui.goals.daily.date", made := Calendar())
    monkeypatch.setattr(type(game_ui("snake")), "par_agents", ())
    return made


def daily_snake(arcade, points):
    player = arcade(*QUICK)
    player.choose("Daily game")
    player.choose("Snake")
    player.settle()
    steer_as(player, planner(), lambda: player.live.match.score == points)
    return player


@pytest.mark.parametrize("finishes", [False, True])
def test_a_restart_after_midnight_is_the_new_days_game(arcade, calendar, finishes):
    player, first = daily_snake(arcade, 1), calendar.day
    calendar.day += timedelta(1)
    if finishes:
        finish(player)
    player.press("r")
    player.settle()
    assert player.live.match.seed == daily_seed(calendar.day)
    assert player.play.course.level.rows == daily_course("snake", calendar.day).level.rows
    steer_as(player, planner(), lambda: player.live.match.score)
    finish(player)
    assert list(player.app.achievements.days("snake")) == [first] * finishes + [calendar.day]
    assert not list(player.app.archive.saved_games())


@pytest.mark.parametrize("route", ["daily screen", "main menu", "next day"])
def test_a_daily_game_that_is_left_continues_and_counts_for_its_day(arcade, calendar, route):
    player, day = daily_snake(arcade, 1), calendar.day
    tick = player.state.tick
    if route == "daily screen":
        player.press("escape")
        player.choose("Daily game")
        assert [row.value for row in player.scene.rows()] == ["Play", "Continue"]
        player.choose("Snake")
    else:
        calendar.day += timedelta(route == "next day")
        player = arcade(*QUICK)
        player.choose("Continue")
    player.settle()
    assert isinstance(player.scene, DailyPlay) and player.state.tick == tick
    player.press("return")
    finish(player)
    score = player.live.match.score
    player.press("escape")
    player.settle()
    assert player.app.achievements.days("snake") == {day: score}
    assert not player.app.scores.tables()
    (entry,) = player.app.archive.entries
    assert (entry.summary.occasion, entry.summary.saved) == (f"the daily game of {day}", False)


def test_a_daily_game_with_no_points_earns_no_streak(arcade, calendar):
    player = daily_snake(arcade, 0)
    player.press("up")
    assert "no points" in finish(player).verdict.reason and player.live.match.score == 0
    assert player.app.achievements.streak("snake", calendar.day) == 0


def test_par_is_shown_from_the_lowest_score(arcade, calendar, monkeypatch):
    monkeypatch.setattr(type(game_ui("snake")), "par_agents", ("baseline", "random"))
    player = daily_snake(arcade, 0)
    player.press("up")
    scores = [par.score for par in finish(player).pars]
    assert scores == sorted(scores)  # so early in a game, the two may be level
    player.press("escape")
    player.settle()
    assert [par.card.name for par in player.scene.pars] == ["random", "baseline"]


def test_a_streak_survives_until_a_day_is_missed():
    kept, today = Achievements(refuse), date(2027, 3, 1)
    for ago, score in ((1, 5), (2, 9), (2, 4), (4, 1), (5, 1), (6, 1)):
        kept.add_day("snake", today - timedelta(ago), score)
    kept = Achievements(refuse)
    assert [kept.streak("snake", today + timedelta(n)) for n in (-1, 0, 1)] == [2, 2, 0]
    assert (kept.longest_streak("snake"), max(kept.days("snake").values())) == (3, 9)


def test_two_copies_of_the_game_lose_nothing_of_each_others():
    first, second = Achievements(refuse), Achievements(refuse)
    for each, figure in ((first, 30), (second, 40)):
        each.add_day("snake", date(2026, 1, figure // 10), figure)
        each.add_award("quick", Award(medal=2, figure=figure), lower_is_better=True)
    kept = Achievements(refuse)
    assert (len(kept.days("snake")), kept.award("quick").figure) == (2, 30)


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "damaged"), (json.dumps({"version": 2}), "newer")]
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(scratch_home, text, cause):
    (scratch_home / "progress.json").write_text(text)
    told = []
    Achievements(told.append).add_day("snake", date(2026, 1, 1), 5)
    assert cause in told[0] and (scratch_home / "progress.json").read_text() == text
