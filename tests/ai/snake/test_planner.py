import random

import numpy as np
import pytest

from neurocade.ai.snake.planner.player import SnakePlanner
from neurocade.game.agents import RandomController
from neurocade.game.core import events
from neurocade.game.core.directions import NONE
from neurocade.game.core.paths import LEVELS
from neurocade.game.core.records import copy_of
from neurocade.game.match import Match
from neurocade.game.snake import rules
from neurocade.game.snake.level import load_field, open_field, parse_field
from neurocade.game.snake.spec import SnakeCourse

SHIPPED = sorted(path.stem for path in (LEVELS / "snake").glob("*.txt"))


def new_match(level, seed=0, body=None):
    course = SnakeCourse(level)
    state = course.new_state(seed)
    if body is not None:
        rules.start_game(state, level.layout, seed, np.array(body))
    return Match(course, seed, SnakePlanner(), state)


def neighbours(level, cell):
    return [other for other in level.layout.neighbour[cell].tolist() if other != NONE]


def tangle(level, length, seed):
    """A random body, tail first. A step onto itself re-ties it there, so it never gets stuck."""
    rng, body, steps = random.Random(seed), level.layout.start.tolist(), 0
    while len(body) < length or steps < 30 * length:
        steps += 1
        if rng.random() < 0.05:
            body.reverse()
        cell = rng.choice(neighbours(level, body[-1]))
        if cell in body:
            after = body.index(cell) + 1
            body[after:] = reversed(body[after:])
        else:
            body = [*body, cell][-length:]
    return body


def can_get_out(level, body, food):
    """Tries every path, for one that gets onto a cell which the tail has left."""

    def search(path):
        tail_moves = len(path) - (food in path)
        onward = [cell for cell in neighbours(level, path[-1]) if cell not in path[1:]]
        return any(
            body.index(cell) < tail_moves if cell in body else search([*path, cell])
            for cell in onward
        )

    return search(body[-1:])


def reaches_tail(level, body):
    reached = body[-1:]
    for cell in reached:
        reached += [n for n in neighbours(level, cell) if n not in reached and n not in body[1:]]
    return body[0] in reached


@pytest.mark.parametrize("wraps", [False, True])
@pytest.mark.parametrize("size", ["4x4", "4x5", "5x4", "5x5", "6x6", "7x9", "10x7", "4x21"])
def test_fills_boards_of_every_parity(size, wraps):
    ends = [new_match(load_field(size, wraps), seed).play_out() for seed in range(4)]
    assert ends == [events.WON] * 4


@pytest.mark.parametrize("name", SHIPPED)
def test_fills_the_shipped_levels(name):
    assert new_match(load_field(name)).play_out() == events.WON


def test_fills_a_level_whose_walls_cut_across_the_blocks():
    rows = ["........", "........", "...#....", "...#....", "........", ".....##.", "...P...."]
    assert new_match(parse_field("\n".join([*rows, "........"]))).play_out() == events.WON


def test_needs_under_half_the_moves_of_a_fixed_loop():
    matches = [new_match(open_field(10, 10), seed) for seed in range(10)]
    assert all(match.play_out() == events.WON for match in matches)
    fixed_loop = sum((free + 1) / 2 for free in range(1, 98))
    assert np.mean([match.state.moves for match in matches]) < fixed_loop / 2


def test_goes_for_the_food_on_the_largest_board():
    match = new_match(open_field(64, 64))
    for _ in range(2000):
        match.move()
    assert not match.over
    assert match.score >= 30


@pytest.mark.parametrize("length", [8, 30, 50, 70])
def test_wins_from_a_tangle_whose_head_can_reach_its_tail(length):
    level = open_field(10, 10)
    bodies = [tangle(level, length, seed) for seed in range(15)]
    ends = [new_match(level, 0, body).play_out() for body in bodies if reaches_tail(level, body)]
    assert set(ends) == {events.WON}


def test_gets_out_of_every_trap_that_has_a_way_out():
    level, outcomes = open_field(6, 6), []
    for seed in range(200):
        body = tangle(level, 20, seed)
        if reaches_tail(level, body):
            continue
        match = new_match(level, seed, body)
        has_way_out = can_get_out(level, body, match.state.food)
        for _ in range(len(body)):
            match.move()
        if match.score == 0:  # new food could block a way out
            outcomes.append((has_way_out, not match.over))
    assert set(outcomes) == {(True, True), (False, False)}


def test_carries_on_after_someone_else_has_made_a_move():
    ends = []
    for seed in range(10):
        match = new_match(open_field(8, 8, True), seed)
        for _ in range(20):
            match.move()
        planner = match.player
        match.hand_over(RandomController())
        match.move()
        if not match.over:
            match.seats["player"] = planner  # with no reset, so its plan is stale
            ends.append(match.play_out())
    assert set(ends) == {events.WON}


def test_circles_rather_than_die_for_food_in_a_dead_end():
    match = new_match(parse_field("#.####\n......\n...P..\n......\n......"))
    match.state.food = 1
    assert match.play_out() == events.STALLED


@pytest.mark.parametrize("column", [6, 10], ids=["in the door", "beyond it"])
def test_fetches_food_through_a_door_one_cell_wide(column):
    rows = ["......#......"] * 3
    level = parse_field("\n".join([*rows, "...P.........", *rows]))
    match = new_match(level)
    match.state.food = 3 * level.width + column
    match.play_out()
    assert match.score >= 15


def test_a_seed_gives_the_same_game_and_reset_forgets_the_last():
    first = new_match(open_field(7, 7), 5)
    first.play_out()
    second = Match(first.course, 5, first.player)
    second.play_out()
    assert first.state.tobytes() == second.state.tobytes()


def test_hidden_randomness_does_not_change_the_way_to_the_food():
    first = new_match(open_field(12, 12), 0, tangle(open_field(12, 12), 20, 1))
    state = copy_of(first.state)
    state.rng.word += np.uint64(1)
    second = Match(first.course, 0, SnakePlanner(), state)
    while first.score == 0:
        assert first.move() == second.move() != events.DIED
        assert first.state.snakes[0].head == second.state.snakes[0].head


def test_the_path_is_where_it_goes_next():
    course, planner = SnakeCourse(open_field(10, 8)), SnakePlanner()
    match = Match(course, 0, planner)
    assert planner.path == []
    paths, walked = [], []
    while match.score < 10:
        match.move()
        paths.append(planner.path)
        walked.append(course.level.cell(match.state.snakes[0].head))
    assert max(map(len, paths)) > 5
    assert all(path and path == walked[at : at + len(path)] for at, path in enumerate(paths))
