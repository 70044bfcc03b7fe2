from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.screens.brain.coach import PositionHistory, find_turning_point
from neurocade.ai.snake.planner import player as planner
from neurocade.game.agents import Agent
from neurocade.game.core import events
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.match import Match
from neurocade.game.spec import course_from
from neurocade.game.ui.system.warm_up import warm_up


class Straight(Agent):
    def __init__(self, way):
        self.way = way

    def act(self, view):
        return self.way


def life_of(course, controller):
    match, history = Match(course, 1, controller), PositionHistory()
    history.note(course, match.state)
    while not match.tick() & events.DIED:
        history.note(course, match.state)
    return [*history.states, match.state]


def test_the_turning_point_is_before_a_dead_end_and_not_at_the_crash(tmp_path):
    rows = ["############", *["#..........#"] * 5, "#......#####", "#..P.......#", "############"]
    (tmp_path / "alley.txt").write_text("\n".join(rows))
    course = course_from(
        load_config(assignments=[f"snake.level={tmp_path / 'alley.txt'}"]), "snake"
    )
    states = life_of(course, Straight(Direction.RIGHT))
    point = find_turning_point(course, 1, states, AgentRegistry().load("snake", "planner"))
    assert course.view(point.state).position == (6, 7)
    assert (point.own_move, point.better_move) == (Direction.RIGHT, Direction.UP)
    assert point.own_trail[-1] == (10, 7)
    assert point.moves_ago == 5


def test_an_agent_that_differs_but_dies_too_has_no_turning_point():
    course = course_from(load_config(), "snake")
    states = life_of(course, Straight(Direction.RIGHT))
    assert find_turning_point(course, 1, states, Straight(Direction.UP)) is None


def test_a_warm_up_loads_the_search_that_a_tangled_snake_needs(monkeypatch):
    calls = []
    monkeypatch.setattr(planner, "escape", lambda *arguments: calls.append(arguments))
    warm_up(course_from(load_config(), "snake"), planner.SnakePlanner())
    assert len(calls) == 1
