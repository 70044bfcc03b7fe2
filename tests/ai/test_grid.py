import numpy as np
import pytest

from neurocade.ai.spec import find_senses
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import DOWN, LEFT, RIGHT, UP
from neurocade.game.spec import course_from


def opening(game, *settings):
    course = course_from(load_config(None, list(settings)), game)
    return course.new_state(1), course.level


def seen(game, state, level, way, plane, name="grid"):
    """The readings of one plane that are not 0, by (x, y)."""
    senses = find_senses(game, name)
    row = senses.read(state, level)[0][way]
    pairs = zip(senses.grid.places, row.tolist(), strict=True)
    return {place[1:]: value for place, value in pairs if place.plane == plane and value}


def with_food(state, level, dx, dy):
    y, x = divmod(int(state.snakes[0].head), level.width)
    state.food = (y + dy) % level.height * level.width + (x + dx) % level.width
    return state, level


def test_the_window_turns_so_that_the_move_faces_up():
    game = with_food(*opening("snake"), 2, -1)
    assert game[0].snakes[0].heading == RIGHT
    assert seen("snake", *game, RIGHT, "food") == {(-1, -2): 1}
    assert seen("snake", *game, UP, "food") == {(2, -1): 1}
    assert seen("snake", *game, DOWN, "food") == {(-2, 1): 1}
    assert seen("snake", *game, LEFT, "food") == {}
    assert seen("snake", *game, RIGHT, "neck") == {(0, 1): 1}
    assert min(seen("snake", *game, UP, "body").values()) > 0.5


def test_far_food_falls_on_the_ring_and_fades():
    state, level = opening("snake", "snake.level=40x40")
    near, far = (seen("snake", *with_food(state, level, dx, 2), UP, "food") for dx in (7, 15))
    assert near.keys() == far.keys() == {(5, 2)} and 1 > near[5, 2] > far[5, 2] > 0
    assert seen("snake", *with_food(state, level, 7, 2), UP, "food", "wide_grid") == {(7, 2): 1}


def test_beyond_the_edge_is_wall_unless_the_board_wraps():
    assert len(seen("snake", *opening("snake", "snake.level=4x4"), UP, "wall")) == 11 * 11 - 4 * 4
    state, level = opening("snake", "snake.level=20x20", "snake.wrap=true")
    assert seen("snake", state, level, UP, "wall") == {}
    assert seen("snake", *with_food(state, level, 13, 0), UP, "food").keys() == {(-5, 0)}


def test_pacman_sees_the_far_ghosts_and_through_the_tunnel():
    state, level = opening("pacman")
    assert {y for _, y in seen("pacman", state, level, LEFT, "ghost")} <= set(range(-3, 4))
    assert {x for x, _ in seen("pacman", state, level, LEFT, "ghost")} == {5}
    state.pacman.tile = next(
        tile for (x, _), tile in level.tile_at.items() if x == 0 and level.layout.tunnel[tile]
    )
    walls = seen("pacman", state, level, LEFT, "wall")
    assert (0, -3) not in walls and (1, -3) in walls


@pytest.mark.parametrize("food", [(3, -2), (-2, 0), (0, 4)])
def test_a_basic_row_repeats_the_values_that_lie_its_way(food):
    senses, (state, level) = find_senses("snake", "basic"), opening("snake")
    rows, legal = senses.read(*with_food(state, level, *food))
    assert legal == 0b1111 ^ 1 << LEFT and np.array_equal(rows[UP, :14], rows[DOWN, :14])
    for way, turn, side in (
        (RIGHT, "ahead", "right"),
        (UP, "left", "above"),
        (DOWN, "right", "below"),
    ):
        row = dict(zip(senses.labels, rows[way], strict=True))
        assert row["food_this_way"] == row[f"food_{side}"]
        assert row["danger_this_way"] == row[f"danger_{turn}"]
        assert (row["straight"], row["turns_left"]) == (turn == "ahead", turn == "left")
