"""PluginPlayer: a controller that asks a plug-in's child process for its moves."""

import threading
from typing import Any

from neurocade.ai.plugins.process import PluginProcess, PluginSetup, Request
from neurocade.ai.workers import core_count
from neurocade.game.agents import PluginError
from neurocade.game.controller import THINKING, Thinking
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import bytes_of

IMPATIENT_SECONDS = 0.002


class ProcessPool:
    """Idle processes, kept between games because one takes a second to start."""

    def __init__(self) -> None:
        self._idle: list[PluginProcess] = []
        self._lock = threading.Lock()

    def take(self, setup: PluginSetup) -> PluginProcess:
        with self._lock:
            for process in self._idle:
                if process.setup is setup and process.is_idle:
                    self._idle.remove(process)
                    return process
        return PluginProcess(setup)

    def keep(self, process: PluginProcess) -> None:
        with self._lock:
            self._idle.append(process)
            if len(self._idle) > 2 * core_count():  # a game has two seats
                self._idle.pop(0).close()


class PluginPlayer:
    """A plug-in in a seat. It follows the `Plugin` protocol of game/agents.py."""

    def __init__(self, setup: PluginSetup, pool: ProcessPool | None = None) -> None:
        self.setup, self.patient = setup, True
        self.pool = pool  # where its process goes on `close`
        self._process: PluginProcess | None = None
        self._asked: tuple[bytes, int] | None = None  # the request that is still open
        self._seed, self._has_begun = 0, False

    def reset(self, seed: int) -> None:
        self._seed, self._has_begun, self._asked = seed, False, None

    def check(self) -> None:
        """Load its code, and raise PluginError if that fails."""
        self._ask(Request(self._seed))
        self._answer(None)

    def act(self, view: Any) -> Direction | Thinking:
        request = bytes_of(view.state), view.actor
        if request != self._asked:
            self._ask(Request(None, view.game, view.level, *request))
            self._asked, self._has_begun = request, True
        try:
            move = self._answer(None if self.patient else IMPATIENT_SECONDS)
        except TimeoutError:
            return THINKING
        self._asked = None
        return Direction(move)

    def close(self) -> None:
        process, self._process = self._process, None
        self.reset(self._seed)
        if process and self.pool and process.is_idle:
            self.pool.keep(process)
        elif process:
            process.close()

    def _ask(self, request: Request) -> None:
        if self._process and not self._process.is_idle:  # dead, or busy with a stale request
            self.close()
        if self._process is None:
            pool = self.pool
            self._process = pool.take(self.setup) if pool else PluginProcess(self.setup)
        self._process.ask(request if self._has_begun else request._replace(seed=self._seed))

    def _answer(self, seconds: float | None) -> Any:
        assert self._process
        try:
            return self._process.answer(seconds)
        except PluginError as error:
            self.reset(self._seed)
            raise PluginError(error.cause, error.file, error.line, self) from None
