"""What holds for both searchers, and the parts that they share."""

import random

import numpy as np
import pytest

from neurocade.ai.pacman.planner.beam import NEAR_GHOST_COST
from neurocade.ai.pacman.planner.champion import PacManChampion
from neurocade.ai.pacman.planner.danger import HORIZON, TABLE_BYTES, ThreatMap, danger
from neurocade.ai.pacman.planner.player import PacManPlanner, SearchBudget
from neurocade.game.agents import Agent
from neurocade.game.core import events
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import bytes_of, copy_of
from neurocade.game.match import Match
from neurocade.game.pacman.level import load_maze, parse_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import (
    CLEARING,
    DYING,
    GETTING_READY,
    GHOST_STYLES,
    GULPING,
    RUNNING,
)

SEED = 1_000_000
QUICK = SearchBudget(width=6, depth=24, follow=4)
CLASSIC = load_maze("classic")


def maze(*rows):
    return parse_maze("\n".join(rows))


def room(side, symbols):
    """Open floor, with the symbols scattered over it."""
    inside = side - 2
    floor = list(symbols.ljust(inside * inside))
    random.Random(side).shuffle(floor)
    rows = ["".join(floor[y * inside : (y + 1) * inside]) for y in range(inside)]
    return maze("#" * side, *(f"#{row}#" for row in rows), "#" * side)


def serpent(side):
    """One corridor that folds across the whole maze, with a dot at its far end."""
    inside = side - 2
    folds = [" " * inside, " ".rjust(inside, "#"), " " * inside, " ".ljust(inside, "#")]
    rows = [folds[y % 4] for y in range(inside)]
    rows[0], rows[-1] = "P".ljust(inside), ".".ljust(inside)
    return maze("#" * side, *(f"#{row}#" for row in rows), "#" * side)


@pytest.fixture(params=[PacManPlanner, PacManChampion])
def searcher(request):
    return request.param


def play(course, planner):
    match = Match(course, SEED, planner)
    return match.play_out(), match


def test_clears_three_boards_of_the_standard_course(searcher):
    assert play(PacManCourse(CLASSIC, boards_to_win=3), searcher())[0] == events.WON


@pytest.mark.parametrize("style", GHOST_STYLES)
def test_clears_a_board_against_every_style_of_ghost(searcher, style):
    assert play(PacManCourse(CLASSIC, style, boards_to_win=1), searcher(QUICK))[0] == events.WON


ODD_MAZES = {
    "two cells": maze("####", "#P.#", "####"),
    "one wrapping row": maze(".. P ."),
    "dead ends": maze("#########", "#.#.#.#.#", "#...P...#", "#.#####.#", "#...G...#", "#" * 9),
    "walled-in ghost": maze("#######", "#P..#G#", "#######"),
    "crowded room": room(24, "PGGGGGGGGoo" + "." * 20),
    "largest room": room(100, "PGGGGGGGG..."),
    "far dot": serpent(99),
}


@pytest.mark.parametrize("name", ODD_MAZES)
def test_clears_odd_mazes(searcher, name):
    assert play(PacManCourse(ODD_MAZES[name], boards_to_win=1), searcher(QUICK))[0] == events.WON


def test_goes_the_long_way_round_a_ghost_that_never_moves(searcher):
    inside = 60
    top = "P G .".ljust(inside)
    ring = maze("#" * (inside + 2), f"#{top}#", f"# {'#' * (inside - 2)} #", f"#{' ' * inside}#")
    ring = maze(*ring.rows, "#" * (inside + 2))
    assert (
        play(PacManCourse(ring, "still", lives=1, boards_to_win=1), searcher(QUICK))[0]
        == events.WON
    )


def test_gives_a_life_for_a_dot_rather_than_stall(searcher):
    course = PacManCourse(maze("########", "#P  .G.#", "########"), "still", lives=1)
    match = Match(course, SEED, searcher(QUICK))
    match.play_out()
    assert match.state.food_left == 1


