"""`sb3_env` answers as Stable-Baselines3's own vector environments do."""

import pytest

import neurocade
from neurocade import NeurocadeError


def test_attributes_are_those_of_one_game():
    envs = neurocade.sb3_env("snake", 3, senses="basic")
    assert envs.get_attr("action_space") == [envs.action_space] * 3
    assert envs.get_attr("observation_space", 1) == [envs.observation_space]
    assert envs.metadata["render_fps"] == 9


def test_every_render_mode_renders():
    frames = {}
    for mode in ("rgb_array", "ansi"):
        envs = neurocade.sb3_env("snake", 2, senses="basic", size=6, render_mode=mode)
        envs.reset()
        frames[mode] = envs.render()
    assert frames["rgb_array"].shape == (1280, 640, 3) and "Score 0" in frames["ansi"]


def test_each_game_gets_its_own_options():
    envs = neurocade.sb3_env("snake", 3, senses="basic", render_mode="ansi")
    envs.set_options([{"level": "6x6"}, {"level": "8x5"}, {}])
    envs.reset()
    for _ in range(2):
        assert [len(frame.split()[0]) for frame in envs.get_images()] == [6, 8, 20]
        for _ in range(30):  # every game ends and starts again, on its own level
            envs.step([0, 0, 0])
    envs.set_options([{"level": "nowhere"}, {}, {}])
    with pytest.raises(NeurocadeError, match="nowhere"):
        envs.reset()
