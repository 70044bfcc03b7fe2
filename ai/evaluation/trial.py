"""What is asked of the entrants. The plain trial is a whole game."""

from typing import Any, ClassVar

from ai.evaluation.entrants import Entrant
from ai.evaluation.episode import Episode, play_episode
from ai.evaluation.measures import STANDARD
from game.config import Config
from game.course import GAMES, Course


class Trial:
    name: ClassVar[str] = ""
    games: ClassVar[tuple[str, ...]] = GAMES

    def __init__(self, config: Config, course: Course) -> None:
        self.course, self.measures = course, list(STANDARD[course.game])

    def position(self, seed: int) -> Any:
        """The state that every entrant starts from, or None if this seed gives none."""
        return self.course.new_state(seed)

    def play(self, entrant: Entrant, seed: int, state: Any) -> Episode:
        return play_episode(self.course, seed, entrant.player(), state)
