import random
import time
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

from neurocade.ai.agents.networks import dense_network
from neurocade.ai.agents.player import player_of
from neurocade.ai.snake.search import inputs, position, value
from neurocade.ai.snake.search.player import SearchingSnake
from neurocade.ai.spec import find_senses
from neurocade.game.core import events
from neurocade.game.core.directions import DIRECTIONS, NONE, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import copy_of
from neurocade.game.snake.level import load_field
from neurocade.game.snake.view import apple_cells, body_cells
from tests.game.snake.battles import BATTLE, row, staged

GENERATOR = np.random.default_rng(0)
LAYERS = [
    (GENERATOR.normal(0, 0.2, (outputs, width)), GENERATOR.normal(0, 0.2, outputs))
    for width, outputs in pairwise(value.WIDTHS)
]
NETWORK = dense_network(LAYERS)
LEVELS = [("5x4", False), ("5x4", True), ("11x11", True), ("rooms", False), ("64x5", True)]
each_course = pytest.mark.parametrize(
    "course",
    [
        replace(BATTLE, level=load_field(*level), mode=mode)
        for level in LEVELS
        for mode in ("battle", "classic")
    ],
    ids=lambda course: f"{course.level.name} {course.describe()}",
)


def positions(course, games=6):
    """Those of games in which both snakes eat when they can, and otherwise wander."""
    chance, layout = random.Random(0), course.level.layout
    for seed in range(games):
        state = course.new_state(seed)
        while state.end == events.PLAYING and state.tick < 120:
            yield state
            moves = []
            for actor in (0, 1):
                view, ahead = course.view(state, actor), layout.neighbour[state.snakes[actor].head]
                meals = [way for way in view.safe if ahead[way] in apple_cells(state)]
                moves.append(chance.choice(meals or view.safe or view.legal))
            course.tick(state, np.array(moves))


@each_course
def test_the_search_plays_by_the_games_own_rules(course):
    line, layout = position.Lookahead.blank(), course.level.layout
    for state in positions(course, games=3):
        position.begin_line(line, state, layout, 0)
        moves = [position.open_moves(line, layout, line.turns[0], side) for side in (0, 1)]
        for ways in product(*([way for way in range(4) if bits >> way & 1] for bits in moves)):
            after, end = copy_of(state), position.play_turn(line, layout, 0, *ways)
            course.tick(after, np.array(ways))
            assert end == after.end
            for side, snake in enumerate(after.snakes if end == events.PLAYING else ()):
                own = line.turns[1].sides[side]
                body = [own.tail_cell] * own.stacked + [*line.trails[side, own.tail : own.head + 1]]
                assert body[::-1] == body_cells(after, side).tolist()
                assert (own.length, own.health) == (snake.length, snake.health or 100)


def plain_territories(state, layout, until):
    """The floods as territory.py describes them, with Python's sets."""
    bodies = [body_cells(state, side).tolist() for side in (0, 1)]
    opens = {cell: len(b) - b.index(cell) for b in bodies for cell in b if cell != b[0]}
    held, taken = [{body[0]} for body in bodies], {NONE, bodies[0][0], bodies[1][0]}
    is_alive = [True, True]
    for moves in range(1, until + 1):
        reach = [
            {c for c in layout.neighbour[[*cells]].flat if opens.get(c, 0) <= moves} - taken
            if alive
            else set()
            for cells, alive in zip(held, is_alive, strict=True)
        ]
        taken |= reach[0] | reach[1]
        for side in (0, 1):
            is_longer = len(bodies[side]) > len(bodies[1 - side])
            held[side] |= reach[side] if is_longer else reach[side] - reach[1 - side]
            is_alive[side] &= len(held[side]) > moves
    return held


