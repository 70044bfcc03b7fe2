"""Running a measurement in a process of its own. This module must not import numba."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")


def _set_environment(variables: dict[str, str]) -> None:
    os.environ.update(variables)


def in_fresh_process(task: Callable[..., Result], *arguments: Any, **variables: str) -> Result:
    """The environment variables are set before the task's module is imported."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, _set_environment, (variables,)) as process:
        return process.submit(task, *arguments).result()
