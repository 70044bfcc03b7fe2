"""Steps a second of the batched environments, beside a plain-Python Snake."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from typing import Any

import gymnasium
import numpy as np
from gymnasium import Env
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Box, Discrete

from neurocade.ai.bench.spec import bench_spec
from neurocade.ai.bench.timing import Figure, rate
from neurocade.ai.environments.envs import GameBatch
from neurocade.ai.seeds import FIRST_VALIDATION_SEED as SEED
from neurocade.ai.spec import find_role, find_senses, observations_of
from neurocade.game.core.config import Config
from neurocade.game.core.records import Array

GAMES_AT_ONCE, SHARED_GAMES = 1024, 8192
BOARD = "board"
STRETCH = 8  # steps between two looks at the clock
DRAWN = 64  # stretches of actions, drawn beforehand so that only the environments are timed
SETTLING = 16  # stretches, after which the games no longer start and end together
RATE = "steps/s"
STEPS = 64  # of one environment, between two looks at the clock

Cell = tuple[int, int]
HEADINGS = ((0, -1), (-1, 0), (0, 1), (1, 0))  # up, left, down, right
TURNS = (0, 3, 1)  # straight, right, left


class PlainSnake(Env[Array, Any]):
    """The baseline: Snake for Gymnasium as one usually writes it, in plain Python.

    It has the rules, the `basic` senses and the actions of Neurocade/Snake-v0 on an open board.
    """

    def __init__(self, side: int = 20) -> None:
        self.side = side
        self.observation_space, self.action_space = Box(0, 1, (14,), np.float32), Discrete(3)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Array, Any]:
        super().reset(seed=seed)
        middle = self.side // 2
        self.body = deque((middle - behind, middle) for behind in range(3))  # head first
        self.heading, self.score = 3, 0
        self._place_food()
        return self._observe(), {"score": 0}

    def step(self, action: int) -> tuple[Array, float, bool, bool, Any]:
        self.heading = (self.heading + TURNS[action]) % 4
        head = self._ahead(self.heading, 1)
        self.hunger += 1
        if self._is_danger(head):
            return self._observe(), -5.0, True, False, {"score": self.score}
        self.body.appendleft(head)
        eats, won = head == self.food, False
        if eats:
            self.score, won = self.score + 1, len(self.body) == self.side**2
            if not won:
                self._place_food()
        else:
            self.body.pop()
        stalled = self.hunger >= 2 * self.side**2
        return self._observe(), float(eats), won, stalled, {"score": self.score}

    def _place_food(self) -> None:
        self.food: Cell = self.body[0]
        self.hunger = 0
        while self.food in self.body:
            x, y = self.np_random.integers(self.side, size=2).tolist()
            self.food = x, y

    def _ahead(self, heading: int, cells: int) -> Cell:
        (x, y), (dx, dy) = self.body[0], HEADINGS[heading]
        return x + cells * dx, y + cells * dy

    def _is_danger(self, cell: Cell) -> bool:
        is_inside = 0 <= cell[0] < self.side and 0 <= cell[1] < self.side
        return not is_inside or (cell in self.body and cell != self.body[-1])

    def _observe(self) -> Array:
        (x, y), (food_x, food_y) = self.body[0], self.food
        dangers = [
            self._is_danger(self._ahead((self.heading + turn) % 4, cells))
            for cells in (1, 2)
            for turn in TURNS
        ]
        heading = [self.heading == way for way in range(4)]
        food = [food_x < x, food_x > x, food_y < y, food_y > y]
        return np.array(dangers + heading + food, np.float32)


def random_steps(env: Any) -> Callable[[], int]:
    """Make a function that takes random steps in one environment, and returns their number."""
    chance, renders = np.random.default_rng(SEED), env.render_mode
    drawn = cycle(chance.integers(env.action_space.n, size=(DRAWN, STEPS)).tolist())
    env.reset(seed=SEED)

    def play() -> int:
        for action in next(drawn):
            _, _, terminated, truncated, _ = env.step(action)
            if renders:
                env.render()
            if terminated or truncated:
                env.reset()
        return STEPS

    return play


def plain_steps() -> Callable[[], int]:
    return random_steps(gymnasium.make(EnvSpec("PlainSnake-v0", f"{__name__}:PlainSnake")))


def _senses(game: str) -> str:
    return find_senses(game, bench_spec(game).gym_senses).name


def batched_steps(
    config: Config, game: str, games: int = GAMES_AT_ONCE, **arguments: Any
) -> Callable[[], int]:
    """Make a function that steps a batch at random, and counts the steps that are no restart."""
    arguments.setdefault("senses", _senses(game))
    envs = GameBatch(game, games, config=config, **arguments)
    choices = envs.reset(seed=SEED)[1]["action_mask"].shape[1]
    drawn = cycle(np.random.default_rng(SEED).integers(choices, size=(DRAWN, STRETCH, games)))

    def play() -> int:
        steps = 0
        for actions in next(drawn):
            _, _, terminated, truncated, _ = envs.step(actions)
            steps += games - int(np.count_nonzero(terminated | truncated))
        return steps

    return play


def batch_rate(config: Config, game: str, seconds: float, **arguments: Any) -> float:
    return rate(settled(batched_steps(config, game, **arguments)), seconds)


def settled(play: Callable[[], int]) -> Callable[[], int]:
    """Play a batch until its games are no longer all at their start."""
    for _ in range(SETTLING):
        play()
    return play


def measure_environments(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    timed, senses = partial(batch_rate, config, game, seconds), _senses(game)
    batched, plain = timed(), rate(plain_steps(), seconds)
    yield Figure(game, f"{GAMES_AT_ONCE:,} games with {senses}", batched, RATE)
    yield Figure(game, "plain-Python Snake", plain, RATE)
    yield Figure(game, "batched over plain", batched / plain, "times")
    if BOARD not in [each.name for each in observations_of(find_role(game))]:
        return
    board = timed(senses=BOARD)
    yield Figure(game, f"{GAMES_AT_ONCE:,} games with {BOARD}", board, RATE)
    yield Figure(game, f"{BOARD} over {senses}", board / batched, "times")
    one, two = (timed(senses=BOARD, games=SHARED_GAMES, workers=count) for count in (1, 2))
    yield Figure(game, f"{SHARED_GAMES:,} games, two workers over one", two / one, "times")
