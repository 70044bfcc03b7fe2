"""Where batches of games run. Kernels release the GIL, so threads use all cores."""

import os
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any


class _Inline(Executor):
    """One worker means one core: the caller's own."""

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(task(*args, **kwargs))
        return future


def open_workers(count: int | None = None) -> Executor:
    """All cores, unless told otherwise."""
    count = count or os.cpu_count() or 1
    return _Inline() if count == 1 else ThreadPoolExecutor(count)
