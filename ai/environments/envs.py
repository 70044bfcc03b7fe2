"""What `gymnasium.make` and `gymnasium.make_vec` return."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from neurocade.ai.environments.games import Games, StepResult
from neurocade.ai.environments.rendering import MODES, Renderer, metadata_for
from neurocade.ai.environments.task import task_for
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

Info = dict[str, Any]


class GameEnv(Env[Array, Any]):
    """One game at a time. `task_for` lists its arguments."""

    metadata: dict[str, Any] = {"render_modes": list(MODES)}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **arguments: Any) -> None:
        task, self.metadata = task_for(game, **arguments), metadata_for(game)
        self.observation_space, self.action_space = task.space, Discrete(task.actions)
        self.labels, self.render_mode = task.labels, render_mode
        self._games = Games(task, 1)
        self._renderer = Renderer(self._games, 0, render_mode)
        self._mask: Array = np.ones(task.actions, np.int8)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        return self._after(self._games.reset([seed], self.np_random))

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        if self._games.episodes["over"][0]:
            raise ResetNeeded("The game is over. Call reset().")
        result = self._games.step(np.ravel(action))
        observation, info = self._after(result)
        ends = result.terminated.item(), result.truncated.item()
        return observation, result.reward.item(), *ends, info

    def action_masks(self) -> Array:
        """Under the name that sb3-contrib's MaskablePPO looks for."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        return self._renderer.render()

    def close(self) -> None:
        self._renderer.close()
        self._games.close()

    def _after(self, result: StepResult) -> tuple[Array, Info]:
        self._mask = result.mask[0]
        self._renderer.follow()
        return self._games.observe()[0], {
            "action_mask": self._mask.copy(),
            "score": result.score.item(),
            "progress": result.progress.item(),
            "rewards": dict(zip(self._games.task.weights, result.terms[0].tolist(), strict=True)),
        }


MOST_GAMES = 65_536  # 2 GB of Snake
KEYS = ("action_mask", "score", "progress", "rewards")


def _checked_count(value: Any, argument: str, most: int) -> int:
    if not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise NeurocadeError(f"{argument} cannot be {value!r}. Use 1 to {most:,}.")
    return int(value)


def _flag_keys(keys: Iterable[str]) -> list[str]:
    """Gymnasium pairs each key of `info` with `_key`, which says for which games it is set."""
    return [f"_{key}" for key in keys]


class GameBatch(VectorEnv[Array, Array, Array]):
    """Many games, which all move in one compiled call."""

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        task = task_for(game, **arguments)
        self.num_envs = _checked_count(num_envs, "num_envs", MOST_GAMES)
        if max_episode_steps is not None:
            max_episode_steps = _checked_count(max_episode_steps, "max_episode_steps", 2**62)
        self.metadata = metadata_for(game) | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.labels, self.render_mode = task.labels, render_mode
        self.single_observation_space = task.space
        self.single_action_space = Discrete(task.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.games = Games(task, self.num_envs, max_episode_steps)
        self._flags, self._term_flags = _flag_keys(KEYS), _flag_keys(task.weights)
        self._every_game = np.ones(self.num_envs, bool)
        shown = {None: 0, "human": 1}.get(render_mode, self.num_envs)
        self._renderers = [Renderer(self.games, index, render_mode) for index in range(shown)]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """As in Gymnasium's own batches, game i gets `seed` + i, and `reset_mask` picks games."""
        seeds: Sequence[Any]
        if seed is None or isinstance(seed, int | np.integer):
            super().reset(seed=None if seed is None else int(seed))
            seeds = [None if seed is None else int(seed) + i for i in range(self.num_envs)]
        else:
            seeds = seed
        chosen = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs))
        if len(seeds) != self.num_envs:
            raise NeurocadeError(f"Give one seed, or one for each of the {self.num_envs} games.")
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise NeurocadeError(f"reset_mask needs a bool for each of the {self.num_envs} games.")
        return self._after(self.games.reset(seeds, self.np_random, chosen), chosen.copy())

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        result = self.games.step(actions)
        observations, info = self._after(result, self._every_game.copy())
        return observations, result.reward, result.terminated, result.truncated, info

    def render(self) -> Any:
        frames = tuple(renderer.render() for renderer in self._renderers)
        return None if self.render_mode in (None, "human") else frames

    def close_extras(self, **options: Any) -> None:
        for renderer in self._renderers:
            renderer.close()
        self.games.close()

    def _after(self, result: StepResult, changed: Array) -> tuple[Array, Info]:
        for renderer in self._renderers:
            if changed[renderer.index]:
                renderer.follow()
        terms = dict.fromkeys(self._term_flags, changed)
        terms.update(zip(self.games.task.weights, result.terms.T, strict=True))
        info: Info = dict.fromkeys(self._flags, changed)
        info.update(zip(KEYS, (result.mask, result.score, result.progress, terms), strict=True))
        return self.games.observe(), info
