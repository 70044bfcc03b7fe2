import math
import subprocess
import sys

import pytest

import neurocade
from neurocade.ai.plugins.view import public_view
from neurocade.ai.spec import find_senses
from neurocade.game.agents import RandomController
from neurocade.game.core.directions import Direction
from neurocade.game.core.paths import SOURCES
from neurocade.game.core.records import bytes_of, copy_of
from neurocade.game.match import Match
from neurocade.game.pacman.level import load_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.snake.level import load_field
from neurocade.game.snake.spec import SnakeCourse

UP, LEFT, DOWN, RIGHT = Direction
CLASSIC, FIELD = PacManCourse(load_maze("classic")), SnakeCourse(load_field("8x8"))


def seen(course, state=None, actor=0):
    return public_view(course.view(course.new_state(0) if state is None else state, actor))


def ghost_at_a_junction(course):
    match = Match(course, 0, RandomController())
    while not course.rival_questions(match.state):
        match.tick()
    return match.state, course.rival_questions(match.state)[0][0]


def test_a_snake_sees_its_board():
    view = seen(FIELD)
    assert isinstance(view, neurocade.SnakeView)
    assert (view.width, view.height, view.heading, view.score, view.end) == (
        8,
        8,
        RIGHT,
        0,
        "playing",
    )
    assert (view.body, view.rival_body) == ([(4, 4), (3, 4), (2, 4)], [])
    assert view.legal == [UP, DOWN, RIGHT]
    assert (view.ahead(UP), view.ahead(UP, (0, 0))) == ((4, 3), None)
    assert [view.is_wall(cell) for cell in [(0, 0), (-1, 0), (8, 0), None]] == [0, 1, 1, 1]
    assert (view.distance((0, 0), (7, 7)), view.distance(None, (0, 0))) == (14, math.inf)
    assert seen(SnakeCourse(load_field("8x8", True))).distance((0, 0), (7, 7)) == 2


def test_fatal_moves_are_those_that_kill():
    view = seen(FIELD)
    for _ in range(3):
        view = view.simulate(RIGHT)
    assert [view.is_fatal(move) for move in view.legal] == [False, False, True]
    assert [view.simulate(move).end for move in view.legal] == ["playing", "playing", "died"]


def test_pacman_sees_the_maze():
    view = seen(CLASSIC)
    assert (len(view.dots), len(view.energizers), view.lives, view.board) == (240, 4, 3, 1)
    assert (view.position, view.pacman, view.ghost_index) == ((13, 23), (13, 23), None)
    assert (view.fruit, view.fright_seconds, view.legal) == (None, 0, [LEFT, RIGHT])
    assert view.distance((0, 14), (27, 14)) == 1
    in_reach = [view.distance(view.position, ghost.position) < math.inf for ghost in view.ghosts]
    assert in_reach == [True, False, False, False]
    assert all(ghost.dangerous for ghost in view.ghosts)
    later = view.simulate(LEFT).simulate(LEFT)
    assert (later.position, later.score, set(view.dots) - set(later.dots)) == (
        (12, 23),
        10,
        {(12, 23)},
    )


def test_a_duel_looks_the_same_from_either_seat():
    duel = FIELD.with_rival()
    first, second = seen(duel), seen(duel, actor=1)
    assert (first.body, first.rival_body) == (second.rival_body, second.body)
    mine, theirs = second.legal[0], first.legal[-1]
    after = second.simulate(mine, other=theirs)
    assert (after.position, after.rival_body[0]) == (second.ahead(mine), first.ahead(theirs))


def test_a_simulated_ghost_takes_its_way_to_the_next_junction():
    view = seen(CLASSIC, *ghost_at_a_junction(CLASSIC))
    assert view.position == view.ghosts[view.ghost_index].position
    for move in view.legal:
        after = view.simulate(move)
        assert len(after.legal) > 1
        far = [view.distance(cell, after.position) for cell in (view.ahead(move), view.position)]
        assert far[0] == far[1] - 1


@pytest.mark.parametrize("role", ["pacman", "snake", "ghosts", "duel"])
def test_senses_are_those_of_the_seat(role):
    course = {"snake": FIELD, "duel": FIELD.with_rival()}.get(role, CLASSIC)
    state, actor = ghost_at_a_junction(course) if role == "ghosts" else (course.new_state(0), 0)
    senses = find_senses(course.game, seat="player" if role == course.game else "rival", version=1)
    rows, view = senses.read(state, course.level, actor)[0], seen(course, state, actor)
    assert view.senses == {m: dict(zip(senses.labels, rows[m], strict=True)) for m in view.legal}


def wander(view, seed):
    for _ in range(150):
        moves = [m for m in view.legal if view.game == "pacman" or not view.is_fatal(m)]
        goal = view.dots[0] if view.game == "pacman" else view.food
        move = min(moves or view.legal, key=lambda m: view.distance(view.ahead(m), goal))
        view = view.simulate(move, seed=seed)
    return bytes_of(view._state)


@pytest.mark.parametrize("course", [FIELD, CLASSIC])
def test_simulating_uses_its_own_seed_and_changes_nothing(course):
    state = course.new_state(0)
    twin, before = copy_of(state), bytes_of(state)
    twin.rng.word = 12345
    view = seen(course, state)
    assert wander(view, 1) == wander(view, 1) == wander(seen(course, twin), 1) != wander(view, 2)
    view.legal.clear()
    view._state.moves = 99
    assert view.legal
    assert bytes_of(state) == before
    with pytest.raises(ValueError, match="7 is not a valid Direction"):
        view.simulate(7)


def test_importing_the_package_does_not_import_the_compiler():
    code = "import sys; from neurocade import Direction; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=SOURCES, check=True)
    assert all(hasattr(neurocade, name) for name in neurocade.__all__)
    assert not hasattr(neurocade, "Nothing")
