"""Soaks of the whole window: random input, and hours of an AI's play. `-s` prints the figures."""

import gc
import shutil
from collections import Counter
from inspect import isabstract
from itertools import product

import pygame
import pytest

from neurocade.ai.agents.registry import shipped_cards
from neurocade.ai.evaluation import placing
from neurocade.ai.evaluation.placing import Placing
from neurocade.ai.screens.measuring import Measuring
from neurocade.ai.screens.training.live import RunScene
from neurocade.ai.screens.training.personal_rival import PersonalRivalScene
from neurocade.ai.screens.training.rival_plan import plan_clone
from neurocade.ai.spec import find_role
from neurocade.cli.warm_up import AGENT, Part, compile_part
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.paths import LEVELS, SOURCES, saves_folder
from neurocade.game.games import GAMES
from neurocade.game.ui.app import App
from neurocade.game.ui.editor.draft import Draft
from neurocade.game.ui.editor.scene import Playtest
from neurocade.game.ui.editor.spec import editor_specs
from neurocade.game.ui.menus import files as file_list
from neurocade.game.ui.play.debrief import GameOver
from neurocade.game.ui.play.live_match import LiveMatch
from neurocade.game.ui.play.overlays import PluginFailure
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.replay.viewer import OpeningRecording
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.record import Ladder, OpenMatch
from neurocade.game.ui.versus.starting import StartingMatch
from neurocade.game.ui.widgets.scene import Scene
from tests.ai.screens.memory import Memory, leaks, needs_glibc
from tests.ai.screens.monkey import Monkey
from tests.ai.screens.training.steps import TINY
from tests.ai.screens.training.steps import until as wait_for_child
from tests.ai.training.runs import finish, start

QUICK = [*TINY, "pacman.lives=1", "snake.level=8x8"]
LIGHT = ["window.agent.pacman=neat", "window.agent.snake=dqn"]
PLACED = Placing(900, 800, 1000, games=placing.GAMES, wins=20)


def until(screen):
    """A step that lets time pass."""

    def wait(player):
        for _ in range(100):
            if type(player.scene).__name__ != screen:
                player.app.frame(0.5)
                player.settle(drawing=False)

    return wait


def lose(*keys):
    def begin(player):
        player.start("snake").press(*keys)

    return begin


def sprint(player):
    player.scene.seconds = 1


def spare_run():
    return saves_folder().with_suffix(".run")


def have_a_run(_):
    """Random input deletes runs too."""
    shutil.copytree(spare_run(), saves_folder() / "runs" / "mine", dirs_exist_ok=True)


def see_it_play(player):
    wait_for_child(
        player, lambda: not isinstance(player.scene, RunScene) or player.scene.showcase.game
    )


def try_a_draft(player):
    spec = editor_specs()["snake"]
    player.app.push(Playtest(player.app, Draft(spec, spec.rows_of("pillars")), None))


def drop_a_foreign_level(player):
    (saves_folder() / "foreign.txt").write_text("XXXXX\nXP.?X\nXXXXX\n")
    player.drop(saves_folder() / "foreign.txt")


def break_a_plug_in(player):
    path = saves_folder() / "broken.py"
    path.write_text("def act(view): return 1 / 0")
    player.start("snake", str(path))
    wait_for_child(player, lambda: isinstance(player.scene, PluginFailure))


def play_a_match(player):
    """The soak's quick settings would keep a game from counting, so this goes round the menu."""
    match = OpenMatch(opponent="easy", rating=800)
    player.app.push(StartingMatch(player.app, Ladder("snake"), "easy", match))


def measure_a_guest(player):
    player.app.push(Measuring(player.app, Ladder("snake"), "random", "random"))


REVIEW = [
    lose("up"),
    until("GameOver"),
    "Where did I go wrong?",
    until("ReviewScene"),
    lambda player: player.settle(),
]


def train_a_rival(player):
    """The menu's button would ask for more play first."""
    app = player.app
    app.push(PersonalRivalScene(app, *plan_clone(app.preferences.config, "snake")))


