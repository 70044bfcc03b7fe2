"""Whole games by a network, inside the compiled loop. They equal a Match, move for move."""

from typing import Any, NamedTuple

import numpy as np

from ai.either_game import is_stalled, rewarded_move, sense
from ai.networks import Network, value_moves, workspace
from ai.rewards import REWARDS
from ai.senses.catalog import Senses
from game import events
from game.compiled import kernel
from game.course import Course
from game.records import Array

NO_LIMIT = 1 << 62


class Outcome(NamedTuple):
    reward: float
    score: int
    steps: int
    progress: float
    end: int  # PLAYING if the limit on moves cut it short


@kernel
def _play(
    state: Any,
    layout: Any,
    scratch: Any,
    network: Network,
    terms: Any,
    moves: int,
    senses: Array,
    work: Array,
    values: Array,
) -> float:
    total = 0.0
    for _ in range(moves):
        if state.end != events.PLAYING or is_stalled(state, layout):
            break
        choice = value_moves(network, senses, sense(state, layout, scratch, senses), work, values)
        total += rewarded_move(state, layout, choice, terms)[0]
    return total


def outcome_of(course: Course, state: Any, reward: float) -> Outcome:
    stalled = state.end == events.PLAYING and course.is_stalled(state)
    end = events.STALLED if stalled else int(state.end)
    return Outcome(reward, course.score(state), int(state.moves), course.progress(state), end)


def play(
    course: Course,
    state: Any,
    network: Network,
    senses: Senses,
    rewards: Any = None,
    moves: int = NO_LIMIT,
) -> Outcome:
    """Play on from `state`, changing it, until the game ends or stalls, or for `moves` choices."""
    terms = REWARDS[course.game]
    rewards = rewards or terms(*[0.0] * len(terms._fields))
    level, buffers = course.level, (senses.blank(), workspace(), np.zeros(4))
    reward = _play(state, level.layout, senses.scratch(level), network, rewards, moves, *buffers)
    return outcome_of(course, state, reward)
