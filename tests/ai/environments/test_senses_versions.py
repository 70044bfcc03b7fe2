"""`senses_version`, which gives outside learners what the shipped agents see."""

import gymnasium as gym
import numpy as np
import pytest

import neurocade
from neurocade import NeurocadeError
from neurocade.ai.agents.agent_file import load_any_agent
from neurocade.game.games import GAMES

COURSES = {"pacman": {"level": "tiny", "lives": 1, "ghosts": "hunter"}, "snake": {"size": 6}}


@pytest.mark.parametrize("game", COURSES)
def test_an_exported_agent_plays_its_own_game_on_the_environment(game, cli, tmp_path):
    import onnxruntime

    assert cli("export", game, "dqn", "--out", tmp_path / "dqn.onnx").status == 0
    session = onnxruntime.InferenceSession(tmp_path / "dqn.onnx")
    env = gym.make(GAMES[game].environment, senses_version=2, **COURSES[game])
    (observation, info), is_over = env.reset(seed=3), False
    while not is_over:
        assert observation in env.observation_space
        assert np.array_equal(observation, env.unwrapped.view().observation("moves", 2))
        [values] = session.run(None, {session.get_inputs()[0].name: observation[None]})[0]
        action = np.where(info["action_mask"], values, -np.inf).argmax()
        observation, _, terminated, truncated, info = env.step(action)
        is_over = terminated or truncated
    [expected] = neurocade.evaluate(game, "dqn", games=1, seed=3, **COURSES[game]).episodes
    assert info["score"] == expected["score"] > 0


def test_senses_with_no_such_version_keep_their_newest_and_a_future_one_is_refused():
    def space(**arguments):
        return gym.make("Neurocade/Snake-v0", **arguments).observation_space

    assert space(senses_version=2) != space(senses_version=1) == space()
    assert space(senses="basic", senses_version=2) == space(senses="basic")
    duel = {"senses": "board", "rival": "greedy"}
    assert space(senses_version=2, **duel) != space(**duel)
    for version in (0, 3, "2"):
        with pytest.raises(NeurocadeError, match=r"senses_version cannot be .*Use 1 to 2"):
            space(senses_version=version)


def test_a_model_that_learned_on_version_2_imports_with_or_without_the_flag(cli, tmp_path):
    from stable_baselines3 import DQN

    env = neurocade.sb3_env("snake", 1, size=6, senses_version=2)
    model = DQN("MlpPolicy", env, buffer_size=10, seed=0)
    model.save(tmp_path / "model.zip")
    words = "import", tmp_path / "model.zip", "--game", "snake", "--out"
    for name, flags in (("found", []), ("told", ["--senses-version", 2])):
        assert cli(*words, tmp_path / f"{name}.safetensors", *flags).status == 0
        assert load_any_agent(tmp_path / f"{name}.safetensors").info.senses_version == 2
    assert cli(*words, tmp_path / "wrong.safetensors", "--senses-version", 1).status != 0
    agent = neurocade.load_agent(tmp_path / "told.safetensors", "snake")
    single = gym.make("Neurocade/Snake-v0", size=6, senses_version=2).unwrapped
    for seed in range(5):
        action = model.predict(single.reset(seed=seed)[0], deterministic=True)[0]
        assert single.action_for(agent.act(single.view())) == action
