"""The trainer's side of "Watch it evolve": each generation's first game, traced move by move."""

import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network
from neurocade.ai.compiled_play import CompiledPlayer, chooser_for, compiled_player, step_of
from neurocade.ai.screens.training.background import NewRun
from neurocade.ai.spec import Senses
from neurocade.ai.training.learner import Generation
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import core_count, open_workers
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array, Record, copy_of
from neurocade.game.spec import CourseSettings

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


@cache
def _tracing_loop(choose: Kernel, step: Kernel, is_over: Kernel, pose: Kernel) -> Kernel:
    @kernel
    def trace_moves(
        state: Any, layout: Any, player: CompiledPlayer, weights: Any, out: Array
    ) -> int:
        """Returns how much of `out` it has filled."""
        for count in range(len(out)):
            move = out[count]
            if count > 0:
                way = choose(state, layout, player)
                move.happened = step(state, layout, way, weights, None)[1]
            move.x, move.y, move.heading, move.length = pose(state, layout)
            move.tick = state.tick
            if is_over(state, layout):
                return count + 1
        return len(out)

    return trace_moves


def traced(generation: Generation, senses: Senses, number: int) -> TracedGeneration:
    """A game depends only on its seed and its network, so these are the games that were judged."""
    role, setup, traces = senses.role, generation.setup, []
    loop = _tracing_loop(chooser_for(senses), step_of(senses), role.is_over, role.pose)
    level, outcomes = setup.course.level, generation.outcomes
    out = np.zeros(1 + min(setup.moves, MOST_TRACED), TracedMove.dtype)
    for network in generation.networks:
        player = compiled_player(network, senses, level)
        filled = loop(copy_of(setup.state), level.layout, player, role.weights(), out)
        traces.append(out[:filled].copy())
    leader = max(range(len(traces)), key=lambda index: outcomes[index].reward)
    course = setup.course.settings(), generation.seed
    return TracedGeneration(
        number, *course, traces, generation.species, leader, generation.networks[leader]
    )


def evolve(folder: Path, new: NewRun, stop: threading.Event) -> Iterator[TracedGeneration]:
    """An ordinary run, which reports each of its generations."""
    limits = Limits(generations=GENERATIONS)
    run = Run.start(folder, new.config, new.game, new.algorithm, new.seed, limits)
    with open_workers(max(1, core_count() - 1)) as workers:  # one core is left to the window
        for report in run.train(workers, stop):
            if run.generation and not stop.is_set():
                yield traced(run.generation, run.senses, report.budget.generations)
