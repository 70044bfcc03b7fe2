"""A child process and the messages to and from it: for plug-ins, training, compiling and `bench`.

Messages travel on the child's standard input and output. The input closes when the parent ends,
however it ends, and so no child outlives its parent by more than its grace.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

from neurocade.game.core.paths import INSTALLED, SOURCES

# Ctrl-C is the parent's to answer. The child imports the same Neurocade as its parent, and leaves
# no checkout on its path.
_START = """import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path.insert(0, sys.argv.pop()); import neurocade; del sys.path[0]
from neurocade.ai.child_process import run_program
run_program(sys.argv.pop(), float(sys.argv.pop()))"""
# The terminal's signals do not reach a child's own process group, so this guard stays in the
# parent's. It kills that group on such a signal, or when its input closes as the parent ends.
_GUARD = """import os, signal, sys
for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
    signal.signal(number, signal.default_int_handler)
try: sys.stdin.read()
finally: os.killpg(int(sys.argv[1]), signal.SIGKILL)"""

_Process = subprocess.Popen[bytes]


class Ended(NamedTuple):
    """The last message from any child."""

    status: int  # below 0, it is the number of the signal that ended it
    last_words: str  # of the EOFError with which the reading stopped


class ChildProcess:
    """The parent's end. Neither starting it nor sending to it ever waits for the child.

    The child is killed on `kill`, when this is dropped, and when the parent exits.
    """

    def __init__(
        self,
        program: str,
        deliver: Callable[[Any], object],
        grace: float = 0,
        read: Callable[[IO[bytes]], Any] = pickle.load,
        has_own_group: bool = False,
        variables: dict[str, str] | None = None,
    ) -> None:
        """Run the function `module:name`, which takes a Parent.

        Another thread calls `deliver` with each message that `read` takes from the child. The child
        has `grace` seconds to finish before it is killed. With `has_own_group`, every process that
        it starts is killed with it. The `variables` are added to its environment.
        """
        path = [entry for entry in sys.path if os.path.realpath(entry) != str(SOURCES)]
        # A fixed hash seed, or the order of a set of strings would differ between workers.
        settings = {"PYTHONPATH": os.pathsep.join(path), "PYTHONHASHSEED": "0"}
        home = SOURCES.parent if INSTALLED else SOURCES
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _START, str(grace), program, home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | settings | (variables or {}),
            start_new_session=has_own_group,
        )
        guard = _start_guard(self.process) if has_own_group else None
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self.kill = weakref.finalize(self, _kill, self.process, guard, self._unsent, grace)
        threading.Thread(target=_write, args=(self.process, self._unsent), daemon=True).start()
        threading.Thread(target=_read, args=(self.process, read, deliver), daemon=True).start()

    def send(self, message: Any) -> None:
        """A message to a child that has ended is lost."""
        self._unsent.put(pickle.dumps(message))

    def hang_up(self) -> None:
        """Tell the child that nobody listens, so that it ends within its grace."""
        self._unsent.put(None)


def _write(process: _Process, unsent: SimpleQueue[bytes | None]) -> None:
    assert process.stdin
    with suppress(OSError), process.stdin:  # a dead child shows in the reading
        while message := unsent.get():
            process.stdin.write(message)
            process.stdin.flush()


def _read(
    process: _Process, read: Callable[[IO[bytes]], Any], deliver: Callable[[Any], object]
) -> None:
    assert process.stdout
    with process.stdout:
        try:
            while True:
                deliver(read(process.stdout))
        except (EOFError, OSError, pickle.UnpicklingError) as end:
            deliver(Ended(process.wait(), str(end)))


def _start_guard(child: _Process) -> _Process | None:
    if sys.platform == "win32":
        return None
    command = [sys.executable, "-I", "-S", "-c", _GUARD, str(child.pid)]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)


def _kill(
    child: _Process, guard: _Process | None, unsent: SimpleQueue[bytes | None], grace: float
) -> None:
    unsent.put(None)
    with suppress(subprocess.TimeoutExpired):
        child.wait(grace)
    if guard and sys.platform != "win32":
        with suppress(OSError):  # the group has ended already
            os.killpg(child.pid, signal.SIGKILL)
        with guard:
            guard.kill()
    child.kill()
    child.wait()


class Parent:
    """The child's end. It takes the standard input and output, so that no print can garble them."""

    def __init__(self) -> None:
        self._input, self.output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)  # whatever is printed, even from C, goes to standard error
        sys.stdout = sys.stderr
        self._received: SimpleQueue[Any] = SimpleQueue()

    def receive(self) -> Any:
        """Wait for the next message. Once the parent has hung up, raise EOFError."""
        message = self._received.get()
        if message is EOFError:
            raise EOFError
        return message

    def send(self, message: Any) -> None:
        self.write(pickle.dumps(message))

    def write(self, data: bytes) -> None:
        """Bytes for a parent that has gone are lost."""
        with suppress(OSError):
            self.output.write(data)
            self.output.flush()

    def listen(self, grace: float) -> None:
        """Take messages until the parent hangs up. After the grace, end this process."""
        try:
            while True:
                self._received.put(pickle.load(self._input))
        except (EOFError, OSError, pickle.UnpicklingError):
            if grace:
                self._received.put(EOFError)
                time.sleep(grace)
        except Exception:
            traceback.print_exc()
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)


def run_program(program: str, grace: float) -> None:
    """A child begins here."""
    parent = Parent()
    run: Callable[[Parent], None] = resolve_name(program)
    threading.Thread(target=parent.listen, args=(grace,), daemon=True).start()
    with suppress(EOFError):
        run(parent)
