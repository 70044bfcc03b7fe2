"""The ways in which a learner strays from its best move while it plays for experience."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array

GREEDY = -1
DROWNING = 1e9  # a temperature at which the Q-values no longer matter


class Exploration(ABC):
    """A way to explore. Its chance is drawn beforehand, so that compiled code needs none."""

    # The kernel (one step's draw, the legal moves as bits, the best move, the values) -> a move.
    pick: ClassVar[Kernel]

    @abstractmethod
    def draws(self, steps: int, random_share: float, generator: np.random.Generator) -> Array:
        """Returns a draw for each step. About `random_share` of them give a random move."""


@kernel
def _best_or_numbered(number: int, legal: int, best: int, values: Array) -> int:
    """Takes the legal move of this number. The count wraps around."""
    if number == GREEDY or not legal:
        return best
    way = 0
    while True:
        if legal >> way & 1:
            if number == 0:
                return way
            number -= 1
        way = (way + 1) % 4


class EpsilonGreedy(Exploration):
    """This exploration takes the best move, except when it takes a random one."""

    pick = staticmethod(_best_or_numbered)

    def draws(self, steps: int, random_share: float, generator: np.random.Generator) -> Array:
        numbers = generator.integers(12, size=steps)  # 12 divides evenly among 1 to 4 legal moves
        return np.where(generator.random(steps) < random_share, numbers, GREEDY)


@kernel
def _best_with_noise(noise: Array, legal: int, best: int, values: Array) -> int:
    chosen = 0
    for way in range(1, 4):
        if values[way] + noise[way] > values[chosen] + noise[chosen]:
            chosen = way
    return chosen


@dataclass(frozen=True)
class Softmax(Exploration):
    """This exploration draws from a softmax over the Q-values, by adding Gumbel noise."""

    temperature: float

    pick = staticmethod(_best_with_noise)

    def draws(self, steps: int, random_share: float, generator: np.random.Generator) -> Array:
        is_random = generator.random((steps, 1)) < random_share
        return generator.gumbel(size=(steps, 4)) * np.where(is_random, DROWNING, self.temperature)
