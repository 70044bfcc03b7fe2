"""One environment, as `gymnasium.make` gives it."""

import copy
import pickle
import random
import subprocess
import sys
import warnings

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import neurocade  # noqa: F401
from neurocade.ai.agents.networks import value_moves, workspace
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.game.agents import Agent
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import LEVELS, SOURCES
from neurocade.game.match import Match
from neurocade.game.spec import course_from

PACMAN, SNAKE = "Neurocade/PacMan-v0", "Neurocade/Snake-v0"
STRAIGHT, RIGHT, LEFT = range(3)
KINDS = [
    (PACMAN, {}),
    (PACMAN, {"senses": "grid", "level": "cottage", "ghosts": "easy", "rewards": "score"}),
    (PACMAN, {"rival": "random"}),
    (SNAKE, {}),
    (SNAKE, {"senses": "basic", "size": "8x6", "rewards": "starter"}),
    (SNAKE, {"senses": "grid", "level": "rooms"}),
    (SNAKE, {"rival": "greedy", "size": 10}),
    (SNAKE, {"rival": "random", "senses": "grid"}),
    (SNAKE, {"seat": "rival", "size": 6}),
    (PACMAN, {"seat": "rival", "rival": "random", "level": "tiny", "lives": 1}),
]


def game_of(env):
    return env.unwrapped._games.states[0]


def play(env, seed, choose):
    """Every step of one episode, after the reset's own (observation, info)."""
    steps = [env.reset(seed=seed)]
    while len(steps) == 1 or not (steps[-1][2] or steps[-1][3]):
        steps.append(env.step(choose(steps[-1][0], steps[-1][-1])))
    return steps


def by_chance(seed):
    chance = random.Random(seed)
    return lambda _, info: chance.randrange(len(info["action_mask"]))


