"""Whole games, each on a level of its own: has the agent learned the game, or one maze?"""

from dataclasses import replace
from typing import Any

from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.participants import Participant
from neurocade.ai.evaluation.trial import Trial
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Course, course_from


class Generated(Trial):
    name = "generated"

    def __init__(self, config: Config, course: Course) -> None:
        if (flag := config.sources.get(f"{course.game}.level")) in ("--level", "--size"):
            raise NeurocadeError(f"This trial plays game N on random:N. Leave out {flag}.")
        super().__init__(config, course)
        self._config = config
        heading: Any = course  # only for the results to name
        self.course = replace(heading, level=replace(course.level, name="random:N"))

    def position(self, seed: int) -> Any:
        return self._course_of(seed).new_state(seed)

    def play(self, participant: Participant, seed: int, state: Any) -> Episode:
        return play_episode(self._course_of(seed), seed, participant.player(), state)

    def _course_of(self, seed: int) -> Course:
        game = self.course.game
        return course_from(self._config.updated({f"{game}.level": f"random:{seed}"}, "eval"), game)
