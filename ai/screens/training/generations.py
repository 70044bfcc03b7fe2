"""The trainer's side of "Watch it evolve": each generation's first game, traced move by move."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network
from neurocade.ai.spec import RoleSpec, Senses
from neurocade.ai.stepper.policies import NetworkMemory, NetworkPolicy
from neurocade.ai.stepper.position import Position
from neurocade.ai.training.learner import Generation
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import core_count, open_workers
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array, Record
from neurocade.game.spec import Course, CourseSettings

GENERATIONS = 200
MOST_TRACED = 10_000  # moves of a game


class TracedMove(Record):
    """The player after one move."""

    tick: int
    x: float  # in tiles
    y: float
    heading: int
    length: int
    happened: int


class TracedGeneration(NamedTuple):
    """What the window is sent of a generation."""

    number: int  # from 1
    settings: CourseSettings
    seed: int
    traces: list[Array]  # for each genome: a TracedMove for the start, and one for each move
    species: list[int]
    leader: int  # the genome that did best in this game
    network: Network  # the leader's


class _Trace(NamedTuple):
    player: NetworkMemory
    moves: Array
    filled: Array  # how many of the moves are, in an array of one


@cache
def _tracing_kernels(choose: Kernel, pose: Kernel) -> tuple[Kernel, Kernel]:
    @kernel
    def choose_traced(position: Position, actor: int, trace: _Trace) -> int:
        way: int = choose(position, actor, trace.player)
        return way

    @kernel
    def note(position: Position, trace: _Trace, choice: int, reward: float, happened: int) -> float:
        state, move = position.states[0], trace.moves[trace.filled[0]]
        move.x, move.y, move.heading, move.length = pose(state, position.layouts[0])
        move.tick, move.happened = state.tick, happened
        trace.filled[0] += 1
        return reward

    return choose_traced, note


@dataclass(frozen=True, eq=False)
class _TracingPolicy(NetworkPolicy):
    """Plays as its network does, and writes down where each move leads."""

    moves: Array
    filled: Array

    def chooser(self, role: RoleSpec) -> Kernel:
        return _tracing_kernels(super().chooser(role), role.pose)[0]

    def noter(self, role: RoleSpec) -> Kernel:
        return _tracing_kernels(super().chooser(role), role.pose)[1]

    def memory(self, course: Course, level: Any) -> Any:
        return _Trace(super().memory(course, level), self.moves, self.filled)


def traced(generation: Generation, senses: Senses, number: int) -> TracedGeneration:
    """A game depends only on its seed and its network, so these are the games that were judged."""
    role, setup, outcomes, traces = senses.role, generation.setup, generation.outcomes, []
    moves = np.zeros(1 + min(setup.moves, MOST_TRACED), TracedMove.dtype)
    for network in generation.networks:
        policy, game = _TracingPolicy(network, senses, moves, np.zeros(1, int)), setup.game(role)
        policy.noter(role)(game.position, policy.memory(game.course, game.level), 0, 0.0, 0)
        game.advance(policy, moves=len(moves) - 1, stays_on_level=True)
        traces.append(moves[: policy.filled[0]].copy())
    leader = max(range(len(traces)), key=lambda index: outcomes[index].reward)
    course = setup.course.settings(), setup.seed
    return TracedGeneration(
        number, *course, traces, generation.species, leader, generation.networks[leader]
    )


def evolve(
    folder: Path, start: Callable[..., Run], stop: threading.Event
) -> Iterator[TracedGeneration]:
    """Make an ordinary run, and report each of its generations."""
    run = start(folder, limits=Limits(generations=GENERATIONS))
    with open_workers(max(1, core_count() - 1)) as workers:  # one core is left to the window
        for report in run.train(workers, stop):
            if run.generation and not stop.is_set():
                yield traced(run.generation, run.senses, report.budget.generations)
