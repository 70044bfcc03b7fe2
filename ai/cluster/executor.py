"""An Executor whose workers are on other machines."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from neurocade.ai.cluster.connection import POLL_SECONDS, Connection
from neurocade.ai.cluster.packing import TaskResult, pack, unpack
from neurocade.ai.cluster.plugin_files import MissingFolder, folders, write_copy

QUIET_SECONDS = 0.002  # with no new task, after which the waiting tasks are sent
BATCHES_PER_THREAD = 2
MAX_BATCH_TASKS = 25  # so that long jobs are shared evenly, and show their progress


class _Task(NamedTuple):
    call: Callable[[], Any]
    future: Future[Any]


class _Batch(NamedTuple):
    tasks: list[_Task]
    sent_at: float


class Cluster(Executor):
    """Runs tasks on dask workers, in batches, as a round trip costs more than a short game.

    A task gets copies of its arguments. Only its result and its deferred writes come back.
    """

    def __init__(self, address: str, local: Executor) -> None:
        """`local` is for work that cannot leave this machine."""
        self._connection, self.local = Connection(address), local
        self._inbox: SimpleQueue[_Task | Future[bytes] | None] = SimpleQueue()
        self._waiting: list[_Task] = []
        self._in_flight: dict[Future[bytes], _Batch] = {}
        self._folders_sent_at: dict[str, float] = {}  # by digest
        self._is_open = True
        self._sender = threading.Thread(target=self._run, name="sender", daemon=True)
        self._sender.start()

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if not self._is_open:
            raise RuntimeError("cannot schedule new futures after shutdown")
        queued = _Task(partial(task, *args, **kwargs), Future())
        self._inbox.put(queued)
        return queued.future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Unfinished tasks are always cancelled: after Ctrl-C nobody wants to wait for them."""
        self._is_open = False
        self._inbox.put(None)
        self._sender.join()
        self._connection.close()
        for future in self._take_unfinished():
            future.cancel()
        self.local.shutdown(wait, cancel_futures=cancel_futures)

    def _run(self) -> None:
        while self._is_open:
            try:
                self._step()
            except Exception as error:
                for future in self._take_unfinished():
                    with suppress(InvalidStateError):  # it has been cancelled
                        future.set_exception(error)

    def _step(self) -> None:
        try:
            message = self._inbox.get(timeout=QUIET_SECONDS if self._waiting else POLL_SECONDS)
        except Empty:
            if self._waiting or self._in_flight:
                self._send(self._connection.threads())
            return
        if isinstance(message, _Task):
            self._waiting.append(message)
        elif message in self._in_flight:
            self._deliver(message)

    def _send(self, threads: int) -> None:
        share = math.ceil(len(self._waiting) / (BATCHES_PER_THREAD * max(1, threads)))
        size = min(share, MAX_BATCH_TASKS)
        while self._waiting and self._is_open:
            batch = self._waiting[:size]
            sent = self._connection.send(pack([queued.call for queued in batch]))
            self._in_flight[sent] = _Batch(batch, time.monotonic())
            sent.add_done_callback(self._inbox.put)
            del self._waiting[:size]

    def _deliver(self, sent: Future[bytes]) -> None:
        try:
            replies: list[TaskResult] = unpack(self._connection.receive(sent)).result()
        except MissingFolder as missing:
            self._send_folder(missing.args[0], self._in_flight[sent].sent_at)
            self._waiting += self._in_flight.pop(sent).tasks
            return
        for (_, future), reply in zip(self._in_flight.pop(sent).tasks, replies, strict=True):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(reply.result())
                except Exception as error:
                    future.set_exception(error)

    def _send_folder(self, digest: str, missed_at: float) -> None:
        """To every worker, unless that was done after the batch that missed it had left."""
        if self._folders_sent_at.get(digest, -math.inf) <= missed_at:
            for reply in self._connection.broadcast(pack([partial(write_copy, folders[digest])])):
                unpack(reply).result()[0].result()
            self._folders_sent_at[digest] = time.monotonic()

    def _take_unfinished(self) -> list[Future[Any]]:
        tasks = [task for batch in self._in_flight.values() for task in batch.tasks] + self._waiting
        self._in_flight, self._waiting = {}, []
        return [task.future for task in tasks]
