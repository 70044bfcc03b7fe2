"""Slow work, kept off the frame thread. Results come back on it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from neurocade.game.core.errors import NeurocadeError

Result = TypeVar("Result")
WORKERS = 3


@dataclass
class _Job:
    work: Callable[[], Any]
    done: Callable[[Any], None]
    failed: Callable[[str], None]
    when: Callable[[], bool]
    future: Future[Any] | None = None


class Jobs:
    """Runs work in threads. `poll` calls back with the results, once a frame."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(WORKERS)
        self._jobs: dict[tuple[object, str], _Job] = {}

    def __len__(self) -> int:
        return len(self._jobs)

    def start(
        self,
        key: tuple[object, str],
        work: Callable[[], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None],
        when: Callable[[], bool] = lambda: True,
    ) -> None:
        """`key` is an owner and a purpose: a newer job replaces an older one with the same."""
        self._drop(key)
        self._jobs[key] = _Job(work, done, failed, when)

    def forget(self, owner: object) -> None:
        for key in [key for key in self._jobs if key[0] is owner]:
            self._drop(key)

    def poll(self) -> None:
        for key, job in list(self._jobs.items()):
            if self._jobs.get(key) is not job:  # dropped by an earlier job's callback
                continue
            if job.future is None:
                job.future = self._pool.submit(job.work) if job.when() else None
            elif job.future.done():
                del self._jobs[key]
                try:
                    result = job.future.result()
                except NeurocadeError as error:
                    job.failed(str(error))
                else:
                    job.done(result)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _drop(self, key: tuple[object, str]) -> None:
        if (job := self._jobs.pop(key, None)) and job.future:
            job.future.cancel()
