"""Long work in a child process. It reports as it goes, and does not outlive the window."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Generic, TypeVar

from neurocade.game.core.errors import NeurocadeError

News = TypeVar("News")
PAUSE, CARRY_ON, STOP = "pause", "carry on", "stop"
Work = Callable[[threading.Event], Iterator[News]]  # the event asks it to wind up


def _obey(orders: Any, awake: threading.Event, stop: threading.Event, grace: float) -> None:
    """The pipe ends when the window closes it, and also when the window is killed."""
    with suppress(EOFError, OSError):
        while True:
            order = orders.recv()
            if order == STOP:
                stop.set()
            (awake.clear if order == PAUSE and not stop.is_set() else awake.set)()
    stop.set()
    awake.set()
    time.sleep(grace)
    os._exit(1)


def _serve(work: Work[Any], orders: Any, reports: Any, grace: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to answer
    awake, stop = threading.Event(), threading.Event()
    awake.set()
    threading.Thread(target=_obey, args=(orders, awake, stop, grace), daemon=True).start()

    def tell(news: Any, problem: str = "") -> None:
        with suppress(OSError):
            reports.send((news, problem))

    try:
        for news in work(stop):
            tell(news)
            awake.wait()
    except NeurocadeError as error:
        tell(None, str(error))
    except Exception as error:
        tell(None, f"{type(error).__name__}: {error}")
        raise


class Errand(Generic[News]):
    def __init__(self, work: Work[News], grace: float = 0) -> None:
        """Once nobody listens, the work has `grace` seconds to wind up."""
        context = multiprocessing.get_context("spawn")
        orders, self._orders = context.Pipe(duplex=False)
        self._reports, reports = context.Pipe(duplex=False)
        self.process = context.Process(target=_serve, args=(work, orders, reports, grace))
        self.process.start()
        orders.close()
        reports.close()
        self.news: News | None = None  # the latest
        self.order, self._problem = CARRY_ON, ""
        # A thread, as the child would block on a full pipe while another scene is on top.
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def running(self) -> bool:
        return self._listener.is_alive() or self.process.is_alive()

    @property
    def problem(self) -> str:
        """Why it failed, or nothing."""
        status = 0 if self.running else self.process.exitcode or 0
        if self._problem or not status:
            return self._problem
        if status > 0:
            return f"Its process ended with status {status}."
        hint = " The computer may have run out of memory." * (-status == 9)
        return f"Its process was ended by signal {-status} ({signal.strsignal(-status)}).{hint}"

    def give(self, order: str) -> None:
        self.order = order
        with suppress(OSError):  # a dead child shows in `problem`
            self._orders.send(order)

    def close(self) -> None:
        self._orders.close()

    def _listen(self) -> None:
        with suppress(EOFError, OSError), self._reports:
            while True:
                news, self._problem = self._reports.recv()
                self.news = self.news if self._problem else news
