import time
from queue import SimpleQueue

import pytest

from neurocade.ai.child_process import ChildProcess, Ended

PATIENCE = 100
PROGRAMS = """
import time
def echo(parent):
    while True:
        print("noise")
        parent.send(parent.receive())
def tidy(parent):
    parent.send("ready")
    try:
        parent.receive()
    except EOFError:
        parent.send("saved")
def stubborn(parent):
    parent.send("ready")
    time.sleep(600)
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives a child that runs one of the programs, and a function that waits for its message."""
    (tmp_path / "programs.py").write_text(PROGRAMS)
    monkeypatch.syspath_prepend(tmp_path)

    def started(name, grace=0):
        messages = SimpleQueue()
        child = ChildProcess(f"programs:{name}", messages.put, grace)
        return child, lambda: messages.get(timeout=PATIENCE)

    return started


def test_messages_larger_than_a_pipe_pass_in_order_and_a_dropped_child_ends(start):
    child, receive = start("echo")
    messages = [b"x" * 1_000_000, None, "last"]
    for message in messages:
        child.send(message)
    assert [receive() for _ in messages] == messages
    del child
    assert isinstance(receive(), Ended)


def test_a_child_may_finish_within_its_grace(start):
    child, receive = start("tidy", PATIENCE)
    assert receive() == "ready"
    child.kill()
    assert (receive(), receive().status) == ("saved", 0)


def test_a_child_that_is_hung_up_on_ends_after_its_grace(start):
    child, receive = start("stubborn", 0.2)
    assert receive() == "ready"
    began = time.monotonic()
    child.hang_up()
    assert receive().status == 1 and time.monotonic() - began >= 0.2
