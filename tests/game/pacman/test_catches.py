"""Who made each catch, and what a person who steers the red ghost earns."""

import pytest

from neurocade.ai.evaluation.stand_ins import LOSS, load_rung, load_stand_in, player_points
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import default_config
from neurocade.game.core.directions import Direction
from neurocade.game.match import Match
from neurocade.game.pacman.catches import hunt_of
from neurocade.game.pacman.level import parse_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.recording.hunt import Catch, Hunt


class Holding:
    """A person who holds one key or, with none, is steered straight on as in the window."""

    is_person = True

    def __init__(self, way=None):
        self.way = way

    def act(self, view):
        return view.heading if self.way is None else self.way


class Standing:
    is_person = True

    def act(self, view):
        return Direction.DOWN


def caught_in(corridor, red, lives=1):
    """Pac-Man stands in a niche below a corridor, so a ghost must turn into it to catch him."""
    wall, x = "%" * (len(corridor) + 2), corridor.index("^") + 1
    rows = [wall, f"%{corridor.replace('^', ' ')}%", f"{wall[:x]}P{wall[x + 1 :]}", wall]
    maze = parse_maze("\n".join(rows))
    match = Match(PacManCourse(maze, "arcade", lives=lives), 0, Standing(), rival=red)
    match.play_out()
    return match.timeline


def test_a_ghost_that_is_steered_into_him_wins():
    hunt = hunt_of(caught_in("^   1.", Holding(Direction.DOWN)))
    assert [catch[1:] for catch in hunt.catches] == [("Blinky", 200)] and hunt.has_won


def test_a_catch_that_nobody_steered_earns_nothing():
    hunt = hunt_of(caught_in("^   1.", Holding()))
    assert (hunt.has_stopped_player, hunt.points, hunt.has_won) == (True, 0, False)
    assert hunt.catches[0].catcher == "Blinky (not steered by you)"


def test_a_game_is_judged_up_to_any_tick():
    timeline = caught_in("^   1.", Holding(Direction.DOWN), lives=2)
    first = hunt_of(timeline).catches[0]
    assert hunt_of(timeline, first.tick - 1).catches == []
    assert hunt_of(timeline, first.tick) == Hunt([first], 2, has_stopped_player=False)


@pytest.mark.parametrize(
    ("row", "points"),
    [
        ("%2  P   1.%", 100),  # on his other side
        ("%P   2  1.%", 0),  # behind the catcher
        ("%2  P                 1.%", 0),  # too far away
    ],
)
def test_a_trap_is_closed_from_nearby_on_his_other_side(row, points):
    wall = "%" * len(row)
    maze = parse_maze("\n".join([wall, row, wall]))
    red = Holding(Direction.DOWN)
    match = Match(PacManCourse(maze, "arcade", lives=1), 0, Holding(Direction.LEFT), rival=red)
    match.play_out()
    assert [catch[1:] for catch in hunt_of(match.timeline).catches] == [("Pinky", points)]


@pytest.mark.parametrize(
    ("earned", "is_stopped", "has_won"),
    [
        ([200, 0, 200], True, True),
        ([200, 100, 100], True, True),
        ([200, 100, 0], True, False),
        ([200, 200], False, False),
    ],
)
def test_a_win_takes_his_last_life_and_over_half_of_the_points(earned, is_stopped, has_won):
    assert Hunt([Catch(0, "", points) for points in earned], 3, is_stopped).has_won == has_won


def test_with_no_window_a_chaser_beats_a_weak_pac_man_and_an_idle_ghost_does_not():
    weak = {"agent": "random", "lives": 1}
    config = default_config().updated({"player_difficulty.pacman.novice": weak}, "a test")
    rung = load_rung(config, "pacman", "novice", PLAYER)

    def wins(name):
        ghost = load_stand_in("pacman", name, RIVAL)
        return sum(player_points(rung.course, seed, rung.agent, ghost) == LOSS for seed in range(5))

    assert wins("idle") == 0 and wins("scripted") >= 4
