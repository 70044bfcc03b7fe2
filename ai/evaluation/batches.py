"""Many tasks on the workers, with results in the order asked."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def run_batch(
    workers: Executor,
    task: Callable[[Item], Result],
    items: Iterable[Item],
    on_progress: Callable[[int], None] = lambda done: None,
) -> list[Result]:
    """An error, or Ctrl-C, drops the tasks that have not begun."""
    futures: list[Future[Result]] = []
    done = count(1)

    def tell(future: Future[Result]) -> None:
        if not future.cancelled():
            on_progress(next(done))

    try:
        for item in items:
            futures.append(workers.submit(task, item))
            futures[-1].add_done_callback(tell)
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
