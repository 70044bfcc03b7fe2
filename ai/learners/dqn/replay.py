"""Experience replay, uniform or prioritized."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from neurocade.ai.learners.dqn.settings import QSettings
from neurocade.ai.learners.dqn.sum_tree import SumTree
from neurocade.game.core.records import Array

LEAST_ERROR = 0.01  # so that every transition can still be drawn


class Transitions(NamedTuple):
    senses: Array  # (n, 2, 4, senses): before the move, and n steps later
    legal: Array  # (n, 2), as bits
    moves: Array
    returns: Array  # the discounted reward of those steps
    discounts: Array  # for the later value; 0 after a death or a win


class Replay:
    def __init__(
        self, settings: QSettings, shape: tuple[int, ...], dtype: DTypeLike = np.float32
    ) -> None:
        """`shape` and `dtype` are those of one position's senses."""
        size = settings.replay
        self._exponent = settings.priority_exponent if settings.prioritized else 0.0
        self._importance = settings.importance_exponent
        self._tree, self._new_priority = SumTree(size), 1.0
        self._held = Transitions(
            np.zeros((size, 2, *shape), dtype),
            np.zeros((size, 2), np.int64),
            np.zeros(size, np.int64),
            np.zeros(size, np.float32),
            np.zeros(size, np.float32),
        )

    def __len__(self) -> int:
        return len(self._tree)

    def add(self, transitions: Transitions) -> None:
        slots = self._tree.add(np.full(len(transitions.moves), self._new_priority))
        for held, new in zip(self._held, transitions, strict=True):
            held[slots] = new

    def sample(
        self, count: int, generator: np.random.Generator
    ) -> tuple[Array, Transitions, Array]:
        """Slots, their transitions, and importance weights whose mean is 1."""
        slots = self._tree.sample(count, generator)
        weights = self._tree.priorities(slots) ** -self._importance
        batch = Transitions(*(held[slots] for held in self._held))
        return slots, batch, (weights / weights.mean()).astype(np.float32)

    def learn_from(self, slots: Array, errors: Array) -> None:
        """New transitions get the highest priority of the latest batch, so each is seen soon."""
        priorities = (np.abs(errors, dtype=np.float64) + LEAST_ERROR) ** self._exponent
        self._tree.update(slots, priorities)
        self._new_priority = float(priorities.max())
