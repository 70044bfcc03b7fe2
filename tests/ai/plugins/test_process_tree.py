"""A plug-in that starts processes of its own."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.game.agents import PluginError
from neurocade.game.core.config import load_config
from neurocade.game.core.paths import SOURCES
from neurocade.game.snake.level import load_field
from neurocade.game.snake.spec import SnakeCourse

forks = pytest.mark.skipif(sys.platform != "linux", reason="forks, and sends signals")

FIELD = SnakeCourse(load_field("8x8"))
PLAYS = """
import multiprocessing
def value(move):
    import colorsys  # not loaded yet, so this goes through the time limit's import hook
    return -move
pool = multiprocessing.get_context("fork").Pool(1)
def act(view):
    assert len(multiprocessing.active_children()) == 1
    with multiprocessing.get_context("fork").Pool(2) as other:
        return -max(pool.map(value, view.legal) + other.map(value, view.legal))
"""
# The worker holds a connection to the test, which closes when the worker ends.
WITH_WORKER = """
import multiprocessing, os, socket, time
def connect():
    global line
    line = socket.create_connection({address})
pool = multiprocessing.get_context("fork").Pool(1)
pool.apply(connect)
def act(view):
    pool.apply_async(time.sleep, [600])
    {statement}
"""
# The same on every system: a program of its own holds the connection.
WITH_PROGRAM = """
import os, subprocess, sys
code = "import socket, time; line = socket.create_connection({address}); print(); time.sleep(60)"
program = subprocess.Popen([sys.executable, "-u", "-c", code], stdout=subprocess.PIPE)
program.stdout.readline()
def act(view):
    os._exit(7)
"""


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.settimeout(100)
        yield listening


def load(path, code, move_seconds=60):
    path.write_text(code)
    registry = AgentRegistry(load_config(None, [f"plugins.move_seconds={move_seconds}"]))
    return registry.load("snake", str(path))


def assert_closes(line):
    with line, suppress(ConnectionResetError):  # Windows resets the connections of a killed process
        line.settimeout(30)
        assert line.recv(1) == b""


@forks
def test_a_plugin_plays_with_pools_and_keeps_none_from_an_earlier_game(tmp_path):
    player = load(tmp_path / "bot.py", PLAYS)  # loading runs it once, and the game again
    episode = play_episode(FIELD, 0, player, moves=2)
    assert (episode.error, episode.steps) == (None, 2)


@forks
@pytest.mark.parametrize(
    ("statement", "cause"),
    [("pool.apply(abs, [1])", "line 10: it took too long"), ("os._exit(7)", "with status 7")],
)
def test_its_workers_end_when_it_forfeits(tmp_path, server, statement, cause):
    code = WITH_WORKER.format(address=server.getsockname(), statement=statement)
    player = load(tmp_path / "bot.py", code, move_seconds=0.3)
    with pytest.raises(PluginError, match=cause):
        player.act(FIELD.view(FIELD.new_state(0)))
    for _ in ("loading", "the game"):
        assert_closes(server.accept()[0])


@forks
def test_its_workers_end_when_it_is_closed(tmp_path, server):
    code = WITH_WORKER.format(address=server.getsockname(), statement="return 0")
    load(tmp_path / "bot.py", code).close()
    assert_closes(server.accept()[0])


def test_a_program_that_it_started_ends_when_it_is_closed(tmp_path, server):
    load(tmp_path / "bot.py", WITH_PROGRAM.format(address=server.getsockname())).close()
    assert_closes(server.accept()[0])


def test_a_program_that_it_started_ends_when_it_forfeits(tmp_path, server):
    player = load(tmp_path / "bot.py", WITH_PROGRAM.format(address=server.getsockname()))
    with pytest.raises(PluginError, match="with status 7"):
        player.act(FIELD.view(FIELD.new_state(0)))
    for _ in ("loading", "the game"):
        assert_closes(server.accept()[0])


@forks
@pytest.mark.parametrize(
    ("send", "name"), [("killpg", "SIGINT"), ("kill", "SIGKILL"), ("killpg", "SIGKILL")]
)
def test_its_workers_end_on_ctrl_c_and_when_the_parent_is_killed(tmp_path, server, send, name):
    # Hanging inside C, the child cannot end itself. Only SIGKILL to the whole group needs it to.
    hang = "time.sleep(600)" if (send, name) == ("killpg", "SIGKILL") else "10 ** 10 ** 10"
    statement = f"kept = multiprocessing.get_context('fork').Pool(1, connect); {hang}"
    code = WITH_WORKER.format(address=server.getsockname(), statement=statement)
    (tmp_path / "bot.py").write_text(code.replace("pool.apply(connect)", ""))
    command = [sys.executable, SOURCES / "main.py", "eval", "snake", tmp_path / "bot.py"]
    command += ["--games", "1", "--workers", "2", "--set", "plugins.move_seconds=100"]
    with subprocess.Popen(command, start_new_session=True) as parent:
        try:
            line = server.accept()[0]
            getattr(os, send)(parent.pid, getattr(signal, name))
            parent.wait(30)
        finally:
            parent.kill()
    assert_closes(line)
