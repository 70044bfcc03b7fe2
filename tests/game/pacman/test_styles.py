"""The five ghost styles."""

import random
from statistics import mean

import numpy as np
import pytest

from neurocade.game.core import events
from neurocade.game.core.directions import BACK, DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.pacman import rules
from neurocade.game.pacman.ghosts import ghost_speed
from neurocade.game.pacman.state import BLINKY, GHOST_STYLES, PINKY, SECOND
from tests.game.pacman.stage import Stage

RING = """
###########
#.........#
#.#######.#
#P#######.#
#.#######.#
#.........#
#####.#####
#####G#####
#####.#####
#####G#####
###########
"""


def survival(style, seed):
    """The moves that a wanderer makes on one life, up to 400."""
    stage, chance = Stage("garden", style, seed, lives=1), random.Random(seed)
    while stage.state.end == events.PLAYING and stage.state.moves < 400:
        ahead, back = stage.layout.neighbour[stage.pacman.tile], stage.pacman.heading ^ BACK
        ways = [way for way in range(4) if ahead[way] != NONE and way != back]
        rules.move(stage.state, stage.layout, chance.choice(ways))
    return stage.state.moves


def test_the_styles_order_from_still_to_hunter():
    moves = {style: mean(survival(style, seed) for seed in range(100)) for style in GHOST_STYLES}
    arcade_like = sorted([moves["normal"], moves["arcade"]])
    assert moves["still"] > moves["easy"] > arcade_like[1] >= arcade_like[0] > moves["hunter"]


def positions(style, seed):
    stage = Stage(ghosts=style, seed=seed).hide_pacman()
    stage.tick(ticks=20 * SECOND)
    return tuple((ghost.x, ghost.y) for ghost in stage.ghosts)


def test_still_ghosts_never_move_but_do_kill():
    stage = Stage(ghosts="still")
    assert positions("still", 0) == tuple((ghost.x, ghost.y) for ghost in stage.ghosts)
    assert stage.meet(BLINKY) == events.DIED


def test_arcade_ghosts_ignore_the_seed_and_normal_ones_do_not():
    assert len({positions("arcade", seed) for seed in range(5)}) == 1
    assert len({positions("normal", seed) for seed in range(5)}) == 5


def test_easy_ghosts_are_a_fifth_slower():
    stage = Stage(ghosts="easy")
    assert ghost_speed(stage.state, stage.layout, BLINKY) == 60


@pytest.mark.parametrize(("style", "share"), [("arcade", 0), ("normal", 0.1), ("easy", 0.4)])
def test_a_share_of_junction_choices_is_random(style, share):
    stage = Stage(ghosts=style).bench().hide_pacman()

    def strays():
        stage.state.wave_ticks = 0
        blinky = stage.put_ghost(BLINKY, (21, 5), RIGHT)
        stage.tick(ticks=2)
        return int(blinky.heading != UP)

    # Of the three ways on, chance picks the right one a third of the time.
    assert mean(strays() for _ in range(1500)) == pytest.approx(share * 2 / 3, abs=0.025)


@pytest.mark.parametrize(("style", "split"), [("hunter", True), ("arcade", False)])
def test_hunters_come_from_both_sides(style, split):
    stage = Stage(RING, style)
    stage.state.wave = 1
    stage.put(stage.pacman, (1, 1), UP)
    first, second = stage.put_ghost(0, (5, 7), UP), stage.put_ghost(1, (5, 9), UP)
    stage.ticks_until(lambda: second.heading != UP)
    assert (first.heading, second.heading) == (LEFT, RIGHT if split else LEFT)


def test_a_hunter_takes_a_shortest_path_where_a_straight_line_misleads():
    stage = Stage(ghosts="hunter").bench().clear_food()
    stage.put(stage.pacman, (12, 8), DOWN)
    stage.pacman.chewing = 10 * SECOND
    stage.put_ghost(PINKY, (14, 11), LEFT)
    assert stage.ticks_until(lambda: stage.state.lives == 2) < 5 * 9


def test_a_rival_steers_a_ghost_at_junctions_but_never_backwards():
    stage = Stage().bench().hide_pacman()
    for choice, heading in [(DOWN, DOWN), (RIGHT, RIGHT), (LEFT, UP), (NONE, UP)]:
        blinky, wanted = stage.put_ghost(BLINKY, (21, 5), RIGHT), np.full(stage.course.actors, NONE)
        wanted[1 + BLINKY] = choice
        for _ in range(2):
            stage.course.tick(stage.state, wanted)
        assert blinky.heading == heading
