import pytest

from neurocade.game.agents import RandomController
from neurocade.game.controller import RIVAL, THINKING
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.spec import course_from


def course(game):
    return course_from(load_config(None, ["snake.wrap=true"]), game)


class Noting(RandomController):
    def __init__(self):
        super().__init__()
        self.notes = []

    def act(self, view):
        move = super().act(view)
        self.notes.append((view, move))
        return move


class Slow(RandomController):
    """Answers each question the third time."""

    asked = 0

    def act(self, view):
        self.asked += 1
        return THINKING if self.asked % 3 else super().act(view)


class Person:
    is_person = True

    def __init__(self, wish=None):
        self.wish, self.actors = wish, []

    def act(self, view):
        self.actors.append(view.actor)
        return self.wish


def test_a_ghost_team_is_asked_once_a_junction_and_obeyed():
    team = Noting()
    match = Match(course("pacman"), 3, Person(), rival=team)
    pending, obeyed = {}, 0
    while match.state.lives == 3:
        match.tick()
        for view, move in team.notes:
            assert view.actor not in pending
            assert len(view.legal) > 1 and view.heading.opposite not in view.legal
            pending[view.actor] = view.position, move
        team.notes.clear()
        for actor, (position, move) in list(pending.items()):
            seen = match.course.view(match.state, actor)
            if seen.position != position:
                assert seen.heading == move
                obeyed += pending.pop(actor) is not None
    assert obeyed > 5


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_waiting_for_answers_changes_nothing(game):
    quick = Match(course(game), 5, RandomController(), rival=RandomController())
    slow = Match(course(game), 5, Slow(), rival=Slow())
    assert slow.play_out() == quick.play_out()
    assert bytes_of(slow.state) == bytes_of(quick.state)


def test_a_person_is_not_read_while_the_match_waits():
    person = Person()
    match = Match(course("snake"), 0, person, rival=Slow())
    match.tick()
    assert match.waiting and match.state.tick == 0 and person.actors == []
    match.move()
    assert not match.waiting and match.state.tick == 1 and person.actors == [0]


def test_a_second_person_steers_the_other_snake_and_can_hand_over():
    match = Match(course("snake"), 0, Person(), rival=Person(Direction.UP))
    match.tick()
    assert [snake.heading for snake in match.state.snakes] == [Direction.RIGHT, Direction.UP]
    before, agent = bytes_of(match.state), Noting()
    match.hand_over(agent, RIVAL)
    assert bytes_of(match.state) == before
    match.tick()
    assert match.state.snakes[1].heading == agent.notes[0][1]
    assert not match.assisted


def test_a_second_person_steers_the_red_ghost():
    places = []
    for wish in (Direction.LEFT, Direction.DOWN):
        match = Match(course("pacman"), 0, Person(), rival=Person(wish))
        for _ in range(200):
            match.tick()
        places.append(match.course.view(match.state, 1).position)
    assert places[0] != places[1]
