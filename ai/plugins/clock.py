"""The child's time limit. It needs no GIL, so it also stops a plug-in that hangs inside C."""

import builtins
import faulthandler
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from numba.core import event

from neurocade.ai.plugins.source import PluginSettings


class Clock(event.Listener):
    """When time is up, it writes every thread's stack to `report`, and ends the process.

    Importing and compiling are set against `start_seconds`, and not against the move.
    """

    def __init__(self, report: BinaryIO, limits: PluginSettings) -> None:
        self._report, self._limits = report, limits
        self._deadline = self._last_deadline = self._paused_at = 0.0
        self._is_running, self._pauses = False, 0
        self._import = builtins.__import__
        builtins.__import__ = self._timeless_import
        event.register("numba:compiler_lock", self)  # type: ignore[no-untyped-call]

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        self._deadline = time.monotonic() + seconds
        self._last_deadline = self._deadline + self._limits.start_seconds
        self._is_running = True
        self._ring_at(self._deadline)
        try:
            yield
        finally:
            self._is_running = False
            faulthandler.cancel_dump_traceback_later()

    def on_start(self, event: Any = None) -> None:
        if self._is_running and threading.current_thread() is threading.main_thread():
            self._pauses += 1
            if self._pauses == 1:
                self._paused_at = time.monotonic()
                self._ring_at(self._last_deadline)

    def on_end(self, event: Any = None) -> None:
        if self._is_running and threading.current_thread() is threading.main_thread():
            self._pauses -= 1
            if self._pauses == 0:
                self._deadline += time.monotonic() - self._paused_at
                self._ring_at(min(self._deadline, self._last_deadline))

    def _ring_at(self, moment: float) -> None:
        left = max(moment - time.monotonic(), 0.001)
        faulthandler.dump_traceback_later(left, file=self._report, exit=True)

    def _timeless_import(self, name: str, *others: Any, **named: Any) -> Any:
        if name in sys.modules:
            return self._import(name, *others, **named)
        self.on_start()
        try:
            return self._import(name, *others, **named)
        finally:
            self.on_end()
