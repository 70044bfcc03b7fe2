"""Easy, medium and hard: a rival and its handicaps."""

import random
from typing import Any

from neurocade.game.controller import PLAYER, RIVAL, Controller, Seat, Thinking
from neurocade.game.core.config import Config, default_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Difficulty, find_game

DIFFICULTIES = ("easy", "medium", "hard")
SECOND_PERSON = "person"  # like those, it stands where a rival's name can
_SECTIONS = {RIVAL: "difficulty", PLAYER: "player_difficulty"}


def difficulties_of(config: Config, game: str, seat: Seat) -> tuple[str, ...]:
    """For an agent in this seat."""
    return DIFFICULTIES if game in config.tree[_SECTIONS[seat]] else ()


def read_difficulty(config: Config, game: str, name: str, seat: Seat = RIVAL) -> Difficulty:
    """`seat` is the agent's."""
    if name not in DIFFICULTIES:
        raise NeurocadeError(f"No difficulty is named '{name}'. Try: {', '.join(DIFFICULTIES)}.")
    return config.read(f"{_SECTIONS[seat]}.{game}.{name}", find_game(game).difficulty)


def ignored_settings(config: Config, game: str, name: str) -> list[str]:
    """A warning for each of the user's settings that this difficulty replaces with its own."""
    own, warnings = read_difficulty(config, game, name).course_settings(), []
    for key, value in (own | dict(find_game(game).versus)).items():
        source, given = config.sources.get(f"{game}.{key}"), config.tree[game][key]
        if source is None or given == value:
            continue
        # A settings file may be a copy of config.yaml, which asks for nothing.
        if source.startswith("--") or given != default_config().tree[game][key]:
            cause = f"{game}.{key}={given} is ignored, as the difficulty '{name}' makes it {value}."
            cure = f" Write: --set difficulty.{game}.{name}.{key}={given}" if key in own else ""
            warnings.append(f"{source}: {cause}{cure}")
    return warnings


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
