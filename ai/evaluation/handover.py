"""Snake: one agent plays to a given length, and the entrant has to win from there."""

from typing import Any

from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.evaluation.participants import load_participant
from neurocade.ai.evaluation.trial import Trial
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Course


class Handover(Trial):
    name, games = "handover", ("snake",)

    def __init__(self, config: Config, course: Course) -> None:
        super().__init__(config, course)
        self._length, floor = self.settings.handover_length, course.level.layout.floor
        if self._length >= floor:
            cure = f"Set trials.handover_length below {floor}."
            raise NeurocadeError(f"{course.level.name} is full before the handover. {cure}")
        self._opener = load_participant("snake", self.settings.handover_from)

    def _is_due(self, state: Any) -> bool:
        return bool(state.snakes[0].length >= self._length)

    def position(self, seed: int) -> Any:
        """Taken as it is, even if it is already lost."""
        state = self.course.new_state(seed)
        play_episode(self.course, seed, self._opener.player(), state, until=self._is_due)
        return state if self._is_due(state) else None
