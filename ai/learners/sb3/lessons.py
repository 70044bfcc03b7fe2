"""A curriculum as one Stable-Baselines3 `VecEnv`: a Gymnasium batch for each lesson."""

from typing import Any

import numpy as np
from pydantic import Field, field_validator
from stable_baselines3.common.vec_env import VecEnv

from neurocade.ai.compiled_play import Outcome, outcome_of
from neurocade.ai.environments.envs import GameBatch
from neurocade.ai.seeds import training_seed
from neurocade.ai.spec import Senses
from neurocade.ai.training.curriculum import COURSE_KEYS, GENERATED, LessonSettings, make_lessons
from neurocade.ai.training.learner import unused_senses
from neurocade.game.core.config import Config, Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

LESSON_KEYS = COURSE_KEYS | {"moves", "games"}
MOST_GAMES = 4096

Info = dict[str, Any]


class EnvSyllabus(Settings):
    """A role's section. Its rewards are the environments' terms."""

    discount: float = Field(ge=0, lt=1)
    rewards: dict[str, float]
    curriculum: list[LessonSettings] = Field(min_length=1)

    @field_validator("curriculum")
    @classmethod
    def _suits_environments(cls, lessons: list[LessonSettings]) -> list[LessonSettings]:
        if any(lesson.model_fields_set - LESSON_KEYS for lesson in lessons):
            raise ValueError(f"its lessons take only {', '.join(sorted(LESSON_KEYS))}")
        if sum(lesson.games for lesson in lessons) > MOST_GAMES:
            raise ValueError(f"its lessons take at most {MOST_GAMES:,} games in all")
        return lessons


class LessonEnv(VecEnv):
    def __init__(self, config: Config, senses: Senses, role_settings: EnvSyllabus) -> None:
        self._batches: list[tuple[GameBatch, slice]] = []
        games = 0
        self.lessons = make_lessons(config, senses, role_settings.curriculum)
        for lesson in self.lessons:
            if lesson.fixed_course is None:
                cure = f"Name a level, such as {GENERATED}:1."
                raise NeurocadeError(f"This learner cannot change its level with each game. {cure}")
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
        self.unused = [place for place in unused_senses(config, senses) if place < self.row]
        self._returns, self._actions = np.zeros(games), np.zeros(games, np.int64)
        self._ended: list[Outcome] = []
        super().__init__(games, batch.single_observation_space, batch.single_action_space)

    def take_ended(self) -> list[Outcome]:
        """The games that have ended since it was last asked."""
        ended, self._ended = self._ended, []
        return ended

    def reset(self) -> Array:
        """The seeds come from numpy's global generator, as all of Stable-Baselines3's luck does."""
        generator = np.random.default_rng(np.random.randint(2**31, size=4))
        self._returns[:] = 0
        parts = [batch.reset(seed=training_seed(generator))[0] for batch, _ in self._batches]
        return self._seen(np.concatenate(parts))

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
                        "terminal_observation": self._seen(observations[index]),
                        "TimeLimit.truncated": not terminated[index],
                    }
                observations = batch.reset(options={"reset_mask": over})[0]
            parts.append((observations, rewards, over))
        observations, rewards, over = map(np.concatenate, zip(*parts, strict=True))
        return self._seen(observations), rewards.astype(np.float32), over, infos

    def _note_end(self, batch: GameBatch, index: int, place: int) -> None:
        course, state = batch.games.task.course, batch.games.states[index]
        self._ended.append(outcome_of(course, state, float(self._returns[place])))
        self._returns[place] = 0

    def _seen(self, observations: Array) -> Array:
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
