"""The arcade's targeting and turning, on worked examples in its screen's coordinates."""

import pytest

from neurocade.game.core.directions import DOWN, LEFT, RIGHT, UP
from neurocade.game.pacman.state import BLINKY, CLYDE, INKY, PINKY, SECOND
from neurocade.game.pacman.targets import hunting_options, nearest_way, target
from tests.game.pacman.stage import Stage, screen


def chasing(cell, heading):
    stage = Stage()
    stage.state.wave = 1
    stage.put(stage.pacman, screen(*cell), heading)
    return stage


def test_scatter_corners():
    stage = Stage()
    corners = [target(stage.state, stage.layout, index) for index in range(4)]
    assert corners == [screen(25, 0), screen(2, 0), screen(27, 34), screen(0, 34)]


def test_blinky_aims_at_pacman_and_as_elroy_does_so_in_scatter_too():
    stage = chasing((6, 23), UP)
    assert target(stage.state, stage.layout, BLINKY) == screen(6, 23)
    stage.state.wave, stage.state.food_left = 2, 20
    assert target(stage.state, stage.layout, BLINKY) == screen(6, 23)


@pytest.mark.parametrize(
    ("heading", "aim"), [(LEFT, (2, 23)), (RIGHT, (10, 23)), (DOWN, (6, 27)), (UP, (2, 19))]
)
def test_pinky_aims_ahead_with_the_overflow(heading, aim):
    stage = chasing((6, 23), heading)
    assert target(stage.state, stage.layout, PINKY) == screen(*aim)


@pytest.mark.parametrize(("heading", "aim"), [(RIGHT, (7, 32)), (UP, (-1, 28))])
def test_inky_mirrors_blinky(heading, aim):
    stage = chasing((6, 23), heading)
    stage.put_ghost(BLINKY, screen(9, 14))
    assert target(stage.state, stage.layout, INKY) == screen(*aim)


@pytest.mark.parametrize(("cell", "aim"), [((9, 8), (1, 8)), ((8, 8), (0, 34))])
def test_clyde_retreats_within_eight_tiles(cell, aim):
    stage = chasing((1, 8), LEFT)
    stage.put_ghost(CLYDE, screen(*cell))
    assert target(stage.state, stage.layout, CLYDE) == screen(*aim)


@pytest.mark.parametrize(
    ("cell", "heading", "aim", "turn"),
    [
        pytest.param((21, 8), RIGHT, (25, 0), UP, id="nearest"),
        pytest.param((6, 8), UP, (3, 5), UP, id="up before left"),
        pytest.param((6, 8), LEFT, (3, 11), LEFT, id="left before down"),
        pytest.param((6, 8), RIGHT, (9, 11), DOWN, id="down before right"),
        pytest.param((6, 8), DOWN, (6, 4), LEFT, id="never back"),
        pytest.param((12, 26), LEFT, (12, 23), LEFT, id="no-up zone"),
    ],
)
def test_a_ghost_turns_to_the_tile_nearest_its_target(cell, heading, aim, turn):
    stage = Stage()
    tile = stage.maze.tile_at[screen(*cell)]
    options = hunting_options(stage.layout, tile, heading)
    assert nearest_way(stage.layout, tile, options, screen(*aim)) == turn


def test_only_a_blue_ghost_turns_up_in_a_no_up_zone():
    stage = Stage(ghosts="easy").bench().hide_pacman()

    def turn(blue):
        ghost = stage.put_ghost(PINKY, screen(12, 26), LEFT)
        ghost.blue = blue
        stage.tick(ticks=3)
        return ghost.heading

    assert {turn(blue=True) for _ in range(30)} == {UP, LEFT}
    assert {turn(blue=False) for _ in range(30)} == {LEFT}


def test_a_turn_is_chosen_one_tile_early():
    stage = chasing((6, 4), LEFT).bench().clear_food()
    blinky = stage.put_ghost(BLINKY, screen(7, 8), LEFT)
    stage.put(stage.pacman, screen(6, 32))
    stage.ticks_until(lambda: blinky.heading != LEFT)
    assert (stage.cell(blinky), blinky.heading) == (screen(6, 8), UP)


def test_scattering_blinky_circles_his_corner_clockwise():
    stage = Stage().bench(PINKY, INKY, CLYDE).hide_pacman()
    trail = []
    for _ in range(15 * SECOND):
        stage.state.wave_ticks = 0
        stage.tick()
        if stage.cell(stage.ghosts[BLINKY]) not in trail[-1:]:
            trail.append(stage.cell(stage.ghosts[BLINKY]))
    corners = [screen(21, 4), screen(26, 4), screen(26, 8), screen(21, 8)]
    first = trail.index(corners[0])
    lap = trail[first : first + 18]
    assert lap == trail[first + 18 : first + 36]
    assert [cell for cell in lap if cell in corners] == corners