@each_course
def test_the_territories_are_those_of_a_plain_flood(course):
    survey, layout = inputs.Survey.blank(), course.level.layout
    for state in positions(course, games=2):
        if state.tick % 5 == 0:
            inputs.sense(state, layout, survey, np.zeros((4, inputs.INPUTS), np.float32))
            expected = plain_territories(state, layout, survey.floods.time)
            for cells, found in zip(expected, survey.floods.territories, strict=True):
                assert found.area == len(cells) - 1
                assert all(position.holds(survey.line, found.cells, cell) for cell in cells)
            assert np.abs(survey.inputs).max() < 4


def test_the_compiled_value_is_the_networks():
    network, signals = value.ValueNetwork.blank(), GENERATOR.random(inputs.INPUTS, np.float32)
    value.take_weights(network, NETWORK)
    found = value.log_odds(network, signals)
    for weights, biases in LAYERS:
        sums = weights @ signals + biases
        signals = np.maximum(sums, 0)
    assert found == pytest.approx(sums[0], abs=1e-4)


@each_course
def test_it_never_crashes_while_a_free_cell_is_next_to_it(course):
    agent, lost = SearchingSnake(NETWORK, 200), 0
    for state in positions(course):
        view = course.view(state)
        cell = course.level.layout.neighbour[state.snakes[0].head, agent.act(view)]
        tails = [snake.tail for snake in state.snakes if not snake.stacked]
        assert not view.safe or (cell != NONE and (not state.owner[cell] or cell in tails))
        lost += bool(view.safe) and max(agent.values.values()) == 0
    assert lost or course.level.name != "5x4"


def test_it_finds_a_win_that_is_three_turns_away_and_shows_the_line():
    # The shorter rival runs along the top wall, with this snake just below and behind it.
    state = staged(row(2, 3, 4, 5, 6, 7, y=1), row(5, 6, 7, 8, y=0))
    agent, view = SearchingSnake(NETWORK, 3000), BATTLE.view(state)
    explanation = agent.explain(view, agent.act(view))
    assert explanation.move == Direction.RIGHT and explanation.path[0] == (8, 1)
    assert explanation.values[Direction.RIGHT] == 1 and explanation.values[Direction.UP] == 0


def test_in_a_lost_game_it_takes_the_gamble_and_not_the_dead_end():
    # Up is two cells of a closed pocket. Right is lost only if the longer rival goes there too.
    wall = [(3, 3), (3, 2), (3, 1), (3, 0), (2, 0), (1, 0), (1, 1), (1, 2), (1, 3), (2, 3)]
    own = [(x, 10) for x in (3, 2, 1)] + [(0, y) for y in range(10, 3, -1)]
    state = staged([(4, 3), *wall], [*own, (1, 4), (1, 5), (2, 5)])
    assert SearchingSnake(NETWORK, 3000).act(BATTLE.view(state)) == Direction.DOWN


def test_an_answer_depends_on_the_position_alone_and_keeps_to_its_budget():
    used = SearchingSnake(NETWORK, 2000)
    for state in positions(BATTLE, games=1):
        fresh, view = used.copy(), BATTLE.view(state)
        assert (used.act(view), used.nodes) == (fresh.act(view), fresh.nodes)
        assert fresh.nodes <= 2 * 2000 + 100
        assert set(used.values) == set(view.legal) <= set(DIRECTIONS)


def test_by_the_clock_it_searches_on_until_it_is_stopped():
    agent, view = SearchingSnake(NETWORK, 0), BATTLE.view(BATTLE.new_state(0))
    agent.act(view)
    shallow, began = agent.nodes, time.monotonic()
    agent.allow(0.2)
    assert agent.act(view) in view.safe and time.monotonic() - began >= 0.2
    assert agent.nodes > shallow


def test_a_snake_alone_and_a_network_of_another_shape_are_refused():
    alone = replace(BATTLE, is_duel=False, mode="classic")
    with pytest.raises(NeurocadeError, match="only against a second snake"):
        SearchingSnake(NETWORK, 0).act(alone.view(alone.new_state(0)))
    narrow = dense_network([(np.zeros((1, inputs.INPUTS)), np.zeros(1))])
    with pytest.raises(NeurocadeError, match="damaged"):
        player_of(narrow, find_senses("snake", "position", "rival"))
