"""The `board` senses show what lies on each cell, and nothing more."""

import numpy as np
import pytest

from neurocade.ai import board as fields
from neurocade.ai.spec import find_senses
from neurocade.game.controller import RandomController
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import RIGHT, UP
from neurocade.game.core.records import copy_of
from neurocade.game.games import GAMES
from neurocade.game.match import Match
from neurocade.game.pacman.rules import food_at
from neurocade.game.pacman.state import EYES, LEAVING, ROAMING
from neurocade.game.spec import course_from
from tests.ai.boards import Board


def read(course, state):
    senses = find_senses(course.game, "board")
    array, legal = senses.read(state, course.level)
    return Board(senses.board, array), legal


def picture(board, symbols):
    return ["".join(symbols[kind] for kind in row) for row in board.planes[0]]


def amounts(board, index):
    named = zip(board.format.piece_amounts, board.pieces[index][3:], strict=True)
    return {name: amount for name, amount in named if amount}


def test_a_snake_is_shown_whole_with_its_trail():
    course = course_from(load_config(None, ["snake.level=7x4"]), "snake")
    state = course.new_state(0)
    state.food = 0
    for way in (RIGHT, RIGHT, UP, RIGHT):
        course.tick(state, np.array([way, -1]))
    board, legal = read(course, state)
    (x, y), rows = course.level.cell(state.snakes[0].head), picture(board, "#.*to")
    assert (board.width, board.height, board.wraps) == (7, 4, 0)
    assert (board.player, board.heading, legal) == ((x, y), RIGHT, 0b1101)
    assert (rows[0][0], rows[y][x - 1 : x + 1], rows[y + 1][x - 1]) == ("*", "oo", "t")
    assert "".join(rows).count(".") == 28 - 4
    near_tail, visits = board.planes[1:]
    assert near_tail[[y + 1, y, y], [x - 1, x - 1, x]].tolist() == [255, 235, 218]
    assert np.argwhere(visits).tolist() == [[y + 1, x - 2]]
    values = dict(zip(board.format.values, board.values, strict=True))
    assert (values["odd_width"], values["odd_height"]) == (1, 0)
    assert values["length"] == pytest.approx(3 / 28, abs=1 / 255)


def test_a_rival_snake_is_a_wall():
    course = course_from(load_config(None, []), "snake").with_rival()
    board, _ = read(course, course.new_state(0))
    assert np.count_nonzero(board.planes[0] == fields.WALL) == 3


@pytest.mark.parametrize("level", ["classic", "harbour", "random:3"])
def test_a_maze_is_shown_as_it_is_played(level):
    course = course_from(load_config(None, [f"pacman.level={level}"]), "pacman")
    match, maze = Match(course, 0, RandomController()), course.level
    for _ in range(120):
        match.move()
        state = match.state
        board, legal = read(course, state)
        assert board.player == maze.cell(state.pacman.tile)
        assert legal == sum(1 << way for way in course.view(state).legal)
        for index, ghost in enumerate(state.ghosts[: maze.layout.ghost_count]):
            if ghost.mode == ROAMING:
                assert board.pieces[index][:3] == [*maze.cell(ghost.tile), ghost.heading]
    names = {cell: board.format.terrain[board.planes[0][cell[::-1]]] for cell in maze.tile_at}
    for cell in maze.walkable:
        food = food_at(state, maze.layout, maze.tile_at[cell])
        assert names[cell] in [("floor", "tunnel", "no_up"), ("dot",), ("energizer",)][food]
    walls = [[symbol in "#=" for symbol in row] for row in maze.rows]
    assert (board.planes[0] == fields.WALL).tolist() == walls


def test_ghosts_that_share_a_tile_are_all_shown_and_so_is_the_fruit():
    course = course_from(load_config(None, []), "pacman")
    state, layout = course.new_state(0), course.level.layout
    blinky, pinky, inky, clyde = state.ghosts[:4]
    pinky.tile, pinky.mode, pinky.blue, state.fright_ticks = blinky.tile, ROAMING, True, 180
    inky.mode, clyde.mode, state.fruit_ticks = EYES, LEAVING, 9
    board, _ = read(course, state)
    assert board.pieces[0][:2] == board.pieces[1][:2]
    assert {"ghost": 255, "blinky": 255}.items() <= amounts(board, 0).items()
    assert amounts(board, 1) == {"blue_ghost": 255, "blue_time": 127}
    assert (amounts(board, 2), list(amounts(board, 3))) == ({"eyes": 255}, ["ghost_leaving"])
    assert tuple(board.pieces[3][:2]) == course.level.cell(layout.homes[3].route[0])
    assert not np.any(board.pieces[4:])
    assert board.format.terrain[board.terrain(course.level.cell(layout.fruit.tile))] == "fruit"


@pytest.mark.parametrize("game", GAMES)
def test_they_fill_the_whole_array_and_do_not_read_the_random_generator(game):
    course, senses = course_from(load_config(None, []), game), find_senses(game, "board")
    state, level = course.new_state(0), course.level
    other, used = copy_of(state), senses.blank(level) + 77
    other.rng.word = 5
    senses.kernel(other, level.layout, senses.scratch(level), used)
    assert np.array_equal(used, senses.read(state, level)[0])
