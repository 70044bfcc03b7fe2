from datetime import date, timedelta

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.game.agents import RandomController
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events
from neurocade.game.games import GAMES
from neurocade.game.goals.challenges import MEDALS, Attempt, all_challenges
from neurocade.game.goals.daily import daily_course, daily_seed
from neurocade.game.match import Match
from neurocade.game.recording.tally import Tally
from tests.game.recording.games import course_of

LADDER, REGISTRY = all_challenges(), AgentRegistry()
each_challenge = pytest.mark.parametrize("challenge", LADDER, ids=lambda each: each.name)


def medal_of(challenge, agent):
    seat = RIVAL if challenge.course.is_duel else PLAYER
    player = REGISTRY.load(challenge.game, agent, seat)
    rival = challenge.rival and REGISTRY.load(challenge.game, challenge.rival, RIVAL)
    match = Match(challenge.course, challenge.seed, player, rival=rival)
    attempt = Attempt(challenge)
    while not attempt.is_over(match.state):
        attempt.tally.note(match.state, match.tick())
    return MEDALS[attempt.medal(match.state)]


@each_challenge
def test_gold_can_be_reached_and_random_earns_nothing(challenge):
    assert medal_of(challenge, challenge.shown_by) == "gold"
    assert medal_of(challenge, "random") == "none"


@each_challenge
def test_each_medal_asks_more_than_the_last(challenge):
    assert [challenge.medal_for(figure) for figure in challenge.medals] == [1, 2, 3]
    assert ("{key}" in challenge.task) == bool(challenge.teaches)


def test_the_ladder_has_both_games_and_begins_by_teaching_the_keys():
    assert len({each.name for each in LADDER}) == len(LADDER) == 24
    assert {each.game for each in LADDER} == set(GAMES)
    assert [each.teaches for each in LADDER[:5] if each.teaches] == ["ai", "brain", "rewind"]


def test_a_tally_accounts_for_the_whole_score():
    match = Match(
        course_of("pacman", "pacman.boards_to_win=1"), 0, REGISTRY.load("pacman", "champion")
    )
    ghost_points = 0
    while not match.over:
        chain = int(match.state.chain)
        match.tick()
        ghost_points += sum(200 * 2**n for n in range(chain, int(match.state.chain)))
    tally = Tally.of(match.timeline)
    assert (tally["dots"], tally["chain"]) == (244, 4) and 8 <= tally["ghosts"] <= 16
    assert match.score == 2600 + 100 * tally["fruit"] + ghost_points


@pytest.mark.parametrize("game", GAMES)
def test_a_daily_game_follows_from_the_date_alone(game):
    day = date(2027, 1, 1)
    first, again, later = (daily_course(game, each) for each in (day, day, day + timedelta(1)))
    assert (
        first.level.name == "random:739982" and daily_seed(day) == 739_982 < FIRST_VALIDATION_SEED
    )
    assert first.level_rows() == again.level_rows() != later.level_rows()
    match = Match(first, daily_seed(day), RandomController())
    assert match.state.time_left > 0


def test_the_clock_stands_while_the_player_gets_ready():
    challenge = next(each for each in all_challenges() if each.name == "first-dots")
    state, attempt = challenge.course.new_state(challenge.seed), Attempt(challenge)
    assert [attempt.seconds_at(state, tick) for tick in (0, 119, 120, 180)] == [0, 0, 0, 1]
    state.tick = 300
    attempt.tally.note(state, events.READY)  # a new life
    assert [attempt.seconds_at(state, tick) for tick in (240, 300, 420, 480)] == [2, 3, 3, 4]
