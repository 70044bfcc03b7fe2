"""Handing the controls to an agent, and taking them back."""

import shutil
import threading

import pygame
import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.agents import Agent, AgentCard
from neurocade.game.controller import THINKING
from neurocade.game.core.config import default_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.paths import BUNDLED
from neurocade.game.ui.frame_timing import frame_seconds
from neurocade.game.ui.play.overlays import Pause

NETWORK = {"pacman": "dqn", "snake": "neat"}
NETWORKS = [f"window.agent.{game}={name}" for game, name in NETWORK.items()]


def shipped_file(game):
    return BUNDLED / game / f"{NETWORK[game]}.safetensors"


class Obedient(Agent):
    def __init__(self, shelf):
        self._shelf, self.card = shelf, shelf.cards("any game")[0]

    def act(self, view):
        return self._shelf.act(view)


class OneAgent:
    """A shelf whose only agent loads once the gate is open."""

    def __init__(self, act):
        self.act, self.gate = act, threading.Event()
        self.gate.set()

    def cards(self, game, seat="player"):
        return [AgentCard("only", "", "", shipped=True)]

    def default_agent(self, game, seat):
        return "only"

    def load(self, game, agent, seat="player"):
        assert self.gate.wait(30)
        return Obedient(self)


def turn_right(view):
    return Direction((view.heading - 1) % 4)


@pytest.mark.parametrize("game", NETWORK)
def test_the_ai_carries_on_from_the_very_position_and_hands_back(arcade, game):
    player = arcade(*NETWORKS).start(game)
    player.press("up")
    player.wait(0.5)
    before = player.state.tobytes()
    player.press("tab")
    assert player.live.driver.name == NETWORK[game]
    assert player.state.tobytes() == before
    assert "the AI drives" in player.app.screen.window.title
    player.wait(10, frame=0.1)
    assert player.live.match.score >= (300 if game == "pacman" else 2)
    before = player.state.tobytes()
    player.press("tab")
    assert player.live.match.person_drives
    assert player.state.tobytes() == before


@pytest.mark.parametrize("game", NETWORK)
def test_with_no_agent_chosen_tab_takes_the_strongest_learned_one_that_does_not_search(
    arcade, game
):
    cards = AgentRegistry().cards(game)
    learned = [card for card in cards if (BUNDLED / game / f"{card.name}.safetensors").exists()]
    player = arcade().start(game)
    player.press("tab")
    assert player.live.driver == learned[0] != cards[0] and not learned[0].searches
    player.press("c")
    player.settle()
    default, strongest = player.scene.rows()[:2]
    assert (default.label, default.value) == (learned[0].name, "Chosen")
    assert strongest.label == cards[0].name


def test_a_chosen_agent_that_has_gone_gives_way_to_the_default(arcade):
    player = arcade("window.agent.snake=gone").start("snake")
    player.press("tab")
    assert player.live.driver.name == AgentRegistry().default_agent("snake")
    assert "'gone'" in player.notices[0]


def test_alt_tab_does_nothing(arcade):
    player = arcade(*NETWORKS).start("snake")
    player.press("tab", mod=pygame.KMOD_LALT)
    assert player.live.driver is None


def test_only_a_fresh_key_takes_back_and_then_at_normal_speed_after_slow_motion(arcade):
    player = arcade(*NETWORKS).start("pacman")
    player.hold("left")
    player.press("tab", "+", "+")
    player.wait(0.5)
    player.let_go("left")
    assert player.live.driver and player.live.speed == 4
    player.press("d")
    assert player.live.driver is None
    ticks = []
    for seconds in (0.5, 1, 0.5):
        start = player.state.tick
        player.wait(seconds, frame=0.05)
        ticks.append(player.state.tick - start)
    assert ticks[0] < 10 and abs(ticks[2] - 30) <= 1


def test_speed_runs_from_a_quarter_to_64_and_only_for_the_ai(arcade):
    player = arcade(*NETWORKS).start("snake")
    player.press("=")
    assert player.live.speed == 1
    player.press("tab", *"-" * 4)
    assert player.live.speed == 0.25
    player.press(*"=" * 10)
    assert player.live.speed == 64


def test_game_time_falls_behind_rather_than_a_frame_run_long(arcade, monkeypatch):
    player = arcade().start("pacman", "dqn")
    player.press(*"+" * 6)
    player.wait(0.2)
    monkeypatch.setattr("neurocade.game.ui.play.live_match.TICK_BUDGET", 0)
    before = player.state.tick
    player.wait(5 / 60)
    assert player.state.tick - before == 5


