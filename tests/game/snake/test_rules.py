"""Snake's moves, food and endings."""

from collections import Counter

import numpy as np
import pytest

from neurocade.game.core import events
from neurocade.game.core.directions import DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.core.paths import LEVELS
from neurocade.game.snake import rules
from neurocade.game.snake.level import load_field, parse_field
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.snake.state import FREE, SnakeState

BUNDLED = sorted(path.stem for path in (LEVELS / "snake").iterdir())


def arranged(field, body, food=None, seed=0):
    """A state with the snake on these (x, y), tail first."""
    state = SnakeState.blank()
    rules.start_game(state, field.layout, seed, np.array([y * field.width + x for x, y in body]))
    if food:
        state.food = food[1] * field.width + food[0]
    return state


def tour(field):
    """By cell, the direction of a cycle through all the floor, which is made of 2x2 blocks."""
    ways = {}
    first = next((x, y) for y, row in enumerate(field.rows) for x in [row.find(".")] if x >= 0)

    def add_block(x, y):
        ways.update({(x, y): DOWN, (x, y + 1): RIGHT, (x + 1, y + 1): UP, (x + 1, y): LEFT})

    add_block(*first)
    queue = [first]
    for x, y in queue:
        joins = {
            (x + 2, y): {(x + 1, y + 1): RIGHT, (x + 2, y): LEFT},
            (x - 2, y): {(x, y): LEFT, (x - 1, y + 1): RIGHT},
            (x, y + 2): {(x, y + 1): DOWN, (x + 1, y + 2): UP},
            (x, y - 2): {(x + 1, y): UP, (x, y - 1): DOWN},
        }
        for (nx, ny), join in joins.items():
            inside = 0 <= nx < field.width and 0 <= ny < field.height
            if inside and field.rows[ny][nx] == "." and (nx, ny) not in ways:
                add_block(nx, ny)
                ways.update(join)
                queue.append((nx, ny))
    return {y * field.width + x: way for (x, y), way in ways.items()}


@pytest.mark.parametrize("level", ["4x4", *BUNDLED, "random:0", "random:1", "random:2"])
def test_the_board_can_be_filled_and_that_move_wins(level):
    course = SnakeCourse(load_field(level))
    state, layout, ways = course.new_state(0), course.level.layout, tour(course.level)
    snake, happened = state.snakes[0], 0
    while state.end == events.PLAYING and not happened & events.CLEARED:
        happened = rules.move(state, layout, ways[snake.head])
    assert (state.end, happened) == (events.WON, events.ATE_FOOD | events.CLEARED)
    assert (course.progress(state), course.score(state)) == (1, layout.floor - 3)
    assert course.view(state).food is None


def test_food_lands_evenly_on_free_floor_only():
    field = parse_field("#...\n..P.\n....\n...#")
    course = SnakeCourse(field)
    counts = Counter(course.view(course.new_state(seed)).food for seed in range(2200))
    assert len(counts) == 11
    assert not counts.keys() & {(0, 0), (3, 3), (0, 1), (1, 1), (2, 1)}
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


def test_with_one_cell_free_the_food_lands_there():
    field = load_field("4x4")
    body = [(3 - x if y % 2 else x, y) for y in range(4) for x in range(4)]
    assert {field.cell(arranged(field, body[:-1], seed=seed).food) for seed in range(50)} == {
        (0, 3)
    }


def test_a_snake_of_four_circles_a_square_until_it_stalls():
    field = load_field("6x6")
    state = arranged(field, [(0, 0), (1, 0), (1, 1), (0, 1)], food=(5, 5))
    for way in [UP, RIGHT, DOWN, LEFT] * 18:
        assert not rules.is_stalled(state, field.layout)
        assert rules.move(state, field.layout, way) == 0
    assert rules.is_stalled(state, field.layout)
    assert (state.end, np.count_nonzero(state.owner != FREE)) == (events.PLAYING, 4)


def test_a_snake_of_five_bites_itself_there():
    field = load_field("6x6")
    state = arranged(field, [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1)], food=(5, 5))
    assert rules.move(state, field.layout, UP) == events.DIED


@pytest.mark.parametrize("choice", [LEFT, NONE])
def test_a_snake_of_two_cannot_reverse(choice):
    field = load_field("6x6")
    state = arranged(field, [(0, 0), (1, 0)], food=(5, 5))
    rules.move(state, field.layout, choice)
    assert SnakeCourse(field).view(state).body == [(2, 0), (1, 0)]


def test_food_grows_the_snake_and_leaves_the_view_at_once():
    course = SnakeCourse(load_field("6x6"))
    state = arranged(course.level, [(0, 0), (1, 0)], food=(2, 0))
    assert rules.move(state, course.level.layout, RIGHT) == events.ATE_FOOD
    view = course.view(state)
    assert (view.body, course.score(state)) == ([(2, 0), (1, 0), (0, 0)], 1)
    assert view.food not in view.body
    assert [rules.moves_until_free(state, cell) for cell in range(3)] == [1, 2, 3]


@pytest.mark.parametrize("size", ["4x4", "5x7", "4x64", "64x5", "64x64"])
@pytest.mark.parametrize("way", [UP, DOWN, RIGHT])
def test_an_edge_kills_or_wraps_on_any_size(size, way):
    walled, wrapping = (SnakeCourse(load_field(size, wraps)) for wraps in (False, True))
    side = walled.level.width if way == RIGHT else walled.level.height
    for course, end in [(walled, events.DEAD), (wrapping, events.PLAYING)]:
        state = course.new_state(0)
        start, state.food = course.view(state).position, NONE
        for _ in range(side):
            rules.move(state, course.level.layout, way)
        assert state.end == end
    assert wrapping.view(state).position == start


@pytest.mark.parametrize("wraps", [False, True])
def test_an_obstacle_kills_though_the_move_is_legal(wraps):
    course = SnakeCourse(parse_field("....\n..#.\n..P.\n....", wraps=wraps))
    state = course.new_state(0)
    assert course.view(state).legal == [UP, DOWN, RIGHT]
    assert rules.move(state, course.level.layout, UP) == events.DIED


def test_only_the_rising_speed_follows_the_score_and_it_has_a_top():
    rising, fast = (SnakeCourse(load_field("20x20"), speed) for speed in ("rising", "fast"))
    state, found = rising.new_state(0), []
    for score in (0, 10, 300):
        state.snakes[0].score = score
        found.append((rising.ticks_per_second(state), fast.ticks_per_second(state)))
    assert found == [(6, 14), (8, 14), (18, 14)]
