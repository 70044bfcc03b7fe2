"""The games' random generator (splitmix64). It lives in the state, so a copy carries it along."""

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Record

MAX_SEED = 2**63 - 1

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


def checked_seed(seed: int) -> int:
    if not 0 <= seed <= MAX_SEED:
        raise NeurocadeError(f"A seed cannot be {seed}. Use 0 to {MAX_SEED}.")
    return int(seed)


class Rng(Record):
    """The state of a splitmix64 generator."""

    word: np.uint64


@kernel
def seed_rng(rng: Rng, seed: int) -> None:
    rng.word = np.uint64(seed)


@kernel
def random_below(rng: Rng, count: int) -> int:
    """A whole number from 0 to `count` - 1."""
    rng.word += _GAMMA
    word = rng.word
    word = (word ^ (word >> np.uint64(30))) * _MIX_1
    word = (word ^ (word >> np.uint64(27))) * _MIX_2
    word ^= word >> np.uint64(31)
    return int(np.int64(word >> np.uint64(1))) % count
