"""An actor and a critic that read the `moves` senses a row at a time."""

from typing import Any

import torch
from gymnasium.spaces import Discrete
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import create_mlp
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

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
        """To logits, (n, actions), and the state's value, (n, 1): the moves', by their chances."""
        rows = observations.view(len(observations), -1, self._inputs)
        logits = self.actor(rows).squeeze(2)
        if self._has_walls:  # a wall's row is zero, and no sense of Pac-Man's is negative
            logits = logits.masked_fill(rows.sum(2) == 0, WALL_LOGIT)
        chances = logits.detach().softmax(1)
        return logits, (chances * self.critic(rows).squeeze(2)).sum(1, keepdim=True)

    def forward_actor(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[0]

    def forward_critic(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[1]


class MovePolicy(ActorCriticPolicy):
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