WAYS_IN = [
    ["Pac-Man", "Play", "b"],
    ["Continue"],
    ["Pac-Man", "Play", "p"],
    ["Snake", "Play", "b", "up"],
    ["Pac-Man"],
    ["Snake", "Play"],
    ["Snake", lambda player: player.app.preferences.use({"window.shadow": "best"}), "Play"],
    ["Snake", "AI agent"],
    ["Snake", "AI agent", lambda player: player.settle(), "right"],
    ["Snake", "AI agent", lambda player: player.settle(), "Open a file…"],
    ["Versus"],
    ["Versus", "Practise"],
    ["Versus", "Practise", "Play", "tab", "b"],
    [play_a_match],
    [play_a_match, "up"],
    [play_a_match, "up", until("MatchResult")],
    [measure_a_guest],
    [train_a_rival],
    ["Train an agent", "Advanced"],
    ["Train an agent", "Name"],
    [have_a_run, "Train an agent", "Your runs"],
    [have_a_run, "Train an agent", "Your runs", "return"],
    [have_a_run, "Train an agent", "Your runs", "return", see_it_play, "Race"],
    ["Train an agent", "Train an agent that plays like me"],
    ["Watch it evolve"],
    ["Watch it evolve", "Snake"],
    ["Two players"],
    ["Two players", "Play"],
    ["Be the ghost"],
    ["Be the ghost", "Practise", "Play"],
    ["Challenges"],
    ["Challenges", "down", "return"],
    ["Challenges", "down", "return", "up", until("ChallengeResult")],
    ["Daily game"],
    ["Daily game", "Snake"],
    ["Daily game", "Snake", "up", until("Debrief")],
    ["Settings", "Initials"],
    ["Race"],
    ["Race", "Start"],
    [lambda player: player.app.push(OpeningRecording(player.app, saves_folder() / "gone"))],
    [drop_a_foreign_level],
    ["Race", "down", "right", sprint, "Start", until("RaceResult")],
    ["Level editor"],
    ["Level editor", "return"],
    ["Level editor", "return", "escape"],
    ["Level editor", "return", lambda player: player.drop(LEVELS / "snake" / "pillars.txt")],
    [try_a_draft],
    ["Recordings"],
    ["Recordings", "return"],
    ["Recordings", "return", "b"],
    ["Recordings", "return", "p"],
    ["Recordings", "return", "p", "Delete"],
    ["High scores"],
    ["Your games"],
    ["f1"],
    ["Settings"],
    ["Settings", "Keys"],
    [lose("up"), until("GameOver")],
    REVIEW,
    [*REVIEW, "return"],
    [*REVIEW, "return", until("SecondTry"), "up", until("TryResult")],
    [lambda player: player.drop(saves_folder() / "not run.py"), "up"],
    [break_a_plug_in],
]


class DeadProcess:
    """In place of a child process."""

    running, latest, command, problem = False, None, "", "It was not started."

    def __init__(self, *_):
        pass

    def send(self, command):
        pass

    def close(self):
        pass


def screens(kind=Scene):
    """Every kind of scene that the program has."""
    found = set().union(*map(screens, kind.__subclasses__()))
    ours = kind.__module__.startswith("neurocade.")
    return found | {kind} if ours and kind is not Scene and not isabstract(kind) else found


def at_main_menu(player):
    """Measure the memory in the same place each time, so that only a leak changes it."""
    player.app.restack(player.app.scenes[:1])
    player.resize((640, 480))
    player.settle()
    # These come and go: the mixer holds 4 MB while the music plays, and a demonstration 2 MB.
    pygame.mixer.stop()
    demo, course = player.scene.demo, player.scene.demo.course
    demo.show_level(None)
    demo.show_level(course)
    return Memory.now()


@pytest.fixture
def monkey(arcade, monkeypatch, tmp_path, scratch_home, seeded_games):
    for user in ("history", "card", "evolution"):
        monkeypatch.setattr(f"neurocade.ai.screens.training.{user}.BackgroundProcess", DeadProcess)
    # Random input must neither find other people's Python nor contact an address.
    contents = file_list._contents
    monkeypatch.setattr(file_list, "_contents", lambda _, suffixes: contents(tmp_path, suffixes))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(game_ui("snake"), "address_title", "")
    monkeypatch.setattr("neurocade.ai.screens.measuring.rate_agent", lambda *_: iter([PLACED]))
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr("neurocade.game.ui.replay.viewer.save_clip", lambda *_: None)
    finish(start(spare_run(), "neat", generations=2))
    samples = list((SOURCES / "tests" / "game" / "recording" / "samples").glob("*.replay"))
    shutil.copytree(samples[0].parent, scratch_home / "recordings")
    texts = {
        "maze.txt": "#######\n#P.o.G#\n#######\n",
        "bad.txt": "?",
        "bad.replay": "?",
        "x.json": "{",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    agents = (SOURCES / "saves" / "bundled").glob("*/*neat.safetensors")
    files = sorted([*samples, *agents, *tmp_path.iterdir(), tmp_path, tmp_path / "gone"])

    def make(seed, *settings, more_files=(), **manner):
        player = arcade(*QUICK, *settings, whole=True)
        return Monkey(player, seed, [*files, *more_files], **manner)

    with monkeypatch.context() as patch:  # one window all along, or a leak could not show
        patch.setattr(App, "quit", lambda app: None)
        yield make


def test_a_short_soak(monkey):
    visitor = monkey(0, *LIGHT, burst=30)
    for way_in in WAYS_IN:
        visitor.visit(way_in, 20)
    assert screens() - set(visitor.events) == set()


@pytest.mark.slow
@needs_glibc
def test_a_million_random_events(monkey):
    visitor, marks = monkey(1, *LIGHT, burst=500), []
    for game, seat in product(GAMES, (PLAYER, RIVAL)):
        for card in shipped_cards(find_role(game, seat)):  # or a first use would look like growth
            compile_part(Part(AGENT, game, seat, card.name))
    while visitor.events.total() < 1_000_000:
        for way_in in WAYS_IN:
            visitor.visit(way_in, 1100)
        marks.append(at_main_menu(visitor.player))
        print(
            f"{visitor.events.total():,} events, {visitor.frames:,} frames: {marks[-1]}", flush=True
        )
    print({kind.__name__: count for kind, count in visitor.events.most_common()})
    print(dict(visitor.kinds.most_common()))
    assert screens() - set(visitor.events) == set()
    assert leaks(marks) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 7))
