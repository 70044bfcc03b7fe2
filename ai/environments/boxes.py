"""Records in arrays of one, which numba passes to a kernel five times as fast."""

import numpy as np

from game.records import Array, Record, bytes_of


def boxed(record: Record) -> Array:
    """A copy."""
    return np.frombuffer(bytearray(bytes_of(record)), record.dtype)
