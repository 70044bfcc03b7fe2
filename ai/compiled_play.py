"""Whole games by a network, inside the compiled loop. They equal a Match, move for move."""

from typing import Any, NamedTuple

import numpy as np

from ai.networks import Network, Opponent, network_from, value_moves, workspace
from ai.roles.any_role import REWARDS, is_over, rewarded_move, sense
from ai.roles.hunt import Hunt
from ai.senses.catalog import Senses
from game import events
from game.compiled import kernel
from game.course import Course
from game.records import Array

NO_LIMIT = 1 << 62
NOBODY = network_from()  # the opponent of a player that has none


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
    opponent: Opponent,
    terms: Any,
    moves: int,
    senses: Array,
    work: Array,
    values: Array,
) -> float:
    total = 0.0
    for _ in range(moves):
        if is_over(scratch, state, layout):
            break
        choice = value_moves(network, senses, sense(scratch, state, layout, senses), work, values)
        total += rewarded_move(scratch, state, layout, choice, terms, opponent)[0]
    return total


def opponent_of(senses: Senses, network: Network) -> Opponent:
    """For a role with these senses."""
    return Opponent(network, (senses.opponent or senses).blank(), workspace(), np.zeros(4))


def outcome_of(course: Course, state: Any, reward: float) -> Outcome:
    state = state.game if state.dtype == Hunt.dtype else state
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
    opponent: Network = NOBODY,
) -> Outcome:
    """Play on from `state`, changing it, until the game ends or stalls, or for `moves` choices."""
    terms = REWARDS[senses.role]
    rewards = rewards or terms(*[0.0] * len(terms._fields))
    level, buffers = course.level, (senses.blank(), workspace(), np.zeros(4))
    networks = network, opponent_of(senses, opponent)
    reward = _play(state, level.layout, senses.scratch(level), *networks, rewards, moves, *buffers)
    return outcome_of(course, state, reward)
