"""The graph learner's target rule: Q(lambda) returns, from the values seen in play."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from neurocade.ai.learners.q_learning.collector import Rollout
from neurocade.ai.learners.q_learning.replay import NewExamples
from neurocade.ai.learners.q_learning.rounds import TargetRule
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array


class Experience(NamedTuple):
    """Each row is a move, with the board before it and the Q-value that it is to learn."""

    boards: Array
    legal: Array
    moves: Array
    targets: Array


@kernel
def _fill_targets(
    rollout: Rollout, rates: tuple[float, float, float], targets: Array, errors: Array
) -> None:
    """Each target is a one-step target, plus a share of the next move's error.

    Advantage learning lowers the target of a move that is not the best by a share of its gap.
    """
    discount, trace_decay, advantage_learning = rates
    values, best, error = rollout.values, rollout.best, 0.0
    for step in range(len(targets) - 1, -1, -1):
        later = values[step + 1, best[step + 1]] + trace_decay * error
        target = rollout.rewards[step] + (0.0 if rollout.is_final[step] else discount * later)
        taken = values[step, rollout.moves[step]]
        targets[step] = target - advantage_learning * (values[step, best[step]] - taken)
        error = errors[step] = targets[step] - taken


@dataclass(frozen=True)
class LambdaReturns(TargetRule):
    """This rule works out each target once, so it needs no target network or long replay."""

    discount: float
    trace_decay: float  # lambda
    advantage_learning: float

    def examples(self, rollout: Rollout) -> NewExamples:
        targets, errors = np.empty((2, len(rollout.moves)))
        rates = self.discount, self.trace_decay, self.advantage_learning
        _fill_targets(rollout, rates, targets, errors)
        experience = Experience(rollout.senses[:-1], rollout.legal[:-1], rollout.moves, targets)
        return NewExamples(experience, errors)
