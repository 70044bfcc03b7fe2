"""The snakes that are a few weights, set by hand: `baseline`, and `greedy` for duels."""

from neurocade.ai.agents.player import NetworkPlayer, weighted_sum_player
from neurocade.ai.spec import find_senses
from neurocade.game.controller import RIVAL

# Tuned on validation seeds, by docs/tune_baseline.py.
WEIGHTS = {"fatal": -100, "tail_reachable": 10, "visits": -4, "towards_food": 1, "splits": -0.5}

# Each outweighs all those after it.
GREEDY_WEIGHTS = {
    "fatal": -64,
    "pocket": -16,
    "losing_crash": -8,
    "winning_crash": -4,
    "towards_food": 2,
    "room": 1,
}


def baseline() -> NetworkPlayer:
    """It shows what the senses do with no learning."""
    return weighted_sum_player(find_senses("snake", "moves", version=2), WEIGHTS)


def greedy() -> NetworkPlayer:
    return weighted_sum_player(find_senses("snake", "moves", RIVAL, version=1), GREEDY_WEIGHTS)
