"""The `board` senses show what lies on each cell, and nothing more."""

import numpy as np
import pytest

from neurocade.ai import board as fields
from neurocade.ai.spec import find_senses
from neurocade.game.agents import RandomController
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import LEFT, RIGHT, UP
from neurocade.game.core.records import copy_of
from neurocade.game.games import GAMES
from neurocade.game.match import Match
from neurocade.game.pacman.rules import food_at
from neurocade.game.pacman.state import EYES, LEAVING, ROAMING
from neurocade.game.pacman.targets import choosing_ghosts
from neurocade.game.snake.rules import has_food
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
    values = values_of(board)
    assert (values["odd_width"], values["odd_height"]) == (1, 0)
    assert values["length"] == pytest.approx(3 / 28, abs=1 / 255)


def read_as_rival(course, state, actor, version=None):
    senses, view = find_senses(course.game, "board", "rival", version), course.view(state, actor)
    array, legal = senses.read(view.state, course.level, view.actor)
    return Board(senses.board, array), legal


def values_of(board):
    return dict(zip(board.format.values, board.values, strict=True))


def test_in_version_1_a_rival_snake_is_a_wall():
    course = course_from(load_config(None, []), "snake").with_rival()
    board, _ = read_as_rival(course, course.new_state(0), 0, version=1)
    assert np.count_nonzero(board.planes[0] == fields.WALL) == 3


def test_in_version_2_each_snake_sees_the_other_as_a_snake():
    course = course_from(load_config(None, ["snake.level=9x5"]), "snake").with_rival()
    state = course.new_state(0)
    state.food = state.snakes[0].head + 1
    course.tick(state, np.array([-1, -1]))
    state.food = 0
    (first, legal), (second, _) = (read_as_rival(course, state, actor) for actor in (0, 1))
    assert picture(first, "#.*tyoxR") == ["*........", "tooo.....", "." * 9, ".....Rxy.", "." * 9]
    assert picture(second, "#.*tyoxR") == ["*........", "yxxR.....", "." * 9, ".....oot.", "." * 9]
    assert (first.player, second.player, legal) == ((3, 1), (5, 3), 0b1101)
    assert (first.pieces[0][:3], amounts(first, 0)) == ([5, 3, LEFT], {"shorter_rival": 255})
    assert (second.pieces[0][:3], amounts(second, 0)) == ([3, 1, RIGHT], {"longer_rival": 255})
    near_tail, rival_next = first.planes[1:]
    assert near_tail[3, 5:8].tolist() == [218, 235, 255]
    assert np.argwhere(rival_next).tolist() == [[2, 5], [3, 4], [4, 5]]
    leads = [values_of(board)[name] for board in (first, second) for name in ("lead", "rival_lead")]
    assert leads == pytest.approx([0.5, 0, 0, 0.5], abs=1 / 255)


def test_a_battle_shows_every_food_the_health_and_no_more_cells_than_a_snake_covers():
    course = course_from(load_config(None, ["snake.mode=battle"]), "snake").with_rival()
    state = course.new_state(0)
    course.tick(state, np.array([-1, -1]))
    (old, _), (board, _) = (read_as_rival(course, state, 0, version) for version in (1, 2))
    cells = "".join(picture(board, "#.*tyoxR"))
    assert [cells.count(symbol) for symbol in "toyxR"] == [0, 2, 0, 1, 1]
    assert [symbol == "*" for symbol in cells] == [has_food(state, n) for n in range(len(cells))]
    assert cells.count("*") > 1
    assert values_of(board)["starving"] == pytest.approx(0.01, abs=1 / 255)
    assert ["".join(picture(old, "#.*to")).count(symbol) for symbol in "to#"] == [0, 2, 2]


def test_a_duelling_snake_that_plays_alone_sees_no_rival():
    course = course_from(load_config(None, ["snake.level=9x5"]), "snake")
    board, _ = read_as_rival(course, course.new_state(0), 0)
    assert set("".join(picture(board, "#.*tyoxR"))) == set(".*to")
    assert not np.any(board.pieces) and not board.planes[2].any()


@pytest.mark.parametrize("level", ["classic", "harbour"])
def test_a_ghost_is_the_mover_and_sees_pacman_and_its_team(level):
    course = course_from(load_config(None, [f"pacman.level={level}"]), "pacman")
    match, maze, choices = Match(course, 0, RandomController()), course.level, 0
    for _ in range(120):
        match.move()
        state, count = match.state, maze.layout.ghost_count
        his, _ = read(course, state)
        for index in range(count):
            if not choosing_ghosts(state, maze.layout) >> index & 1:
                continue
            (board, legal), ghost = read_as_rival(course, state, 1 + index), state.ghosts[index]
            assert (board.player, board.heading) == (maze.cell(ghost.tile), ghost.heading)
            assert legal == sum(1 << way for way in course.view(state, 1 + index).legal)
            assert board.pieces[0][:3] == [*his.player, his.heading]
            assert amounts(board, 0)["pacman"] == 255
            team = [[*his.pieces[other], 0, 0] for other in range(count) if other != index]
            assert board.pieces[1:count] == team and not np.any(board.pieces[count:])
            assert np.array_equal(board.planes, his.planes)
            assert board.values[-4:].tolist() == [place == index % 4 for place in range(4)]
            choices += 1
    assert choices > 10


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


@pytest.mark.parametrize("seat", ["player", "rival"])
@pytest.mark.parametrize("game", GAMES)
def test_they_fill_the_whole_array_and_do_not_read_the_random_generator(game, seat, monkeypatch):
    course, senses = course_from(load_config(None, []), game), find_senses(game, "board", seat)
    course, actor = (course.with_rival(), 1) if seat == "rival" else (course, 0)
    state, level = course.new_state(0), course.level
    clean, other = senses.read(state, level, actor)[0], copy_of(state)
    other.rng.word = 5
    monkeypatch.setattr(type(senses), "blank", lambda self, level: clean + 77)
    assert np.array_equal(senses.read(other, level, actor)[0], clean)
