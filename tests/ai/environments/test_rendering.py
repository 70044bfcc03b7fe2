"""The three render modes."""

import signal
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pygame
import pytest
from gymnasium.utils.env_checker import check_env

import neurocade  # noqa: F401
from neurocade.ai.environments.envs import GameEnv
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import SOURCES

PACMAN, SNAKE = "Neurocade/PacMan-v0", "Neurocade/Snake-v0"


def test_the_checker_passes_in_every_mode():
    check_env(gym.make(SNAKE, size=6, senses="basic").unwrapped)


def test_text():
    env = gym.make(SNAKE, size="6x4", senses="basic", render_mode="ansi")
    env.reset(seed=0)
    env.unwrapped._games.states[0].food = 0
    env.step(1)
    assert env.render() == "*.....\n......\n..oo..\n...P..\nScore 0\n"
    env = gym.make(PACMAN, render_mode="ansi")
    env.reset(seed=0)
    *rows, facts = env.render().splitlines()
    assert [("".join(rows)).count(mark) for mark in "PGo."] == [1, 4, 4, 240]
    assert (len(rows), facts) == (31, "Score 0  Lives 3  Board 1")


@pytest.mark.parametrize("name", [PACMAN, SNAKE])
def test_frames_follow_the_game_to_its_end_and_suit_video_encoders(name):
    env = gym.make(name, render_mode="rgb_array", max_episode_steps=12)
    env.reset(seed=0)
    frames, over = [env.render()], False
    while not over:
        over = any(env.step(0 if name == SNAKE else 1)[2:4])
        frames.append(env.render())
    height, width, colours = frames[0].shape
    assert (height % 16, width % 16, colours, frames[0].dtype) == (0, 0, 3, np.uint8)
    assert all(np.any(frames[step] != frames[step + 1]) for step in range(5))


def test_a_batch_renders_each_game():
    envs = gym.make_vec(SNAKE, 2, senses="basic", render_mode="ansi")
    envs.reset(seed=0)
    single = gym.make(SNAKE, senses="basic", render_mode="ansi")
    single.reset(seed=1)
    assert envs.render()[0] != envs.render()[1] == single.render()


def test_the_game_outlives_its_window():
    with gym.make(SNAKE, senses="basic", render_mode="human") as env:
        env.reset(seed=0)
        picture = env.unwrapped._renderer._picture
        assert picture._window.title == "Neurocade - Snake - 0"
        pygame.event.post(pygame.Event(pygame.WINDOWCLOSE, window=picture._window))
        assert not env.step(0)[2] and not env.step(0)[2]
        assert picture._window is None


def test_an_unknown_mode_is_refused():
    with pytest.raises(NeurocadeError, match="Try: human, rgb_array, ansi"):
        GameEnv("snake", render_mode="film")


def test_a_new_level_gets_a_new_picture():
    env = gym.make(SNAKE, size=8, render_mode="rgb_array")
    env.reset()
    square = env.render().shape
    env.reset(options={"level": "16x8"})
    assert (square, env.render().shape) == ((640, 640, 3), (320, 640, 3))


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_a_new_process_finds_the_long_id_and_obeys_sigterm_with_its_window_open():
    script = f"""
import os, signal, time, gymnasium
gymnasium.make("neurocade:{SNAKE}", senses="basic", render_mode="human").reset()
os.kill(os.getpid(), signal.SIGTERM)
time.sleep(1)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=SOURCES).returncode == -signal.SIGTERM


def test_the_window_drops_the_events_that_nobody_reads(monkeypatch):
    with gym.make("Neurocade/PacMan-v0", level="tiny", render_mode="human") as env:
        env.reset(seed=0)
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_a))
        env.step(0)
        assert [event.key for event in pygame.event.get(pygame.KEYDOWN)] == [pygame.K_a]
        monkeypatch.setattr("neurocade.ai.environments.picture.UNREAD_SECONDS", 0.05)
        for _ in range(100):
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(1, 1)))
        env.step(0), env.step(0)
        assert not pygame.event.get(pygame.MOUSEMOTION)


def test_the_window_outlives_another_librarys_quit():
    script = """
import gymnasium, pygame
for name in ("Snake", "PacMan"):
    env = gymnasium.make(f"neurocade:Neurocade/{name}-v0", render_mode="human")
    env.reset(seed=0)
    for starts_again in (False, True):
        pygame.quit()
        if starts_again:
            pygame.init()
        env.step(0)
        assert env.unwrapped._renderer._picture._window.title.startswith("Neurocade")
    pygame.quit()
    env.close()
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=SOURCES).returncode == 0


def test_the_text_shows_every_apple():
    env = gym.make(SNAKE, senses="basic", mode="orchard", render_mode="ansi")
    env.reset(seed=0)
    assert env.render().count("*") == 5
