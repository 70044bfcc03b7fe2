"""Where batches of games run. Kernels release the GIL, so threads use all cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from itertools import count
from pkgutil import resolve_name
from typing import Any, TypeVar

from neurocade.ai.extras import needs
from neurocade.ai.stopping import stopping_when
from neurocade.game.core.errors import NeurocadeError

# Set only while a cluster's worker runs a task.
deferred_writes: ContextVar[list[Callable[[], None]]] = ContextVar("deferred_writes")


class _Inline(Executor):
    """Runs each task at once in the calling thread, so that one worker uses one core."""

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(task(*args, **kwargs))
        return future


class _Threads(ThreadPoolExecutor):
    """A pool whose games stop with their caller's, and when an error or Ctrl-C closes it."""

    _is_abandoned = False

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with stopping_when(lambda: self._is_abandoned):
            return super().submit(copy_context().run, partial(task, *args, **kwargs))

    def __exit__(self, error_type: Any, *_: Any) -> None:
        self._is_abandoned = error_type is not None
        self.shutdown(wait=not self._is_abandoned, cancel_futures=self._is_abandoned)


def core_count() -> int:
    """The cores that this process may use, which `taskset` or a job scheduler can restrict."""
    affinity = getattr(os, "sched_getaffinity", None)  # only Linux has it
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def open_workers(count: int | None = None, cluster: str | None = None) -> Executor:
    """All cores, unless told otherwise. `cluster` is the address of a dask scheduler."""
    count = count or core_count()
    local = _Inline() if count == 1 else _Threads(count)
    if cluster is None:
        return local
    try:
        # By name, as dask is optional, and the cluster is built on this module.
        connect: Callable[..., Executor] = resolve_name("neurocade.ai.cluster.executor:Cluster")
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("dask", "distributed", "cloudpickle"):
            raise
        raise NeurocadeError(f"--cluster {needs('cluster')}") from error
    return connect(cluster, local)


def on_this_machine(workers: Executor) -> Executor:
    """Give workers for tasks that change their arguments, as a cluster would change only copies."""
    local: Executor = getattr(workers, "local", workers)
    return local


def on_client(write: Callable[[], None]) -> None:
    """For a task that writes a file. On a cluster, the write is sent back to the client."""
    if (writes := deferred_writes.get(None)) is None:
        write()
    else:
        writes.append(write)


Item = TypeVar("Item")
Result = TypeVar("Result")


def run_batch(
    workers: Executor,
    task: Callable[[Item], Result],
    items: Iterable[Item],
    on_progress: Callable[[int], None] = lambda done: None,
) -> list[Result]:
    """Run `task` on each item. An error, or Ctrl-C, drops the tasks that have not begun."""
    futures: list[Future[Result]] = []
    done = count(1)

    def report(future: Future[Result]) -> None:
        if not future.cancelled():
            on_progress(next(done))

    try:
        for item in items:
            futures.append(workers.submit(task, item))
            futures[-1].add_done_callback(report)
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
