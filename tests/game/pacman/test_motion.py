"""Pac-Man's steering, cornering and pauses, and the tunnels."""

import pytest

from neurocade.game.core import events
from neurocade.game.core.directions import DOWN, LEFT, RIGHT, UP
from neurocade.game.pacman import rules
from neurocade.game.pacman.level import CENTRE, DOT, ENERGIZER, TILE
from neurocade.game.pacman.state import PINKY
from tests.game.pacman.stage import Stage, screen


def centre(cell):
    return cell[0] * TILE + CENTRE, cell[1] * TILE + CENTRE


@pytest.fixture
def stage():
    return Stage().bench().clear_food()


def test_he_starts_between_two_tiles_facing_left(stage):
    x, y = centre(screen(13, 26))
    assert (stage.pacman.x, stage.pacman.y, stage.pacman.heading) == (x + TILE // 2, y, LEFT)


def test_he_stops_at_the_centre_before_a_wall_and_a_key_into_a_wall_never_stops_him(stage):
    stage.put(stage.pacman, (5, 29), LEFT)
    stage.tick(DOWN, ticks=4 * TILE)
    assert (stage.pacman.x, stage.pacman.y) == centre((1, 29))
    stage.tick(ticks=20)
    assert (stage.pacman.x, stage.pacman.y) == centre((1, 29))


def test_he_cannot_pass_the_door(stage):
    stage.put(stage.pacman, screen(13, 14))
    stage.tick(DOWN, ticks=4)
    assert stage.pacman.heading == LEFT


def test_a_person_reverses_at_once(stage):
    before = stage.pacman.x
    stage.tick(RIGHT)
    assert (stage.pacman.heading, stage.pacman.x) == (RIGHT, before + 1)


@pytest.mark.parametrize(
    ("heading", "past_centre"),
    [(RIGHT, offset) for offset in range(-3, 5)] + [(LEFT, offset) for offset in range(-4, 4)],
)
def test_he_turns_anywhere_in_a_junction_and_moves_on_both_axes(stage, heading, past_centre):
    stage.put(stage.pacman, (6, 5), heading, past_centre)
    x, y = centre((6, 5))
    for step in range(1, 6):
        stage.tick(UP)
        assert (abs(stage.pacman.x - x), stage.pacman.y) == (
            max(abs(past_centre) - step, 0),
            y - step,
        )


def test_a_turn_held_early_saves_ticks_and_one_let_go_is_not_taken(stage):
    stage.put(stage.pacman, (8, 5), LEFT)
    ticks = stage.ticks_until(lambda: (stage.pacman.x, stage.pacman.y) == centre((6, 3)), UP)
    assert ticks == 4 * TILE - 4
    stage.put(stage.pacman, (8, 5), LEFT)
    stage.tick(UP, ticks=4)
    stage.tick(ticks=3 * TILE)
    assert stage.pacman.heading == LEFT


@pytest.mark.parametrize(("food", "pause"), [(DOT, 1), (ENERGIZER, 3)])
def test_eating_pauses_him_but_not_the_ghosts(food, pause):
    stage = Stage()
    stage.feed(food)
    pacman, blinky = stage.pacman, stage.ghosts[0]
    at, blinky_at = (pacman.x, pacman.y), blinky.x
    assert stage.ticks_until(lambda: (pacman.x, pacman.y) != at) == pause + 1
    assert blinky.x < blinky_at


@pytest.mark.parametrize(
    ("maze", "mouth", "heading", "other"),
    [
        ("classic", (0, 14), LEFT, (27, 14)),
        ("classic", (27, 14), RIGHT, (0, 14)),
        ("crossroads", (13, 0), UP, (13, 30)),
        ("crossroads", (13, 30), DOWN, (13, 0)),
    ],
)
def test_tunnels_wrap_and_slow_only_the_ghosts(maze, mouth, heading, other):
    stage = Stage(maze).bench()
    stage.put(stage.pacman, mouth, heading)
    assert stage.ticks_until(lambda: (stage.pacman.x, stage.pacman.y) == centre(other)) == TILE
    stage.put(stage.pacman, (1, 1))
    pinky = stage.put_ghost(PINKY, mouth, heading)
    assert stage.ticks_until(lambda: (pinky.x, pinky.y) == centre(other)) == 2 * TILE


def test_the_classic_tunnel_is_six_tiles_a_side(stage):
    slow = {cell for cell, tile in stage.maze.tile_at.items() if stage.layout.tunnel[tile]}
    assert slow == {(x, 14) for x in range(28) if x <= 5 or x >= 22}


def test_an_agents_move_is_one_tile_and_its_reversal_waits_for_the_centre(stage):
    state, layout = stage.state, stage.layout
    stage.put(stage.pacman, (20, 29), LEFT)
    rules.move(state, layout, LEFT)
    assert (stage.cell(stage.pacman), state.moves) == ((19, 29), 1)
    before = state.tick
    rules.move(state, layout, RIGHT)
    assert (stage.cell(stage.pacman), state.moves, state.tick - before) == ((20, 29), 2, 9)


def test_an_agents_choice_of_a_wall_is_not_a_turn_in_the_next_tile():
    stage = Stage(board=5).bench().clear_food()
    for stride in range(0, 80, 20):
        stage.put(stage.pacman, (7, 5), LEFT)
        stage.pacman.stride = stride
        rules.move(stage.state, stage.layout, UP)
        assert (stage.cell(stage.pacman), stage.pacman.heading) == ((6, 5), LEFT)


def test_an_agent_that_stands_is_still_asked_until_it_stalls(stage):
    stage.put(stage.pacman, (1, 29), LEFT)
    for _ in range(600):
        assert not stage.course.is_stalled(stage.state)
        rules.move(stage.state, stage.layout, LEFT)
    assert stage.course.is_stalled(stage.state)
    assert stage.state.end == events.PLAYING
