"""The native batch, against Gymnasium's own batch of single environments."""

import copy

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import neurocade
from neurocade.ai.bench.environments import STRETCH, PlainSnake, batched_steps
from neurocade.ai.environments.envs import GameBatch
from neurocade.game.core.config import default_config
from neurocade.game.core.errors import NeurocadeError

PACMAN, SNAKE = "Neurocade/PacMan-v0", "Neurocade/Snake-v0"


def both(name, **arguments):
    return [gym.make_vec(name, 3, mode, **arguments) for mode in (None, "sync")]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        (PACMAN, {"level": "tiny", "ghosts": "hunter"}),
        (PACMAN, {"level": "tiny", "senses": "grid", "max_episode_steps": 30}),
        (PACMAN, {"level": "tiny", "rival": "random", "max_episode_steps": 60}),
        (SNAKE, {"size": 6}),
        (SNAKE, {"size": 5, "senses": "basic", "rewards": "starter", "max_episode_steps": 6}),
        (SNAKE, {"size": 8, "senses": "grid", "rival": "random"}),
        (SNAKE, {"senses": "basic", "level": "random", "max_episode_steps": 90}),
    ],
)
def test_it_equals_single_environments_through_many_autoresets(name, arguments):
    native, plain = both(name, **arguments)
    assert isinstance(native, GameBatch)
    assert native.metadata["autoreset_mode"] == plain.metadata["autoreset_mode"]
    assert native.observation_space == plain.observation_space
    assert data_equivalence(native.reset(seed=10), plain.reset(seed=10), exact=True)
    native.action_space.seed(0)
    actions = [native.action_space.sample() for _ in range(200)]
    steps = [native.step(each) for each in actions]  # all kept, so no array may be reused
    assert data_equivalence(steps, [plain.step(each) for each in actions], exact=True)
    assert sum(np.sum(step[2] | step[3]) for step in steps) >= 3


@pytest.mark.parametrize(
    ("name", "arguments"),
    [(PACMAN, {"level": "tiny", "lives": 1}), (SNAKE, {"size": 5}), (SNAKE, {"seat": "rival"})],
)
def test_same_step_autoreset_equals_gymnasiums_with_any_workers(name, arguments):
    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    native = gym.make_vec(name, 3, workers=2, **mode, **arguments)
    plain = gym.make_vec(name, 3, "sync", mode, **arguments)
    assert data_equivalence(native.reset(seed=10), plain.reset(seed=10), exact=True)
    native.action_space.seed(0)
    ends = 0
    for _ in range(100):
        step = native.step(actions := native.action_space.sample())
        assert data_equivalence(step, plain.step(actions), exact=True)
        assert np.array_equal(native.action_masks(), plain.call("action_masks"))
        ends += "final_obs" in step[4]
    assert ends >= 3
    assert data_equivalence(copy.deepcopy(native).step(actions), native.step(actions))
    native.close()


def test_the_adapter_equals_stable_baselines3s_own_batch():
    from stable_baselines3.common.vec_env import DummyVecEnv

    arguments = {"size": 5, "senses": "basic", "max_episode_steps": 4}
    ours = neurocade.sb3_env("snake", 3, **arguments)
    theirs = DummyVecEnv([lambda: gym.make(SNAKE, **arguments)] * 3)
    assert ours.seed(5) == theirs.seed(5) and np.array_equal(ours.reset(), theirs.reset())
    cut_short = set()
    for actions in np.random.default_rng(0).integers(3, size=(40, 3)):
        (*step, infos), (*expected, expected_infos) = ours.step(actions), theirs.step(actions)
        assert data_equivalence(step, expected, exact=True)
        for ended, info, full in zip(step[2], infos, expected_infos, strict=True):
            assert ended == ("terminal_observation" in info)
            assert all(np.array_equal(info[key], full[key]) for key in info)
            cut_short.add(info.get("TimeLimit.truncated"))
    assert cut_short == {None, False, True}
    assert ours.has_attr("action_masks")
    assert np.array_equal(ours.env_method("action_masks"), theirs.env_method("action_masks"))


def test_a_mask_resets_only_some_games():
    results = []
    for envs in both(SNAKE, senses="grid", size=8):
        envs.reset(seed=[5, 9, 2])
        envs.step([0, 1, 2])
        observations, info = envs.reset(options={"reset_mask": np.array([False, True, False])})
        results.append((observations, info["_score"], envs.step([1, 1, 1])))
    assert data_equivalence(*results, exact=True)


def test_unseeded_games_differ_and_episode_statistics_work():
    envs = gym.make_vec(SNAKE, 8, senses="grid", rewards={"step": 2})
    envs = gym.wrappers.vector.RecordEpisodeStatistics(envs)
    assert len(np.unique(envs.reset()[0], axis=0)) > 1
    for _ in range(10):
        info = envs.step(np.zeros(8, np.int32))[4]
    assert info["episode"]["r"].tolist() == [20] * 8


def test_bad_input_is_refused():
    with pytest.raises(NeurocadeError, match="num_envs cannot be 0"):
        gym.make_vec(SNAKE, 0)
    for arguments, message in (
        ({"workers": 0}, "workers cannot be 0"),
        ({"worker": 2}, "Try: workers"),
        ({"autoreset_mode": "never"}, "Try: NextStep, SameStep"),
    ):
        with pytest.raises(NeurocadeError, match=message):
            gym.make_vec(SNAKE, 2, **arguments)
    envs = gym.make_vec(SNAKE, 2, senses="basic")
    with pytest.raises(gym.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(NeurocadeError, match="each of the 2 games"):
        envs.reset(seed=[1])
    with pytest.raises(NeurocadeError, match="seed cannot be -4"):
        envs.reset(seed=[1, -4])
    envs.reset()
    for actions, message in (([0], r"shape \(2,\)"), ([0, 3], "cannot be 3"), ([0, -2], "be -2")):
        with pytest.raises(NeurocadeError, match=message):
            envs.step(actions)


def test_the_benchmark_leaves_out_restarts():
    play = batched_steps(default_config(), "snake", 50)
    assert play() == 50 * STRETCH  # the wall is further off
    assert 0.9 < sum(play() for _ in range(40)) / (40 * 50 * STRETCH) < 1


def test_the_benchmarks_yardstick_plays_the_same_game():
    ours, plain = gym.make(SNAKE, senses="basic", size=6), PlainSnake(6)
    chance, eaten = np.random.default_rng(0), 0
    for seed in range(30):
        observation, over = ours.reset(seed=seed)[0], False
        plain.reset(seed=seed)
        while not over:
            plain.food = divmod(int(ours.unwrapped._games.states[0].food), 6)[::-1]
            assert plain._observe().tolist() == observation.tolist()
            action = int(np.argmin(observation[:3] + chance.random(3)))  # safe, if any is
            observation, _, terminated, truncated, info = ours.step(action)
            assert plain.step(action)[2:] == (terminated, truncated, {"score": info["score"]})
            over = terminated or truncated
        eaten += info["score"]
    assert eaten > 60
