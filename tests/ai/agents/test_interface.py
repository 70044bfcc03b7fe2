"""A new kind of agent is a class and one entry, and then it plays wherever an AGENT does."""

import json

import gymnasium as gym
import pytest

import neurocade
from neurocade.ai.agents import registry
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.screens.brain.view import BrainView
from neurocade.game.agents import Agent, Wrapper
from neurocade.game.controller import PLAYER, RIVAL, THINKING
from neurocade.game.core.config import load_config
from neurocade.game.handicaps import Lapsing
from neurocade.game.match import Match
from neurocade.game.spec import course_from
from neurocade.game.ui.race.scene import Race

SMALL = "snake.level=8x8"
COURSE = course_from(load_config(None, [SMALL]), "snake")
CAREFUL = "def act(view):\n    return min(view.legal, key=view.is_fatal)\n"
AWAKE = 6  # moves


class Dozing(Wrapper):
    """After a few moves it goes straight on for ever, so a snake soon meets a wall."""

    def act(self, view):
        return self.agent.act(view) if view.state.moves < AWAKE else view.heading


def load_dozing(wanted):
    inner = wanted.registry.load(wanted.game, wanted.name.removeprefix("doze:"), wanted.seat)
    return Dozing(inner).described(name=f"doze:{inner.name}")


@pytest.fixture(autouse=True)
def prefix(monkeypatch):
    monkeypatch.setitem(registry.PREFIXES, "doze:", f"{__name__}:load_dozing")


def load(name, seat=PLAYER):
    return AgentRegistry().load("snake", name, seat)


def played(seed, player, rival=None):
    """The moves and the score of a Match, which asks every agent's `act`."""
    match = Match(COURSE, seed, player, rival=rival)
    match.play_out()
    return int(match.state.moves), match.score


@pytest.mark.parametrize("inner", ["dqn", "planner", "random", "careful.py"])
def test_a_wrapper_takes_any_agent_into_eval(inner, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "careful.py").write_text(CAREFUL)
    line = cli("eval", "snake", f"doze:{inner}", "--games", 3, "--size", "8x8", "--json")
    games = json.loads(line.out)["results"][0]["episodes"]
    agent = load(f"doze:{inner}")
    assert [(game["steps"], game["score"]) for game in games] == [
        played(n, agent) for n in range(3)
    ]
    assert all(game["steps"] <= AWAKE + 8 for game in games)


def test_a_wrapped_plug_in_is_timed_and_forfeits_its_own_seat(tmp_path):
    (path := tmp_path / "bot.py").write_text(
        "def act(view): return view.legal[1 // (2 - view.moves)]"
    )
    episode = play_episode(COURSE, 0, load(f"doze:{path}", RIVAL), rival=load("greedy", RIVAL))
    assert (episode.error.seat, episode.error.move) == (PLAYER, 3)
    assert episode.marking.plugins[PLAYER].moves == 2


def test_a_wrapper_is_a_rival_in_an_environment_and_a_player_in_python():
    env = gym.make("Neurocade/Snake-v0", size=8, rival="doze:greedy").unwrapped
    agent = neurocade.load_agent("doze:duel-dqn", "snake")
    env.reset(seed=1), agent.reset(1)
    assert list(agent.values(env.view())) == env.view().legal
    while not any(env.step(env.action_for(agent.act(env.view())))[2:4]):
        pass
    expected = played(1, load("doze:duel-dqn", RIVAL), load("doze:greedy", RIVAL))
    assert (env.view().moves, env.view().score) == expected
    assert expected != played(1, load("duel-dqn", RIVAL), load("greedy", RIVAL))


def test_a_wrapped_ghost_team_is_known_for_one():
    assert AgentRegistry().is_rival("pacman", "doze:doze:ghosts-neat")
    assert not AgentRegistry().is_rival("pacman", "doze:neat")
    assert neurocade.load_agent("doze:ghosts-neat", "pacman").name == "doze:ghosts-neat"


@pytest.mark.parametrize(("inner", "shown"), [("dqn", "choice"), ("planner", "path")])
def test_a_wrapper_drives_in_the_window_and_shows_its_agents_brain(arcade, inner, shown):
    player = arcade(SMALL, extensions=[BrainView]).start("snake", f"doze:{inner}")
    view = player.play.extensions[0]
    player.press("b")
    player.wait_until(lambda: view.monitor.explanation, frame=0.1)
    assert view.monitor.card.name == f"doze:{inner}" and getattr(view.monitor.explanation, shown)
    player.wait_until(lambda: player.live.match.over, frame=0.1)
    assert (player.state.moves, player.live.match.score) == played(1, load(f"doze:{inner}"))


def test_a_wrapper_runs_in_a_race(arcade):
    player = arcade(SMALL)
    player.app.push(Race(player.app, "snake", ["doze:planner", "planner"], 30))
    player.settle()
    dozing, awake = player.scene.track.lanes
    player.wait_until(lambda: awake.live.match.state.moves > AWAKE + 8, frame=0.1)
    assert dozing.name == "doze:planner" and dozing.live.match.over and not awake.live.match.over


class Straight:
    def act(self, view):
        return view.heading


class Overridden(NetworkPlayer):
    def act(self, view):
        return view.heading


class Mixed(Straight, NetworkPlayer):
    pass


class Unchanged(NetworkPlayer):
    pass


@pytest.mark.parametrize("kind", [Overridden, Mixed, Unchanged])
def test_a_subclass_keeps_its_own_act_in_eval_and_in_a_copy(kind):
    network = load("dqn")
    agent = kind(network.network, network.senses).copy()
    episode = play_episode(COURSE, 0, agent)
    assert (episode.steps, episode.score) == played(0, agent)
    keeps_shortcuts = kind is Unchanged
    assert (episode.steps > 8) == bool(agent.compiled) == keeps_shortcuts
    assert bool(agent.foresee(COURSE.view(COURSE.new_state(0)))) == keeps_shortcuts


def test_a_copy_of_a_wrapper_shares_no_memory_with_it():
    agent = Lapsing(load("planner"), 0.1).described(name="tipsy")
    twin = agent.copy()
    matches = [Match(COURSE, 0, agent), Match(COURSE, 1, twin)]
    for match in matches * 100:
        match.move()
    alone = Match(COURSE, 1, Lapsing(load("planner"), 0.1))
    for _ in range(100):
        alone.move()
    assert twin.name == "tipsy" and matches[1].state.tobytes() == alone.state.tobytes()


def test_lapses_are_foreseen_and_do_not_depend_on_how_long_the_agent_thinks():
    class Slow(Wrapper):
        asked = 0

        def act(self, view):
            self.asked += 1
            return THINKING if self.asked % 4 else self.agent.act(view)

    agent = Lapsing(load("dqn"), 0.3)
    assert played(0, Lapsing(Slow(load("dqn")), 0.3)) == played(0, agent)
    match, lapses = Match(COURSE, 0, agent), 0
    while not match.over and match.state.moves < 50:
        foreseen = agent.foresee(COURSE.view(match.state))
        match.move()
        assert foreseen.move == match.decisions[PLAYER].move
        lapses += foreseen.move != foreseen.choice.best
    assert lapses


def test_an_agent_needs_only_act():
    class Plain(Agent):
        def act(self, view):
            return view.heading

    episode = play_episode(COURSE, 0, Plain().copy())
    assert episode.end == "died" and not episode.marking.plugins
