"""What `ppo` and `starter` share: a Stable-Baselines3 model that learns a stretch at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import numpy as np
import torch
from pydantic import Field
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.logger import Logger
from torch import nn

from neurocade.ai.agents.networks import Network, without_senses
from neurocade.ai.compiled_play import Outcome
from neurocade.ai.learners.sb3.lessons import LessonEnv
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

MOMENTS = ("step", "exp_avg", "exp_avg_sq")  # Adam's state
FUSED_ADAM = {"fused": True}  # the same sums, in fewer calls
NEVER = 1 << 62

Widths = Annotated[list[Annotated[int, Field(ge=1, le=1024)]], Field(max_length=4)]


@contextmanager
def own_luck(*seeds: int) -> Iterator[None]:
    """Stable-Baselines3 draws from numpy's and torch's global generators. They are put back."""
    seed, before = int(np.random.SeedSequence(seeds).generate_state(1)[0]), np.random.get_state()
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            np.random.set_state(before)


class Sb3Learner(ABC):
    def __init__(self, model: BaseAlgorithm, env: LessonEnv, seed: int, every: int) -> None:
        torch.set_num_threads(1)  # faster at this size, and the same on every core count
        model.set_logger(Logger(None, []))  # its own would make a folder at each `learn`
        self._model, self._env, self._seed, self._validate_every = model, env, seed, every
        self.validation_due = True

    @property
    def steps(self) -> int:
        return self._model.num_timesteps

    def compile(self) -> None:
        """`learn` starts its own games."""
        with own_luck(0):
            self._env.reset()
        self._env.step(np.zeros(self._env.num_envs, np.int64))
        self._env.take_ended()
        lesson = self._env.lessons[0]
        lesson.start(FIRST_TRAINING_SEED)._replace(moves=1).play(self.network(), lesson.senses)

    @abstractmethod
    def network(self) -> Network: ...

    def _learn(self, steps: int) -> tuple[int, list[Outcome]]:
        """At least so many steps. Returns how many it made, and the games that ended."""
        before = self.steps
        with own_luck(self._seed, before, 1):
            self._model.action_space.seed(int(np.random.randint(2**31)))
            self._model.learn(steps, log_interval=NEVER, reset_num_timesteps=False)
        if not all(weights.isfinite().all() for weights in self._model.policy.parameters()):
            raise NeurocadeError("Training diverged. Lower the learning rate or the rewards.")
        self.validation_due = self.steps // self._validate_every > before // self._validate_every
        return self.steps - before, self._env.take_ended()

    def _logged(self, name: str) -> float:
        return float(self._model.logger.name_to_value[name])

    def _flattened(self, layers: nn.Module, build: Callable[..., Network]) -> Network:
        pairs = [
            (layer.weight.numpy(force=True), layer.bias.numpy(force=True))
            for layer in layers.modules()
            if isinstance(layer, nn.Linear)
        ]
        return without_senses(build(pairs), self._env.unused)

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """In place of the model's own `save`, which pickles."""
        policy = self._model.policy
        tensors = {f"policy.{key}": tensor for key, tensor in policy.state_dict().items()}
        for index, moments in policy.optimizer.state_dict()["state"].items():
            tensors |= {f"adam.{index}.{moment}": moments[moment] for moment in MOMENTS}
        return {"steps": self.steps}, {key: tensor.numpy() for key, tensor in tensors.items()}

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self._model.num_timesteps, policy = int(data["steps"]), self._model.policy
        tensors = {key: torch.tensor(array) for key, array in arrays.items()}
        policy.load_state_dict({key: tensors[f"policy.{key}"] for key in policy.state_dict()})
        saved = policy.optimizer.state_dict()
        for index, weights in enumerate(policy.optimizer.param_groups[0]["params"]):
            if f"adam.{index}.step" in tensors:
                step, *moments = (tensors[f"adam.{index}.{moment}"] for moment in MOMENTS)
                fitted = [step.reshape(()), *(moment.view_as(weights) for moment in moments)]
                saved["state"][index] = dict(zip(MOMENTS, fitted, strict=True))
        policy.optimizer.load_state_dict(saved)
