"""One line of the benchmark, and the stopwatch that most lines use."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Figure(NamedTuple):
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
