"""What an environment keeps about a game, beside its state."""

from typing import NamedTuple

from neurocade.game.core.records import Record
from neurocade.game.core.rng import Rng


class Episode(Record):
    seed: int
    is_seed_given: bool  # and not yet played
    later_seeds: Rng
    steps: int
    score: int  # before the move
    happened: int  # the last move's events
    over: bool


class Standing(NamedTuple):
    score: int
    progress: float
    stalled: bool
    legal: int  # a bit for each action
