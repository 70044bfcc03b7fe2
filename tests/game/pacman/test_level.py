"""The shipped mazes, and mazes of every odd shape."""

import pytest

from neurocade.game.agents import RandomController
from neurocade.game.core import events
from neurocade.game.core.directions import LEFT, RIGHT
from neurocade.game.match import Match
from neurocade.game.pacman.level import DOT, ENERGIZER, load_maze, parse_maze
from neurocade.game.pacman.maze_text import cells_beside
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import RESTING, ROAMING, SECOND
from tests.game.pacman.food import food_in
from tests.game.pacman.stage import BUNDLED, Stage, screen


def room(width, height, first_row="P"):
    inside = [first_row.ljust(width - 2, "."), *["." * (width - 2)] * (height - 3)]
    return "\n".join(["#" * width, *(f"#{row}#" for row in inside), "#" * width])


def test_the_classic_maze_has_the_arcades_plan():
    maze = load_maze("classic")
    assert (maze.width, maze.height, len(maze.walkable), food_in(maze, DOT)) == (28, 31, 300, 240)
    tiles = {cell: maze.tile_at[cell] for cell in maze.walkable}
    energizers = {cell for cell, tile in tiles.items() if maze.layout.food[tile] == ENERGIZER}
    assert energizers == {screen(x, y) for x in (1, 26) for y in (6, 26)}
    no_up = {cell for cell, tile in tiles.items() if maze.layout.no_up[tile]}
    assert no_up == {screen(x, y) for x in (12, 15) for y in (14, 26)}
    starts = [maze.cell(home.start.tile) for home in maze.layout.homes[:4]]
    assert starts == [screen(13, 14), screen(13, 17), screen(11, 17), screen(15, 17)]


@pytest.mark.parametrize("name", BUNDLED)
def test_a_shipped_maze_is_symmetric_with_a_house_a_tunnel_and_narrow_open_corridors(name):
    maze = load_maze(name)
    floor = maze.walkable
    assert floor == {(maze.width - 1 - x, y) for x, y in floor}
    assert maze.layout.tunnel.any()
    assert any(home.housed for home in maze.layout.homes)
    assert all(len(cells_beside(maze.rows, cell)) > 1 for cell in floor)
    assert not any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= floor for x, y in floor)


@pytest.mark.parametrize("name", ["crossroads", "garden", "harbour", "citadel"])
def test_four_mazes_are_of_the_arcades_scale(name):
    maze = load_maze(name)
    assert food_in(maze, DOT) >= 200
    assert (food_in(maze, ENERGIZER), maze.layout.ghost_count) == (4, 4)


@pytest.mark.parametrize("ghosts", range(9))
def test_an_open_room_plays_with_up_to_eight_ghosts(ghosts):
    course = PacManCourse(parse_maze(room(14, 6, "P..." + "G" * ghosts)), boards_to_win=1)
    match = Match(course, 0, RandomController())
    assert len(course.view(match.state).ghosts) == ghosts
    assert (match.play_out() == events.DEAD) == (ghosts > 0)


def test_ghosts_turn_back_in_dead_ends():
    stage = Stage("#########\n#P.#  G #\n#########")
    ghost = stage.ghosts[0]
    for heading, x in [(RIGHT, 4), (LEFT, 7)]:
        stage.ticks_until(lambda heading=heading: ghost.heading == heading)
        assert stage.cell(ghost) == (x, 1)


@pytest.mark.parametrize("style", ["normal", "hunter"])
def test_walled_off_ghosts_and_sealed_pockets_do_no_harm(style):
    maze = parse_maze("###########\n#.oP#G# G #\n#####=#   #\n#  ########\n###########")
    match = Match(PacManCourse(maze, style, boards_to_win=2), 0, RandomController())
    assert (match.play_out(), match.state.lives) == (events.WON, 3)


def test_with_no_house_an_eaten_ghost_rests_at_its_start():
    stage = Stage("##########\n#.Po    G#\n##########")
    ghost = stage.ghosts[0]
    stage.ticks_until(lambda: stage.state.chain == 1, RIGHT)
    stage.pacman.chewing = 10 * SECOND
    stage.ticks_until(lambda: ghost.mode == RESTING)
    assert stage.cell(ghost) == (8, 1)
    assert stage.ticks_until(lambda: ghost.mode == ROAMING) == 2 * SECOND


def test_numbers_set_the_ghosts_characters():
    maze = parse_maze("#######\n#3P.12#\n#######")
    assert [maze.cell(home.start.tile)[0] for home in maze.layout.homes[:3]] == [4, 5, 1]


def test_the_largest_maze_plays_in_the_same_memory_as_any():
    maze = parse_maze(room(100, 100, "P" + "." * 80 + "G" * 8))
    course = PacManCourse(maze, "hunter", lives=1)
    match = Match(course, 0, RandomController())
    assert course.view(match.state).food.shape == (100, 100)
    assert match.play_out() == events.DEAD
    assert maze.layout.nbytes == load_maze("tiny").layout.nbytes < 2**20
