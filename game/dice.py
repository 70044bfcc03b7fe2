"""The games' random generator (splitmix64). It lives in the state, so a copy carries it along."""

import numpy as np

from game.compiled import kernel
from game.errors import NeurocadeError
from game.records import Record

MAX_SEED = 2**63 - 1

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


def checked_seed(seed: int) -> int:
    if not 0 <= seed <= MAX_SEED:
        raise NeurocadeError(f"A seed cannot be {seed}. Use 0 to {MAX_SEED}.")
    return int(seed)


class Dice(Record):
    word: np.uint64


@kernel
def seed_dice(dice: Dice, seed: int) -> None:
    dice.word = np.uint64(seed)


@kernel
def roll(dice: Dice, sides: int) -> int:
    """A whole number from 0 to `sides` - 1."""
    dice.word += _GAMMA
    word = dice.word
    word = (word ^ (word >> np.uint64(30))) * _MIX_1
    word = (word ^ (word >> np.uint64(27))) * _MIX_2
    word ^= word >> np.uint64(31)
    return int(np.int64(word >> np.uint64(1))) % sides
