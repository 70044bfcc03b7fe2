"""Experience replay, uniform or prioritized (Schaul et al., 2016), over a sum tree."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array


@kernel
def _assign(nodes: Array, slots: Array, priorities: Array) -> None:
    """Set priorities. Sums are made afresh from both children, so no rounding builds up."""
    for index in range(len(slots)):
        node = len(nodes) // 2 + slots[index]
        nodes[node] = priorities[index]
        while node > 1:
            node //= 2
            nodes[node] = nodes[2 * node] + nodes[2 * node + 1]


@kernel
def _find(nodes: Array, masses: Array, slots: Array) -> None:
    """Find each mass's slot. It enters no empty branch, whatever rounding has done."""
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
    """A sum tree samples by priority, in logarithmic time. When full, it drops the oldest."""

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
        """Add priorities, and return the slots that they went to."""
        slots = np.arange(self._added, self._added + len(priorities)) % self.capacity
        self._set(slots, priorities)
        self._added += len(priorities)
        return slots

    def update(self, slots: Array, priorities: Array) -> None:
        if len(slots) and not 0 <= slots.min() <= slots.max() < len(self):
            raise IndexError("that slot is not in use")
        self._set(slots, priorities)

    def find(self, masses: Array) -> Array:
        """Finds, for each mass from 0 to `total`, the slot in whose share it lies."""
        if self.total == 0:
            raise ValueError("there is nothing to sample")
        slots = np.empty(len(masses), np.int64)
        _find(self._nodes, np.maximum(masses, 0.0), slots)
        return slots

    def sample(self, count: int, generator: np.random.Generator) -> Array:
        """Draws one slot from each of `count` equal stretches of the total."""
        return self.find((np.arange(count) + generator.random(count)) * (self.total / count))

    def _set(self, slots: Array, priorities: Array) -> None:
        priorities = np.asarray(priorities, np.float64)
        if len(priorities) != len(slots) or not np.all((priorities >= 0) & (priorities < np.inf)):
            raise ValueError("each slot needs one priority, finite and not negative")
        _assign(self._nodes, slots, priorities)


LEAST_ERROR = 0.01  # so that every example can still be drawn


class NewExamples(NamedTuple):
    """These are rows for the replay. Their tables are the target rule's own."""

    tables: Any  # a NamedTuple of arrays, each with a row for each example
    errors: Array | None = None  # how far each is from its target, if that is known already


class Replay:
    """A replay holds the latest examples, and draws them by the size of their errors.

    A `priority_exponent` (alpha) of 0 draws them uniformly.
    """

    def __init__(self, size: int, priority_exponent: float, importance_exponent: float) -> None:
        self._exponent, self._importance = priority_exponent, importance_exponent
        self._tree, self._new_priority = SumTree(size), 1.0
        self.held: Any = None  # the tables, which are shaped by the first examples

    def __len__(self) -> int:
        return len(self._tree)

    def add(self, parts: Sequence[NewExamples]) -> None:
        """Examples with no errors get the latest batch's top priority, so they are seen soon."""
        sizes = [len(part.tables[0]) for part in parts]
        if errors := [part.errors for part in parts if part.errors is not None]:
            slots = self._tree.add(self._priorities(np.concatenate(errors)))
        else:
            slots = self._tree.add(np.full(sum(sizes), self._new_priority))
        for (tables, _), size in zip(parts, sizes, strict=True):
            self._make_room(tables)
            own, slots = slots[:size], slots[size:]
            for held, new in zip(self.held, tables, strict=True):
                held[(own, *map(slice, new.shape[1:]))] = new

    def _make_room(self, tables: Any) -> None:
        """A table's rows grow to fit the longest so far, such as the largest level's board."""
        if self.held is None:
            size = self._tree.capacity
            self.held = tables._make(np.zeros((size, *new.shape[1:]), new.dtype) for new in tables)
        for name, held, new in zip(tables._fields, self.held, tables, strict=True):
            if new.shape[1:] > held.shape[1:]:
                wider = np.pad(held, ((0, 0), (0, new.shape[1] - held.shape[1])))
                self.held = self.held._replace(**{name: wider})

    def sample(self, count: int, generator: np.random.Generator) -> tuple[Array, Any, Array]:
        """Draws one batch. Returns its slots, its tables, and importance weights with mean 1."""
        slots = self._tree.sample(count, generator)
        weights = self._tree.priorities(slots) ** -self._importance
        batch = self.held._make(held.take(slots, axis=0) for held in self.held)
        return slots, batch, (weights / weights.mean()).astype(np.float32)

    def draw_batches(
        self, batches: int, count: int, generator: np.random.Generator
    ) -> tuple[Array, Array]:
        """Draws many batches at once. Returns their slots, and each one's importance weight."""
        chances = self._tree.priorities(np.arange(len(self)))
        chances /= chances.sum()
        slots = generator.choice(len(self), (batches, count), p=chances)
        return slots, (chances[slots] * len(self)) ** -self._importance

    def update_priorities(self, slots: Array, errors: Array) -> None:
        priorities = self._priorities(errors)
        self._tree.update(slots, priorities)
        self._new_priority = float(priorities.max())

    def _priorities(self, errors: Array) -> Array:
        priorities: Array = (np.abs(errors, dtype=np.float64) + LEAST_ERROR) ** self._exponent
        return priorities
