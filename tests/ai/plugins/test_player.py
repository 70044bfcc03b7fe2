import socket
import subprocess
import sys
from dataclasses import replace
from textwrap import dedent

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.plugins.player import PluginPlayer, PluginSetup, ProcessPool
from neurocade.ai.plugins.source import PluginSettings, Source, read_source
from neurocade.game.agents import Agent, PluginError, RandomController
from neurocade.game.controller import THINKING
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import SOURCES
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.pacman.level import load_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.snake.level import load_field
from neurocade.game.snake.spec import SnakeCourse

FIELD = SnakeCourse(load_field("8x8"))
SMALLEST = "def act(view): return view.legal[0]\n"
TRAP = "open(__file__ + '.ran', 'w').close()\n" + SMALLEST


def start_view():
    return FIELD.view(FIELD.new_state(0))


def write(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(code).lstrip("\n"), encoding="utf-8")
    return str(path)


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    """Gives a player for any code. One process serves them all: each game reads the code anew."""
    folder, pool = tmp_path_factory.mktemp("bots"), ProcessPool()
    path = write(folder / "front.py", "from bot import *\n")
    source = Source("front.py", path, "from bot import *\n")
    setup = PluginSetup(source, PluginSettings(move_seconds=60, start_seconds=600))
    write(folder / "bot.py", SMALLEST)
    write(folder / "tally.py", "games = []\n")

    def make(code):
        write(folder / "bot.py", code)
        return PluginPlayer(setup, pool)

    return make


def test_the_smallest_plugin_takes_every_seat(bot):
    class First(Agent):
        def act(self, view):
            return view.legal[0]

    for course in (FIELD, PacManCourse(load_maze("tiny"), lives=1)):
        assert play_episode(course, 1, bot(SMALLEST)) == play_episode(course, 1, First())
        played, expected = (
            play_episode(course, 1, RandomController(), rival=rival)
            for rival in (bot(SMALLEST), First())
        )
        assert played == expected


def test_a_class_keeps_state_for_one_game_only(bot):
    code = """
        import random, tally
        tally.games.append(1)
        class Base:
            def act(self, view): ...
        class Bot(Base):
            def reset(self, seed):
                self.calls = 0
            def act(self, view):
                self.calls += 1
                assert self.calls == view.moves + 1 and tally.games == [1]
                return random.choice([m for m in view.legal if not view.is_fatal(m)] or view.legal)
    """
    first, other, again = (play_episode(FIELD, seed, bot(code), moves=900) for seed in (1, 2, 1))
    assert first.error is None
    assert first == again != replace(other, seed=1)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("__import__('json').loads('')", "json.decoder.JSONDecodeError"),
        ("view.simulate('up')", "ValueError: 'up' is not a valid Direction"),
        ("view.position = 0", "AttributeError"),
        ("input()", "EOFError"),
        ("(lambda f: f(f))(lambda f: f(f))", "RecursionError"),
        ("raise SystemExit(3)", "it called exit(3)"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("return", "act returned None, not a move"),
        ("return 4", "act returned 4,"),
        ("return -1", "act returned -1,"),
        ("return True", "act returned True,"),
        ("return 1.0", "act returned 1.0,"),
        ("return view.legal", "act returned ["),
    ],
)
def test_a_fault_forfeits_and_names_its_line_and_move(bot, statement, cause):
    code = f"def act(view):\n    if view.moves == 2:\n        {statement}\n    return 3\n"
    episode = play_episode(FIELD, 0, bot(code))
    assert (episode.end, episode.steps, episode.progress) == ("error", 2, 0)
    assert (episode.error.seat, episode.error.line, episode.error.move) == ("player", 3, 3)
    assert episode.error.cause.startswith(cause)
    assert episode.error.file.endswith("bot.py")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("\ndef act(view)\n", "bot.py, line 1: SyntaxError"),
        ("x = 1\nimport no_such_module\n", "bot.py, line 2: ModuleNotFoundError"),
        ("def move(view): ...\n", r"front.py: it has no `def act\(view\)`"),
        ("class A:\n def act(s, v): ...\nclass B:\n def act(s, v): ...\n", "as in: act = A"),
    ],
)
def test_a_file_that_cannot_load_says_why(bot, code, message):
    player = bot(code)
    with pytest.raises(PluginError, match=message):
        player.check()
    player.close()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("10 ** 10 ** 10", r"bøt.py, line 2: it took too long \(plugins.move_seconds is 0.2\)"),
        ("__import__('os')._exit(7)", "bøt.py: it ended its process, with status 7"),
    ],
)
def test_a_lost_process_is_told_and_replaced(tmp_path, statement, message):
    code = f"def act(view):\n    if view.moves == 0: {statement}\n    return 0\n"
    registry = AgentRegistry(load_config(None, ["plugins.move_seconds=0.2"]))
    player = registry.load("snake", write(tmp_path / "bøt.py", code))
    match = Match(FIELD, 0, player)
    before = bytes_of(match.state)
    with pytest.raises(PluginError, match=message):
        match.tick()
    assert bytes_of(match.state) == before
    match.state.moves = 1
    assert player.act(FIELD.view(match.state)) == Direction.UP


def test_importing_and_compiling_do_not_count_against_a_move(tmp_path):
    write(tmp_path / "heavy.py", "import time\ntime.sleep(0.7)\n")
    code = """
        import time
        from numba.core.compiler_lock import global_compiler_lock
        def act(view):
            import heavy
            with global_compiler_lock:
                time.sleep(0.7)
            return 0
    """
    registry = AgentRegistry(load_config(None, ["plugins.move_seconds=0.6"]))
    assert registry.load("snake", write(tmp_path / "bot.py", code)).act(start_view()) == 0


