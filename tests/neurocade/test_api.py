"""What `neurocade` exports, used as docs/python.md describes it."""

import io
import json
import math
import pdb
import pickle
import random
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import gymnasium as gym
import numpy as np
import pytest

import neurocade
from neurocade import Direction, ExplainedMove, NeurocadeError
from neurocade.game.core.directions import DIRECTIONS
from neurocade.game.core.paths import BUNDLED, SOURCES
from neurocade.game.games import GAMES
from neurocade.game.match import Match
from neurocade.game.pacman.level import load_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.recording.file import record, save_recording

PAGE = (SOURCES / "docs" / "python.md").read_text(encoding="utf-8")
COURSES = {"pacman": {"level": "tiny", "lives": 2}, "snake": {"size": 6}}
FLAGS = {"pacman": ["--level", "tiny", "--set", "pacman.lives=2"], "snake": ["--size", "6x6"]}
WANDERER = "import random\ndef act(view):\n    return random.choice(view.legal)\n"


def first_view(game, **arguments):
    env = gym.make(GAMES[game].environment, **arguments)
    env.reset(seed=0)
    return env.unwrapped.view()


def test_every_name_is_listed_and_documented():
    assert set(neurocade.__all__) <= set(dir(neurocade))
    assert all(getattr(neurocade, name).__doc__ for name in neurocade.__all__)
    assert [name for name in neurocade.__all__ if f"`{name}" not in PAGE] == []


def test_the_manuals_examples_run_as_one_script(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), {})
    printed = capsys.readouterr().out
    assert "hungry at snake on 8x8" in printed and "['hungry'] Counter" in printed


@pytest.mark.parametrize(
    ("game", "name"),
    [("pacman", "dqn"), ("pacman", "random"), ("snake", "neat"), ("snake", "random")],
)
def test_the_command_evaluate_and_the_environment_play_the_same_games(game, name, cli):
    line = cli("eval", game, name, "--games", 2, "--seed", 5, "--json", *FLAGS[game])
    expected, agent = json.loads(line.out)["results"][0], neurocade.load_agent(name, game)
    for given in (name, agent):
        result = neurocade.evaluate(game, given, games=2, seed=5, **COURSES[game])
        assert result.episodes == expected["episodes"]
        assert json.loads(json.dumps(result.summary)) == expected["summary"]
    assert "seeds 5 to 6" in repr(result) and "score: " in repr(result)
    env = gym.make(GAMES[game].environment, **COURSES[game]).unwrapped
    for episode in expected["episodes"]:
        env.reset(seed=episode["seed"]), agent.reset(episode["seed"])
        while not any(env.step(env.action_for(agent.act(env.view())))[2:4]):
            pass
        assert (env.view().score, env.view().moves) == (episode["score"], episode["steps"])


def test_a_function_plays_here_as_its_file_would_and_leaves_the_generators_alone(tmp_path):
    (path := tmp_path / "wanderer.py").write_text(WANDERER)
    threads, before = set(), (random.getstate(), np.random.get_state()[1].tolist())

    class Wanderer:
        def act(self, view):
            threads.add(threading.get_ident())
            return random.choice(view.legal)

    agents = path, Wanderer, Wanderer(), lambda view: random.choice(view.legal)
    results = [neurocade.evaluate("snake", each, games=4, size=8, workers=1) for each in agents]
    assert all(result.episodes == results[0].episodes for result in results)
    assert len({episode["steps"] for episode in results[0].episodes}) > 1
    assert threads == {threading.get_ident()}
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


def in_threads(work, cases):
    """All begin at once, and Python switches between them as often as it can."""
    start, interval = threading.Barrier(len(cases)), sys.getswitchinterval()

    def run(case):
        start.wait()
        return work(case)

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(len(cases)) as threads:
            return list(threads.map(run, cases))
    finally:
        sys.setswitchinterval(interval)


def test_evaluations_in_threads_are_what_they_are_alone(monkeypatch):
    monkeypatch.setattr("neurocade.ai.evaluation.untrained.CANDIDATES", 4)

    def wanderer(view):
        safe = [move for move in view.legal if not view.is_fatal(move)] or view.legal
        return random.choice(safe) if np.random.random() < 0.9 else safe[0]

    def episodes(agent):
        return neurocade.evaluate("snake", agent, games=3, size=6).episodes

    agents, before = [wanderer] * 3 + ["random"] + ["untrained-neat"] * 2, random.getstate()
    assert in_threads(episodes, agents) == [episodes(agent) for agent in agents]
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("game", "name"),
    [("pacman", "dqn"), ("pacman", "planner"), ("snake", "planner"), ("snake", "random")],
)
def test_threads_that_share_a_player_each_play_their_own_game(game, name):
    agent = neurocade.load_agent(name, game)

    def moves(seed):
        env, made = gym.make(GAMES[game].environment, **COURSES[game]).unwrapped, []
        env.reset(seed=seed), agent.reset(seed)
        while len(made) < 60:
            view = env.view()
            made.append((agent.values(view), agent.act(view)))
            if any(env.step(env.action_for(made[-1][1]))[2:4]):
                break
        return made

    alone = [moves(seed) for seed in range(3)]
    assert in_threads(moves, range(3)) == alone


