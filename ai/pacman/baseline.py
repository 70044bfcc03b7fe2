"""`baseline`: a Pac-Man that is a few weights, set by hand."""

from neurocade.ai.agents.player import NetworkPlayer, weighted_sum_player
from neurocade.ai.spec import find_senses

# Tuned on validation seeds, by docs/tune_baseline.py.
WEIGHTS = {"safe_size": 1, "likely_depth": 6, "safe_dot_near": 1, "dot_near": 1}


def baseline() -> NetworkPlayer:
    """It shows what the senses do with no learning."""
    return weighted_sum_player(find_senses("pacman", "moves", version=2), WEIGHTS)
