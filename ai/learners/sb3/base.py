"""What `ppo` and `starter` share: the lessons as a `VecEnv`, and training a round at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from pydantic import Field
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecEnv
from torch import nn

from neurocade.ai.agents.networks import Network, without_senses
from neurocade.ai.environments.envs import GameBatch
from neurocade.ai.learners.torch_layers import arrays_of
from neurocade.ai.learners.torch_state import restore_torch, torch_arrays
from neurocade.ai.seeds import FIRST_TRAINING_SEED, training_seed
from neurocade.ai.stepper.game import Outcome, outcome_of
from neurocade.ai.training.curriculum import GENERATED, Lesson, PartialSettings, course_keys
from neurocade.ai.training.learner import Learner, LearningTask
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

MOST_GAMES = 4096
NEVER = 1 << 62  # as an interval

Info = dict[str, Any]


class EnvRoleSettings(PartialSettings):
    """A role's section. Its rewards are the environments' terms."""

    discount: float = Field(ge=0, lt=1)
    rewards: dict[str, float]


def _environment_lessons(task: LearningTask) -> list[Lesson]:
    """The curriculum, unless it asks for something that an environment cannot do."""
    lessons, key, game = task.lessons(), f"{task.role_section}.curriculum", task.senses.game
    keys = course_keys(game) | {"moves", "games"}
    if any(lesson.settings.model_fields_set - keys for lesson in lessons):
        raise NeurocadeError(f"{key}: its lessons take only {', '.join(sorted(keys))}.")
    if sum(lesson.settings.games for lesson in lessons) > MOST_GAMES:
        raise NeurocadeError(f"{key}: its lessons take at most {MOST_GAMES:,} games in all.")
    if any(lesson.fixed_course is None for lesson in lessons):
        hint = f"Name a level, such as {GENERATED}:1."
        raise NeurocadeError(f"This learner cannot change its level with each game. {hint}")
    return lessons


class LessonEnv(VecEnv):
    """A curriculum as one Stable-Baselines3 `VecEnv`, with a Gymnasium batch for each lesson."""

    def __init__(self, task: LearningTask, role_settings: EnvRoleSettings) -> None:
        self._batches: list[tuple[GameBatch, slice]] = []
        self.lessons, senses, games = _environment_lessons(task), task.senses, 0
        for lesson in self.lessons:
            batch = GameBatch(
                senses.game,
                lesson.settings.games,
                lesson.settings.moves,
                senses=senses.name,
                rewards=role_settings.rewards,
                config=lesson.config,
            )
            self._batches.append((batch, slice(games, games + batch.num_envs)))
            games += batch.num_envs
        self.row = len(batch.labels)
        self.unused = [place for place in task.unused_senses() if place < self.row]
        self._returns, self._actions = np.zeros(games), np.zeros(games, np.int64)
        self._ended: list[Outcome] = []
        super().__init__(games, batch.single_observation_space, batch.single_action_space)

    def take_ended(self) -> list[Outcome]:
        """The games that have ended since it was last asked."""
        ended, self._ended = self._ended, []
        return ended

    def reset(self) -> Array:
        """The seeds come from numpy's global generator, which Stable-Baselines3 uses too."""
        generator = np.random.default_rng(np.random.randint(2**31, size=4))
        self._returns[:] = 0
        parts = [batch.reset(seed=training_seed(generator))[0] for batch, _ in self._batches]
        return self._masked(np.concatenate(parts))

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[Info]]:
        """Unlike in Gymnasium, a game that ends starts again within the step."""
        infos: list[Info] = [{}] * self.num_envs
        parts = []
        for batch, games in self._batches:
            observations, rewards, terminated, truncated, _ = batch.step(self._actions[games])
            self._returns[games] += rewards
            if (over := terminated | truncated).any():
                for index in np.flatnonzero(over).tolist():
                    self._note_end(batch, index, games.start + index)
                    infos[games.start + index] = {
                        "terminal_observation": self._masked(observations[index]),
                        "TimeLimit.truncated": not terminated[index],
                    }
                observations = batch.reset(options={"reset_mask": over})[0]
            parts.append((observations, rewards, over))
        observations, rewards, over = map(np.concatenate, zip(*parts, strict=True))
        return self._masked(observations), rewards.astype(np.float32), over, infos

    def _note_end(self, batch: GameBatch, index: int, place: int) -> None:
        course, state = batch.games.task.course, batch.games.states[index]
        self._ended.append(outcome_of(course, state, float(self._returns[place])))
        self._returns[place] = 0

    def _masked(self, observations: Array) -> Array:
        """Set the senses that are switched off to 0."""
        if self.unused:
            observations.reshape(-1, self.row)[:, self.unused] = 0
        return observations

    def close(self) -> None:
        for batch, _ in self._batches:
            batch.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        owners = [batch for batch, _ in self._batches for _ in range(batch.num_envs)]
        return [getattr(owners[index], attr_name) for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise NotImplementedError("The games of a batch have no attributes of their own.")

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> list[Any]:
        raise NotImplementedError("The games of a batch have no methods of their own.")


@contextmanager
def seeded(*seeds: int) -> Iterator[None]:
    """Seeds the global generators that Stable-Baselines3 draws from, and then restores them."""
    seed, before = int(np.random.SeedSequence(seeds).generate_state(1)[0]), np.random.get_state()
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            np.random.set_state(before)


def linears_of(model: nn.Module) -> list[nn.Linear]:
    return [layer for layer in model.modules() if isinstance(layer, nn.Linear)]


class Sb3Learner(Learner):
    """A Stable-Baselines3 model that learns a round at a time. A subclass makes the model."""

    def __init__(
        self, task: LearningTask, model: BaseAlgorithm, env: LessonEnv, validate_every: int
    ) -> None:
        super().__init__(task)
        torch.set_num_threads(1)  # faster at this size, and the same on every core count
        model.set_logger(Logger(None, []))  # its own would make a folder at each `learn`
        self.model, self.env, self.lessons = model, env, env.lessons
        self.validate_every = validate_every

    @property
    def steps(self) -> int:
        return self.model.num_timesteps

    def compile(self) -> None:
        """Run each kernel once. No game is spoilt, as `learn` starts its own."""
        with seeded(0):
            self.env.reset()
        self.env.step(np.zeros(self.env.num_envs, np.int64))
        self.env.take_ended()
        lesson = self.env.lessons[0]
        lesson.start(FIRST_TRAINING_SEED)._replace(moves=1).play(self.network(), lesson.senses)

    def learn(self, steps: int) -> tuple[int, list[Outcome]]:
        """Learn for at least so many steps. Return how many it made, and the games that ended."""
        before = self.steps
        with seeded(self.task.seed, before, 1):
            self.model.action_space.seed(int(np.random.randint(2**31)))
            self.model.learn(steps, log_interval=NEVER, reset_num_timesteps=False)
        if not all(weights.isfinite().all() for weights in self.model.policy.parameters()):
            raise NeurocadeError("Training diverged. Lower the learning rate or the rewards.")
        return self.steps - before, self.env.take_ended()

    def logged(self, name: str) -> float:
        return float(self.model.logger.name_to_value[name])

    def flattened(self, layers: nn.Module, build: Callable[..., Network]) -> Network:
        return without_senses(build([*map(arrays_of, linears_of(layers))]), self.env.unused)

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Give the checkpoint's data without the model's own `save`, which pickles."""
        policy = self.model.policy
        return {"steps": self.steps}, torch_arrays({"policy": policy}, policy.optimizer)

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.model.num_timesteps, policy = int(data["steps"]), self.model.policy
        restore_torch({"policy": policy}, policy.optimizer, arrays)
