"""Who leaves the house when, and how the eaten come back."""

import numpy as np
import pytest

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import LEFT, NONE, RIGHT
from neurocade.game.pacman.ghosts import move_ghost, way_home
from neurocade.game.pacman.house import tick_house
from neurocade.game.pacman.level import ENERGIZER
from neurocade.game.pacman.state import BLINKY, CLYDE, EYES, INKY, PINKY, ROAMING, SECOND, WAITING
from neurocade.game.pacman.targets import elroy_stage
from tests.game.pacman.stage import BUNDLED, FOR_EVER, Stage, screen


def dots_at_release(stage, dots):
    """Feed dots briskly. By ghost, the dots eaten when it stopped waiting."""
    found = {}
    for eaten in range(dots + 1):
        stage.tick(ticks=3)
        for index, ghost in enumerate(stage.ghosts):
            if ghost.mode != WAITING:
                found.setdefault(index, eaten)
        stage.feed_in_peace()
        stage.pacman.chewing = FOR_EVER
    return [found.get(index) for index in range(len(stage.ghosts))]


@pytest.mark.parametrize(
    ("board", "dots"), [(1, [0, 0, 30, 90]), (2, [0, 0, 0, 50]), (3, [0, 0, 0, 0])]
)
def test_personal_counters_release_the_ghosts(board, dots):
    assert dots_at_release(Stage(board=board), 100) == dots


@pytest.mark.parametrize(("board", "dots"), [(3, [0, 7, 17, 32]), (2, [0, 7, 17, 82])])
def test_after_a_death_the_global_counter_rules_until_clyde_has_his_own_again(board, dots):
    stage = Stage(board=board).clear_food()
    stage.lose_a_life()
    stage.state.eaten[:] = 0
    assert dots_at_release(stage, 90) == dots


def test_a_death_keeps_the_personal_counts():
    stage = Stage()
    dots_at_release(stage, 39)
    counts = [ghost.dots for ghost in stage.ghosts]
    stage.lose_a_life()
    stage.feed()
    assert [ghost.dots for ghost in stage.ghosts] == counts
    assert counts[INKY:] == [30, 10]


def test_the_global_counter_stays_on_if_clyde_is_out_at_32():
    stage = Stage()
    stage.lose_a_life()
    dots_at_release(stage.bench(CLYDE), 40)
    assert stage.state.global_dots > 40


@pytest.mark.parametrize(("board", "seconds"), [(1, 4), (5, 3)])
def test_a_wait_without_dots_frees_one_ghost_at_a_time(board, seconds):
    stage = Stage(board=board)
    stage.lose_a_life()
    stage.hide_pacman()
    for ghost in stage.ghosts[PINKY:]:
        assert stage.ticks_until(lambda ghost=ghost: ghost.mode != WAITING) == seconds * SECOND


def test_after_a_death_elroy_waits_for_clyde():
    stage = Stage()
    stage.state.food_left = 15
    stage.lose_a_life()
    stage.hide_pacman().ticks_until(lambda: elroy_stage(stage.state, BLINKY) == 1)
    assert [ghost.mode == WAITING for ghost in stage.ghosts] == [False] * 4


def test_all_eight_ghosts_come_out_well_before_the_first_board_ends():
    stage = Stage("metropolis")
    assert None not in dots_at_release(stage, 2 * stage.layout.food_count // 3)


@pytest.mark.parametrize(("mode_changes", "heading"), [(False, LEFT), (True, RIGHT)])
def test_a_ghost_leaves_to_the_left_unless_the_mode_changed_meanwhile(mode_changes, heading):
    stage = Stage().hide_pacman()
    stage.state.wave_ticks = 7 * SECOND - 5 if mode_changes else 0
    pinky = stage.ghosts[PINKY]
    stage.ticks_until(lambda: pinky.mode == ROAMING)
    assert (stage.cell(pinky), pinky.heading) == (screen(13, 14), heading)


def test_an_energizer_turns_waiting_ghosts_blue():
    stage = Stage()
    stage.feed(ENERGIZER)
    assert stage.ghosts[CLYDE].mode == WAITING
    assert all(ghost.blue for ghost in stage.ghosts)


def test_eyes_stay_harmless_when_fright_ends():
    stage = Stage().bench(PINKY, INKY, CLYDE)
    stage.feed(ENERGIZER)
    stage.meet(BLINKY, cell=(1, 29))
    stage.wait_for_play()
    stage.state.fright_ticks, blinky = 1, stage.ghosts[BLINKY]
    for _ in range(SECOND):
        stage.put(stage.pacman, stage.cell(blinky))
        stage.tick()
    assert (blinky.mode, stage.state.lives, stage.state.chain) == (EYES, 3, 1)


def test_a_revived_ghost_is_dangerous_while_others_are_still_blue():
    stage = Stage()
    stage.feed(ENERGIZER)
    stage.meet(BLINKY, cell=(9, 11))
    blinky = stage.ghosts[BLINKY]
    stage.hide_pacman().ticks_until(lambda: blinky.mode == ROAMING)
    assert stage.ghosts[CLYDE].blue
    assert not blinky.blue


def test_eyes_steer_to_the_classic_door_in_47_steps_from_anywhere():
    stage = Stage()
    gate, neighbour = stage.maze.tile_at[screen(13, 14)], stage.layout.neighbour

    def steps(tile, heading):
        for step in range(100):
            if tile == gate:
                return step
            heading = way_home(stage.layout, BLINKY, tile, heading)
            tile = neighbour[tile, heading]
        return 100

    tiles = [stage.maze.tile_at[cell] for cell in stage.maze.walkable]
    assert stage.layout.homes[BLINKY].eyes_steer
    assert max(steps(tile, heading) for tile in tiles for heading in range(4)) == 47


@kernel
def ticks_to_revive(state, layout, index, limit):
    for ticks in range(limit):
        if state.ghosts[index].mode == ROAMING:
            return ticks
        tick_house(state, layout)
        move_ghost(state, layout, index, NONE)
    return limit


ODD_MAZES = {
    "no house": "#######\n#G..#o#\n#.#...#\n#P..#G#\n#######",
    "side door": "########\n#...####\n#P#.=GG#\n#o..####\n########",
    "two houses": "#########\n#G=...=G#\n###.#.###\n###oP.###\n#########",
}


@pytest.mark.parametrize("maze", [*BUNDLED, *ODD_MAZES, "random:0", "random:1", "random:2"])
def test_a_ghost_eaten_on_any_tile_is_back_in_play_within_ten_seconds(maze):
    stage = Stage(ODD_MAZES.get(maze, maze), board=3).bench()
    for index, ghost in enumerate(stage.ghosts):
        for cell in stage.maze.walkable:
            ways = np.flatnonzero(stage.layout.neighbour[stage.maze.tile_at[cell]] != NONE)
            for heading in ways:
                stage.put(ghost, cell, heading, past_centre=1)
                ghost.mode = EYES
                assert ticks_to_revive(stage.state, stage.layout, index, 600) < 600
                assert stage.cell(ghost) in stage.maze.walkable
