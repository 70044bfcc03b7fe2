"""A batch of games as Stable-Baselines3's own kind of vector environment."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv

from neurocade.ai.environments.envs import GameBatch, Info
from neurocade.game.core.records import Array

FINAL_KEYS = ("score", "progress", "lives")  # in the info of a game that has just ended


class Sb3Batch(VecEnv):
    """A `VecEnv` whose games all move in one call. It takes the arguments of `make_vec`."""

    def __init__(self, game: str, num_envs: int, **arguments: Any) -> None:
        arguments["autoreset_mode"] = AutoresetMode.SAME_STEP
        self._batch = batch = GameBatch(game, num_envs, **arguments)
        # The batch's own attributes describe all its games together, and these describe one.
        self._of_one_game = {
            "observation_space": batch.single_observation_space,
            "action_space": batch.single_action_space,
        }
        super().__init__(num_envs, batch.single_observation_space, batch.single_action_space)
        self.metadata = batch.metadata

    def reset(self) -> Array:
        observations, _ = self._batch.reset(seed=self._seeds, options=self._options)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[Info]]:
        observations, rewards, terminated, truncated, info = self._batch.step(self._actions)
        ended = terminated | truncated
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for index in np.flatnonzero(ended).tolist():
            infos[index] = {key: info["final_info"][key][index].item() for key in FINAL_KEYS}
            infos[index]["terminal_observation"] = info["final_obs"][index]
            infos[index]["TimeLimit.truncated"] = not terminated[index]
        return observations, rewards.astype(np.float32), ended, infos

    def get_images(self) -> Any:
        return self._batch.render()

    def render(self, mode: str | None = None) -> Any:
        """The library tiles the pictures. A window, or text, shows the first game."""
        if self.render_mode not in ("human", "ansi"):
            return super().render(mode)
        frames = self._batch.render()
        return frames[0] if frames else None

    def close(self) -> None:
        self._batch.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        value = self._of_one_game.get(attr_name) or getattr(self._batch, attr_name)
        return [value for _ in self._get_indices(indices)]

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        """MaskablePPO asks each game for its `action_masks`."""
        if method_name != "action_masks":
            raise AttributeError(f"The games of a batch have no method `{method_name}`.")
        return list(self._batch.action_masks()[list(self._get_indices(indices))])

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError("The games of a batch have no attributes of their own.")

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
