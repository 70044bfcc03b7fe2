"""Stable-Baselines3's PPO (Schulman et al., 2017). Its actor is the saved network."""

from concurrent.futures import Executor
from typing import Any

from pydantic import Field
from stable_baselines3 import PPO

from neurocade.ai.agents.networks import Network, dense_network
from neurocade.ai.learners.sb3.base import Sb3Learner, Widths, own_luck
from neurocade.ai.learners.sb3.lessons import EnvSyllabus, LessonEnv
from neurocade.ai.learners.sb3.policy import MovePolicy
from neurocade.ai.spec import Senses
from neurocade.ai.training.learner import TrainResult
from neurocade.ai.training.opponents import TrainingContext
from neurocade.game.core.config import Config, Settings


class PpoSettings(Settings):
    hidden: Widths
    learning_rate: float = Field(gt=0, le=1)
    learning_rate_halves: int = Field(ge=1)
    rollout: int = Field(ge=2, le=1024)
    batches: int = Field(ge=1, le=1024)
    epochs: int = Field(ge=1, le=100)
    clip: float = Field(gt=0, le=1)
    gae_lambda: float = Field(ge=0, le=1)
    validate_every: int = Field(ge=1)
    pacman: dict[str, Any]
    snake: dict[str, Any]


class PpoRoleSettings(EnvSyllabus):
    entropy: float = Field(ge=0, le=1)


class PpoLearner(Sb3Learner):
    def __init__(self, config: Config, senses: Senses, seed: int) -> None:
        settings = config.read("ppo", PpoSettings)
        role_settings = config.read(f"ppo.{senses.role.name}", PpoRoleSettings)
        env = LessonEnv(config, senses, role_settings)
        round_steps = env.num_envs * settings.rollout
        with own_luck(seed):
            model = PPO(
                MovePolicy,
                env,
                n_steps=settings.rollout,
                batch_size=round_steps,
                n_epochs=settings.epochs,
                gamma=role_settings.discount,
                gae_lambda=settings.gae_lambda,
                clip_range=settings.clip,
                ent_coef=role_settings.entropy,
                policy_kwargs={"hidden": settings.hidden, "has_walls": senses.game == "pacman"},
                device="cpu",
            )
        # Set afterwards, as it warns of a batch that does not divide the round.
        model.batch_size = max(2, -(-round_steps // settings.batches))
        halves = settings.learning_rate_halves
        model.lr_schedule = lambda _: settings.learning_rate / (1 + self.steps / halves)
        self._scorer: Any = model.policy.mlp_extractor
        super().__init__(model, env, seed, settings.validate_every)

    def advance(self, workers: Executor, stage: TrainingContext, steps_left: int) -> TrainResult:
        """One round: a rollout and its updates. It may overrun `steps_left`."""
        steps, episodes = self._learn(1)
        loss, entropy = self._logged("train/value_loss"), -self._logged("train/entropy_loss")
        return TrainResult(steps, episodes, 0, {"loss": loss, "entropy": entropy})

    def network(self) -> Network:
        return self._flattened(self._scorer.actor, dense_network)
