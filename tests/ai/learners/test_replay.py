import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurocade.ai.learners.q_learning.replay import SumTree

whole_priorities = st.lists(st.integers(0, 9), min_size=1, max_size=12)


@given(st.integers(1, 13), st.lists(st.tuples(st.booleans(), whole_priorities), max_size=10))
def test_it_behaves_as_a_plain_ring_of_priorities(capacity, operations):
    tree, ring, added = SumTree(capacity), {}, 0
    for is_update, priorities in operations:
        if is_update and ring:
            slots = np.arange(len(priorities)) * 5 % len(ring)
            tree.update(slots, np.array(priorities))
        else:
            slots = (added + np.arange(len(priorities))) % capacity
            assert list(tree.add(np.array(priorities))) == list(slots)
            added += len(priorities)
        ring.update(zip(slots.tolist(), priorities, strict=True))
        shares = [slot for slot in sorted(ring) for _ in range(ring[slot])]
        assert (len(tree), tree.total) == (len(ring), len(shares))
        if shares:
            assert list(tree.find(np.arange(len(shares), dtype=float))) == shares


@given(st.integers(1, 40), st.lists(st.floats(1e-9, 1e9), min_size=1, max_size=40))
def test_it_never_returns_an_unused_slot_at_the_rounding_boundary(capacity, priorities):
    tree = SumTree(capacity)
    tree.add(np.array(priorities))
    masses = np.array([0, np.nextafter(tree.total, 0), tree.total, tree.total * 1.001])
    assert tree.find(masses).max() < len(tree)


def test_slots_are_drawn_in_proportion_to_priority():
    tree, priorities = SumTree(7), np.array([1.0, 0, 5, 0.5, 2.5, 1])
    tree.add(priorities)
    generator = np.random.default_rng(0)
    draws = np.concatenate([tree.sample(3, generator) for _ in range(5000)])
    assert np.bincount(draws) / len(draws) == pytest.approx(priorities / 10, abs=0.01)
    assert 1 not in draws


def test_misuse_is_an_error():
    tree = SumTree(4)
    with pytest.raises(ValueError, match="nothing to sample"):
        tree.sample(1, np.random.default_rng(0))
    with pytest.raises(ValueError, match="finite and not negative"):
        tree.add(np.array([np.nan]))
    with pytest.raises(IndexError):
        tree.update(np.array([0]), np.array([1.0]))
    with pytest.raises(ValueError, match="at least one"):
        SumTree(0)