def test_one_act_a_frame_with_plug_ins(monkey, seed, tmp_path, scratch_home):
    plugins = {"bot.py": "view.legal[0]", "broken.py": "1 / 0"}
    for name, answer in plugins.items():
        (tmp_path / name).write_text(f"def act(view): return {answer}")
    more_files = [*(tmp_path / name for name in plugins), scratch_home / "runs" / "mine"]
    visitor = monkey(seed, more_files=more_files, hurry=seed % 2)
    for way_in in WAYS_IN:
        visitor.visit(way_in, 50)
    assert len(visitor.events) > 0.8 * len(screens())


class Stopwatch(PlayExtension):
    seconds = 0.0  # of game time, in all games

    def ticked(self, happened):
        match = self.play.live.match
        Stopwatch.seconds += 1 / match.course.ticks_per_second(match.state)


@pytest.fixture
def watch(arcade):
    """Lets an agent play at the top speed for so many seconds of game time. Counts its games."""
    player = arcade(whole=True)
    player.app.extensions[Play].append(Stopwatch)

    def let_play(game, agent, seconds, brain_view):
        player.start(game, agent, seed=None).press(*"+" * 6, *"b" * brain_view)
        until, games = Stopwatch.seconds + seconds, 1
        while Stopwatch.seconds < until:
            assert (player.live.driver.name, player.live.speed) == (agent, 64)
            before = Stopwatch.seconds
            player.app.frame(0.25)
            match = player.live.match
            assert Stopwatch.seconds > before or match.over, "the game stands still"
            if isinstance(player.scene, GameOver) or (match.stalled and not match.over):
                player.press("r")
                games += 1
        player.app.restack(player.app.scenes[:1])
        return games

    return player, let_play


def test_games_that_an_ai_has_played_are_let_go(watch):
    player, let_play = watch
    games = let_play("pacman", "random", 120, False) + let_play("snake", "neat", 300, True)
    player.settle()
    gc.collect()
    kinds = Counter(map(type, gc.get_objects()))
    assert len(player.app.archive.entries) == games > 2
    # Only the main menu is left, with the game behind it.
    assert (kinds[LiveMatch], sum(kinds[kind] for kind in screens())) == (1, 1)


PLANTED = {
    "nothing": (lambda: None, []),
    "pictures": (lambda: pygame.Surface((1024, 768), 0, 32), ["megabytes"]),
    "small objects": (lambda: [str(number) for number in range(10_000)], ["blocks"]),
}


@needs_glibc
@pytest.mark.parametrize("planted", PLANTED)
def test_the_readings_are_level_unless_each_game_leaks(watch, planted):
    """The garbage collector sees neither a picture's pixels nor a string."""
    (player, let_play), (make, expected), lost, marks = watch, PLANTED[planted], [], []

    class Leak(PlayExtension):
        def new_game(self):
            lost.append(make())

    player.app.extensions[Play].append(Leak)
    for _ in range(4):
        let_play("snake", "neat", 5, False)
        marks.append(at_main_menu(player))
    assert leaks(marks) == expected


@pytest.mark.slow
@needs_glibc
def test_twenty_hours_with_the_ai_driving(watch):
    player, let_play = watch
    began, games, marks = Stopwatch.seconds, 0, []
    for hour in range(20):
        for game, agent in product(("pacman", "snake"), ("neat", "dqn")):
            games += let_play(game, agent, 900, brain_view=hour % 2 == 0)
        marks.append(at_main_menu(player))
        print(
            f"{(Stopwatch.seconds - began) / 3600:.2f} hours, {games} games: {marks[-1]}",
            flush=True,
        )
    assert leaks(marks) == []
