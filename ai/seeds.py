"""Three ranges of game seeds that never meet: for tests, for choosing, and for training."""

import threading

import numpy as np

FIRST_VALIDATION_SEED = 1_000_000  # those below are for tests and players
FIRST_TRAINING_SEED = 2_000_000
# Held by a thread that seeds the global generators of Python, numpy or torch for its own use.
GLOBAL_GENERATORS = threading.RLock()


def training_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(FIRST_TRAINING_SEED, 2**62))
