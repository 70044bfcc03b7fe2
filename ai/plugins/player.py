"""PluginPlayer, an agent that asks a plug-in for its moves, and the child process it asks."""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.plugins.source import PluginSettings, Source
from neurocade.ai.plugins.tracebacks import from_stack
from neurocade.ai.workers import core_count
from neurocade.game.agents import Agent, Conduct, Explanation, PluginError, Values
from neurocade.game.controller import THINKING, Thinking
from neurocade.game.core.directions import Direction
from neurocade.game.core.paths import INSTALLED, SOURCES
from neurocade.game.core.records import bytes_of

_FRAME = re.compile(r'File "(.*)", line (\d+) in ')  # as faulthandler writes them
_ESCAPE = re.compile(r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4})|U([0-9a-f]{8}))")
# The child imports the same Neurocade as its parent, and leaves no checkout on its path. Where it
# gets Ctrl-C, as on Windows, it ends without a traceback.
_START = """import signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL)
sys.path.insert(0, sys.argv.pop()); import neurocade; del sys.path[0]
from neurocade.ai.plugins.child import serve; serve()"""
# The child leads a process group, so that all that it starts can be killed together. The terminal's
# signals do not reach that group, so this guard stays in the parent's. It kills the child's group
# on such a signal, or when its input closes because the parent has ended.
_GUARD = """import os, signal, sys
for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
    signal.signal(number, signal.default_int_handler)
try: sys.stdin.read()
finally: os.killpg(int(sys.argv[1]), signal.SIGKILL)"""
BOOT_SECONDS = 60  # for Python and our own imports, on the slowest computer
IMPATIENT_SECONDS = 0.002  # the longest wait, for a caller that has frames to draw


class PluginSetup(NamedTuple):
    """What a child process is told when it starts."""

    source: Source
    limits: PluginSettings
    agent: TrainedAgent | None = None  # a trained one, if the source is only its senses


class Request(NamedTuple):
    """Asks a child process to start a game, to choose a move, or both."""

    seed: int | None  # given at the start of a game
    game: str = ""
    level: Any = None  # given when it changes
    state: bytes = b""  # empty only to see that the plug-in loads
    actor: int = 0


def _cause_of_exit(setup: PluginSetup, dump: str, status: int) -> PluginError:
    """`dump` is what faulthandler wrote as the child ended, if anything."""
    first, *_ = dump.splitlines() or [""]
    if first.startswith("Timeout"):
        stack = dump.split("\nThread ")[-1]  # the main thread comes last
        key = "start_seconds" if " in _begin" in stack else "move_seconds"
        cause = f"it took too long (plugins.{key} is {getattr(setup.limits, key):g})"
    elif first:
        stack, cause = dump.split("Current thread ")[-1].split("\n\n")[0], f"it crashed ({first})"
    else:
        stack, cause = "", f"it ended its process, with status {status}"
    places = [
        (_ESCAPE.sub(lambda code: chr(int(code[0][2:], 16)), file), int(line))
        for file, line in _FRAME.findall(stack)
    ]
    return from_stack(setup.source, cause, reversed(places))


def _exchange(
    setup: PluginSetup, child: Any, requests: SimpleQueue[Any], close: Callable[[], None]
) -> None:
    """Write each request and read its answer. Both can block, so this has a thread of its own."""
    with suppress(OSError), child:
        unsent: list[Any] = [setup]
        while asked := requests.get():
            request, reply = asked
            with suppress(OSError):  # a dead child shows in the reading
                child.stdin.write(b"".join(map(pickle.dumps, [*unsent, request])))
                child.stdin.flush()
            unsent, line = [], child.stdout.readline()
            if not line.startswith(b"{"):
                dump = (line + child.stdout.read()).decode("ascii", "replace")
                status = child.wait()
                close()
                reply.set_result(_cause_of_exit(setup, dump, status))
            else:
                answer = json.loads(line)
                failed = "cause" in answer
                reply.set_result(PluginError(**answer) if failed else answer.get("answer"))


def _start_guard(child: subprocess.Popen[bytes]) -> subprocess.Popen[bytes] | None:
    if sys.platform == "win32":
        return None
    command = [sys.executable, "-I", "-S", "-c", _GUARD, str(child.pid)]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)