def test_take_back_and_quit_work_in_the_next_frame_at_full_speed(arcade):
    player = arcade().start("pacman", "dqn")
    player.press(*"+" * 6)
    player.wait(0.2)
    player.hold("up")
    assert player.live.driver is None
    player.press("tab", *"+" * 6)
    player.post(pygame.QUIT)
    assert not player.app.scenes


def test_the_game_goes_on_while_an_agent_loads_and_it_then_takes_over(arcade):
    registry = OneAgent(turn_right)
    player = arcade(registry=registry).start("snake")
    registry.gate.clear()
    player.press("right", "c")
    player.choose(player.scene.rows()[0].label)
    player.wait(1.5, frame=0.05)
    assert player.state.tick > 2 and player.live.driver is None
    assert "loaded" in player.scene.banner()
    registry.gate.set()
    player.settle()
    assert player.live.driver.name == "only"


def test_game_time_waits_for_a_thinking_agent_and_keys_still_work(arcade):
    registry = OneAgent(turn_right)
    player = arcade(registry=registry).start("snake", "only")
    registry.act = lambda view: THINKING
    player.wait(0.5, frame=0.1)
    assert player.state.tick == 0
    player.press("up")
    player.wait(1, frame=0.1)
    assert player.state.tick > 0


def test_an_agent_going_in_circles_is_pointed_out(arcade):
    player = arcade("snake.level=6x6", registry=OneAgent(turn_right)).start("snake", "only")
    assert player.scene.banner() == ""
    player.press(*"+" * 4)
    player.wait_until(player.scene.banner, frame=0.1)
    assert "circles" in player.scene.banner() and "Tab" in player.scene.banner()
    assert not player.live.match.over


def test_losing_focus_pauses_a_person_but_not_the_ai(arcade):
    player = arcade().start("pacman", "dqn")
    player.post(pygame.WINDOWFOCUSLOST)
    assert player.scene is player.play
    player.press("tab")
    player.post(pygame.WINDOWFOCUSLOST)
    tick = player.state.tick
    player.wait(0.2)
    assert isinstance(player.scene, Pause) and player.state.tick == tick


def test_the_picker_lists_what_fits_and_works_mid_game(arcade, scratch_home):
    shutil.copy(shipped_file("snake"), scratch_home / "mine.safetensors")
    shutil.copy(shipped_file("pacman"), scratch_home / "other.safetensors")
    (scratch_home / "torn.safetensors").write_bytes(b"torn")
    player = arcade(*NETWORKS).start("snake")
    player.press("p")
    player.choose("Choose an agent")
    player.settle()
    rows = {row.label: row for row in player.scene.rows()}
    assert "other" not in rows
    assert "NEAT" in rows["mine"].detail and "fills" in rows["mine"].detail
    player.choose("torn")
    assert "torn.safetensors" in player.notices[0]
    player.choose("mine")
    player.settle()
    assert player.scene is player.play and player.live.driver.name == "mine"


def test_a_dropped_agent_drives_and_a_bad_one_leaves_the_game_running(arcade, tmp_path):
    player = arcade().start("snake", "random")
    (tmp_path / "torn.safetensors").write_bytes(b"torn")
    for path, cause in (
        (shipped_file("pacman"), "plays pacman"),
        (tmp_path / "torn.safetensors", "torn"),
    ):
        player.drop(path)
        assert cause in player.notices[-1]
        assert player.scene is player.play and player.live.driver.name == "random"
    player.drop(shutil.copy(shipped_file("snake"), tmp_path / "gift.safetensors"))
    assert player.live.driver.name == "gift"


@pytest.mark.parametrize("game", NETWORK)
def test_an_agent_dropped_on_the_menu_starts_its_own_game(arcade, game):
    player = arcade()
    player.drop(shipped_file(game))
    assert player.scene.game == game and player.live.driver.name == NETWORK[game]


def test_timed_frames_are_played_by_the_given_controller():
    ticks = []
    registry = OneAgent(lambda view: ticks.append(int(view.state.tick)))
    times = frame_seconds(default_config(), registry, "snake", Obedient(registry), 30)
    assert len(times) == 30 and min(times) > 0
    assert ticks[-5:] == [0, 1, 2, 3, 4]


def test_a_refused_drop_is_named_without_its_folder(arcade, tmp_path):
    player = arcade()
    for name in ("in the menu.safetensors", "in a game.safetensors"):
        (tmp_path / name).write_text("?")
        player.drop(tmp_path / name)
        assert player.notices[-1].startswith(f"{name}: not a Neurocade agent")
        player.start("snake")