def test_hidden_randomness_changes_no_move(searcher):
    course = PacManCourse(CLASSIC)
    match = Match(course, SEED, searcher(QUICK))
    planners = searcher(QUICK), searcher(QUICK)
    for word in range(1, 400):
        match.move()
        twin = copy_of(match.state)
        twin.rng.word = twin.fright_rng.word = np.uint64(word)
        views = course.view(match.state), course.view(twin)
        views[1].state = twin  # not wiped, so the planner's own redrawing is tested too
        assert planners[0].act(views[0]) == planners[1].act(views[1])


def test_a_used_planner_repeats_a_fresh_one_s_game(searcher):
    course, planner = PacManCourse(CLASSIC, boards_to_win=1), searcher(QUICK)
    fresh = play(course, planner)[1]
    play(PacManCourse(load_maze("tiny"), boards_to_win=1), planner)
    assert bytes_of(play(course, planner)[1].state) == bytes_of(fresh.state)


@pytest.mark.parametrize("phase", [GETTING_READY, RUNNING, GULPING, DYING, CLEARING])
def test_takes_over_in_any_phase(searcher, phase):
    class Idle(Agent):
        def act(self, view):
            return None

    course = PacManCourse(CLASSIC, lives=9, boards_to_win=0)
    match = Match(course, SEED, Idle() if phase == DYING else searcher(QUICK))
    while match.state.phase != phase:
        match.tick()
    lives, progress = match.state.lives, match.progress
    match.hand_over(searcher(QUICK))
    for _ in range(60):
        match.move()
    assert match.state.lives >= lives
    assert match.progress > progress


def test_searches_again_when_the_game_is_not_as_expected(searcher):
    course, planner = PacManCourse(maze("#######", "#. P .#", "#######")), searcher(QUICK)
    match = Match(course, SEED, planner)
    match.move()
    for eaten, way in ((0, Direction.RIGHT), (4, Direction.LEFT)):
        state = copy_of(match.state)
        state.eaten[0], state.food_left = 1 << eaten, 1
        assert planner.act(course.view(state)) == way


def test_the_path_is_where_it_goes_while_nothing_surprises_it(searcher):
    course, planner = PacManCourse(CLASSIC, "arcade"), searcher(SearchBudget(6, 24, follow=12))
    match = Match(course, SEED, planner)
    assert planner.path == []
    paths, walked = [], []
    for _ in range(12):
        match.move()
        paths.append(planner.path)
        walked.append(course.view(match.state).position)
    assert paths[0][:12] == walked
    assert paths == [paths[0][done:] for done in range(12)]
    planner.reset(0)
    assert planner.path == []


def test_a_closing_trap_is_more_dangerous_than_a_chase():
    def danger_in(row):
        course = PacManCourse(maze("#" * (len(row) + 2), f"#{row}#", "#" * (len(row) + 2)))
        return danger(
            ThreatMap.blank(), course.new_state(SEED), course.level.layout, NEAR_GHOST_COST
        )

    run = "." * 2 * HORIZON
    assert 0 == danger_in(f"{run}P") < danger_in(f"{run}P    G") < danger_in("..P    G") / 3


def test_danger_is_the_same_once_the_distance_table_has_filled():
    course = PacManCourse(room(100, "PGGGGGGGG."))
    layout, state = course.level.layout, course.new_state(SEED)
    threat_map, tiles, peak = ThreatMap.blank(), random.Random(0), 0
    for _ in range(120):
        for ghost in state.ghosts:
            ghost.tile = tiles.randrange(layout.tiles)
        assert danger(threat_map, state, layout, 1.0) == danger(
            ThreatMap.blank(), state, layout, 1.0
        )
        peak = max(peak, threat_map.used)
    assert threat_map.used < peak <= TABLE_BYTES


@pytest.mark.parametrize("numbers", [(0, 8, 1), (65, 8, 1), (4, 0, 1), (4, 8, 9), (4, 40, 33)])
def test_a_budget_that_the_beam_cannot_hold_is_refused(numbers):
    with pytest.raises(ValueError, match="out of range"):
        SearchBudget(*numbers)
