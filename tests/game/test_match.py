"""What holds for both games: courses, views, matches and handovers."""

import pickle
import random

import numpy as np
import pytest

from neurocade.game.agents import RandomController
from neurocade.game.core import events
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of, copy_of
from neurocade.game.core.rng import Rng
from neurocade.game.match import Match
from neurocade.game.pacman import rules as pacman_rules
from neurocade.game.snake import rules as snake_rules
from neurocade.game.spec import course_from

RULES = {"pacman": pacman_rules, "snake": snake_rules}


@pytest.fixture(params=RULES)
def course(request):
    return course_from(load_config(None, ["snake.wrap=true", "snake.level=8x6"]), request.param)


class Scripted:
    """Any direction or none, walls and neck included."""

    def __init__(self):
        self.chance, self.last, self.asked = random.Random(0), None, 0

    def act(self, view):
        self.last, self.asked = self.chance.choice([*Direction, None]), self.asked + 1
        return self.last


class Person(Scripted):
    is_person = True


def played(course, seed):
    match = Match(course, seed, RandomController())
    match.play_out()
    return bytes_of(match.state)


def test_a_new_game_is_the_same_however_much_was_played_before(course):
    first, layout = bytes_of(course.new_state(5)), bytes_of(course.level.layout)
    for seed in range(3):
        played(course, seed)
    assert (bytes_of(course.new_state(5)), bytes_of(course.level.layout)) == (first, layout)


def test_the_same_seed_and_actions_give_the_same_game(course):
    first = played(course, 1)
    random.random(), np.random.rand()
    assert played(course, 1) == first != played(course, 2)


def test_a_finished_game_stays_as_it_is(course):
    match = Match(course, 0, RandomController())
    assert match.play_out() == events.DEAD
    before = bytes_of(match.state)
    assert course.tick(match.state, np.zeros(course.actors, int)) == 0
    assert RULES[course.game].move(match.state, course.level.layout, 0) == 0
    assert bytes_of(match.state) == before


def test_a_copy_carries_the_game_on_alone(course):
    match = Match(course, 3, Scripted())
    match.move()
    states = [copy_of(match.state), pickle.loads(pickle.dumps(match.state)), match.state]
    for state in states:
        Match(course, 3, RandomController(), state).play_out()
    assert len(set(map(bytes_of, states))) == 1


@pytest.mark.parametrize("seed", range(4))
def test_a_compiled_move_equals_a_match_ticking(course, seed):
    agent = Scripted()
    match, state = Match(course, seed, agent), course.new_state(seed)
    while not match.over and not match.stalled:
        asked, happened = agent.asked, match.move()
        choice = -1 if agent.last is None else int(agent.last)
        assert RULES[course.game].move(state, course.level.layout, choice) == happened
        assert (bytes_of(state), agent.asked) == (bytes_of(match.state), asked + 1)


def test_a_view_hides_every_generator(course):
    state, other = course.new_state(0), course.new_state(0)
    hidden = [name for name in state.dtype.names if state.dtype[name] == Rng.dtype]
    for name in hidden:
        other[name].word = np.uint64(12345)
    assert bytes_of(state) != bytes_of(other)
    assert bytes_of(course.view(state).state) == bytes_of(course.view(other).state)


def test_a_view_can_change_neither_the_game_nor_the_level(course):
    state = course.new_state(0)
    before, view = bytes_of(state), course.view(state)
    view.state.tick = 99
    assert bytes_of(state) == before
    with pytest.raises(ValueError, match="read-only"):
        view.level.layout.neighbour[0] = 0


def test_a_handover_alters_nothing_and_counts_from_the_next_tick(course):
    person, agent = Person(), Scripted()
    match = Match(course, 0, person)
    for _ in range(3):
        match.tick()
    before = bytes_of(match.state)
    match.hand_over(agent)
    assert (bytes_of(match.state), match.assisted) == (before, False)
    match.tick()
    assert (person.asked, agent.asked, match.assisted) == (3, 1, True)


def test_an_answer_that_is_no_direction_never_reaches_the_rules(course):
    agent = Scripted()
    agent.act = lambda view: 7
    with pytest.raises(ValueError, match="7"):
        Match(course, 0, agent).tick()


@pytest.mark.parametrize("seed", [-1, 2**63])
def test_a_seed_out_of_range_is_refused(course, seed):
    with pytest.raises(NeurocadeError, match="seed"):
        course.new_state(seed)


@pytest.mark.parametrize(
    ("game", "level", "shape"),
    [("pacman", "tiny", (11, 13)), ("pacman", "harbour", (26, 36)), ("snake", "9x5", (5, 9))],
)
def test_board_shapes_come_from_the_level(game, level, shape):
    course = course_from(load_config(None, [f"{game}.level={level}"]), game)
    view = course.view(course.new_state(0))
    assert np.array([list(row) for row in view.level.rows]).shape == shape
    assert view.food.shape == shape if game == "pacman" else view.position == (4, 2)


def test_a_match_keeps_the_latest_decision_of_the_agent_that_is_seated():
    match = Match(course_from(load_config(), "snake"), 1, RandomController())
    match.tick()
    view, move = match.decisions["player"]
    assert (view.state.tick, move) == (0, match.state.snakes[0].heading)
    match.hand_over(RandomController())
    assert match.decisions == {}
