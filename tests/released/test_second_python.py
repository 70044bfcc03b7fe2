"""The Python functions of the second release give the same games."""

import pickle
import random
from itertools import product
from pathlib import Path

import gymnasium as gym
import pytest

import neurocade
from tests.released.commands import SAMPLES, episodes_of, second_copy
from tests.released.episodes import IDS
from tests.released.recorded import assert_as_released, checksum, digest

SMALL = {"pacman": {"level": "tiny", "lives": 1, "board": 5}, "snake": {"size": 6}}
RIVALS = {"pacman": "ghosts-dqn", "snake": "duel-neat"}


def hungry(view):
    if view.game == "snake":
        safe = [move for move in view.legal if not view.is_fatal(move)] or view.legal
        return min(safe, key=lambda move: view.distance(view.ahead(move), view.food))
    goals = [view.pacman] if view.ghost_index is not None else [*view.dots, *view.energizers]
    return min(
        view.legal,
        key=lambda move: min((view.distance(view.ahead(move), goal) for goal in goals), default=0),
    )


class Drunk:
    """It draws on the global generator, which `evaluate` seeds before each game."""

    def act(self, view):
        return view.legal[int(random.random() * len(view.legal))]


def agent_of(kind, game, name):
    if kind == "loaded":
        return neurocade.load_agent(second_copy(game, name), game)
    return {"path": second_copy(game, name), "function": hungry, "class": Drunk, None: None}[kind]


@pytest.mark.parametrize(
    ("agent", "rival"),
    [
        ("path", None),
        ("loaded", "loaded"),
        ("function", None),
        ("function", "path"),
        ("class", None),
        ("path", "function"),
        ("loaded", "class"),
    ],
)
@pytest.mark.parametrize("game", IDS)
def test_evaluate(game, agent, rival):
    player, other = agent_of(agent, game, "neat"), agent_of(rival, game, RIVALS[game])
    result = neurocade.evaluate(game, player, games=2, seed=3, rival=other, **SMALL[game])
    found = {"games": episodes_of(vars(result)), "mean": result.summary["score"]["mean"]}
    assert_as_released("second_python", f"{game} {agent} against {rival}", found)


@pytest.mark.parametrize("name", ["dqn", "graph", "neat", "random"])
@pytest.mark.parametrize("game", IDS)
def test_a_loaded_agent_in_an_environment(game, name):
    agent = neurocade.load_agent(name if name == "random" else second_copy(game, name), game=game)
    moves, valued = [], []
    with gym.make(IDS[game], **SMALL[game]) as env:
        env.reset(seed=4)
        agent.reset(4)
        while (view := env.unwrapped.view()).end == "playing" and len(moves) < 60:
            if name != "random":
                valued += [agent.values(view)[move] for move in view.legal]
            moves.append(agent.act(view))
            env.step(env.unwrapped.action_for(moves[-1]))
    # Divided, as a network's sums are rounded differently from one processor to the next.
    found = {"moves": digest(moves), "values": checksum([value / 10 for value in valued])}
    assert_as_released("second_python", f"{game} {name} loaded", found)


def facts_of(recording):
    decisions = [[view.position, view.score, move] for view, move in recording.decisions()]
    summary = [recording.game, recording.level, recording.seed, recording.score, recording.end]
    return {"summary": summary, "count": len(decisions), "decisions": digest(decisions)}


@pytest.mark.parametrize("has_rival", [False, True])
@pytest.mark.parametrize("game", IDS)
def test_a_game_that_evaluate_recorded(game, has_rival):
    rival = second_copy(game, RIVALS[game]) if has_rival else None
    agent = second_copy(game, "dqn")
    neurocade.evaluate(game, agent, games=1, rival=rival, record="games", **SMALL[game])
    [path] = Path("games").iterdir()
    case = f"{game} recorded {'with a rival' if has_rival else 'alone'}"
    assert_as_released("second_python", case, facts_of(neurocade.load_recording(path)))


@pytest.mark.parametrize("name", ["pacman-tour", "snake-orchard"])
def test_the_decisions_in_a_stored_recording(name):
    recording = neurocade.load_recording(SAMPLES / "modes" / f"{name}.replay")
    assert_as_released("second_python", name, facts_of(recording) | {"by": recording.players})


@pytest.mark.parametrize(
    ("game", "senses"), [*product(IDS, ["moves", "board", "grid"]), ("snake", "basic")]
)
def test_a_view_gives_the_environments_observation(game, senses):
    with gym.make(IDS[game], senses=senses, **SMALL[game]) as env:
        env.reset(seed=4)
        observation, view = env.step(1)[0], env.unwrapped.view()
    assert view.observation(senses).tolist() == observation.tolist()
    assert {view: "found"}[pickle.loads(pickle.dumps(view))] == "found"


def test_the_ghosts_choices_for_minimax():
    futures = []
    with gym.make(IDS["pacman"], level="cottage") as env:
        env.reset(seed=0)
        while (view := env.unwrapped.view()).end == "playing" and view.moves < 60:
            move = hungry(view)
            for reply in product(*view.ghost_moves(move)):
                after = view.simulate(move, ghosts=reply)
                futures.append([reply, after.lives, [ghost.position for ghost in after.ghosts]])
            env.step(move)
    assert_as_released("second_python", "minimax", [len(futures), digest(futures)])


def test_the_exported_names():
    names = "Evaluation ExplainedMove NeurocadeError Player RecordedGame save_agent"
    assert all(callable(getattr(neurocade, name)) for name in names.split())
    with pytest.raises(neurocade.NeurocadeError):
        neurocade.load_agent("nobody", "snake")
