"""The bitboard floods against plain breadth-first searches."""

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.snake.late_starts import late_start
from neurocade.ai.snake.senses import duel
from neurocade.ai.snake.senses.moves import MoveSenses
from neurocade.ai.spec import find_senses
from neurocade.game.core import events
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import copy_of
from neurocade.game.match import Match
from neurocade.game.snake import rules
from neurocade.game.snake.level import load_field
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.snake.view import body_cells

LEVELS = [("7x5", False), ("6x6", True), ("64x4", True), ("4x64", False), ("pillars", False)]


def distances(layout, origin, passable, dead_end=NONE):
    found, queue = {origin: 0}, [origin]
    for cell in queue:
        for ahead in layout.neighbour[cell].tolist() if cell != dead_end else []:
            if ahead in passable and ahead not in found:
                found[ahead] = found[cell] + 1
                queue.append(ahead)
    return found


def floor(layout):
    return {cell for cell in range(layout.width * layout.height) if layout.is_floor[cell]}


@pytest.mark.parametrize(("level", "wraps"), LEVELS)
def test_room_tail_and_food_are_as_a_search_finds_them(level, wraps):
    course = SnakeCourse(load_field(level, wraps))
    layout, seen = course.level.layout, set()
    for seed in range(60):
        state = late_start(course, seed, 0.8)
        rows, legal = find_senses("snake", version=1).read(state, course.level)
        assert legal == sum(1 << way for way in course.view(state).legal)
        for way in course.view(state).legal:
            senses, after = MoveSenses(*rows[way]), copy_of(state)
            happened = rules.move(after, layout, int(way))
            assert senses.fatal == bool(happened & events.DIED)
            assert senses.eats == bool(happened & events.ATE_FOOD)
            if not senses.fatal:
                head, *_, tail = body = body_cells(after).tolist()
                free = floor(layout) - set(body)
                reach = distances(layout, head, free | {tail}, tail)
                assert senses.room == pytest.approx((len(free & set(reach)) + 1) / (len(free) + 1))
                assert senses.tail_reachable == (tail in reach)
                to_food = reach.get(state.food, float("inf"))
                assert senses.food_near == pytest.approx(6 / (6 + to_food), abs=1e-6)
                seen.add((senses.tail_reachable, senses.all_reachable))
    assert len(seen) >= 3


@pytest.mark.parametrize(("level", "wraps"), LEVELS)
def test_territory_in_a_duel_is_as_two_searches_find_it(level, wraps):
    course, greedy = (
        SnakeCourse(load_field(level, wraps)),
        AgentRegistry().load("snake", "greedy"),
    )
    match, layout = Match(course, 1, greedy, rival=greedy), course.level.layout
    while not match.over and match.state.tick < 60:
        view = match.course.view(match.state, match.state.tick % 2)
        own, other = (body_cells(view.state, index).tolist() for index in (0, 1))
        rows, _ = greedy.senses.read(view.state, view.level)
        for way in view.legal:
            senses, head = duel.MoveSenses(*rows[way]), layout.neighbour[own[0], way]
            free = floor(layout) - {*own[:-1], *other[:-1]}
            assert senses.fatal == (head not in free)
            if head in free:
                mine, theirs = (distances(layout, c, free - {head}) for c in (head, other[0]))
                first = [c for c, moves in mine.items() if 1 < moves + 1 < theirs.get(c, 1e9)]
                assert senses.territory == pytest.approx(len(first) / layout.floor)
                assert senses.room == pytest.approx((len(mine) - 1) / layout.floor)
                contested = head in layout.neighbour[other[0]]
                assert senses.winning_crash == (contested and len(own) > len(other))
                assert senses.losing_crash >= (contested and len(own) <= len(other))
        match.move()
    assert match.state.tick > 5


def test_a_duelling_snake_can_play_alone():
    course, greedy = SnakeCourse(load_field("10x10")), AgentRegistry().load("snake", "greedy")
    match = Match(course, 0, greedy)
    match.play_out()
    assert match.score > 15
