"""The connection to a dask scheduler. Whatever goes wrong with it becomes one clear message."""

import logging
import pickle
import socket
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from distributed import Client, KilledWorker

from neurocade.ai.cluster.fingerprint import fingerprint, serve
from neurocade.game.core.errors import NeurocadeError

DEFAULT_PORT = 8786
CONNECT_SECONDS = 5.0
FIRST_WORKER_SECONDS = 5.0
NO_WORKER_SECONDS = 60.0  # in the middle of a run: time for one to be started again
POLL_SECONDS = 1.0


class _Opaque:
    """Runs a batch when it is unpickled. The scheduler sees only bytes, and needs no Neurocade."""

    def __init__(self, task_batch: bytes) -> None:
        self._task_batch = task_batch

    def __reduce__(self) -> Any:
        return serve, (fingerprint(), self._task_batch)


def parse_address(address: str) -> tuple[str, str, int]:
    """Scheme, host and port."""
    try:
        url = urlsplit(address.strip() if "://" in address else f"tcp://{address.strip()}")
        if url.scheme in ("tcp", "tls") and url.hostname and url.path in ("", "/"):
            url.hostname.encode("idna")
            return url.scheme, url.hostname, DEFAULT_PORT if url.port is None else url.port
    except ValueError:
        pass
    cure = "Write HOST:PORT, as `dask scheduler` prints it after 'Scheduler at'."
    raise NeurocadeError(f"--cluster: '{address}' is not a scheduler's address. {cure}")


class Connection:
    """Sends packed batches of tasks to the workers, and receives their packed results."""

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
            cure = "Check the address, and that `dask scheduler` runs there."
            raise NeurocadeError(
                f"--cluster: no scheduler answers at {self._address} ({cause}). {cure}"
            ) from error
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._counted_at, self._had_workers_at = 0, 0.0, time.monotonic()
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> None:
        while not self.threads(FIRST_WORKER_SECONDS):
            time.sleep(POLL_SECONDS)
        with self._explained():
            self._client.run(pickle.loads, pickle.dumps(_Opaque(b"")))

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
            cure = f"Start some: dask worker {self._address}"
            raise NeurocadeError(f"--cluster: the scheduler has no workers. {cure}")
        return self._threads

    def send(self, task_batch: bytes) -> Future[bytes]:
        """If its worker dies, the scheduler gives it to another."""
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
        return NeurocadeError(
            f"--cluster: lost the scheduler at {self._address}. Check that it still runs."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except ImportError as error:
            cure = "Install Neurocade on every worker, and start them again."
            raise NeurocadeError(
                f"--cluster: a worker cannot run Neurocade ({error}). {cure}"
            ) from error
        except KilledWorker as error:
            cure = "See their logs: they may be short of memory."
            raise NeurocadeError(
                f"--cluster: several workers died on the same games. {cure}"
            ) from error
        except (OSError, CancelledError) as error:
            raise self._lost() from error