def by_network(game, name):
    """The action whose row the network values most."""
    network = AgentRegistry().load(game, name).network

    def choose(observation, info):
        mask = info["action_mask"]
        rows = np.zeros((4, len(observation) // len(mask)), np.float32)
        rows[: len(mask)] = observation.reshape(len(mask), -1)
        legal = sum(int(is_legal) << action for action, is_legal in enumerate(mask))
        return value_moves(network, rows, legal, workspace(), np.zeros(4))

    return choose


@pytest.mark.parametrize(("name", "arguments"), KINDS)
def test_both_checkers_pass_without_a_warning(name, arguments):
    from stable_baselines3.common.env_checker import check_env as check_for_sb3

    env = gym.make(name, **arguments).unwrapped
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "The minimal resolution")  # of its own CNN, for a grid
        check_env(env, skip_render_check=True)
        check_for_sb3(env)


@pytest.mark.parametrize(("name", "arguments"), KINDS)
def test_observations_stay_in_their_space_and_terms_add_up(name, arguments):
    env = gym.make(name, **arguments)
    for observation, reward, _, _, info in play(env, 3, by_chance(3))[1:]:
        assert observation in env.observation_space
        assert reward == pytest.approx(sum(info["rewards"].values()))


@pytest.mark.parametrize(("name", "arguments"), KINDS)
def test_the_seed_and_the_actions_fix_the_episode_whatever_else_draws(name, arguments):
    def episodes(seed, noise):
        env, chance = gym.make(name, **arguments), by_chance(0)

        def choose(observation, info):
            random.seed(noise)
            np.random.seed(noise)
            return chance(observation, info)

        return [play(env, seed, choose), play(env, None, choose)]

    assert data_equivalence(episodes(5, 1), episodes(5, 2), exact=True)
    assert not data_equivalence(episodes(5, 1), episodes(6, 1))


def test_a_circling_snake_is_truncated_and_not_dead():
    *_, (_, reward, terminated, truncated, info) = steps = play(
        gym.make(SNAKE, rewards={"death": -1, "stall": -7}), 0, lambda *_: RIGHT
    )
    assert (len(steps) - 1, terminated, truncated) == (2 * 20 * 20, False, True)
    assert (reward, info["rewards"]["death"], info["score"]) == (-7, 0, 0)


def test_pacman_keeps_his_heading_at_a_wall_and_stalls_there():
    env = gym.make(PACMAN, ghosts="still")
    _, info = env.reset(seed=0)
    assert info["action_mask"].tolist() == [0, 1, 0, 1]
    assert env.unwrapped.action_masks().tolist() == [False, True, False, True]
    tile = game_of(env).pacman.tile
    env.step(Direction.DOWN)
    assert (game_of(env).pacman.tile, game_of(env).pacman.heading) == (tile - 1, Direction.LEFT)
    steps = play(env, 0, lambda *_: Direction.LEFT)
    assert steps[-1][2:4] == (False, True)
    assert (game_of(env).moves, game_of(env).hunger) == (len(steps) - 1, 600)


def test_snake_turns_as_it_faces():
    env, headings = gym.make(SNAKE), []
    env.reset(seed=0)
    for action in (STRAIGHT, RIGHT, RIGHT, LEFT, LEFT, LEFT):
        env.step(action)
        headings.append(Direction(game_of(env).snakes[0].heading).name)
    assert headings == ["RIGHT", "DOWN", "LEFT", "DOWN", "RIGHT", "UP"]


@pytest.mark.parametrize(
    ("name", "game", "level"), [(PACMAN, "pacman", "tiny"), (SNAKE, "snake", "8x8")]
)
def test_a_network_that_reads_the_rows_plays_the_game_that_eval_plays(name, game, level):
    course = course_from(load_config(assignments=[f"{game}.level={level}"]), game)
    expected = play_episode(course, 4, AgentRegistry().load(game, "ppo"))
    env = gym.make(name, level=level, rewards="score")
    steps = play(env, 4, by_network(game, "ppo"))
    assert expected.score > 20
    assert (steps[-1][4]["score"], game_of(env).moves) == (expected.score, expected.steps)
    assert steps[-1][4]["progress"] == pytest.approx(expected.progress)
    assert sum(step[1] for step in steps[1:]) == expected.score


@pytest.mark.parametrize(
    ("name", "game", "rival"), [(PACMAN, "pacman", "random"), (SNAKE, "snake", "greedy")]
)
def test_a_rival_plays_as_in_a_match(name, game, rival):
    class KeepsOn(Agent):
        def act(self, view):
            return Direction.LEFT if game == "pacman" else view.heading

    course, controller = (
        course_from(load_config(), game),
        AgentRegistry().load(game, rival, "rival"),
    )
    match = Match(course, 2, KeepsOn(), rival=controller)
    match.play_out()
    env, alone = gym.make(name, rival=rival), gym.make(name)
    for each in (env, alone):
        play(each, 2, lambda *_: Direction.LEFT if game == "pacman" else STRAIGHT)
    assert game_of(env) == match.state != game_of(alone)


def test_a_plug_in_can_be_the_rival(tmp_path):
    (tmp_path / "straight.py").write_text("def act(view): return view.heading")
    with gym.make(SNAKE, rival=tmp_path / "straight.py", size=8, rewards="result") as env:
        assert play(env, 0, lambda *_: RIGHT)[-1][1:3] == (1, True)


def test_unseeded_games_are_training_games():
    env = gym.make(SNAKE, senses="basic")
    seeds = []
    for seed in (None, 7, None, None):
        env.reset(seed=seed)
        seeds.append(int(env.unwrapped._games.episodes[0].seed))
    assert seeds.pop(1) == 7
    assert len(set(seeds)) == 3 and min(seeds) >= FIRST_TRAINING_SEED


@pytest.mark.parametrize("name", [PACMAN, SNAKE])
@pytest.mark.parametrize("fork", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_by_itself(name, fork):
    env = gym.make(name)
    env.reset(seed=1)
    twin = fork(env)
    assert data_equivalence([twin.step(1), twin.step(0)], [env.step(1), env.step(0)])


@pytest.mark.parametrize(
    ("arguments", "shape"),
    [
        ({"size": "8x6"}, (6, 8)),
        ({"size": (8, 6)}, (6, 8)),
        ({"size": np.int64(9)}, (9, 9)),
        ({"level": LEVELS / "snake" / "cross.txt"}, (22, 22)),
    ],
)
def test_the_grid_has_the_shape_of_the_board(arguments, shape):
    assert gym.make(SNAKE, senses="grid", **arguments).reset()[0].shape == (5, *shape)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        (PACMAN, {"senses": "basic"}, "Try: moves, grid"),
        (PACMAN, {"size": 10}, "is for Snake"),
        (PACMAN, {"ghosts": "mean"}, "'hunter'"),
        (PACMAN, {"level": "clasic"}, "Try: classic"),
        (PACMAN, {"rewards": "starter"}, "Try default, score"),
        (SNAKE, {"ghosts": "easy"}, "is for Pac-Man"),
        (SNAKE, {"size": 10, "level": "rooms"}, "not both"),
        (SNAKE, {"size": 3}, "4 to 64"),
        (SNAKE, {"size": (8, 8, 8)}, "not a size"),
        (SNAKE, {"rewards": {"fod": 1}}, "Try: food"),
        (SNAKE, {"rewards": {"food": float("nan")}}, "finite number"),
        (SNAKE, {"rewards": {"food": "1"}}, "finite number"),
        (SNAKE, {"rival": "gredy"}, "Try: greedy"),
        (SNAKE, {"rival": 5}, "5 is not an agent"),
        (SNAKE, {"level": 5}, "neither a name nor a path"),
        (SNAKE, {"lives": 1}, "`lives` is for Pac-Man"),
        (PACMAN, {"wrap": True}, "`wrap` is for Snake"),
        (PACMAN, {"lives": 0}, "lives: .* greater than or equal to 1"),
        (PACMAN, {"live": 1}, "no argument named `live`. Try: lives"),
        (PACMAN, {"mode": "orchard"}, "no mode named 'orchard'. Try: classic, time-attack, tour"),
        (PACMAN, {"mode": "tour", "senses": "grid"}, "levels differ in size"),
        (PACMAN, {"seat": "ghost"}, "Try: player, rival"),
        (PACMAN, {"seat": "rival", "senses": "grid"}, "ghosts has none named 'grid'"),
        (PACMAN, {"seat": "rival", "rival": "ghosts-dqn"}, "plays the ghosts"),
    ],
)
def test_a_bad_argument_is_named_with_its_cure(name, arguments, message):
    with pytest.raises(NeurocadeError, match=message):
        gym.make(name, **arguments)


@pytest.mark.parametrize("action", [3, -1, 1.5, None, "left", [0, 1], 2**70])
def test_a_bad_action_is_refused_and_moves_nothing(action):
    env = gym.make(SNAKE).unwrapped
    env.reset(seed=0)
    with pytest.raises(NeurocadeError, match="action"):
        env.step(action)
    assert game_of(env).moves == 0


def test_a_finished_game_asks_for_a_reset():
    env = gym.make(SNAKE)
    play(env, 0, lambda *_: STRAIGHT)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(STRAIGHT)


def test_registering_loads_no_engine_and_playing_loads_no_window():
    script = f"""
import sys, gymnasium, neurocade
assert {SNAKE!r} in gymnasium.registry and "numba" not in sys.modules
env = gymnasium.make({SNAKE!r}, senses="basic", render_mode="ansi")
env.reset(), env.step(0), env.render()
assert not {{"pygame", "torch"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=SOURCES, check=True)
