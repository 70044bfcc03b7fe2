import random
from dataclasses import replace

import pytest

from neurocade.game.agents import RandomController
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.recording import timeline as timelines
from neurocade.game.recording.file import decode, encode, record
from tests.game.recording.games import Fidget, course_of, eventful_game, play

COURSES = [
    ("pacman", "pacman.level=classic"),
    ("pacman", "pacman.level=random:5", "pacman.ghosts=hunter", "pacman.board=4"),
    ("snake", "snake.level=12x9", "snake.wrap=true"),
    ("snake", "snake.level=random:3"),
]


@pytest.mark.parametrize("rival", [False, True])
@pytest.mark.parametrize("settings", COURSES)
def test_a_replay_equals_its_game_through_takeovers_and_rewinds(settings, rival):
    for seed in range(3):
        match, states = eventful_game(course_of(*settings), seed, rival)
        copy = decode(encode(record(match)), "file").timeline()
        assert replace(copy.course, level=match.course.level) == match.course
        assert copy.end == match.timeline.end == len(states) - 1
        assert (copy.stints, copy.landmarks) == (match.timeline.stints, match.timeline.landmarks)
        for tick in [0, copy.end, *random.Random(seed).choices(range(copy.end), k=10)]:
            assert bytes_of(copy.state_at(tick)) == states[tick]
            assert bytes_of(match.timeline.state_at(tick)) == states[tick]


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_a_long_game_keeps_few_keyframes_and_still_finds_every_tick(game, monkeypatch):
    monkeypatch.setattr(timelines, "MOST_KEYFRAMES", 2)
    course = course_of(game, "pacman.lives=99", "snake.level=64x64", "snake.wrap=true")
    match = Match(course, 4, Fidget())
    states = [bytes_of(match.state)]
    play(match, 9000, states)
    assert len(states) == 9001
    for timeline in (match.timeline, record(match).timeline()):
        for tick in [*range(8190, 7000, -97), 9000, 4000, 1]:
            assert bytes_of(timeline.state_at(tick)) == states[tick]
            assert len(timeline._keyframes) <= 2
            assert len(timeline._nearby) <= 4


def test_the_future_is_forgotten_only_when_play_goes_on():
    match = play(Match(course_of("pacman"), 1, RandomController()), 300)
    present = bytes_of(match.state)
    match.rewind(150)
    assert (match.state.tick, match.rewound) == (150, True)
    assert record(match).summary.outcome.ticks == 300
    match.rewind(10**9)
    assert (bytes_of(match.state), match.rewound) == (present, False)
    match.rewind(150)
    match.tick()
    match.rewind(300)
    assert (match.state.tick, match.rewound) == (151, True)


def test_only_those_who_drove_a_tick_are_logged():
    match = Match(course_of("pacman"), 1, RandomController(), rival=RandomController())
    match.hand_over(Fidget())
    play(match, 10).hand_over(RandomController(), name="never")
    match.hand_over(RandomController(), name="dqn")
    play(match, 10)
    assert match.timeline.stints == [(0, PLAYER, ""), (0, RIVAL, "an agent"), (10, PLAYER, "dqn")]
    assert [match.timeline.driver_at(tick) for tick in (0, 9, 10, 20)] == ["", "", "dqn", "dqn"]


def test_each_death_is_a_landmark():
    match = Match(course_of("pacman"), 1, RandomController())
    match.play_out()
    assert [event for _, event in match.timeline.landmarks] == [events.DIED] * 3
    for lost, (tick, _) in enumerate(match.timeline.landmarks):
        lives = [match.timeline.state_at(each).lives for each in (tick - 1, tick)]
        assert lives == [3 - lost, 2 - lost]


def test_a_game_taken_up_from_its_file_goes_on_as_one_game():
    first = play(Match(course_of("pacman"), 2, RandomController()), 250)
    second = Match(course_of("pacman"), 0, Fidget())
    second.take_up(decode(encode(record(first)), "file").timeline())
    assert bytes_of(second.state) == bytes_of(first.state)
    assert (second.assisted, second.rewound, second.seed) == (True, False, 2)
    whole = record(play(second, 100)).timeline()
    assert bytes_of(whole.state_at(350)) == bytes_of(second.state)
