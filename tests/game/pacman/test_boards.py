"""The per-board tables, and the clocks and speeds that follow from them."""

import pytest

from neurocade.game.core import events
from neurocade.game.core.directions import LEFT
from neurocade.game.pacman.boards import FRUIT_POINTS
from neurocade.game.pacman.ghosts import ghost_speed
from neurocade.game.pacman.level import ENERGIZER
from neurocade.game.pacman.state import BLINKY, PINKY, ROAMING, SECOND
from neurocade.game.pacman.targets import elroy_stage
from tests.game.pacman.stage import Stage

# board: fright seconds, flashes, Elroy's dots, fruit points
TABLE = {
    1: (6, 5, 20, 100),
    2: (5, 5, 30, 300),
    3: (4, 5, 40, 500),
    4: (3, 5, 40, 500),
    5: (2, 5, 40, 700),
    6: (5, 5, 50, 700),
    7: (2, 5, 50, 1000),
    8: (2, 5, 50, 1000),
    9: (1, 3, 60, 2000),
    10: (5, 5, 60, 2000),
    11: (2, 5, 60, 3000),
    12: (1, 3, 80, 3000),
    13: (1, 3, 80, 5000),
    14: (3, 5, 80, 5000),
    15: (1, 3, 100, 5000),
    16: (1, 3, 100, 5000),
    17: (0, 0, 100, 5000),
    18: (1, 3, 100, 5000),
    19: (0, 0, 120, 5000),
    20: (0, 0, 120, 5000),
    21: (0, 0, 120, 5000),
    255: (0, 0, 120, 5000),
}
RUNWAY = "#" * 100 + "\n#." + " " * 94 + "P G#\n" + "#" * 100


@pytest.mark.parametrize("number", TABLE)
def test_fright_elroy_and_fruit_by_board(number):
    board = Stage(board=number).state.board
    seconds, flashes, elroy, points = TABLE[number]
    assert (board.fright_ticks, board.flashes) == (seconds * SECOND, flashes)
    assert (board.elroy_1_dots, board.elroy_2_dots) == (elroy, elroy // 2)
    assert FRUIT_POINTS[board.fruit] == points


@pytest.mark.parametrize(
    ("board", "fright_ticks", "percent"),
    [
        (1, 0, 80),
        (2, 0, 90),
        (4, 0, 90),
        (5, 0, 100),
        (20, 0, 100),
        (21, 0, 90),
        (1, 999, 90),
        (2, 999, 95),
        (5, 999, 100),
    ],
)
def test_pacman_moves_at_his_speed(board, fright_ticks, percent):
    stage = Stage(RUNWAY, board=board).bench()
    stage.state.fright_ticks, before = fright_ticks, stage.pacman.x
    stage.tick(ticks=80)
    assert before - stage.pacman.x == percent


@pytest.mark.parametrize(
    ("board", "speeds"),
    [
        (1, (75, 80, 85, 50, 40)),
        (2, (85, 90, 95, 55, 45)),
        (4, (85, 90, 95, 55, 45)),
        (5, (95, 100, 105, 60, 50)),
        (21, (95, 100, 105, 60, 50)),
    ],
)
def test_a_ghosts_speed_is_the_first_of_tunnel_fright_elroy_and_plain(board, speeds):
    stage = Stage(board=board)
    state, found = stage.state, []
    for left in (244, state.board.elroy_1_dots, state.board.elroy_2_dots):
        state.food_left = left
        found.append(ghost_speed(state, stage.layout, BLINKY))
    stage.ghosts[BLINKY].blue = True
    found.append(ghost_speed(state, stage.layout, BLINKY))
    stage.put_ghost(BLINKY, (5, 14))
    assert (*found, ghost_speed(state, stage.layout, BLINKY)) == speeds


def test_a_ghost_moves_at_its_speed():
    stage = Stage().bench().hide_pacman()
    pinky = stage.put_ghost(PINKY, (25, 29), LEFT)
    before = pinky.x
    stage.tick(ticks=80)
    assert before - pinky.x == 75


def reversals(stage, ticks):
    """The ticks, counted from the next, at which ghosts are told to turn back."""
    found = []
    for tick in range(1, ticks + 1):
        stage.ghosts[0].reversing = False
        stage.tick()
        found += [tick] * int(stage.ghosts[0].reversing)
    return found


def test_scatter_and_chase_alternate_on_the_first_board():
    found = reversals(Stage().bench().clear_food(), 120 * SECOND)
    assert found == [second * SECOND for second in (7, 27, 34, 54, 59, 79, 84)]


@pytest.mark.parametrize(
    ("board", "seconds", "long_chase"),
    [(2, (7, 27, 34, 54, 59), 1033), (5, (5, 25, 30, 50, 55), 1037)],
)
def test_later_boards_end_on_a_scatter_of_one_tick(board, seconds, long_chase):
    stage = Stage(board=board).bench().clear_food()
    assert reversals(stage, seconds[-1] * SECOND) == [second * SECOND for second in seconds]
    stage.state.wave_ticks = long_chase * SECOND - 10
    assert reversals(stage, SECOND) == [10, 11]


def test_fright_stops_the_wave_clock_and_ends_without_a_reversal():
    stage = Stage().bench()
    stage.tick(ticks=5 * SECOND - 1)
    stage.feed(ENERGIZER)
    assert stage.ghosts[0].reversing
    assert reversals(stage.clear_food(), 10 * SECOND) == [8 * SECOND]


def test_a_ghost_turns_back_at_its_next_tile():
    stage = Stage().bench().hide_pacman()
    pinky = stage.put_ghost(PINKY, (20, 29), LEFT)
    stage.state.wave_ticks = 7 * SECOND - 1
    stage.ticks_until(lambda: pinky.heading != LEFT)
    assert stage.cell(pinky) == (19, 29)


def test_with_no_fright_an_energizer_still_scores_and_reverses():
    stage = Stage(board=19)
    blinky = stage.ghosts[BLINKY]
    assert stage.feed(ENERGIZER) == events.ATE_ENERGIZER
    assert (stage.state.score, blinky.mode, blinky.reversing, blinky.blue) == (50, ROAMING, 1, 0)


def test_fruit_and_elroy_come_at_their_dots():
    stage, fruits, stages = Stage().bench(), [], []
    for eaten in range(1, 241):
        stage.state.fruit_ticks = 0
        stage.feed()
        fruits += [eaten] * bool(stage.state.fruit_ticks)
        stages.append(elroy_stage(stage.state, BLINKY))
    assert fruits == [70, 170]
    assert (stages.index(1) + 1, stages.index(2) + 1) == (224, 234)


def test_dot_counts_scale_with_the_maze():
    board = Stage("#" * 64 + "\n#P" + "." * 61 + "#\n" + "#" * 64).state.board
    assert (board.first_fruit_dots, board.second_fruit_dots) == (18, 43)
    assert (board.elroy_1_dots, board.inky_dots, board.clyde_dots) == (5, 8, 15)
