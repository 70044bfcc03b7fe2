"""The parent's end of a plug-in's process."""

import json
import os
import pickle
import re
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple

from neurocade.ai.agents.agent_file import Agent
from neurocade.ai.plugins.source import PluginSettings, Source
from neurocade.ai.plugins.tracebacks import from_stack
from neurocade.game.agents import PluginError
from neurocade.game.core.paths import INSTALLED, SOURCES

_FRAME = re.compile(r'File "(.*)", line (\d+) in ')  # as faulthandler writes them
_ESCAPE = re.compile(r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4})|U([0-9a-f]{8}))")
# Ctrl-C ends it without a word, so that the parent need not wait for a long game to finish.
# It imports the same Neurocade as the parent, and leaves no checkout's game/ and ai/ on the path.
_START = """import signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL)
sys.path.insert(0, sys.argv.pop()); import neurocade; del sys.path[0]
from neurocade.ai.plugins.child import serve; serve()"""
BOOT_SECONDS = 60  # for Python and our own imports, on the slowest computer


class PluginSetup(NamedTuple):
    """What a child process is told when it starts."""

    source: Source
    limits: PluginSettings
    agent: Agent | None = None  # a trained one, if the source is only its senses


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


def _exchange(setup: PluginSetup, child: Any, requests: SimpleQueue[Any]) -> None:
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
                reply.set_result(_cause_of_exit(setup, dump, child.wait()))
            else:
                answer = json.loads(line)
                reply.set_result(PluginError(**answer) if "cause" in answer else answer.get("move"))


def _stop(child: subprocess.Popen[bytes], requests: SimpleQueue[Any]) -> None:
    child.kill()
    child.wait()
    requests.put(None)


class PluginProcess:
    """A child process that runs one plug-in, and takes one request at a time.

    It ends on `close`, when it is dropped, and with its parent.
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
        )
        self._requests: SimpleQueue[Any] = SimpleQueue()
        self._reply: Future[Any] = Future()
        self._reply.set_result(None)
        self._deadline = 0.0
        self.close = weakref.finalize(self, _stop, self._child, self._requests)
        arguments = setup, self._child, self._requests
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

    def answer(self, seconds: float | None = None) -> int | None:
        """Raises TimeoutError if there is none after `seconds`, and PluginError for a failure."""
        left = self._deadline - time.monotonic()
        try:
            answer: int | PluginError | None = self._reply.result(min(seconds or left, left))
        except TimeoutError:
            if seconds and seconds < left:
                raise
            self.close()
            answer = from_stack(self.setup.source, "it stopped answering", [])
        if isinstance(answer, PluginError):
            raise answer
        return answer
