"""Readings of memory that are steady enough to show a leak.

They count what is allocated now. The size of the process also holds what the allocator has kept
after it was freed, and that swings by more than a leak adds.
"""

import ctypes
import gc
import sys
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import pytest

MOST_MEGABYTES, MOST_BLOCKS = 2, 10_000  # of growth, past the highest reading of the first half

mallinfo2 = getattr(ctypes.CDLL(None), "mallinfo2", None) if sys.platform == "linux" else None
needs_glibc = pytest.mark.skipif(not mallinfo2, reason="only glibc 2.33 or later counts its heap")


class MallocInfo(ctypes.Structure):
    """This is glibc's `struct mallinfo2`, with names for the two counts of bytes in use."""

    _fields_ = (
        ("before", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("between", ctypes.c_size_t * 2),
        ("in_heap", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


def empty_bounded_caches():
    """They fill slowly, which looks like a leak."""
    wrapper = type(cache(int))
    for cached in [each for each in gc.get_objects() if type(each) is wrapper]:
        if cached.cache_info().maxsize and cached.__module__.startswith("neurocade."):
            cached.cache_clear()


class Memory(NamedTuple):
    """One reading of the whole process."""

    megabytes: float  # from malloc: pictures, sounds, arrays and Python's large objects
    blocks: int  # Python's objects, of which the small ones lie outside malloc's heap

    @classmethod
    def now(cls):
        empty_bounded_caches()
        gc.collect()
        mallinfo2.restype = MallocInfo
        heap = mallinfo2()
        return cls(round((heap.mapped + heap.in_heap) / 1e6, 2), sys.getallocatedblocks())


def _steady_growth(readings):
    """Code is loaded on first use: mostly in the first half, but a rare screen's once after it."""
    half = len(readings) // 2
    later = [max(readings[:half]), *readings[half:]]
    steps = sorted(after - before for before, after in pairwise(later))
    return sum(steps[:-1]) + steps[-2]  # the largest step counts only as much as the next


def leaks(marks):
    """Name the readings that go on growing."""
    limits = Memory(MOST_MEGABYTES, MOST_BLOCKS)
    columns = zip(Memory._fields, zip(*marks, strict=True), limits, strict=True)
    return [name for name, readings, most in columns if _steady_growth(readings) > most]
