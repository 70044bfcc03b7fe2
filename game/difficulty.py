"""Easy, medium and hard: a rival and its handicaps."""

import random
from typing import Any

from pydantic import Field, field_validator

from game.config import Config, Settings
from game.controller import Controller, Thinking
from game.course import Course, course_from
from game.directions import NONE, Direction
from game.errors import NeurocadeError
from game.pacman.state import GHOST_STYLES
from game.shelf import is_python
from game.snake.state import FREE

DIFFICULTIES = ("easy", "medium", "hard")
SECOND_PERSON = "person"  # like those, it stands where a rival's name can


class Difficulty(Settings):
    agent: str
    lapses: float = Field(ge=0, le=1)
    ghosts: str = "normal"  # these three are Pac-Man's
    board: int = Field(1, ge=1, le=255)
    lives: int = Field(3, ge=1, le=99)

    @field_validator("agent")
    @classmethod
    def _runs_no_python(cls, agent: str) -> str:
        if is_python(agent):
            raise ValueError("a setting cannot run Python. Give the file to --rival")
        return agent

    @field_validator("ghosts")
    @classmethod
    def _is_a_style(cls, ghosts: str) -> str:
        if ghosts not in GHOST_STYLES:
            raise ValueError(f"no ghost style is named '{ghosts}'. Try: {', '.join(GHOST_STYLES)}")
        return ghosts

    def course(self, config: Config, game: str) -> Course:
        """Pac-Man wins by clearing one board."""
        terms = {f"pacman.{key}": getattr(self, key) for key in ("ghosts", "board", "lives")}
        terms["pacman.boards_to_win"] = 1
        return course_from(config.updated(terms, "the difficulty"), game).with_rival()


def read_difficulty(config: Config, game: str, name: str) -> Difficulty:
    if name not in DIFFICULTIES:
        raise NeurocadeError(f"No difficulty is named '{name}'. Try: {', '.join(DIFFICULTIES)}.")
    return config.read(f"difficulty.{game}.{name}", Difficulty)


class Lapsing:
    """An agent whose mind wanders: a share of its choices are random, though never a crash."""

    def __init__(self, agent: Controller, lapses: float) -> None:
        self.agent, self.lapses, self._random = agent, lapses, random.Random(0)

    def reset(self, seed: int) -> None:
        self._random.seed(f"lapses {seed}")
        if reset := getattr(self.agent, "reset", None):
            reset(seed)

    def act(self, view: Any) -> Direction | Thinking | None:
        if self._random.random() < self.lapses and (ways := _open_ways(view)):
            return self._random.choice(ways)
        return self.agent.act(view)


def _open_ways(view: Any) -> list[Direction]:
    ways: list[Direction] = view.legal
    if view.game != "snake":
        return ways
    ahead = view.level.layout.neighbour[view.state.snakes[0].head]
    return [way for way in ways if ahead[way] != NONE and view.state.owner[ahead[way]] == FREE]
