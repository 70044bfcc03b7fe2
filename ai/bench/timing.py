"""Figure, and the ways to take a measurement."""

import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from statistics import median
from typing import Any, NamedTuple, TypeVar, cast

from neurocade.ai.child_process import ChildProcess, Ended, Parent
from neurocade.game.core.errors import NeurocadeError

TURNS = 7


class Figure(NamedTuple):
    """One line of the benchmark's results."""

    game: str
    name: str
    value: float | None  # None if it could not be measured: the unit then says why
    unit: str


def rate(
    work: Callable[[], int], seconds: float, clock: Callable[[], float] = time.thread_time
) -> float:
    """Measure units a second. `work` returns its units, and its first call is not timed."""
    work()
    start, units = clock(), 0
    while True:
        units += work()
        if (spent := clock() - start) >= seconds:
            return units / spent


def ratio(work: Callable[[], int], base: Callable[[], int], seconds: float) -> float:
    """Give the rate of `work` over that of `base`. They take turns, as a core's speed drifts."""
    timed = partial(rate, seconds=seconds / TURNS, clock=time.process_time)
    return median(timed(work) / timed(base) for _ in range(TURNS))


Result = TypeVar("Result")


def run_task(parent: Parent) -> None:
    """A fresh process runs this."""
    task, arguments = parent.receive()
    try:
        parent.send(task(*arguments))
    except NeurocadeError as error:
        parent.send(error)


def in_fresh_process(task: Callable[..., Result], *arguments: Any, **variables: str) -> Result:
    """Run a task in a new process, which has these environment variables from its start."""
    answers: SimpleQueue[Any] = SimpleQueue()
    child = ChildProcess(f"{__name__}:run_task", answers.put, variables=variables)
    child.send((task, arguments))
    answer = answers.get()
    child.kill()
    if isinstance(answer, Ended):
        raise NeurocadeError(f"The benchmark's process ended with status {answer.status}.")
    if isinstance(answer, NeurocadeError):
        raise answer
    return cast(Result, answer)
