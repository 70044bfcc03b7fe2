"""What `gymnasium.make` and `gymnasium.make_vec` return."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from neurocade.ai.environments.batch_step import StepResult
from neurocade.ai.environments.games import Games
from neurocade.ai.environments.rendering import MODES, Renderer, metadata_for
from neurocade.ai.environments.task import Task, checked_count, task_for
from neurocade.ai.plugins.view import View, public_view
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

Info = dict[str, Any]


def _follow(renderer: Renderer, games: Games, index: int) -> None:
    course, episode = games.tasks[index].course, games.episodes[index]
    renderer.follow(course, games.states[index], int(episode.happened), episode.steps == 0)


class GameEnv(Env[Array, Any]):
    """This environment plays one game at a time. `task_for` lists its arguments."""

    metadata: dict[str, Any] = {"render_modes": list(MODES)}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **arguments: Any) -> None:
        task, self.metadata = task_for(game, **arguments), metadata_for(game)
        self.observation_space, self.action_space = task.space, Discrete(task.actions)
        self.labels, self.render_mode = task.senses.labels, render_mode
        self._renderer, self._games = Renderer(render_mode), Games(task, 1)
        self._mask: Array = np.ones(task.actions, np.int8)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        task = self._games.orders[0].after_reset(options)
        return self._after(*self._games.reset([task], [seed], self.np_random))

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        if self._games.episodes["over"][0]:
            raise ResetNeeded("The game is over. Call reset().")
        observations, result = self._games.step(np.asarray(action).ravel())
        observation, info = self._after(observations, result)
        ends = result.terminated.item(), result.truncated.item()
        return observation, result.reward.item(), *ends, info

    def view(self) -> View:
        """What a plug-in in this seat would be given now."""
        return public_view(self._games.view(0))

    def action_for(self, move: Direction) -> int:
        """The action that makes this move now."""
        return self._games.task.action_for(self._games.view(0), move)

    def action_masks(self) -> Array:
        """Tell which actions are legal, under the name that MaskablePPO looks for."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        return self._renderer.render()

    def close(self) -> None:
        self._renderer.close()
        self._games.close()

    def _after(self, observations: Array, result: StepResult) -> tuple[Array, Info]:
        self._mask = result.mask[0]
        if self.render_mode:
            _follow(self._renderer, self._games, 0)
        return observations[0], {
            "action_mask": self._mask.copy(),
            "score": result.score.item(),
            "progress": result.progress.item(),
            "lives": result.lives.item(),
            "rewards": dict(zip(self._games.task.weights, result.terms[0].tolist(), strict=True)),
        }


MOST_GAMES = 65_536  # 2 GB of Snake
MOST_WORKERS = 1024
KEYS = ("action_mask", "score", "progress", "lives", "rewards")
AUTORESET_MODES = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)


def _flag_keys(keys: Iterable[str]) -> list[str]:
    """Gymnasium pairs each key of `info` with `_key`, which says for which games it is set."""
    return [f"_{key}" for key in keys]


def _checked_autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    for each in AUTORESET_MODES:
        if mode in (each, each.value):
            return each
    offered = ", ".join(each.value for each in AUTORESET_MODES)
    raise NeurocadeError(f"autoreset_mode cannot be {mode!r}. Try: {offered}.")


