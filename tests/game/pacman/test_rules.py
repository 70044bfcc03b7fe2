"""Scoring, collisions, lives and boards."""

import pytest

from neurocade.game.core import events
from neurocade.game.core.config import default_config
from neurocade.game.core.directions import LEFT, RIGHT
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.pacman.level import BARE, DOT, ENERGIZER
from neurocade.game.pacman.state import DYING, EYES, GULPING, ROAMING, RUNNING, SECOND
from neurocade.game.spec import course_from
from tests.game.pacman.stage import Stage, screen


def frightened(maze="classic", **settings):
    stage = Stage(maze, **settings)
    stage.feed(ENERGIZER)
    return stage


def prize_for(stage, index):
    before = stage.state.score
    assert stage.meet(index) & events.ATE_GHOST
    stage.wait_for_play()
    return stage.state.score - before


def test_the_chain_doubles_and_a_fifth_ghost_stays_at_the_top():
    stage = frightened("metropolis")
    assert [prize_for(stage, index) for index in range(5)] == [200, 400, 800, 1600, 1600]


def test_a_second_energizer_restarts_the_chain():
    stage = frightened()
    prize_for(stage, 0)
    prize_for(stage, 1)
    stage.feed(ENERGIZER)
    prize_for(stage, 2)
    assert stage.state.score == 900


def test_a_gulp_freezes_all_but_earlier_eyes_for_a_second():
    stage = frightened()
    prize_for(stage, 0)
    stage.put_ghost(2, (20, 29))
    stage.meet(1, cell=(1, 29))

    def now():
        return [(actor.x, actor.y) for actor in (*stage.ghosts[:3], stage.pacman)]

    before, fright = now(), stage.state.fright_ticks
    assert stage.ticks_until(lambda: stage.state.phase != GULPING) == SECOND
    assert (now()[1:], stage.state.fright_ticks) == (before[1:], fright)
    assert now()[0] != before[0]


def test_fright_lasts_its_seconds():
    stage = frightened().hide_pacman()
    assert stage.ticks_until(lambda: not stage.ghosts[0].blue) == 6 * SECOND


@pytest.mark.parametrize("board", [1, 2, 5, 21])
@pytest.mark.parametrize("blue", [False, True])
def test_head_on_they_meet_at_every_gap_and_speed(board, blue):
    for gap in range(16, 40):
        stage = Stage(board=board).bench().clear_food()
        ghost = stage.put_ghost(0, (2, 29), RIGHT)
        ghost.blue, ghost.stride = blue, gap * 5 % 80
        stage.put(stage.pacman, (2 + gap // 8, 29), LEFT, past_centre=3 - gap % 8)
        stage.ticks_until(lambda stage=stage: stage.state.phase != RUNNING, limit=30)
        assert stage.state.phase == (GULPING if blue else DYING)


@pytest.mark.parametrize("dangerous", [0, 1])
def test_a_dangerous_ghost_wins_over_a_blue_one_in_either_order(dangerous):
    stage = frightened()
    stage.ghosts[dangerous].blue = False
    assert stage.meet(0, 1) == events.DIED
    assert (stage.state.lives, stage.state.score) == (2, 50)


def test_two_blue_ghosts_on_one_tile_are_both_eaten():
    stage = frightened()
    stage.meet(0, 1)
    assert (stage.state.score, stage.ghosts[0].mode, stage.ghosts[1].mode) == (650, EYES, EYES)


@pytest.mark.parametrize(("board", "points"), [(1, 100), (13, 5000)])
def test_fruit_is_eaten_once(board, points):
    stage = Stage(board=board).bench().clear_food()
    stage.state.fruit_ticks = 10 * SECOND
    stage.put(stage.pacman, screen(16, 20), LEFT)
    assert stage.tick(ticks=40) | stage.tick(RIGHT, ticks=40) == events.ATE_FRUIT
    assert stage.state.score == points


def test_fruit_stays_nine_to_ten_seconds_by_the_seed():
    def stay(seed):
        stage = Stage(seed=seed).bench()
        stage.state.food_left = 244 - 69
        stage.feed()
        return stage.clear_food().ticks_until(lambda: stage.state.fruit_ticks == 0)

    stays = {stay(seed) for seed in range(12)}
    assert len(stays) > 6
    assert 9 * SECOND <= min(stays) < max(stays) <= 10 * SECOND


def test_one_extra_life_comes_at_ten_thousand():
    stage = Stage()
    stage.state.score = 9_980
    assert [stage.feed() & events.EXTRA_LIFE for _ in range(3)] == [0, events.EXTRA_LIFE, 0]
    stage.state.score = 19_990
    stage.feed()
    assert stage.state.lives == 4


def test_a_death_resets_the_actors_and_clocks_but_not_the_dots():
    stage, fresh = frightened(), Stage()
    stage.state.fruit_ticks, stage.state.wave = 300, 3
    stage.lose_a_life()
    state = stage.state
    assert (state.lives, state.food_left) == (2, 243)
    assert (state.wave, state.fright_ticks, state.fruit_ticks) == (0, 0, 0)
    assert stage.course.view(state).ghosts == fresh.course.view(fresh.state).ghosts
    assert state.pacman == fresh.state.pacman


def test_losing_the_last_life_ends_the_game():
    stage = Stage(lives=1)
    stage.meet(0)
    stage.tick(ticks=5 * SECOND)
    assert (stage.state.end, stage.state.lives) == (events.DEAD, 0)


def test_all_the_food_gives_2600_and_the_last_dot_ends_the_board():
    stage = Stage().bench()
    full = stage.course.view(stage.state).food
    happened = [stage.feed(kind) for kind in [ENERGIZER] * 4 + [DOT] * 240]
    assert [bool(event & events.CLEARED) for event in happened] == [False] * 243 + [True]
    assert (stage.state.score, stage.course.progress(stage.state)) == (2600, 1)
    stage.wait_for_play()
    assert (stage.state.board.number, stage.course.progress(stage.state)) == (2, 1)
    assert (stage.course.view(stage.state).food == full).all()
    assert stage.ghosts[0].mode == ROAMING


@pytest.mark.parametrize(("boards_to_win", "end"), [(3, events.WON), (0, events.PLAYING)])
def test_enough_boards_win_unless_the_game_is_endless(boards_to_win, end):
    stage = Stage("####\n#.P#\n####", boards_to_win=boards_to_win)
    stage.ticks_until(lambda: stage.state.boards_cleared == 3)
    assert (stage.state.end, stage.course.progress(stage.state)) == (end, 3)


def test_an_eaten_dot_leaves_the_view_at_once():
    stage = Stage()
    assert stage.course.view(stage.state).food[1, 1] == DOT
    stage.enter((1, 1))
    assert stage.course.view(stage.state).food[1, 1] == BARE


@pytest.mark.parametrize("settings", [{"ghosts": "hard"}, {"board": 0}, {"lives": 0}])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(NeurocadeError):
        course_from(default_config().updated({"pacman": settings}, "a test"), "pacman")
