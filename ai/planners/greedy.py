"""`greedy`: a hand-written snake for duels.

Each rule is a weight on one sense, and outweighs all the rules after it. As a network, it can be
an opponent inside the compiled loop.
"""

import numpy as np

from ai.network_player import NetworkPlayer
from ai.networks import dense_network
from ai.senses.catalog import find_senses

RULES = {
    "fatal": -64,
    "pocket": -16,
    "losing_crash": -8,
    "winning_crash": -4,
    "towards_food": 2,
    "room": 1,
}


def greedy() -> NetworkPlayer:
    senses = find_senses("snake", seat="rival")
    weights = np.array([[RULES.get(label, 0) for label in senses.labels]])
    return NetworkPlayer(dense_network([(weights, np.zeros(1))]), senses)
