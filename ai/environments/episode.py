"""What an environment keeps about a game, beside its state."""

from typing import NamedTuple

from game.dice import Dice
from game.records import Record


class Episode(Record):
    seed: int
    is_seed_given: bool  # and not yet played
    later_seeds: Dice
    steps: int
    score: int  # before the move
    happened: int  # the last move's events
    over: bool


class Standing(NamedTuple):
    score: int
    progress: float
    stalled: bool
    legal: int  # a bit for each action
