"""The difficulties, from novice to master: each is an agent and its handicaps."""

import random
from copy import copy
from dataclasses import replace
from typing import Any

from neurocade.game.agents import Agent, Explanation, Wrapper
from neurocade.game.controller import PLAYER, RIVAL, THINKING, Seat, Thinking
from neurocade.game.core.config import STORED, Config, default_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Difficulty, find_game

DIFFICULTIES = ("novice", "easy", "casual", "medium", "tough", "hard", "expert", "master")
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


class Lapsing(Wrapper):
    """An agent with a handicap: a share of its choices are random, though never a crash."""

    def __init__(self, agent: Agent, lapses: float) -> None:
        super().__init__(agent)
        self.described(handicap=f"{lapses:.0%} at random" if lapses else "")
        self.lapses, self._random = lapses, random.Random(0)
        self._has_lapsed = self._is_waiting = False

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._random.seed(f"lapses {seed}")
        self._is_waiting = False

    def act(self, view: Any) -> Direction | Thinking | None:
        # One draw for each question, however often a slow agent is asked it.
        lapse = None if self._is_waiting else self._lapse(view, self._random)
        answer = self.agent.act(view) if lapse is None else lapse
        self._has_lapsed, self._is_waiting = lapse is not None, answer is THINKING
        return answer

    def explain(self, view: Any, move: Direction | None) -> Explanation:
        """At a lapse the agent was not asked, so its latest plan is about another moment."""
        if not self._has_lapsed:
            return self.agent.explain(view, move)
        return replace(self.agent.foresee(view) or Explanation(view, move), move=move)

    def foresee(self, view: Any) -> Explanation | None:
        foreseen, lapse = self.agent.foresee(view), self._lapse(view, copy(self._random))
        return replace(foreseen, move=lapse) if foreseen and lapse is not None else foreseen

    def _lapse(self, view: Any, chance: random.Random) -> Direction | None:
        if chance.random() < self.lapses and (ways := view.safe):
            return Direction(chance.choice(ways))
        return None
