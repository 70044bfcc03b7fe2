import random

import numpy as np
import pytest

from neurocade.game.core import events
from neurocade.game.core.directions import DOWN, LEFT, NONE, RIGHT, UP
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of, copy_of
from neurocade.game.snake import duel
from neurocade.game.snake.duel import duel_starts
from neurocade.game.snake.level import load_field, open_field, parse_field
from neurocade.game.snake.rules import is_fatal, lay_snake, start_game
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import body_cells

FIELD = open_field(10, 10)


def staged(player, rival, food=(9, 9)):
    """Bodies are (x, y) lists, tail first."""
    state = SnakeState.blank()
    player, rival = (np.array([y * 10 + x for x, y in body]) for body in (player, rival))
    start_game(state, FIELD.layout, 0, player)
    lay_snake(state, FIELD.layout, 1, rival)
    state.food = food[1] * 10 + food[0]
    return state


def row(*columns, y=5):
    return [(x, y) for x in columns]


def after(state, choice=NONE, rival_choice=NONE):
    duel.move(state, FIELD.layout, choice, rival_choice)
    return state.end


@pytest.mark.parametrize("rival_head", [4, 5], ids=["nose to nose", "one cell apart"])
@pytest.mark.parametrize(("length", "end"), [(2, events.DEAD), (3, events.DRAW), (4, events.WON)])
def test_the_longer_snake_wins_a_head_on_crash(rival_head, length, end):
    rival = row(rival_head + 2, rival_head + 1, rival_head)
    assert after(staged(row(*range(4 - length, 4)), rival)) == end


def test_contested_food_is_a_head_on_crash_and_nobody_eats():
    state = staged(row(1, 2, 3), row(7, 6, 5), food=(4, 5))
    assert after(state) == events.DRAW
    assert [snake.score for snake in state.snakes] == [0, 0]


def test_a_body_stops_even_the_longer_snake():
    assert after(staged(row(0, 1, 2, 3), [(4, 6), (4, 5), (4, 4)])) == events.DEAD


def test_two_crashes_at_once_are_a_draw():
    assert after(staged(row(6, 7, 8, 9), row(2, 1, 0))) == events.DRAW


@pytest.mark.parametrize(("food", "end"), [((9, 9), events.PLAYING), ((4, 2), events.DEAD)])
def test_the_rivals_tail_moves_off_unless_the_rival_eats(food, end):
    state = staged(row(1, 2, 3), [(4, 5), (4, 4), (4, 3)], food)
    assert after(state) == end
    assert [len(body_cells(state, index)) for index in (0, 1)] == [3, 3]


@pytest.mark.parametrize(("length", "end"), [(2, events.DEAD), (3, events.DRAW), (4, events.WON)])
def test_the_longer_snake_wins_on_time(length, end):
    state = staged(row(*range(length)), row(0, 1, 2, y=0))
    state.tick = 2 * 100 - 2
    assert after(state) == events.PLAYING
    assert after(state) == end


def careful_move(state, layout, chance):
    ways = [w for w in range(4) if not is_fatal(state, layout.neighbour[state.snakes[0].head, w])]
    return chance.choice(ways or [UP])


@pytest.mark.parametrize("wraps", [False, True])
def test_the_rules_treat_both_seats_alike_and_lengths_add_up(wraps):
    course = SnakeCourse(open_field(5, 4, wraps)).with_rival()
    layout, ends = course.level.layout, set()
    for seed in range(300):
        chance, state = random.Random(seed), course.new_state(seed)
        while state.end == events.PLAYING:
            swapped = copy_of(state)
            duel.swap_snakes(swapped, layout)
            moves = careful_move(state, layout, chance), careful_move(swapped, layout, chance)
            duel.move(state, layout, *moves)
            duel.move(swapped, layout, *reversed(moves))
            duel.swap_snakes(swapped, layout)
            assert bytes_of(swapped) == bytes_of(state)
            for index, snake in enumerate(state.snakes):
                assert len(body_cells(state, index)) == snake.length == 3 + snake.score
            assert state.food == NONE or state.owner[state.food] == 0
        ends.add(int(state.end))
    assert ends == {events.WON, events.DEAD, events.DRAW}


@pytest.mark.parametrize("level", ["4x4", "5x5", "4x9", "20x20", "64x64", "cross", "pillars"])
def test_starts_are_each_others_half_turn(level):
    field = load_field(level)
    first, second = duel_starts(field)
    assert list(first + second) == [field.width * field.height - 1] * 3
    assert set(first).isdisjoint(second)


def test_a_lopsided_level_gets_two_starts_or_a_message():
    assert duel_starts(parse_field("..P.\n....\n####\n####")).shape == (2, 3)
    with pytest.raises(NeurocadeError, match="no room for a second snake"):
        duel_starts(parse_field("..P.\n####\n####\n####"))


def test_each_seat_sees_its_own_snake_first():
    course = SnakeCourse(FIELD).with_rival()
    state = course.new_state(0)
    own, other = course.view(state), course.view(state, 1)
    assert (own.heading, other.heading) == (RIGHT, LEFT)
    assert (own.body, own.rival_body) == (other.rival_body, other.body)
    assert other.legal == [UP, LEFT, DOWN]
