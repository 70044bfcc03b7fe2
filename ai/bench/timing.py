"""Figure, and the ways to take a measurement.

This module must not import numba: a fresh process imports it before its environment is set.
"""

import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple, TypeVar


class Figure(NamedTuple):
    """One line of the benchmark's results."""

    game: str
    name: str
    value: float | None  # None if it could not be measured: the unit then says why
    unit: str


def rate(
    work: Callable[[], int], seconds: float, clock: Callable[[], float] = time.thread_time
) -> float:
    """Units a second, where `work` returns its units. A first call, which may compile, is free."""
    work()
    start, units = clock(), 0
    while True:
        units += work()
        if (spent := clock() - start) >= seconds:
            return units / spent


Result = TypeVar("Result")


def _set_environment(variables: dict[str, str]) -> None:
    os.environ.update(variables)


def in_fresh_process(task: Callable[..., Result], *arguments: Any, **variables: str) -> Result:
    """Run a task in a new process, which has these environment variables from its start."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, _set_environment, (variables,)) as process:
        return process.submit(task, *arguments).result()