def _stop(
    child: subprocess.Popen[bytes],
    guard: subprocess.Popen[bytes] | None,
    requests: SimpleQueue[Any],
) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # the group has ended already
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()
    if guard:
        with guard:
            guard.kill()
    requests.put(None)


class PluginProcess:
    """A child process that runs one plug-in, and takes one request at a time.

    It ends, with every process that it started, on `close`, when it is dropped, on Ctrl-C, and with
    its parent.
    """

    def __init__(self, setup: PluginSetup) -> None:
        self.setup, self._level = setup, None
        path = [entry for entry in sys.path if os.path.realpath(entry) != str(SOURCES)]
        # A fixed hash seed, or the order of a set of strings would differ between workers.
        settings = {"PYTHONPATH": os.pathsep.join(path), "PYTHONHASHSEED": "0"}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _START, SOURCES.parent if INSTALLED else SOURCES],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | settings,
            start_new_session=True,
        )
        guard = _start_guard(self._child)
        self._requests: SimpleQueue[Any] = SimpleQueue()
        self._reply: Future[Any] = Future()
        self._reply.set_result(None)
        self._deadline = 0.0
        self.close = weakref.finalize(self, _stop, self._child, guard, self._requests)
        arguments = setup, self._child, self._requests, self.close
        threading.Thread(target=_exchange, args=arguments, daemon=True).start()

    @property
    def is_idle(self) -> bool:
        return self._reply.done() and self._child.poll() is None

    def ask(self, request: Request) -> None:
        level, limits = request.level, self.setup.limits
        request = request._replace(level=None if level is self._level else level)
        self._level, self._reply = level or self._level, Future()
        # The child keeps its own time. This is for one that cannot.
        allowed = BOOT_SECONDS + 3 * limits.start_seconds + 2 * limits.move_seconds
        self._deadline = time.monotonic() + allowed
        self._requests.put((request, self._reply))

    def answer(self, seconds: float | None = None) -> Any:
        """Raises TimeoutError if there is none after `seconds`, and PluginError for a failure."""
        left = self._deadline - time.monotonic()
        try:
            answer = self._reply.result(min(seconds or left, left))
        except TimeoutError:
            if seconds and seconds < left:
                raise
            self.close()
            answer = from_stack(self.setup.source, "it stopped answering", [])
        if isinstance(answer, PluginError):
            raise answer
        return answer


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


class PluginPlayer(Agent):
    """A plug-in in a seat. Its code runs in a child process, which ends if this is dropped."""

    def __init__(self, setup: PluginSetup, pool: ProcessPool | None = None) -> None:
        self.setup, self.pool = setup, pool  # the pool takes its process on `close`
        self._process: PluginProcess | None = None
        self._patience: float | None = None
        self._values = Values()
        self._path: list[tuple[int, int]] | None = None
        self.reset(0)

    @property
    def values(self) -> Values:
        return self._values

    @property
    def conduct(self) -> Conduct:
        return self._conduct

    def reset(self, seed: int) -> None:
        self._seed, self._has_begun, self._conduct = seed, False, Conduct()
        self._asked: tuple[bytes, int] | None = None  # the request that is still open

    def hurry(self) -> None:
        self._patience = IMPATIENT_SECONDS

    def explain(self, view: Any, move: Direction | None) -> Explanation:
        return Explanation(view, move, self._values, self._path)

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
            move, values, path, seconds = self._answer(self._patience)
        except TimeoutError:
            return THINKING
        self._asked = None
        self._values = {Direction(int(way)): value for way, value in (values or {}).items()}
        self._path = path and [(x, y) for x, y in path]
        self._conduct = self._conduct.joined(Conduct(1, move not in view.legal, seconds, seconds))
        if 0 < (allowed := self.setup.limits.game_seconds) < self.conduct.seconds:
            cause = f"it took too long (plugins.game_seconds is {allowed:g})"
            raise PluginError(cause, self.setup.source.name)
        return Direction(move)

    def close(self) -> None:
        process, self._process = self._process, None
        self._has_begun, self._asked = False, None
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
        except PluginError:
            self._has_begun, self._asked = False, None
            raise
