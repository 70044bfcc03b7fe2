"""The reigning assembly. It fills the shared replay, and is everybody's target network."""

from copy import deepcopy
from typing import ClassVar

import numpy as np
import torch

from neurocade.ai.learners.codeepneat.assembly import Assembly
from neurocade.ai.learners.codeepneat.fitting import Examples
from neurocade.ai.learners.dqn.learner import DqnLearner
from neurocade.ai.learners.dqn.model import learning_target, legal_mask
from neurocade.ai.learners.dqn.settings import QSettings
from neurocade.ai.spec import Senses
from neurocade.game.core.config import Config


class Champion(DqnLearner):
    """A deep Q-learner whose network can be replaced, while its replay stays."""

    section: ClassVar[str] = "codeepneat.champion"
    settings_type: ClassVar[type[QSettings]] = QSettings

    def __init__(self, config: Config, senses: Senses, seed: int, first: Assembly) -> None:
        """Its section is filled out with what a Q-learner expects to find there."""
        own = config.tree["codeepneat"]
        section = own["champion"] | {"hidden": []}
        section["validate_every"] = own["steps"]  # so that a round never spans two generations
        for role in ("pacman", "snake"):
            section[role] = {key: value for key, value in own[role].items() if key != "trial"}
        super().__init__(Config(config.tree | {"codeepneat": {"champion": section}}), senses, seed)
        self.crown(first)

    def crown(self, assembly: Assembly) -> None:
        self.assembly = self._online = assembly
        self._target, self._average = deepcopy(assembly), deepcopy(assembly)
        self._optimiser = torch.optim.Adam(assembly.parameters(), fused=True)

    @torch.no_grad()
    def examples(self, count: int, generator: np.random.Generator) -> Examples:
        """Fitted Q-iteration: the move made gets the Q-learning target, the rest keep their values.

        Transitions are kept in proportion to their importance weights, which undoes prioritizing.
        """
        _, drawn, weights = self._replay.sample(count, generator)
        kept = generator.choice(count, count, p=weights / weights.sum(dtype=np.float64))
        senses, bits, moves, returns, discounts = (torch.from_numpy(t[kept]) for t in drawn)
        now, later = (self._average(senses[:, n], legal_mask(bits[:, n])) for n in (0, 1))
        gap_share = self._role_settings.advantage_learning
        made = learning_target(now, later, later, moves, returns, discounts, gap_share)
        targets = now.scatter(1, moves.unsqueeze(1), made.unsqueeze(1)).nan_to_num(neginf=0)
        return Examples(senses[:, 0].contiguous().numpy(), bits[:, 0].numpy(), targets.numpy())
