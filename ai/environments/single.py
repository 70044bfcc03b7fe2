"""What `gymnasium.make` returns."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from neurocade.ai.environments.games import Games
from neurocade.ai.environments.rendering import Renderer, metadata_for
from neurocade.ai.environments.steps import Report
from neurocade.ai.environments.task import task_for
from neurocade.game.core.records import Array

Info = dict[str, Any]


class GameEnv(Env[Array, Any]):
    game: ClassVar[str]

    def __init__(self, render_mode: str | None = None, **arguments: Any) -> None:
        task = task_for(self.game, **arguments)
        self.observation_space, self.action_space = task.observer.space, Discrete(task.actions)
        self.labels, self.render_mode = task.observer.labels, render_mode
        self._games = Games(task, 1)
        self._renderer = Renderer(self._games, 0, render_mode)
        self._mask: Array = np.ones(task.actions, np.int8)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        return self._after(self._games.reset([seed], self.np_random))

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        if self._games.episodes["over"][0]:
            raise ResetNeeded("The game is over. Call reset().")
        report = self._games.step(np.ravel(action))
        observation, info = self._after(report)
        ends = report.terminated.item(), report.truncated.item()
        return observation, report.reward.item(), *ends, info

    def action_masks(self) -> Array:
        """Under the name that sb3-contrib's MaskablePPO looks for."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        return self._renderer.render()

    def close(self) -> None:
        self._renderer.close()
        self._games.close()

    def _after(self, report: Report) -> tuple[Array, Info]:
        self._mask = report.mask[0]
        self._renderer.follow()
        return self._games.observe()[0], {
            "action_mask": self._mask.copy(),
            "score": report.score.item(),
            "progress": report.progress.item(),
            "rewards": dict(zip(self._games.task.weights, report.terms[0].tolist(), strict=True)),
        }


class PacManEnv(GameEnv):
    game, metadata = "pacman", metadata_for("pacman")


class SnakeEnv(GameEnv):
    game, metadata = "snake", metadata_for("snake")
