"""Sampling in proportion to priority, in logarithmic time (Schaul et al., 2016)."""

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array


@kernel
def _assign(nodes: Array, slots: Array, priorities: Array) -> None:
    """Sums are made afresh from both children, so rounding errors never build up."""
    for index in range(len(slots)):
        node = len(nodes) // 2 + slots[index]
        nodes[node] = priorities[index]
        while node > 1:
            node //= 2
            nodes[node] = nodes[2 * node] + nodes[2 * node + 1]


@kernel
def _find(nodes: Array, masses: Array, slots: Array) -> None:
    """Never enters an empty branch, whatever rounding has done to the mass."""
    leaves = len(nodes) // 2
    for index in range(len(masses)):
        node, mass = 1, masses[index]
        while node < leaves:
            node *= 2
            if mass >= nodes[node] and nodes[node + 1] > 0:
                mass -= nodes[node]
                node += 1
        slots[index] = node - leaves


class SumTree:
    """A ring of priorities. Its length is what it holds; when full it overwrites the oldest."""

    def __init__(self, capacity: int) -> None:
        if capacity < 1:
            raise ValueError("a SumTree holds at least one priority")
        self.capacity, self._added = capacity, 0
        self._leaves = 1 << (capacity - 1).bit_length()
        self._nodes = np.zeros(2 * self._leaves)  # node n has children 2n and 2n + 1; 1 is the root

    def __len__(self) -> int:
        return min(self._added, self.capacity)

    @property
    def total(self) -> float:
        return float(self._nodes[1])

    def priorities(self, slots: Array) -> Array:
        return np.take(self._nodes, self._leaves + slots)

    def add(self, priorities: Array) -> Array:
        """Returns the slots that they went to."""
        slots = np.arange(self._added, self._added + len(priorities)) % self.capacity
        self._set(slots, priorities)
        self._added += len(priorities)
        return slots

    def update(self, slots: Array, priorities: Array) -> None:
        if len(slots) and not 0 <= slots.min() <= slots.max() < len(self):
            raise IndexError("that slot is not in use")
        self._set(slots, priorities)

    def find(self, masses: Array) -> Array:
        """For each mass from 0 to `total`, the slot in whose share it lies."""
        if self.total == 0:
            raise ValueError("there is nothing to sample")
        slots = np.empty(len(masses), np.int64)
        _find(self._nodes, np.maximum(masses, 0.0), slots)
        return slots

    def sample(self, count: int, generator: np.random.Generator) -> Array:
        """One slot from each of `count` equal stretches of the total."""
        return self.find((np.arange(count) + generator.random(count)) * (self.total / count))

    def _set(self, slots: Array, priorities: Array) -> None:
        priorities = np.asarray(priorities, np.float64)
        if len(priorities) != len(slots) or not np.all((priorities >= 0) & (priorities < np.inf)):
            raise ValueError("each slot needs one priority, finite and not negative")
        _assign(self._nodes, slots, priorities)
