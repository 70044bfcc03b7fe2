"""Easy, medium and hard: a rival and its handicaps."""

import random
from typing import Any

from neurocade.game.controller import PLAYER, RIVAL, Controller, Seat, Thinking
from neurocade.game.core.config import STORED, Config, default_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Difficulty, find_game

DIFFICULTIES = ("easy", "medium", "hard")
SECOND_PERSON = "person"  # like those, it stands where a rival's name can
_SECTIONS = {RIVAL: "difficulty", PLAYER: "player_difficulty"}


def difficulties_of(config: Config, game: str, seat: Seat) -> tuple[str, ...]:
    """The names of the difficulties at which an agent can take this seat."""
    return DIFFICULTIES if game in config.tree[_SECTIONS[seat]] else ()


def _is_asked_for(config: Config, key: str) -> bool:
    """Whether the user gave this setting for this run, in a flag or in a settings file.

    A choice that the menu remembers was made for another game. A settings file may be a copy of
    config.yaml, so a default value in one asks for nothing.
    """
    if config.is_from_flag(key):
        return True
    return config.sources.get(key) != STORED and config.value(key) != default_config().value(key)


def read_difficulty(config: Config, game: str, name: str, seat: Seat = RIVAL) -> Difficulty:
    """The named difficulty of an agent in `seat`. The user's own settings win over its values."""
    if name not in DIFFICULTIES:
        raise NeurocadeError(f"No difficulty is named '{name}'. Try: {', '.join(DIFFICULTIES)}.")
    section = f"{_SECTIONS[seat]}.{game}.{name}"
    difficulty = config.read(section, find_game(game).difficulty)
    own = {
        key
        for key in difficulty.course_settings()
        if _is_asked_for(config, f"{game}.{key}") and not config.is_from_flag(f"{section}.{key}")
    }
    settings = config.read(game, find_game(game).settings)
    return difficulty.model_copy(update=settings.model_dump(include=own))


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
