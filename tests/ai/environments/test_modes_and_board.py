import gymnasium as gym
import numpy as np
import pytest

import neurocade
from neurocade.ai.spec import find_senses

IDS = {"pacman": "Neurocade/PacMan-v0", "snake": "Neurocade/Snake-v0"}


@pytest.mark.parametrize(
    ("game", "arguments"),
    [
        ("pacman", {"mode": "time-attack"}),
        ("pacman", {"mode": "tour", "lives": 1, "board": 9}),
        ("snake", {"mode": "time-attack", "size": 12}),
        ("snake", {"mode": "orchard", "size": 6}),
    ],
)
def test_a_mode_gives_the_game_that_eval_gives(game, arguments):
    env, agent = gym.make(IDS[game], **arguments).unwrapped, neurocade.load_agent("neat", game)
    expected = neurocade.evaluate(game, "neat", games=1, seed=3, **arguments).episodes[0]
    classic = neurocade.evaluate(game, "neat", games=1, seed=3, **arguments | {"mode": "classic"})
    assert expected != classic.episodes[0]
    for _ in range(2):  # a restart keeps the mode
        env.reset(seed=3)
        is_over = False
        while not is_over:
            observation, _, *ends, info = env.step(env.action_for(agent.act(env.view())))
            is_over = any(ends)
        assert (info["score"], info["progress"]) == (expected["score"], expected["progress"])
        assert np.array_equal(observation, env.view().observation("moves"))


@pytest.mark.parametrize("game", IDS)
def test_board_is_what_the_graph_network_sees(game):
    batch = gym.make_vec(IDS[game], 3, senses="board", workers=2)
    senses, games = find_senses(game, "board"), batch.unwrapped.games
    first, _ = batch.reset(seed=2_000_000)
    batch.action_space.seed(0)
    for _ in range(150):
        observations, *_ = batch.step(batch.action_space.sample())
        for index, observation in enumerate(observations):
            view = games.view(index)
            assert np.array_equal(observation, senses.read(view.state, view.level)[0])
    assert observations in batch.observation_space and (observations != first).any()


def test_board_ends_with_the_terrain_of_each_cell():
    env = gym.make(IDS["pacman"], senses="board").unwrapped
    env.reset(seed=0)
    for _ in range(10):
        observation, *_ = env.step(1)
    view, (width, height, _, x, y) = env.view(), observation[:5].tolist()
    terrain = observation[-width * height :].reshape(height, width)
    dots = {(x, y) for y, x in np.argwhere(terrain == env.labels.index("dot")).tolist()}
    assert (width, height, (x, y)) == (view.width, view.height, view.position)
    assert dots == set(view.dots) and len(dots) < 240
