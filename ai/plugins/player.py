"""PluginPlayer, an agent that asks a plug-in for its moves, and the child process it asks."""

import json
import re
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.child_process import ChildProcess, Ended
from neurocade.ai.plugins.source import PluginSettings, Source
from neurocade.ai.plugins.tracebacks import from_stack
from neurocade.ai.workers import core_count
from neurocade.game.agents import Agent, Conduct, Explanation, PluginError, Values
from neurocade.game.controller import THINKING, Thinking
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import bytes_of

_FRAME = re.compile(r'File "(.*)", line (\d+) in ')  # as faulthandler writes them
_ESCAPE = re.compile(r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4})|U([0-9a-f]{8}))")
PROGRAM = "neurocade.ai.plugins.child:serve"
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
    is_over: bool = False  # the state is the game's last, and needs no move


def _cause_of_exit(setup: PluginSetup, dump: str, status: int) -> PluginError:
    """Work out why the child ended, from what faulthandler wrote then, if anything."""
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


def _read_answer(output: IO[bytes]) -> Any:
    """A plug-in's code runs in the child, so what comes from there is never unpickled."""
    line = output.readline()
    if not line.startswith(b"{"):
        raise EOFError((line + output.read()).decode("ascii", "replace"))
    answer = json.loads(line)
    return PluginError(**answer) if "cause" in answer else answer.get("answer")


class PluginProcess:
    """A child process that runs one plug-in, and takes one request at a time.

    It ends, with every process that it started, on `close`, when it is dropped, on Ctrl-C, and with
    its parent.
    """

    def __init__(self, setup: PluginSetup) -> None:
        self.setup, self._level = setup, None
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._deadline: float | None = None  # for the request whose answer is still to be taken
        self._child = ChildProcess(
            PROGRAM, self._answers.put, read=_read_answer, has_own_group=True
        )
        self._child.send(setup)

    @property
    def is_idle(self) -> bool:
        """Whether it is alive, and has answered all that it was asked."""
        has_answered = self._deadline is None or not self._answers.empty()
        return has_answered and self._child.process.poll() is None

    def ask(self, request: Request) -> None:
        """Send a request to an idle process. An answer that nobody took is dropped."""
        if self._deadline is not None:
            self._answers.get()
        level, limits = request.level, self.setup.limits
        self._child.send(request._replace(level=None) if level is self._level else request)
        self._level = level or self._level
        # The child keeps its own time. This is for one that cannot.
        allowed = BOOT_SECONDS + 3 * limits.start_seconds + 2 * limits.move_seconds
        self._deadline = time.monotonic() + allowed

    def answer(self, seconds: float | None = None) -> Any:
        """Wait for the answer. Raise TimeoutError after `seconds`, or PluginError if it failed."""
        assert self._deadline is not None
        left = max(0, self._deadline - time.monotonic())
        try:
            answer = self._answers.get(timeout=min(seconds or left, left))
        except Empty:
            if seconds and seconds < left:
                raise TimeoutError from None
            self.close()
            answer = from_stack(self.setup.source, "it stopped answering", [])
        self._deadline = None
        if isinstance(answer, Ended):
            self.close()
            raise _cause_of_exit(self.setup, answer.last_words, answer.status)
        if isinstance(answer, PluginError):
            raise answer
        return answer

    def close(self) -> None:
        self._child.kill()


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
        self._values, self._sees_end = Values(), False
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
            move, values, path, seconds, self._sees_end = self._answer(self._patience)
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

    def finish(self, view: Any) -> None:
        """Show the plug-in the end. Nothing that it does now can forfeit the game."""
        if self._sees_end and self._has_begun and self._process and self._process.is_idle:
            self._ask(Request(None, view.game, view.level, bytes_of(view.state), view.actor, True))
            with suppress(TimeoutError, PluginError):
                self._answer(self._patience)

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
