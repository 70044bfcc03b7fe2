"""The ratings, and the file that keeps them."""

import json
import random

import pytest

from neurocade.game.ladder import win_chance
from neurocade.game.ui.system.record import LOWEST, LadderRecord, OpenMatch, PlayerRecord
from tests.game.ui.steps import refuse
from tests.game.ui.versus.steps import SNAKE


def play(record, opponent, has_won):
    match = OpenMatch(opponent=opponent, rating=record.rating_of(SNAKE, opponent))
    record.open_match(SNAKE, match)
    record.close_match(SNAKE, match, has_won)


@pytest.mark.parametrize("strength", [700, 1300, 1900])
def test_a_rating_finds_the_players_strength(strength):
    chance, ratings = random.Random(strength), []
    for _ in range(20):
        record = LadderRecord(rating=600)
        for _ in range(40):
            other = min(range(600, 2001, 200), key=lambda each: abs(each - record.rating))
            record.match = OpenMatch(opponent="any", rating=other)
            record.close_match(chance.random() < win_chance(strength, other))
        ratings.append(record.rating)
    assert sum(ratings) / len(ratings) == pytest.approx(strength, abs=150)


def test_the_changes_are_elos_and_a_rating_has_a_floor():
    settled = LadderRecord(rating=1000, rated={"wins": 25, "losses": 25})
    assert [settled.change(1000, won) for won in (True, False)] == [16, -16]
    assert [settled.change(1400, won) for won in (True, False)] == [29, -3]
    assert settled.change(None, True) == 0
    assert LadderRecord(rating=LOWEST + 5).change(LOWEST, False) == -5


def test_two_copies_count_each_match_once_and_lose_none():
    first, second = PlayerRecord(refuse), PlayerRecord(refuse)
    play(first, "easy", True)
    play(second, "easy", True)
    first.open_match(SNAKE, match := OpenMatch(opponent="easy", rating=800))
    second.file.refresh()
    for each in (first, second):
        each.close_match(SNAKE, match, False)
        each.keep_match(SNAKE, match)
    kept = PlayerRecord(refuse).on(SNAKE)
    assert (kept.against["easy"].wins, kept.against["easy"].losses, kept.match) == (2, 1, None)


ESCAPING = {"id": "../../scores", "opponent": "easy", "rating": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "damaged"),
        ({"version": 2}, "newer"),
        ({"version": 1, "ladders": {"snake": {"rival": {"rating": 1, "match": ESCAPING}}}}, "id"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(scratch_home, content, cause):
    text, told = content if isinstance(content, str) else json.dumps(content), []
    (scratch_home / "record.json").write_text(text)
    play(record := PlayerRecord(told.append), "easy", True)
    assert cause in told[0] and (scratch_home / "record.json").read_text() == text
    (scratch_home / "record.json").unlink()
    record.file.save()
    assert PlayerRecord(refuse).on(SNAKE).against["easy"].wins == 1
