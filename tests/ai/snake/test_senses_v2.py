import numpy as np
import pytest

from neurocade.ai.snake.late_starts import late_start
from neurocade.ai.snake.senses.moves_v2 import LABELS
from neurocade.ai.snake.spec import SNAKE
from neurocade.ai.spec import find_senses
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import copy_of
from neurocade.game.snake import rules
from neurocade.game.snake.level import load_field
from neurocade.game.snake.spec import SnakeCourse

FIRST, SECOND = (find_senses("snake", version=version) for version in (1, 2))
LEVELS = [("7x5", False), ("6x6", True), ("pillars", False)]


def wander(level, wraps):
    """Positions from games of random moves that are not fatal, with each legal move's senses."""
    course, generator = SnakeCourse(load_field(level, wraps)), np.random.default_rng(0)
    for seed in range(12):
        state, trail = late_start(course, seed, 0.6), []
        while len(trail) < 40 and not SNAKE.is_over(state, course.level.layout):
            rows, _ = SECOND.read(state, course.level)
            moves = {
                int(way): dict(zip(LABELS, rows[way], strict=True))
                for way in course.view(state).legal
            }
            moves = {way: senses for way, senses in moves.items() if not senses["fatal"]}
            if not moves:
                break
            yield course, state, trail, moves
            rules.move(state, course.level.layout, int(generator.choice(list(moves))))
            trail.append(state.snakes[0].head)


@pytest.mark.parametrize(("level", "wraps"), LEVELS)
def test_a_row_begins_with_version_1_and_a_fatal_move_has_nothing_else(level, wraps):
    for course, state, _, moves in wander(level, wraps):
        (first, legal), rows = FIRST.read(state, course.level), SECOND.blank() + 9
        assert (
            SECOND.kernel(state, course.level.layout, SECOND.scratch(course.level), rows) == legal
        )
        for way in course.view(state).legal:
            assert rows[way, : first.shape[1]].tolist() == first[way].tolist()
            assert way in moves or not rows[way, 1:].any()


@pytest.mark.parametrize(("level", "wraps"), LEVELS)
def test_the_extremes_mark_the_right_moves(level, wraps):
    for *_, moves in wander(level, wraps):
        fewest = min(senses["visits"] for senses in moves.values())
        nearness = [senses["tail_near"] for senses in moves.values() if senses["tail_reachable"]]
        for senses in moves.values():
            assert senses["least_visited"] == (senses["visits"] == fewest)
            assert senses["tail_farthest"] == (senses["tail_near"] == min(nearness, default=None))
            assert not senses["stalest"] or senses["stale"] == max(
                other["stale"] for other in moves.values()
            )
        assert any(senses["stalest"] for senses in moves.values())


def test_stale_counts_the_moves_since_the_head_was_there():
    ages = set()
    for course, state, trail, moves in wander("7x5", False):
        for way, senses in moves.items():
            cell = course.level.layout.neighbour[state.snakes[0].head, way]
            if cell in trail:
                ages.add(age := trail[::-1].index(cell))
                assert senses["stale"] == pytest.approx(age / 70)
    assert len(ages) > 5


def test_in_a_late_start_the_free_cells_are_staler_than_the_tail():
    state = late_start(SnakeCourse(load_field("8x8", False)), 3, 0.8)
    assert state.entered[:64][state.owner[:64] == 0].max() < state.entered[state.snakes[0].tail]


@pytest.mark.parametrize(
    ("body", "way", "splits"),
    [
        ([(2, 4), (2, 3), (2, 2)], Direction.UP, False),  # in the open
        ([(2, 3), (2, 2), (2, 1)], Direction.UP, True),  # head on to the wall
        ([(1, 0), (2, 0), (3, 0)], Direction.RIGHT, False),  # along the wall
        ([(5, 1), (4, 1), (3, 1), (2, 1), (2, 2), (2, 3), (3, 3)], Direction.UP, False),
        ([(5, 1), (4, 1), (3, 1), (2, 1), (2, 2), (2, 3), (3, 3), (4, 3)], Direction.UP, True),
        # The body touches only the corner of the head's cell.
        (
            [(3, 0), (4, 0), (4, 1), (3, 1), (2, 1), (2, 2), (2, 3), (3, 3), (4, 3), (5, 3)],
            Direction.UP,
            True,
        ),
    ],
)
def test_the_sense_and_the_reward_agree_on_what_splits(body, way, splits):
    course = SnakeCourse(load_field("8x8", False))
    layout, state = course.level.layout, course.new_state(0)
    rules.start_game(state, layout, 0, np.array([y * 8 + x for x, y in body]))
    state.food = 63
    assert SECOND.read(state, course.level)[0][way, LABELS.index("splits")] == splits
    terms, _ = SNAKE.step(copy_of(state), layout, int(way), SNAKE.weights(split=1))
    assert terms.split == splits
