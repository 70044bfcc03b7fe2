"""DQN's target rule: n-step returns, to which a target network's value is added at each update."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from torch import Tensor

from neurocade.ai.learners.q_learning.collector import Rollout
from neurocade.ai.learners.q_learning.replay import NewExamples
from neurocade.ai.learners.q_learning.rounds import TargetRule
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array


class Transitions(NamedTuple):
    """Each row is a move, with the state before it, its n-step return, and the state after that."""

    senses: Array  # (n, 2, 4, senses): before the move, and n steps later
    legal: Array  # (n, 2), as bits
    moves: Array
    returns: Array  # the discounted reward of those steps
    discounts: Array  # for the later value; 0 after a death or a win


@kernel
def _fill_returns(
    rollout: Rollout, n: int, discount: float, returns: Array, discounts: Array, pairs: Array
) -> None:
    """A return stops short of an exploring move, which says nothing of the greedy policy."""
    steps = len(returns)
    for start in range(steps):
        total, factor, end = 0.0, 1.0, start
        while end < min(start + n, steps) and factor > 0:
            if end > start and rollout.moves[end] != rollout.best[end]:
                break
            total += factor * rollout.rewards[end]
            factor *= 0.0 if rollout.is_final[end] else discount
            end += 1
        returns[start], discounts[start] = total, factor
        pairs[start, 0], pairs[start, 1] = start, end


@dataclass(frozen=True)
class NStepReturns(TargetRule):
    """This rule turns each step into a transition that spans up to `n` steps."""

    n: int
    discount: float
    stored_as: type[np.number]  # the senses are, in the replay
    unused_senses: list[int]

    def stored_senses(self, rollout: Rollout) -> Array:
        """Returns the senses of each state as the replay is to hold them."""
        return rollout.senses.astype(self.stored_as, copy=False)

    def examples(self, rollout: Rollout) -> NewExamples:
        steps = len(rollout.moves)
        returns, discounts = np.empty(steps, np.float32), np.empty(steps, np.float32)
        pairs = np.empty((steps, 2), np.int64)  # the states before and after each transition
        _fill_returns(rollout, self.n, self.discount, returns, discounts, pairs)
        senses = self.stored_senses(rollout).take(pairs, axis=0)
        if self.unused_senses:
            senses[..., self.unused_senses] = 0
        return NewExamples(
            Transitions(senses, rollout.legal[pairs], rollout.moves, returns, discounts)
        )


def td_target(
    q: Tensor,
    next_q_target: Tensor,
    next_q_online: Tensor,
    moves: Tensor,
    returns: Tensor,
    discounts: Tensor,
    advantage_learning: float,
) -> Tensor:
    """Returns what each move is to be worth. `q` is the target network's, before the move.

    In Double DQN (van Hasselt et al., 2016) the online network chooses the next move, and the
    target network values it. Advantage learning (Bellemare et al., 2016) lowers a move's target
    by a share of its action gap.
    """
    next_value = next_q_target.gather(1, next_q_online.argmax(1, keepdim=True)).squeeze(1)
    action_gap = q.amax(1) - q.gather(1, moves.unsqueeze(1)).squeeze(1)
    return returns + discounts * next_value - advantage_learning * action_gap
