"""The ladder: who the opponent at each difficulty is, and the scale of the ratings."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from neurocade.game.controller import RIVAL, Seat
from neurocade.game.core.config import Config, Settings, default_config
from neurocade.game.core.definitions import definitions
from neurocade.game.difficulty import DIFFICULTIES, read_difficulty

TEN_TO_ONE = 400  # Elo's scale: a lead of so many points wins ten games for each that it loses

Colour = Annotated[str, Field(pattern="^#[0-9a-f]{6}$")]


class Face(Settings):
    """The features that the window draws on the game's own head: a ghost, a snake or Pac-Man."""

    colour: Colour
    trim: Colour  # of what it wears
    eyes: Literal["wide", "sleepy", "round", "narrow", "angry"]
    mouth: Literal["open", "smile", "flat", "smirk", "fangs"]
    wears: Literal["nothing", "cap", "bow", "glasses", "mask", "helmet", "horns", "crown"]


class Opponent(Settings):
    """One rung of the ladder, as a player meets it."""

    difficulty: str
    name: str
    face: Face
    rating: int
    plays: str  # a sentence on how it plays
    weakness: str  # and one on where it is weak

    @property
    def title(self) -> str:
        """Its name with its difficulty, which is what its high scores are kept under."""
        return f"{self.name} ({self.difficulty})"


@cache
def ladder_of(game: str, seat: Seat = RIVAL) -> dict[str, Opponent]:
    """The opponents that can take this seat, by difficulty, from the weakest. There may be none."""
    rungs = definitions("opponents").get(game, {}).get(seat, {})
    return {name: Opponent(difficulty=name, **rungs[name]) for name in DIFFICULTIES if rungs}


def stand_in_ratings(game: str, seat: Seat = RIVAL) -> dict[str, int]:
    """The players that took a person's place against this seat's ladder, to rate it."""
    return dict(definitions("opponents")[game][seat]["stand_ins"])


def is_as_rated(config: Config, game: str, difficulty: str, seat: Seat = RIVAL) -> bool:
    """Whether these settings leave an opponent, its handicaps and its lives as they were rated."""
    shipped = read_difficulty(default_config(), game, difficulty, seat)
    return read_difficulty(config, game, difficulty, seat) == shipped


def win_chance(rating: float, other: float) -> float:
    """The share of the games that a player of the first rating is expected to win."""
    return float(1 / (1 + 10 ** ((other - rating) / TEN_TO_ONE)))