def test_an_impatient_caller_is_never_blocked_and_loading_again_reloads(tmp_path):
    code = """
        import os, time
        def act(view):
            while not os.path.exists(__file__ + ".go"):
                time.sleep(0.001)
            return view.legal[0]
    """
    registry = AgentRegistry(load_config(None, ["plugins.move_seconds=60"]))
    player = registry.load("snake", path := write(tmp_path / "bot.py", code))
    assert player.card.is_plugin
    player.hurry()
    assert [player.act(start_view()) for _ in range(3)] == [THINKING] * 3
    write(tmp_path / "bot.py", "def act(view): return view.legal[-1]")
    write(tmp_path / "bot.py.go", "")
    while (move := player.act(start_view())) is THINKING:
        pass
    child = player._process._child.process
    player.close()
    assert child.poll() is not None
    assert (move, registry.load("snake", path).act(start_view())) == (
        Direction.UP,
        Direction.RIGHT,
    )


def test_a_busy_plugin_ends_when_its_parent_is_killed(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket\nline = socket.create_connection({server.getsockname()})\nwhile 1: 0"
        command = [sys.executable, SOURCES / "main.py", "eval", "snake"]
        command += [write(tmp_path / "bot.py", code), "--set", "plugins.start_seconds=120"]
        server.settimeout(100)
        with subprocess.Popen(command) as parent:
            try:
                line = server.accept()[0]
            finally:
                parent.kill()
        with line:
            line.settimeout(30)
            try:
                assert line.recv(1) == b""
            except ConnectionResetError:  # how Windows closes it
                return


def test_python_never_runs_because_it_lies_in_saves(scratch_home, cli, monkeypatch):
    path = write(scratch_home / "bots" / "trap.py", TRAP)
    card = AgentRegistry().cards("snake")[-1]
    assert (card.name, card.python_to_confirm, card.is_plugin) == (path, path, True)
    monkeypatch.chdir(scratch_home / "bots")
    write(scratch_home / "bots" / "neat" / "trap.py", TRAP)
    assert cli("agents").status == cli("check", path).status == 0
    assert cli("eval", "snake", "neat", "--size", "4x4", "--games", 1).status == 0
    for name in ("trap", "bots/trap", "latest"):
        with pytest.raises(NeurocadeError):
            AgentRegistry().load("snake", name)
    with pytest.raises(NeurocadeError, match="a setting cannot run Python"):
        AgentRegistry(runs_python=False).load("snake", path)
    lesson = f"validation.duel=[{{opponent: '{path}'}}]"
    refused = cli("train", "snake", "--algo", "neat", "--seat", "rival", "--set", lesson)
    assert "a setting cannot run Python" in refused.err
    assert not list(scratch_home.rglob("*.ran"))


def test_an_installed_package_offers_agents(tmp_path, monkeypatch):
    write(tmp_path / "some_bots.py", TRAP)
    write(tmp_path / "some_bots-1.dist-info" / "METADATA", "Name: some-bots\nVersion: 1\n")
    points = "[neurocade.agents]\neager = some_bots:act\nrandom = some_bots:act\n"
    write(tmp_path / "some_bots-1.dist-info" / "entry_points.txt", points)
    monkeypatch.syspath_prepend(tmp_path)
    listed = [card.name for card in AgentRegistry().cards("snake") if card.is_plugin]
    assert listed == ["eager", "installed:random"]
    assert isinstance(AgentRegistry().load("snake", "random"), RandomController)
    assert not list(tmp_path.glob("*.ran"))
    assert AgentRegistry().load("snake", "eager").act(start_view()) == Direction.UP
    assert "some_bots" not in sys.modules


def test_a_plugins_own_modules_come_before_installed_ones_and_the_checkouts(tmp_path):
    for name in ("game.py", "ai/__init__.py", "neat.py", "colorsys.py", "hypothesis/data.txt"):
        write(tmp_path / name, "IS_MINE = True")
    code = f"""
        import sys
        import ai, game, neat, colorsys, hypothesis, pytest
        assert ai.IS_MINE and game.IS_MINE and neat.IS_MINE
        assert colorsys.rgb_to_hls and hypothesis.given and pytest.fixture
        assert {str(SOURCES)!r} not in sys.path
        def act(view): return 0
    """
    player = AgentRegistry().load("snake", write(tmp_path / "pytest.py", code))
    assert player.act(start_view()) == 0


@pytest.mark.parametrize("when", ["loading", pytest.param("moving", marks=pytest.mark.slow)])
def test_draws_from_torch_repeat_from_the_first_game_in_a_process(tmp_path, when):
    code = f"""
        def draw():
            import torch
            return torch.randint(10**9, [2]).tolist()
        first = draw() if {when == "loading"} else None
        def act(view):
            raise ValueError(first, draw())
    """
    path = write(tmp_path / "bot.py", code)
    limits = PluginSettings(move_seconds=60, start_seconds=600)
    setup, pool = PluginSetup(read_source(path), limits), ProcessPool()
    first, other, again = (play_episode(FIELD, n, PluginPlayer(setup, pool)) for n in (1, 2, 1))
    assert first.error.cause.startswith("ValueError")
    assert first.error.cause == again.error.cause != other.error.cause
