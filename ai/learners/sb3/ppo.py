"""Stable-Baselines3's PPO (Schulman et al., 2017). Its actor is the saved network."""

from concurrent.futures import Executor
from typing import Any

import torch
from gymnasium.spaces import Discrete
from pydantic import Field
from stable_baselines3 import PPO
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import create_mlp
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import Network, dense_network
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

WALL_LOGIT = -1e9
FIRST_GAIN = 0.01  # of the actor's last layer, so that it begins by trying every move alike


class MoveScorer(nn.Module):
    """One small network gives each move its logit, and another its value.

    What is learned about one move holds for the others, which a flat network must learn apart.
    """

    def __init__(self, inputs: int, hidden: list[int], has_walls: bool) -> None:
        super().__init__()
        self.actor, self.critic = (nn.Sequential(*create_mlp(inputs, 1, hidden)) for _ in range(2))
        self._inputs, self._has_walls = inputs, has_walls
        with torch.no_grad():
            for weights in self.actor[-1].parameters():
                weights.mul_(FIRST_GAIN)

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        """Give the logits, (n, actions), and the state's value, (n, 1).

        That value is the mean of the moves' values, weighted by their chances.
        """
        rows = observations.view(len(observations), -1, self._inputs)
        logits = self.actor(rows).squeeze(2)
        if self._has_walls:  # a wall's row is zero, and no sense of such a role is negative
            logits = logits.masked_fill(rows.sum(2) == 0, WALL_LOGIT)
        chances = logits.detach().softmax(1)
        return logits, (chances * self.critic(rows).squeeze(2)).sum(1, keepdim=True)

    def forward_actor(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[0]

    def forward_critic(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[1]


class MovePolicy(ActorCriticPolicy):
    """An actor-critic policy that is only a MoveScorer."""

    def __init__(self, *spaces: Any, hidden: list[int], has_walls: bool, **options: Any) -> None:
        self._hidden, self._has_walls = hidden, has_walls
        super().__init__(*spaces, **options)

    def _build(self, lr_schedule: Schedule) -> None:
        assert isinstance(self.action_space, Discrete)
        inputs = self.features_dim // int(self.action_space.n)
        scorer: Any = MoveScorer(inputs, self._hidden, self._has_walls)
        heads: Any = nn.Identity()
        self.mlp_extractor, self.action_net, self.value_net = scorer, heads, heads
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), eps=1e-5, fused=True)


class PpoSettings(PartialSettings):
    """The `ppo` section of defaults.yaml."""

    hidden: Widths
    learning_rate: float = Field(gt=0, le=1)
    learning_rate_halves: int = Field(ge=1)
    rollout: int = Field(ge=2, le=1024)
    batches: int = Field(ge=1, le=1024)
    epochs: int = Field(ge=1, le=100)
    clip: float = Field(gt=0, le=1)
    gae_lambda: float = Field(ge=0, le=1)
    validate_every: int = Field(ge=1)


class PpoRoleSettings(EnvRoleSettings):
    """A role's part of that section."""

    entropy: float = Field(ge=0, le=1)


class PpoLearner(Sb3Learner):
    """PPO on many games at once."""

    def __init__(self, task: LearningTask) -> None:
        settings = task.settings(PpoSettings)
        role_settings = task.role_settings(PpoRoleSettings)
        env = LessonEnv(task, role_settings)
        round_steps = env.num_envs * settings.rollout
        has_walls = task.senses.role.actions == 4  # so that an action may be an illegal move
        with seeded(task.seed):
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
                policy_kwargs={"hidden": settings.hidden, "has_walls": has_walls},
                device="cpu",
            )
        # Set afterwards, as it warns of a batch that does not divide the round.
        model.batch_size = max(2, -(-round_steps // settings.batches))
        halves = settings.learning_rate_halves
        model.lr_schedule = lambda _: settings.learning_rate / (1 + self.steps / halves)
        self._scorer: Any = model.policy.mlp_extractor
        super().__init__(task, model, env, settings.validate_every)

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        """One round: a rollout and its updates. It may overrun `steps_left`."""
        steps, episodes = self.learn(1)
        loss, entropy = self.logged("train/value_loss"), -self.logged("train/entropy_loss")
        return TrainResult(steps, episodes, 0, {"loss": loss, "entropy": entropy})

    def start_from(self, agent: TrainedAgent) -> None:
        """An agent's file holds no critic, so that starts anew."""
        load_layers(linears_of(self._scorer.actor), agent.network)

    def network(self) -> Network:
        return self.flattened(self._scorer.actor, dense_network)
