import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.match import Match
from neurocade.game.recording.timeline import Clock, clock_face
from tests.game.recording.games import course_of


def test_the_clock_follows_a_snake_that_speeds_up():
    course = course_of("snake", "snake.speed=rising", "snake.level=8x8")
    match, seconds = Match(course, 1, AgentRegistry().load("snake", "greedy")), [0]
    while match.score < 6:
        seconds.append(seconds[-1] + 1 / course.ticks_per_second(match.state))
        match.tick()
    clock = Clock(match.timeline)
    assert [clock.seconds_at(tick) for tick in range(len(seconds))] == pytest.approx(seconds)
    assert [clock.tick_at(each) for each in seconds] == pytest.approx(range(len(seconds)))


def test_clock_faces():
    assert [clock_face(each) for each in (0, 61.9, 36_005)] == ["0:00", "1:01", "10:00:05"]
