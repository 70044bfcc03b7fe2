"""What is asked of the entrants. The plain trial is a whole game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.measures import STANDARD
from neurocade.ai.evaluation.participants import Participant
from neurocade.ai.evaluation.recorded import save_game
from neurocade.game.core.config import Config, Settings
from neurocade.game.games import GAMES
from neurocade.game.match import Match
from neurocade.game.snake.level import START_LENGTH
from neurocade.game.spec import Course


class TrialSettings(Settings):
    takeover_moves: int = Field(ge=1, le=1000)
    first_apples: int = Field(ge=1)
    handover_from: str
    handover_length: int = Field(ge=START_LENGTH)


class Trial:
    name: ClassVar[str] = ""
    games: ClassVar[tuple[str, ...]] = tuple(GAMES)
    rival: Participant | None = None
    record_in: Path | None = None  # a folder; only whole games can be recorded

    def __init__(self, config: Config, course: Course) -> None:
        self.course, self.measures = course, list(STANDARD[course.game])
        self.settings = config.read("trials", TrialSettings)

    def position(self, seed: int) -> Any:
        """The state that every entrant starts from, or None if this seed gives none."""
        return self.course.new_state(seed)

    def play(self, participant: Participant, seed: int, state: Any) -> Episode:
        return play_episode(
            self.course, seed, participant.player(), state, record=self.recorder(participant)
        )

    def recorder(self, participant: Participant) -> Callable[[Match], None] | None:
        names = [each.name for each in (participant, self.rival) if each]
        return partial(save_game, self.record_in, names) if self.record_in else None
