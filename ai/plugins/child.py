"""The program of the child process in which a plug-in runs.

Requests come in pickled, and answers go out as lines of JSON.
"""

import builtins
import faulthandler
import gc
import json
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType
from typing import Any, BinaryIO

import numpy as np
from numba.core import event

from neurocade.ai.child_process import Parent
from neurocade.ai.plugins.answer import ExplainedMove, checked_answer
from neurocade.ai.plugins.custom_senses import scripted_network
from neurocade.ai.plugins.job_object import join_new_job
from neurocade.ai.plugins.player import PluginSetup, Request
from neurocade.ai.plugins.source import PluginSettings, begin_game, find_agent, forget_modules
from neurocade.ai.plugins.tracebacks import from_exception, from_stack, place_of
from neurocade.ai.plugins.view import View, restored_view
from neurocade.game.core.errors import NeurocadeError


class Watchdog(event.Listener):
    """The time limit. At its end, this writes every thread's stack to `report` and exits.

    It needs no GIL, so it also stops a plug-in that hangs inside C. Importing and compiling count
    against `start_seconds`, and not against the move.
    """

    def __init__(self, report: BinaryIO, limits: PluginSettings) -> None:
        self._report, self._limits = report, limits
        self._deadline = self._last_deadline = self._paused_at = 0.0
        self._is_running, self._pauses = False, 0
        self._import = builtins.__import__
        builtins.__import__ = self._untimed_import
        event.register("numba:compiler_lock", self)  # type: ignore[no-untyped-call]
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._leave_forked_process)

    def _leave_forked_process(self) -> None:
        """A fork has no copy of faulthandler's timer thread, and would wait for it for ever.

        It must also let go of the report, which the parent reads until every writer has closed it.
        """
        self._is_running = False
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._report.fileno(), inheritable=False)

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        self._deadline = time.monotonic() + seconds
        self._last_deadline = self._deadline + self._limits.start_seconds
        self._is_running = True
        self._expire_at(self._deadline)
        try:
            yield
        finally:
            self._is_running = False
            faulthandler.cancel_dump_traceback_later()

    @property
    def seconds_left(self) -> float:
        """Tell how many seconds are left of the latest limit."""
        return self._deadline - time.monotonic()

    def on_start(self, event: Any = None) -> None:
        if self._is_running and threading.current_thread() is threading.main_thread():
            self._pauses += 1
            if self._pauses == 1:
                self._paused_at = time.monotonic()
                self._expire_at(self._last_deadline)

    def on_end(self, event: Any = None) -> None:
        if self._is_running and threading.current_thread() is threading.main_thread():
            self._pauses -= 1
            if self._pauses == 0:
                self._deadline += time.monotonic() - self._paused_at
                self._expire_at(min(self._deadline, self._last_deadline))

    def _expire_at(self, moment: float) -> None:
        left = max(moment - time.monotonic(), 0.001)
        faulthandler.dump_traceback_later(left, file=self._report, exit=True)

    def _untimed_import(self, name: str, *others: Any, **named: Any) -> Any:
        if name in sys.modules:
            return self._import(name, *others, **named)
        self.on_start()
        try:
            return self._import(name, *others, **named)
        finally:
            self.on_end()


class Seeder:
    """Seeds the global random generators: Python's, numpy's and torch's.

    Importing torch takes seconds, so that is left to the plug-in. As an import finder, this seeds
    torch the moment that it has loaded.
    """

    def __init__(self) -> None:
        self._seed = 0
        sys.meta_path.insert(0, self)

    def seed(self, seed: int) -> None:
        self._seed = seed
        random.seed(seed)
        np.random.seed(seed % 2**32)
        self._seed_torch()

    def _seed_torch(self) -> None:
        if manual_seed := getattr(sys.modules.get("torch"), "manual_seed", None):
            manual_seed(self._seed % 2**64)

    def find_spec(self, name: str, parents: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == "torch" else None
        if spec is None or spec.loader is None:
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_seed(module: Any) -> None:
            execute(module)
            self._seed_torch()

        loader.exec_module = execute_and_seed
        return spec


class PluginRunner:
    """Loads the plug-in for each game, and asks it for moves."""

    def __init__(self, setup: PluginSetup, report: BinaryIO) -> None:
        self._setup, self._watchdog = setup, Watchdog(report, setup.limits)
        self._kept, self._seeder = set(sys.modules), Seeder()
        self._level: Any = None
        self._act: Callable[[View], Any]
        self._see_end: Callable[[View], None] | None = None  # a Battlesnake's `end`
        self._frames: list[FrameType] = []

    def answer(self, request: Request) -> dict[str, Any]:
        self._level, limits = request.level or self._level, self._setup.limits
        try:
            if request.seed is not None:
                with self._watchdog.limit(limits.start_seconds):
                    self._begin(request.seed)
            if not request.state:
                return {}
            view = restored_view(request.game, request.state, self._level, request.actor)
            with self._watchdog.limit(limits.move_seconds):
                if request.is_over and self._see_end:
                    self._see_end(view)
                    return {}
                answer = self._ask(view)
                seconds = limits.move_seconds - self._watchdog.seconds_left
                return {"answer": [*answer, seconds, bool(self._see_end)]}
        except BaseException as error:
            with self._watchdog.limit(limits.move_seconds):  # its __str__ is the plug-in's code too
                failure = from_exception(self._setup.source, error)
            return {"cause": failure.cause, "file": failure.file, "line": failure.line}

    def _begin(self, seed: int) -> None:
        """Load the plug-in anew for a game, so that it cannot matter which process plays it."""
        forget_modules(self._setup.source, self._kept)
        self._seeder.seed(seed)
        source, _, trained = self._setup
        agent = scripted_network(trained, source) if trained else find_agent(source)
        self._seeder.seed(seed)  # a library may have drawn numbers when it was first imported
        self._act, self._frames = begin_game(agent, seed), []
        self._see_end = getattr(agent, "_see_end", None)
        if multiprocessing.active_children():
            gc.collect()  # ends a pool that the last game left open

    def _note_frame(self, frame: FrameType, event: str, _: Any) -> None:
        """Keep `act`'s frame: once finished, it still knows the line that it returned from."""
        sys.setprofile(None)
        self._frames = [frame]

    def _ask(self, view: View) -> ExplainedMove:
        self._frames = []
        if sys.getprofile() is None:
            sys.setprofile(self._note_frame)
        answer = self._act(view)
        try:
            return checked_answer(answer, view)
        except NeurocadeError as error:
            raise from_stack(self._setup.source, str(error), map(place_of, self._frames)) from None


def serve(parent: Parent) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Windows it gets Ctrl-C, and ends quietly
    join_new_job()
    sys.dont_write_bytecode = True
    faulthandler.enable(parent.output)
    runner = PluginRunner(parent.receive(), parent.output)
    while True:
        parent.write(json.dumps(runner.answer(parent.receive())).encode() + b"\n")
