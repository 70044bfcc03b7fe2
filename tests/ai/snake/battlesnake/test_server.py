import http.client
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from queue import SimpleQueue

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.snake.battlesnake.address import serve
from neurocade.ai.snake.battlesnake.server import SnakeServer
from neurocade.game.agents import Agent
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.snake.battlesnake import request_for
from tests.game.snake.battles import BATTLE, row, staged

GREEDY = AgentRegistry().load("snake", "greedy", "rival")


@contextmanager
def serving(agent=GREEDY):
    told, stop, addresses = [], threading.Event(), SimpleQueue()
    server = SnakeServer(agent, 100, told.append)
    server.warm_up()
    thread = threading.Thread(target=server.run, args=["127.0.0.1", 0, addresses.put, stop])
    thread.start()
    try:
        yield addresses.get(timeout=60), told
    finally:
        stop.set()
        thread.join()


def post(address, body, path="/move"):
    with closing(http.client.HTTPConnection(address.removeprefix("http://"))) as connection:
        connection.request("POST", path, body if isinstance(body, bytes) else json.dumps(body))
        answer = connection.getresponse()
        return json.load(answer).get("move") if answer.status == 200 else answer.status


def cornered(game="a game", timeout=5000):
    """At the top right, where the only way out is down."""
    return request_for(BATTLE.view(staged(row(8, 9, 10, y=0), row(1, 2, 3))), game, timeout)


def test_an_agent_plays_the_same_games_over_the_network_as_here():
    registry = AgentRegistry(load_config(None, ["battlesnake.timeout_ms=60000"]))
    rival = registry.load("snake", "duel-neat", "rival")

    def games_of(agent):
        return [play_episode(BATTLE, seed, agent, rival=rival) for seed in range(3)]

    with serving() as (address, _):
        assert games_of(registry.load("snake", address, "rival")) == games_of(GREEDY)


def changed(request, **board):
    return request | {"board": request["board"] | board}


def test_junk_gets_a_4xx_and_the_server_lives_on():
    good = cornered()
    off_board = changed(good, food=[{"x": 11, "y": 0}])
    junk = [b"", b"\xff{", b"[" * 9999, {}, changed(good, width=65), off_board, good | {"turn": -1}]
    with serving() as (address, _):
        assert [post(address, body) for body in junk] == [400] * len(junk)
        assert post(address, b" " * 600_000) == 413 and post(address, good, "/other") == 404
        assert post(address, good) == "down"


def test_out_of_its_depth_it_avoids_crashes_and_says_so_once():
    good = cornered()
    you, rival = good["board"]["snakes"]
    third = rival | {"id": "third", "body": [{"x": 0, "y": 0}] * 3}
    torn = rival | {"body": [{"x": 0, "y": 0}, {"x": 5, "y": 5}, {"x": 0, "y": 0}]}
    others = [changed(good, snakes=snakes) for snakes in ([you], [you, rival, third], [you, torn])]
    others.append(changed(good, hazards=[{"x": 3, "y": 3}]))
    others.append(good | {"game": good["game"] | {"ruleset": {"name": "constrictor"}}})
    with serving() as (address, told):
        assert [post(address, request) for request in others] == ["down"] * len(others)
    assert len(told) == 1 and "out of its depth" in told[0]


class Reckless(Agent):
    def act(self, view):
        return Direction.UP


@pytest.mark.parametrize(("searches", "move"), [(True, "down"), (False, "up")])
def test_only_a_searchers_crash_is_overruled(searches, move):
    with serving(Reckless().described(searches=searches)) as (address, _):
        assert post(address, cornered()) == move


def test_the_planner_is_served_and_says_that_it_cannot_duel(monkeypatch):
    told, moves, run = [], [], SnakeServer.run

    def for_one_move(server, host, port, listening, stop):
        def ask(address):
            moves.append(post(address, cornered()))
            stop.set()

        run(server, host, port, lambda at: threading.Thread(target=ask, args=[at]).start(), stop)

    monkeypatch.setattr(SnakeServer, "run", for_one_move)
    serve(load_config(), "planner", "127.0.0.1", 0, told.append)
    assert moves == ["down"] and "out of its depth" in told[0]


def test_the_winners_last_move_is_no_cause_for_a_message():
    good = cornered()
    with serving() as (address, told):
        post(address, good)
        assert post(address, changed(good, snakes=[good["you"]])) == "down"
    assert told == []


class Waiting(Agent):
    """Goes up, once its barrier lets it. Its first move, in warming up, does not wait."""

    def __init__(self, barrier):
        self._barrier = barrier

    def act(self, view):
        if view.position == (10, 0):
            self._barrier.wait(60)
        return Direction.UP


def test_several_games_are_played_at_once():
    with serving(Waiting(threading.Barrier(3))) as (address, _), ThreadPoolExecutor(3) as pool:
        assert [*pool.map(lambda game: post(address, cornered(game)), "abc")] == ["up"] * 3


def test_a_slow_agent_is_answered_for_before_it_has_finished():
    barrier = threading.Barrier(2)
    with serving(Waiting(barrier)) as (address, told):
        assert post(address, cornered(timeout=200)) == "down" and "too slow" in told[0]
        barrier.wait(60)


def test_a_port_that_is_taken_gets_a_message():
    with serving() as (address, _), pytest.raises(NeurocadeError, match="Cannot listen"):
        port = int(address.rpartition(":")[2])
        SnakeServer(GREEDY, 100, print).run("127.0.0.1", port, print, threading.Event())
