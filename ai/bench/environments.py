"""Steps a second of the batched environments on one core, beside a plain-Python Snake."""

from collections.abc import Callable, Iterator
from itertools import cycle

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec

from neurocade.ai.bench.figure import Figure, rate
from neurocade.ai.environments.envs import GameBatch
from neurocade.ai.seeds import FIRST_VALIDATION_SEED as SEED
from neurocade.game.core.config import Config

GAMES_AT_ONCE = 1024
STRETCH = 8  # steps between two looks at the clock
TAPES = 64  # stretches of actions, drawn beforehand so that only the environments are timed
SETTLING = 16  # stretches, after which the games no longer start and end together
RATE = "steps/s"
SENSES = {"pacman": "moves", "snake": "basic"}


def plain_steps() -> Callable[[], int]:
    """Each call makes random steps, and returns their number."""
    env = gymnasium.make(EnvSpec("PlainSnake-v0", "neurocade.ai.bench.plain_snake:PlainSnake"))
    tapes = cycle(np.random.default_rng(SEED).integers(3, size=(TAPES, GAMES_AT_ONCE)).tolist())
    env.reset(seed=SEED)

    def play() -> int:
        for action in next(tapes):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return GAMES_AT_ONCE

    return play


def batched_steps(config: Config, game: str, games: int = GAMES_AT_ONCE) -> Callable[[], int]:
    """As `plain_steps`. The step on which a game starts again is no move, and does not count."""
    envs = GameBatch(game, games, senses=SENSES[game], config=config)
    choices = envs.reset(seed=SEED)[1]["action_mask"].shape[1]
    tapes = cycle(np.random.default_rng(SEED).integers(choices, size=(TAPES, STRETCH, games)))

    def play() -> int:
        steps = 0
        for actions in next(tapes):
            _, _, terminated, truncated, _ = envs.step(actions)
            steps += games - int(np.count_nonzero(terminated | truncated))
        return steps

    return play


def measure_environments(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    play = batched_steps(config, game)
    for _ in range(SETTLING):
        play()
    batched, plain = rate(play, seconds), rate(plain_steps(), seconds)
    yield Figure(game, f"{GAMES_AT_ONCE:,} games with {SENSES[game]}", batched, RATE)
    yield Figure(game, "plain-Python Snake", plain, RATE)
    yield Figure(game, "batched over plain", batched / plain, "times")