def test_a_breakpoint_stops_in_the_users_function():
    typed, shown = io.StringIO("p view.position\ncontinue\n"), io.StringIO()

    def act(view):
        if view.moves == 1:
            pdb.Pdb(stdin=typed, stdout=shown, nosigint=True, readrc=False).set_trace()
        return view.heading

    neurocade.evaluate("snake", act, games=1, size=8)
    view = first_view("snake", size=8)
    assert f"(Pdb) {view.ahead(view.heading)}" in shown.getvalue()


def test_a_functions_own_exception_passes_through():
    with pytest.raises(ZeroDivisionError):
        neurocade.evaluate("snake", lambda view: 1 / 0)


@pytest.mark.parametrize(
    ("agent", "arguments", "message"),
    [
        (lambda view: None, {}, "<lambda>: act returned None, not a move"),
        (lambda view: ExplainedMove(3, [1, 2]), {}, "not a dict of moves and numbers"),
        (lambda view: ExplainedMove(3, {3: math.nan}), {}, "not a dict of moves and numbers"),
        (lambda view: ExplainedMove(3, path=[3]), {}, r"not a list of \(x, y\)"),
        (lambda view: ExplainedMove(3, path=[(0, 0)]), {}, "which is not one move"),
        (5, {}, "5 is not an agent"),
        ("dqm", {}, "Try: dqn"),
        ("dqn", {"games": 0}, "games cannot be 0"),
        ("dqn", {"seed": -1}, "seed cannot be -1"),
        ("dqn", {"seeds": 1}, "Try: seed"),
    ],
)
def test_bad_input_is_named(agent, arguments, message):
    with pytest.raises(NeurocadeError, match=message):
        neurocade.evaluate("snake", agent, **arguments)


def test_values_are_those_of_the_legal_moves():
    view = first_view("pacman")
    agent = neurocade.load_agent(BUNDLED / "pacman/dqn.safetensors", "pacman")
    values = agent.values(view)
    assert list(values) == view.legal and max(values, key=values.get) == agent.act(view)
    assert pickle.loads(pickle.dumps(agent)).values(view) == values
    assert neurocade.load_agent("random", "pacman").values(view) == {}
    with pytest.raises(NeurocadeError, match="takes a view of pacman"):
        agent.act(view.observation())
    with pytest.raises(NeurocadeError, match="plays the ghosts"):
        neurocade.load_agent("ghosts-dqn", "pacman").act(view)
    with pytest.raises(NeurocadeError, match="loaded for pacman, not for snake"):
        neurocade.evaluate("snake", agent)
    with pytest.raises(NeurocadeError, match="No game is named 'pong'"):
        neurocade.load_agent("dqn", "pong")


def test_a_plug_in_gives_its_values_and_a_broken_one_does_not_load(tmp_path):
    path = tmp_path / "bot.py"
    path.write_text("import neurocade\nact = lambda view: neurocade.ExplainedMove(0, {0: 2, 3: 1})")
    agent, view = neurocade.load_agent(path, "snake"), first_view("snake")
    assert (agent.values(view), agent.act(view)) == ({0: 2, 3: 1}, Direction.UP)
    path.write_text("def act(view:")
    with pytest.raises(NeurocadeError, match=r"bot\.py, line 1: SyntaxError"):
        neurocade.load_agent(path, "snake")


@pytest.mark.parametrize("game", GAMES)
def test_a_recording_gives_back_the_views_and_the_moves(game, tmp_path):
    agent, made = neurocade.load_agent("dqn", game), []

    def act(view):
        made.append((view, agent.act(view)))
        return made[-1][1]

    course = {"pacman": {"ghosts": "hunter", "lives": 2}, "snake": {"size": 6}}[game]
    [episode] = neurocade.evaluate(game, act, games=1, record=tmp_path, **course).episodes
    recording = neurocade.load_recording(*tmp_path.iterdir())
    facts = recording.game, recording.seed, recording.score, recording.end, recording.players
    assert facts == (game, 0, episode["score"], episode["end"], ["act"])
    made = made[game == "pacman" :]  # the question before READY is no decision
    decisions = list(recording.decisions())
    assert [view for view, _ in decisions] == [view for view, _ in made]
    for index, (view, move) in enumerate(made):
        if decisions[index][1] != move:  # Pac-Man was caught before he had begun to turn
            assert index == len(made) - 1 or made[index + 1][0].lives < view.lives
    assert len(made) > 50


def test_a_persons_moves_are_the_ways_that_they_went(tmp_path):
    class Person:
        is_person, chance = True, random.Random(0)

        def act(self, view):
            if view.state.tick % 5 == 0:
                self.key = self.chance.choice(DIRECTIONS)
            return self.key

    match = Match(PacManCourse(load_maze("classic"), "still"), 0, Person())
    for _ in range(900):
        match.tick()
    save_recording(record(match), path := tmp_path / "mine.replay")
    recording = neurocade.load_recording(path)
    decisions = list(recording.decisions())
    assert (recording.players, recording.end) == (["person"], "playing")
    assert len(decisions) == match.state.moves
    for (view, move), (after, _) in pairwise(decisions):
        assert after.position in (view.ahead(move), view.position)
    with pytest.raises(NeurocadeError, match="not a Neurocade recording"):
        neurocade.load_recording(__file__)
