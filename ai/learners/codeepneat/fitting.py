"""An assembly's brief training by gradient descent, and its trial."""

from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import torch

from neurocade.ai.agents.networks import Network, without_senses
from neurocade.ai.compiled_play import Outcome
from neurocade.ai.learners.codeepneat.assembly import Assembly
from neurocade.ai.learners.dqn.model import legal_mask
from neurocade.ai.spec import Senses
from neurocade.ai.training.curriculum import EpisodeSetup
from neurocade.game.core.records import Array


class Examples(NamedTuple):
    senses: Array  # (n, 4, senses)
    legal: Array  # (n,), as bits
    targets: Array  # (n, 4): what each legal move is worth


class Schooling(NamedTuple):
    updates: int
    batch: int
    learning_rate: float  # at first; it falls in a straight line to 0
    seed: int


class Trial(NamedTuple):
    """The games that all of a generation play."""

    bouts: list[EpisodeSetup]
    weights: list[float]
    senses: Senses
    rewards: Any
    unused: list[int]

    def play(self, network: Network) -> list[Outcome]:
        network = without_senses(network, self.unused)
        return [bout.play(network, self.senses, self.rewards) for bout in self.bouts]

    def fitness(self, outcomes: list[Outcome]) -> float:
        return fmean(w * game.progress for w, game in zip(self.weights, outcomes, strict=True))


def fit(assembly: Assembly, examples: Examples, schooling: Schooling) -> None:
    """Least squares. The head's bias starts at the targets' level, which saves many updates."""
    torch.set_num_threads(1)  # the same sums on every worker
    generator = np.random.default_rng(schooling.seed)
    optimiser = torch.optim.Adam(assembly.parameters(), fused=True)
    for update in range(schooling.updates):
        rows = generator.integers(len(examples.legal), size=schooling.batch)
        senses, bits, targets = (torch.from_numpy(table[rows]) for table in examples)
        legal = legal_mask(bits)
        errors = (assembly(senses, legal) - targets)[legal]
        if update == 0:
            assembly.linears[-1].bias.data[-1] -= errors.detach().mean()
            continue
        optimiser.zero_grad()
        errors.square().mean().backward()
        optimiser.param_groups[0]["lr"] = schooling.learning_rate * (1 - update / schooling.updates)
        optimiser.step()


def fit_and_try(
    assembly: Assembly, examples: Examples, schooling: Schooling, trial: Trial
) -> tuple[Assembly, list[Outcome]]:
    """Returns the trained assembly too, as a worker on another machine trains a copy."""
    fit(assembly, examples, schooling)
    return assembly, trial.play(assembly.flattened())