class GameBatch(VectorEnv[Array, Array, Array]):
    """This environment holds many games, which all move in one call."""

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        workers: int = 1,
        **arguments: Any,
    ) -> None:
        own = "num_envs", "max_episode_steps", "autoreset_mode", "workers"
        task = task_for(game, own, **arguments)
        self.num_envs = checked_count(num_envs, "num_envs", MOST_GAMES)
        if max_episode_steps is not None:
            max_episode_steps = checked_count(max_episode_steps, "max_episode_steps", 2**62)
        self.autoreset_mode = _checked_autoreset(autoreset_mode)
        self.metadata = metadata_for(game) | {"autoreset_mode": self.autoreset_mode}
        self.labels, self.render_mode = task.senses.labels, render_mode
        self.single_observation_space = task.space
        self.single_action_space = Discrete(task.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        workers = checked_count(workers, "workers", MOST_WORKERS)
        shown = {None: 0, "human": 1}.get(render_mode, self.num_envs)
        self._renderers = [Renderer(render_mode) for _ in range(shown)]
        self.games = Games(task, self.num_envs, max_episode_steps, workers)
        self._flags, self._term_flags = _flag_keys(KEYS), _flag_keys(task.weights)
        self._every_game = np.ones(self.num_envs, bool)
        self._mask: Array = np.ones((self.num_envs, task.actions), np.int8)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Info | list[Info] | None = None,
    ) -> tuple[Array, Info]:
        """As in Gymnasium's own batches, game i gets `seed` + i, and `reset_mask` picks games.

        A list of options has those of each game.
        """
        seeds: Sequence[Any]
        if seed is None or isinstance(seed, int | np.integer):
            super().reset(seed=None if seed is None else int(seed))
            seeds = [None if seed is None else int(seed) + i for i in range(self.num_envs)]
        else:
            seeds = seed
        shared = {} if isinstance(options, list) else options or {}
        chosen = np.asarray(shared.get("reset_mask", self._every_game))
        if len(seeds) != self.num_envs:
            raise NeurocadeError(f"Give one seed, or one for each of the {self.num_envs} games.")
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise NeurocadeError(f"reset_mask needs a bool for each of the {self.num_envs} games.")
        observations, result = self.games.reset(
            self._tasks_after(options), seeds, self.np_random, chosen
        )
        self._show(chosen)
        return observations, self._info(result, chosen.copy())

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        observations, result = self.games.step(actions)
        self._show(self._every_game)
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self.games.episodes["over"].any():
            info = self._restart_ended(observations, result)
        else:
            info = self._info(result, self._every_game.copy())
        return observations, result.reward, result.terminated, result.truncated, info

    def action_masks(self) -> Array:
        """Tell which actions are legal, as booleans of shape (games, actions)."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        frames = tuple(renderer.render() for renderer in self._renderers)
        return None if self.render_mode in (None, "human") else frames

    def close_extras(self, **options: Any) -> None:
        for renderer in self._renderers:
            renderer.close()
        self.games.close()

    def _tasks_after(self, options: Info | list[Info] | None) -> list[Task]:
        """Give each game's task after a reset. Games that are given the same level share one."""
        orders = self.games.orders
        if not isinstance(options, list):
            made = {task: task.after_reset(options, "reset_mask") for task in set(orders)}
            return [made[task] for task in orders]
        if len(options) != self.num_envs:
            raise NeurocadeError(f"Give options for each of the {self.num_envs} games.")
        keys = [(task, repr(own)) for task, own in zip(orders, options, strict=True)]
        wanted = dict(zip(keys, options, strict=True))
        after = {key: key[0].after_reset(own) for key, own in wanted.items()}
        return [after[key] for key in keys]

    def _restart_ended(self, observations: Array, result: StepResult) -> Info:
        """Start the ended games again. Their last observations move into the info."""
        ended, finals = result.terminated | result.truncated, np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended).tolist():
            finals[index] = observations[index].copy()
        # Zero the entries of the games that go on. Transposing puts the games on the last axis.
        final = StepResult(*((entries.T * ended).T for entries in result))
        info = {"final_obs": finals, "final_info": self._info(final, ended)}
        observations[ended], restarted = self.games.restart(ended)
        restarted.terms[~ended] = result.terms[~ended]
        self._show(ended)
        info |= dict.fromkeys(_flag_keys(info), ended)
        return info | self._info(restarted, self._every_game.copy())

    def _show(self, changed: Array) -> None:
        for index, renderer in enumerate(self._renderers):
            if changed[index]:
                _follow(renderer, self.games, index)

    def _info(self, result: StepResult, changed: Array) -> Info:
        self._mask = result.mask
        terms = dict.fromkeys(self._term_flags, changed)
        terms.update(zip(self.games.task.weights, result.terms.T, strict=True))
        values = result.mask.copy(), result.score, result.progress, result.lives, terms
        info: Info = dict.fromkeys(self._flags, changed)
        info.update(zip(KEYS, values, strict=True))
        return info
