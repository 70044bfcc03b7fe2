"""DQN's rounds, with another network, a replay of pictures, and a choice of device."""

from typing import Any

import numpy as np
import torch

from neurocade.ai.agents.networks import network_fault
from neurocade.ai.grid import FULL
from neurocade.ai.learners.cnn.model import ConvolutionalQNetwork
from neurocade.ai.learners.cnn.settings import CnnSettings
from neurocade.ai.learners.dqn.actor import Actor, Trail
from neurocade.ai.learners.dqn.learner import DqnLearner
from neurocade.ai.learners.dqn.model import QNetwork
from neurocade.ai.learners.dqn.replay import Replay
from neurocade.ai.learners.dqn.settings import QSettings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

FIRST_MOVE = np.array([(bits & -bits).bit_length() - 1 for bits in range(16)])  # by legal moves


class WindowActor(Actor):
    """Keeps only the first legal move's row, in bytes: the others are the same picture, turned."""

    _rows: Array = np.empty(0)

    def _room_for(self, steps: int) -> Array:
        """Used again and again, as clearing it would cost more than a short game."""
        if len(self._rows) < steps:
            self._rows = super()._room_for(steps)
        return self._rows[:steps]

    def _kept(self, trail: Trail, steps: int) -> Array:
        rows = trail.senses[np.arange(steps), FIRST_MOVE[trail.legal[:steps]]]
        pictures: Array = np.rint(rows * FULL).astype(np.uint8)
        return pictures


class CnnLearner(DqnLearner):
    section, settings_type, actor_type = "cnn", CnnSettings, WindowActor

    def _new_model(self, settings: Any) -> QNetwork:
        assert self._senses.grid
        model = ConvolutionalQNetwork(self._senses.grid, settings, self._seed)
        if fault := network_fault(model.flattened(), len(self._senses.labels)):
            raise NeurocadeError(f"cnn: {fault}. Use smaller `convolutions` or `hidden` layers.")
        return model

    def _new_replay(self, settings: QSettings) -> Replay:
        return Replay(settings, (len(self._senses.labels),), np.uint8)

    def move_to(self, device: str) -> None:
        """For the updates. Games are played on the CPU."""
        self._device = torch.device(device)
        for model in self._models().values():
            model.to(self._device)
        self._optimiser.load_state_dict(self._optimiser.state_dict())  # moves its moments too
