"""Stopping games in the middle, for Ctrl-C and for time limits. Long loops call `check_stop`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_conditions: ContextVar[tuple[Callable[[], bool], ...]] = ContextVar("conditions", default=())


class Stopped(Exception):
    """The work was given up, as a condition of `stopping_when` came true."""


@contextmanager
def stopping_when(condition: Callable[[], bool]) -> Iterator[None]:
    """It also holds for the tasks that are given to this machine's workers meanwhile."""
    token = _conditions.set((*_conditions.get(), condition))
    try:
        yield
    finally:
        _conditions.reset(token)


def check_stop() -> None:
    for condition in _conditions.get():
        if condition():
            raise Stopped
