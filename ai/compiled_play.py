"""Whole games by a network, inside the compiled loop. They equal a Match, move for move."""

import time
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network, value_moves_for, workspace_for
from neurocade.ai.spec import RoleSpec, Senses
from neurocade.ai.stopping import check_stop
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.spec import Course, find_game

NO_LIMIT = 1 << 62
# Compiled code cannot be interrupted, so it plays a stretch of moves at a time.
FIRST_STRETCH, SHORT_STRETCH_SECONDS = 256, 0.05


class Outcome(NamedTuple):
    """How a game stands when play stops."""

    reward: float
    score: int
    steps: int
    progress: float
    end: int  # PLAYING if the limit on moves cut it short


class Opponent(NamedTuple):
    """The network in the other seat, with the senses that it was trained on."""

    network: Network
    senses: Senses


class CompiledPlayer(NamedTuple):
    """A network and the working memory that it plays with, as kernels take them."""

    network: Network
    scratch: Record
    rows: Array  # its senses
    work: Any
    values: Array


def compiled_player(network: Network, senses: Senses, level: Any) -> CompiledPlayer:
    """For this thread alone."""
    rows, work = senses.blank(level), workspace_for(senses.board)
    return CompiledPlayer(network, senses.scratch(level), rows, work, np.zeros(4))


def compiled_opponent(opponent: Opponent | None, level: Any) -> CompiledPlayer | None:
    """What a role's step takes as its opponent."""
    return compiled_player(opponent.network, opponent.senses, level) if opponent else None


@kernel
def reward_of(terms: Any, weights: Any) -> float:
    total = 0.0
    for index in range(len(terms)):
        total += weights[index] * terms[index]
    return total


@cache
def _chooser(sense: Kernel, value_moves: Kernel) -> Kernel:
    @kernel
    def choose(position: Any, layout: Any, player: CompiledPlayer) -> int:
        legal = sense(position, layout, player.scratch, player.rows)
        best: int = value_moves(player.network, player.rows, legal, player.work, player.values)
        return best

    return choose


def chooser_for(senses: Senses) -> Kernel:
    return _chooser(senses.kernel, value_moves_for(senses.board))


@cache
def _step_against(role: RoleSpec, opponent_chooser: Kernel) -> Kernel:
    assert role.rivalry
    return role.rivalry.step_against(opponent_chooser)


def step_of(senses: Senses, opponent: Opponent | None = None) -> Kernel:
    """The step of these senses' role, as `RoleSpec.step` describes it."""
    if opponent:
        return _step_against(senses.role, chooser_for(opponent.senses))
    assert senses.role.step
    return senses.role.step


@cache
def _game_loop(choose: Kernel, step: Kernel, is_over: Kernel) -> Kernel:
    @kernel
    def play_moves(
        position: Any,
        layout: Any,
        player: CompiledPlayer,
        opponent: Any,
        weights: Any,
        moves: int,
        reward: float,
    ) -> tuple[float, int]:
        """Returns the reward so far, and the moves played."""
        for played in range(moves):
            if is_over(position, layout):
                return reward, played
            terms = step(position, layout, choose(position, layout, player), weights, opponent)[0]
            reward += reward_of(terms, weights)
        return reward, moves

    return play_moves


def first_position(course: Course, state: Any, senses: Senses, opponent: Opponent | None) -> Any:
    """The state itself. For a team, a copy of it, played on to the team's first choice."""
    role, level = senses.role, course.level
    if role.team is None:
        return state
    position, other = role.team.position(state, 1), compiled_opponent(opponent, level)
    step_of(senses, opponent)(position, level.layout, NONE, role.weights(), other)
    return position


def reach_next_level(course: Course, state: Any) -> int:
    """If the course goes on in another level, play to the first choice there. Returns events."""
    if happened := course.enter_next_level(state):
        happened |= find_game(course.game).move(state, course.level_at(state).layout, NONE)
    return happened


def outcome_of(course: Course, state: Any, reward: float) -> Outcome:
    stalled = state.end == events.PLAYING and course.is_stalled(state)
    end = events.STALLED if stalled else int(state.end)
    return Outcome(reward, course.score(state), int(state.moves), course.progress(state), end)


def play(
    course: Course,
    position: Any,
    network: Network,
    senses: Senses,
    rewards: Any = None,
    moves: int = NO_LIMIT,
    opponent: Opponent | None = None,
) -> Outcome:
    """Play on from a position, changing it, until the game ends or stalls, or for `moves`."""
    role = senses.role
    level: Any = None
    loop = _game_loop(chooser_for(senses), step_of(senses, opponent), role.is_over)
    weights, reward, is_over, stretch = rewards or role.weights(), 0.0, False, FIRST_STRETCH
    while moves > 0 and not is_over:
        check_stop()
        if level is not (level := course.level_at(role.state_of(position))):
            players = compiled_player(network, senses, level), compiled_opponent(opponent, level)
        began, count = time.perf_counter(), min(moves, stretch)
        reward, played = loop(position, level.layout, *players, weights, count, reward)
        has_entered = role.team is None and reach_next_level(course, position)
        moves, is_over = moves - played, played < count and not has_entered
        stretch *= 4 if time.perf_counter() - began < SHORT_STRETCH_SECONDS else 1
    return outcome_of(course, role.state_of(position), reward)
