import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from neurocade.game.agents import RandomController
from neurocade.game.core import events
from neurocade.game.core.config import default_config
from neurocade.game.core.directions import DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of, copy_of
from neurocade.game.difficulty import read_difficulty
from neurocade.game.match import Match
from neurocade.game.recording.file import decode, encode, record
from neurocade.game.snake import battle, duel
from neurocade.game.snake.level import load_field, open_field
from neurocade.game.snake.view import apple_cells
from neurocade.game.spec import course_from, with_options
from tests.game.snake.battles import BATTLE, row, staged

FAR_AWAY = row(0, 1, 2, y=0)
RING = [(3, 3), (4, 3), (4, 4), (3, 4)]  # its head is just below its tail


def after(state, choice=NONE, rival_choice=NONE):
    BATTLE.tick(state, np.array([choice, rival_choice]))
    return state.end


def foods_of(state):
    return {BATTLE.level.cell(cell) for cell in apple_cells(state)}


def test_snakes_start_stacked_on_the_standard_points_with_a_food_each():
    corners, middles = {(1, 1), (1, 9), (9, 1), (9, 9)}, {(1, 5), (5, 1), (5, 9), (9, 5)}
    starts = set()
    for seed in range(400):
        state = BATTLE.new_state(seed)
        view = BATTLE.view(state)
        heads = view.body[0], view.rival_body[0]
        starts.add(heads)
        assert (view.body, view.rival_body) == ([heads[0]] * 3, [heads[1]] * 3)
        assert [snake.health for snake in state.snakes] == [100, 100] and len(view.legal) == 4
        own_foods = foods_of(state) - {(5, 5)}
        assert len(foods_of(state)) == 3 and not own_foods & {(0, 0), (0, 10), (10, 0), (10, 10)}
        for x, y in heads:
            ((u, v),) = [(u, v) for u, v in own_foods if abs(u - x) == abs(v - y) == 1]
            assert 0 < abs(x - 5) < abs(u - 5) or 0 < abs(y - 5) < abs(v - 5)
    assert starts == {(a, b) for four in (corners, middles) for a in four for b in four - {a}}


def test_the_stack_unfolds_and_a_snake_with_no_answer_goes_up():
    state = BATTLE.new_state(0)
    x, y = BATTLE.view(state).position
    after(state)
    assert BATTLE.view(state).body == [(x, y - 1), (x, y), (x, y)]
    after(state, LEFT, LEFT)
    assert BATTLE.view(state).body[:3] == [(x - 1, y - 1), (x, y - 1), (x, y)]


def test_eating_restores_health_and_the_tail_stays_a_turn_later():
    state = staged(row(1, 2, 3), FAR_AWAY, [(4, 5), (10, 10)])
    after(state)
    assert BATTLE.view(state).body == row(4, 3, 2, 2) and (4, 5) not in foods_of(state)
    assert [snake.health for snake in state.snakes] == [100, 49]
    after(state)
    assert BATTLE.view(state).body == row(5, 4, 3, 2)


@pytest.mark.parametrize(("food", "end"), [((4, 5), events.PLAYING), ((5, 5), events.DEAD)])
def test_a_snake_starves_unless_it_eats_on_its_last_turn(food, end):
    assert after(staged(row(1, 2, 3), FAR_AWAY, [food], health=(1, 50))) == end


def test_a_move_into_the_neck_is_a_crash():
    assert after(staged(row(1, 2, 3), FAR_AWAY), LEFT) == events.DEAD
    state = BATTLE.new_state(0)
    after(state, UP, UP)
    assert after(state, DOWN, LEFT) == events.DEAD


def test_a_tail_can_be_followed_unless_it_is_stacked():
    assert after(staged(RING, FAR_AWAY), UP) == events.PLAYING
    assert after(staged([RING[0], *RING], FAR_AWAY), UP) == events.DEAD
    assert after(staged(row(1, 2, 3), row(4, 5, 6), [(7, 5)])) == events.PLAYING
    assert after(staged(row(1, 2, 3), row(4, 4, 5, 6))) == events.DEAD


