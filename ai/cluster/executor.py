"""Cluster, an Executor whose workers are on other machines, and its connection to dask."""

import logging
import math
import pickle
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from distributed import Client, KilledWorker

from neurocade.ai.cluster.fingerprint import fingerprint, serve
from neurocade.ai.cluster.packing import TaskResult, pack, unpack
from neurocade.ai.cluster.plugin_files import MissingFolder, folders, write_copy
from neurocade.game.core.errors import NeurocadeError

DEFAULT_PORT = 8786
CONNECT_SECONDS = 5.0
FIRST_WORKER_SECONDS = 5.0
NO_WORKER_SECONDS = 60.0  # in the middle of a run: time for one to be started again
POLL_SECONDS = 1.0
QUIET_SECONDS = 0.002  # with no new task, after which the waiting tasks are sent
BATCHES_PER_THREAD = 2
MAX_BATCH_TASKS = 25  # so that long jobs are shared evenly, and show their progress


class _Opaque:
    """Runs a batch when it is unpickled. The scheduler sees only bytes, and needs no Neurocade."""

    def __init__(self, task_batch: bytes) -> None:
        self._task_batch = task_batch

    def __reduce__(self) -> Any:
        return serve, (fingerprint(), self._task_batch)


def _failure(cause: str, hint: str) -> NeurocadeError:
    return NeurocadeError(f"--cluster: {cause}. {hint}")


def parse_address(address: str) -> tuple[str, str, int]:
    """Split a scheduler's address into its scheme, host and port."""
    try:
        url = urlsplit(address.strip() if "://" in address else f"tcp://{address.strip()}")
        if url.scheme in ("tcp", "tls") and url.hostname and url.path in ("", "/"):
            url.hostname.encode("idna")
            return url.scheme, url.hostname, DEFAULT_PORT if url.port is None else url.port
    except ValueError:
        pass
    hint = "Write HOST:PORT, as `dask scheduler` prints it after 'Scheduler at'."
    raise _failure(f"'{address}' is not a scheduler's address", hint)


class Connection:
    """Sends packed batches to the workers. Whatever goes wrong becomes one clear message."""

    def __init__(self, address: str) -> None:
        scheme, host, port = parse_address(address)
        self._address = f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            # dask would keep trying a closed port until its time ran out, and not say why.
            socket.create_connection((host, port), CONNECT_SECONDS).close()
            self._client = Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            cause = getattr(error, "strerror", None) or str(error).partition("\n")[0][:200]
            hint = "Check the address, and that `dask scheduler` runs there."
            raise _failure(f"no scheduler answers at {self._address} ({cause})", hint) from error
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._counted_at, self._had_workers_at = 0, 0.0, time.monotonic()
        try:
            while not self.threads(FIRST_WORKER_SECONDS):
                time.sleep(POLL_SECONDS)
            with self._explained():  # an empty batch checks every worker's fingerprint
                self._client.run(pickle.loads, pickle.dumps(_Opaque(b"")))
        except BaseException:
            self.close()
            raise

    def threads(self, patience: float | None = None) -> int:
        """Counts all workers' threads. Raises if the scheduler is lost, or long has no worker."""
        if self._client.status != "running":
            raise self._lost()
        if (now := time.monotonic()) - self._counted_at >= POLL_SECONDS:
            with self._explained():
                self._threads, self._counted_at = sum(self._client.nthreads().values()), now
        if self._threads:
            self._had_workers_at = now
        elif now - self._had_workers_at >= (NO_WORKER_SECONDS if patience is None else patience):
            hint = f"Start some: dask worker {self._address}"
            raise _failure("the scheduler has no workers", hint)
        return self._threads

    def send(self, task_batch: bytes) -> Future[bytes]:
        """Send a batch to a worker. If that one dies, the scheduler gives it to another."""
        if self._client.status != "running":
            raise self._lost()
        sent: Future[bytes] = self._executor.submit(pickle.loads, pickle.dumps(_Opaque(task_batch)))
        return sent

    def broadcast(self, task_batch: bytes) -> list[bytes]:
        """Run a batch on every worker. Returns the results of those that could be reached."""
        with self._explained():
            opaque = pickle.dumps(_Opaque(task_batch))
            return list(self._client.run(pickle.loads, opaque, on_error="ignore").values())

    def receive(self, sent: Future[bytes]) -> bytes:
        with self._explained():
            return sent.result()

    def close(self) -> None:
        """The scheduler drops what this client still had waiting."""
        self._client.close()

    def _lost(self) -> NeurocadeError:
        return _failure(f"lost the scheduler at {self._address}", "Check that it still runs.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except ImportError as error:
            hint = "Install Neurocade on every worker, and start them again."
            raise _failure(f"a worker cannot run Neurocade ({error})", hint) from error
        except KilledWorker as error:
            hint = "See their logs: they may be short of memory."
            raise _failure("several workers died on the same games", hint) from error
        except (OSError, CancelledError) as error:
            raise self._lost() from error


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
        """Connect to a scheduler. `local` takes the work that cannot leave this machine."""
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
        """Send a folder to every worker, unless that was done since the batch that missed it."""
        if self._folders_sent_at.get(digest, -math.inf) <= missed_at:
            for reply in self._connection.broadcast(pack([partial(write_copy, folders[digest])])):
                unpack(reply).result()[0].result()
            self._folders_sent_at[digest] = time.monotonic()

    def _take_unfinished(self) -> list[Future[Any]]:
        tasks = [task for batch in self._in_flight.values() for task in batch.tasks] + self._waiting
        self._in_flight, self._waiting = {}, []
        return [task.future for task in tasks]
