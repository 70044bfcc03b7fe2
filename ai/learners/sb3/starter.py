"""The tutorials' Snake agent, as a baseline: Stable-Baselines3's DQN on the `basic` senses."""

from concurrent.futures import Executor
from typing import Any

from pydantic import Field
from stable_baselines3 import DQN
from stable_baselines3.dqn import MlpPolicy

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.networks.policy import Policy
from neurocade.ai.learners.sb3.base import (
    EnvRoleSettings,
    LessonEnv,
    Sb3Learner,
    linears_of,
    seeded,
)
from neurocade.ai.learners.torch_layers import load_layers
from neurocade.ai.training.curriculum import PartialSettings
from neurocade.ai.training.learner import LearningTask, TrainingContext, TrainResult, Widths
from neurocade.game.core.records import Array

ROUND_STEPS = 500
REFILL_STEPS = 10_000  # played before a trained network is updated, as its replay starts empty


class StarterSettings(PartialSettings):
    """The `starter` section of defaults.yaml."""

    hidden: Widths
    learning_rate: float = Field(gt=0, le=1)
    replay: int = Field(ge=1000, le=10_000_000)
    batch: int = Field(ge=1, le=65_536)
    steps_per_update: int = Field(ge=1, le=ROUND_STEPS)
    target_every: int = Field(ge=1)
    exploration: float = Field(ge=0, le=1)
    exploration_steps: int = Field(ge=1)
    validate_every: int = Field(ge=1)


class _Policy(MlpPolicy):
    def set_training_mode(self, mode: bool) -> None:
        """Do nothing, as no layer has modes and switching them at every step is slow."""


class StarterLearner(Sb3Learner):
    """Stable-Baselines3's DQN, with a flat network that has an output for each action."""

    def __init__(self, task: LearningTask) -> None:
        self._settings = settings = task.settings(StarterSettings)
        role_settings = task.role_settings(EnvRoleSettings)
        env = LessonEnv(task, role_settings)
        with seeded(task.seed):
            self._dqn = DQN(
                _Policy,
                env,
                learning_rate=settings.learning_rate,
                buffer_size=settings.replay,
                batch_size=settings.batch,
                gamma=role_settings.discount,
                train_freq=settings.steps_per_update,
                target_update_interval=settings.target_every,
                policy_kwargs={"net_arch": settings.hidden, "optimizer_kwargs": {"fused": True}},
                device="cpu",
            )
        # Its own schedule would begin again with each round.
        self._dqn.exploration_schedule = lambda _: self.exploration
        self._updates_from = self._rewards_from = 0
        self._rewards: list[float] = []  # of the games since the last validation
        super().__init__(task, self._dqn, env, settings.validate_every)

    @property
    def exploration(self) -> float:
        """Falls in a straight line from 1."""
        left = max(0.0, 1 - self.steps / self._settings.exploration_steps)
        return self._settings.exploration + (1 - self._settings.exploration) * left

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        if self._rewards_from != (interval := self.steps // self.validate_every):
            self._rewards, self._rewards_from = [], interval
        self._dqn.gradient_steps = int(self.steps >= self._updates_from)
        steps, episodes = self.learn(min(ROUND_STEPS, steps_left))
        self._rewards += [episode.reward for episode in episodes]
        metrics = {"exploration": self.exploration}
        if self._dqn._n_updates:
            metrics["loss"] = self.logged("train/loss")
        if self._rewards:
            metrics["peak_episode_reward"] = max(self._rewards)
        return TrainResult(steps, episodes, 0, metrics)

    def start_from(self, agent: TrainedAgent) -> None:
        for model in (self._dqn.q_net, self._dqn.q_net_target):
            load_layers(linears_of(model), agent.network)
        self._updates_from = REFILL_STEPS

    def network(self) -> Network:
        return self.flattened(self._dqn.q_net, Policy.from_layers)

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        super().restore(data, arrays)
        self._dqn._n_calls = self.steps // self.env.num_envs  # it times the target's updates
        self._updates_from = self.steps + min(self.steps, REFILL_STEPS)
