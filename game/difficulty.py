"""Easy, medium and hard: a rival and its handicaps."""

import random
from typing import Any

from neurocade.game.controller import Controller, Thinking
from neurocade.game.core.config import Config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Difficulty, find_game

DIFFICULTIES = ("easy", "medium", "hard")
SECOND_PERSON = "person"  # like those, it stands where a rival's name can


def read_difficulty(config: Config, game: str, name: str) -> Difficulty:
    if name not in DIFFICULTIES:
        raise NeurocadeError(f"No difficulty is named '{name}'. Try: {', '.join(DIFFICULTIES)}.")
    return config.read(f"difficulty.{game}.{name}", find_game(game).difficulty)


class Lapsing:
    """An agent with a handicap: a share of its choices are random, though never a crash."""

    def __init__(self, agent: Controller, lapses: float) -> None:
        self.agent, self.lapses, self._random = agent, lapses, random.Random(0)

    def reset(self, seed: int) -> None:
        self._random.seed(f"lapses {seed}")
        if reset := getattr(self.agent, "reset", None):
            reset(seed)

    def act(self, view: Any) -> Direction | Thinking | None:
        if self._random.random() < self.lapses and (ways := view.safe):
            return Direction(self._random.choice(ways))
        return self.agent.act(view)
