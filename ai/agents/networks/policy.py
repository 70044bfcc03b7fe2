"""The policy network, which has an output for each action of a Gymnasium environment.

Four actions are the directions, and three are turns: straight, right and left. It reads the rows
of senses end to end in that order, with zeros for a move that is not legal, as far as its first
layer reaches: all of `moves`, or the first 14 of `basic`. That is the environment's observation.
As there, a tie goes to the first action, and one of four directions may lead into a wall.
"""

import numpy as np

from neurocade.ai.agents.networks.base import Network
from neurocade.ai.agents.networks.dense import Dense, run_layers
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array

TURNS = (0, 3, 1)  # added to the heading: straight, right, left


@kernel
def _way_of(action: int, actions: int, legal: int) -> int:
    """A player that turns is heading away from its one move that is not legal."""
    if actions == len(TURNS):
        for way in range(4):
            if not legal >> way & 1:
                return ((way ^ BACK) + TURNS[action]) % 4
    return action


@kernel
def _follow_policy(network: Network, senses: Array, legal: int, work: Array, values: Array) -> int:
    observation, actions, row = work[0][: network.widths[0]], network.widths[-1], senses.shape[1]
    for action in range(actions):
        way, part = _way_of(action, actions, legal), observation[action * row : (action + 1) * row]
        for index in range(len(part)):
            part[index] = senses[way, index] if legal >> way & 1 else 0
    outputs, best = work[run_layers(network, observation, work, 1, 0, 0)], 0
    for way in range(4):
        values[way] = -np.inf
    for action in range(actions):
        values[_way_of(action, actions, legal)] = outputs[action]
        if outputs[action] > outputs[best]:
            best = action
    return _way_of(best, actions, legal)


@kernel
def _follow_masked(network: Network, senses: Array, legal: int, work: Array, values: Array) -> int:
    best = _follow_policy(network, senses, legal, work, values)
    if not legal >> best & 1:
        best = NONE
    for way in range(4):
        if not legal >> way & 1:
            values[way] = -np.inf
        elif best == NONE or values[way] > values[best]:
            best = way
    return best


class Policy(Dense):
    """Its tables are those of a dense network."""

    name = "policy"
    reads_all_moves = True
    value_moves = staticmethod(_follow_policy)

    def _widths_fault(self, inputs: int, actions: int | None) -> str:
        widths = self.network.widths
        if widths[0] > inputs * widths[-1]:
            return f"it takes {widths[0]} senses where there are {inputs}"
        fits = actions in (None, widths[-1])
        return "" if fits else "its outputs are not the actions of its seat"

    def _inputs(self, senses: Array, legal: int, move: int) -> Array:
        if self.network.widths[-1] == len(TURNS):
            heading = (0b1111 ^ legal).bit_length() - 1 ^ BACK
            senses = senses[[(heading + turn) % 4 for turn in TURNS]]
        return senses.ravel()[: self.network.widths[0]]


class MaskedPolicy(Policy):
    """A policy that was trained with action masks. It chooses only among the legal moves."""

    name = "masked_policy"
    value_moves = staticmethod(_follow_masked)