@pytest.mark.parametrize("food", [(4, 5), (10, 10)])
@pytest.mark.parametrize(
    ("rival", "end"), [(3, events.WON), (4, events.DRAW), (5, events.DEAD)], ids=str
)
def test_the_longer_snake_wins_head_on(rival, end, food):
    assert after(staged(row(0, 1, 2, 3), row(*range(4 + rival, 4, -1)), [food])) == end


def test_heads_that_pass_through_each_other_both_hit_a_neck():
    assert after(staged(row(0, 1, 2, 3), row(6, 5, 4))) == events.DRAW


def test_the_body_of_a_snake_that_starved_or_left_the_board_stops_nobody():
    across = [(4, 6), (4, 5), (4, 4)]
    assert after(staged(row(1, 2, 3), across)) == events.DEAD
    assert after(staged(row(1, 2, 3), across, health=(50, 1))) == events.WON
    assert after(staged(row(1, 2, 3, y=1), [(4, 2), (4, 1), (4, 0)])) == events.WON
    assert after(staged(row(1, 2, 3), across), RIGHT, DOWN) == events.DRAW  # its own neck


def test_food_always_comes_when_none_is_left_and_never_beside_a_head():
    places = Counter()
    for seed in range(2000):
        state = staged(row(1, 2, 3), FAR_AWAY, [(4, 5)])
        state.rng.word = seed
        after(state)
        (food,) = foods_of(state)
        places[food] += 1
    taken = {*row(2, 3, 4, 5), (4, 4), (4, 6), *row(1, 2, 3, 4, y=0), (3, 1)}
    assert set(places) == {(x, y) for x in range(11) for y in range(11)} - taken


def test_more_food_comes_in_14_turns_of_100():
    start, added = staged(row(1, 2, 3), FAR_AWAY), 0
    for seed in range(20_000):
        state = copy_of(start)
        state.rng.word = seed
        after(state)
        added += len(apple_cells(state)) - 1
    assert added / 20_000 == pytest.approx(0.14, abs=0.005)


def test_only_the_last_turn_ends_a_long_game_and_as_a_draw():
    state = staged(row(0, 1, 2, 3), FAR_AWAY)
    state.tick = state.hunger = battle.MOST_TURNS - 2
    assert after(state) == events.PLAYING and not BATTLE.is_stalled(state)
    assert after(state) == events.DRAW


@pytest.mark.parametrize("level", ["4x4", "7x9", "rooms", "spiral", "random:3"])
@pytest.mark.parametrize("wraps", [False, True])
def test_both_seats_have_the_same_rules_on_any_level(level, wraps):
    course, chance = replace(BATTLE, level=load_field(level, wraps)), random.Random(1)
    layout = course.level.layout
    for seed in range(5):
        state = course.new_state(seed)
        while state.end == events.PLAYING:
            views = [course.view(state, actor) for actor in (0, 1)]
            assert [len(view.body) for view in views] == [snake.length for snake in state.snakes]
            assert all(layout.is_floor[c] and not state.owner[c] for c in apple_cells(state))
            moves = [chance.choice(view.safe or view.legal) for view in views]
            swapped = copy_of(state)
            duel.swap_snakes(swapped, layout)
            course.tick(swapped, np.array(moves[::-1]))
            duel.swap_snakes(swapped, layout)
            course.tick(state, np.array(moves))
            assert bytes_of(swapped) == bytes_of(state)


def test_a_recording_gives_the_battle_back():
    match = Match(replace(BATTLE, is_duel=False), 3, RandomController(), rival=RandomController())
    match.play_out()
    timeline = decode(encode(record(match)), "a battle").timeline()
    assert bytes_of(timeline.state_at(timeline.end)) == bytes_of(match.state)


def test_it_needs_a_rival_and_is_11x11_unless_a_size_is_given():
    config = with_options(default_config(), "snake", mode="battle")
    assert course_from(config, "snake").level is open_field(11, 11, False)
    with pytest.raises(NeurocadeError, match="battle needs a rival"):
        course_from(config, "snake").new_state(0)
    assert read_difficulty(config, "snake", "easy").course(config, "snake").mode == "battle"
    sized = with_options(default_config(), "snake", mode="battle", size="20x20")
    assert course_from(sized, "snake").level.name == "20x20"
