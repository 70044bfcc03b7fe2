"""An Executor whose workers are on other machines."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from neurocade.ai.cluster.connection import CENSUS_SECONDS, Connection
from neurocade.ai.cluster.packing import Reply, pack, unpack

QUIET_SECONDS = 0.002  # with no new task, after which a batch is taken to be whole
PARCELS_A_THREAD = 2
MAX_PARCEL_TASKS = 25  # so that long batches are shared evenly, and show their progress


class _Order(NamedTuple):
    task: Callable[[], Any]
    future: Future[Any]


class Cluster(Executor):
    """A trip costs more than a short game, so tasks that come together travel in parcels.

    A task gets copies of its arguments: all that comes back is its result, and its errands.
    """

    def __init__(self, address: str, local: Executor) -> None:
        """`local` is for work that cannot leave this machine."""
        self._connection, self.local = Connection(address), local
        self._inbox: SimpleQueue[_Order | Future[bytes] | None] = SimpleQueue()
        self._waiting: list[_Order] = []
        self._away: dict[Future[bytes], list[Future[Any]]] = {}
        self._is_open = True
        self._courier = threading.Thread(target=self._run, name="courier", daemon=True)
        self._courier.start()

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if not self._is_open:
            raise RuntimeError("cannot schedule new futures after shutdown")
        order = _Order(partial(task, *args, **kwargs), Future())
        self._inbox.put(order)
        return order.future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Unfinished tasks are always cancelled: after Ctrl-C nobody wants to wait for them."""
        self._is_open = False
        self._inbox.put(None)
        self._courier.join()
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
            news = self._inbox.get(timeout=QUIET_SECONDS if self._waiting else CENSUS_SECONDS)
        except Empty:
            if self._waiting or self._away:
                self._send(self._connection.threads())
            return
        if isinstance(news, _Order):
            self._waiting.append(news)
        elif news in self._away:
            self._deliver(news)

    def _send(self, threads: int) -> None:
        share = math.ceil(len(self._waiting) / (PARCELS_A_THREAD * max(1, threads)))
        size = min(share, MAX_PARCEL_TASKS)
        while self._waiting and self._is_open:
            orders = self._waiting[:size]
            sent = self._connection.send(pack([order.task for order in orders]))
            self._away[sent] = [order.future for order in orders]
            sent.add_done_callback(self._inbox.put)
            del self._waiting[:size]

    def _deliver(self, sent: Future[bytes]) -> None:
        replies: list[Reply] = unpack(self._connection.receive(sent)).result()
        for future, reply in zip(self._away.pop(sent), replies, strict=True):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(reply.result())
                except Exception as error:
                    future.set_exception(error)

    def _take_unfinished(self) -> list[Future[Any]]:
        futures = [future for parcel in self._away.values() for future in parcel]
        futures += [order.future for order in self._waiting]
        self._away, self._waiting = {}, []
        return futures
