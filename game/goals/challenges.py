"""The challenges of assets/challenges.yaml, and how an attempt at one is judged."""

from functools import cache, cached_property
from typing import Any, Literal

import numpy as np
from pydantic import Field

from neurocade.game.core import events
from neurocade.game.core.config import Settings, default_config
from neurocade.game.core.definitions import definitions
from neurocade.game.core.directions import NONE
from neurocade.game.recording.tally import Tally
from neurocade.game.spec import Course, GameName, find_game

MEDALS = ("none", "bronze", "silver", "gold")
SECONDS_TO_WIN, MOVES_TO_WIN = "seconds_to_win", "moves_to_win"
SURVIVED, SCORE = "survived", "score"
_UNITS = {SECONDS_TO_WIN: "seconds", MOVES_TO_WIN: "moves", SURVIVED: "seconds", SCORE: "points"}


class Challenge(Settings):
    """One challenge. assets/challenges.yaml explains the keys."""

    name: str
    title: str
    game: GameName
    task: str
    settings: dict[str, Any] = {}  # noqa: RUF012
    rows: str = ""
    seed: int = 1
    rival: str | None = None
    seconds: int = Field(ge=1)
    measure: str
    unit: str = ""
    medals: tuple[float, float, float]
    shown_by: str
    teaches: Literal["ai", "brain", "rewind"] | None = None

    @property
    def lower_is_better(self) -> bool:
        return self.measure in (SECONDS_TO_WIN, MOVES_TO_WIN)

    @cached_property
    def course(self) -> Course:
        """Make the challenge's course, whatever the user's own settings are."""
        spec = find_game(self.game)
        changes = {**spec.versus, **self.settings, **({"level": self.title} if self.rows else {})}
        config = default_config().updated({self.game: changes}, f"the challenge {self.name}")
        settings = config.read(self.game, spec.settings)
        own = self.rows and settings.recorded_course(self.rows, self.name)
        course = own or settings.course()
        return course.with_rival() if self.rival else course

    @cached_property
    def ready_ticks(self) -> int:
        """A life begins with this many ticks in which nobody can move, and the clock stands."""
        state, nobody = self.course.new_state(self.seed), np.full(self.course.actors, NONE)
        while not self.course.is_asking(state):
            self.course.tick(state, nobody)
        return int(state.tick)

    def medal_for(self, figure: float | None) -> int:
        """Give the place in MEDALS that a figure earns."""
        if figure is None:
            return 0
        return sum(figure <= at if self.lower_is_better else figure >= at for at in self.medals)

    @property
    def label(self) -> str:
        """Name what the challenge's figure counts."""
        return self.unit or _UNITS.get(self.measure, self.measure)

    def show(self, figure: float) -> str:
        return f"{figure:,g} {self.label.removesuffix('s') if figure == 1 else self.label}"


@cache
def all_challenges() -> tuple[Challenge, ...]:
    """List the challenges, from the easiest to the hardest."""
    return tuple(Challenge.model_validate(each, strict=False) for each in definitions("challenges"))


class Attempt:
    """One game of a challenge. Its `tally` must be told of every tick."""

    def __init__(self, challenge: Challenge, tally: Tally | None = None) -> None:
        self.challenge, self.tally = challenge, tally or Tally(challenge.game)

    def seconds_at(self, state: Any, tick: int | None = None) -> float:
        rate = self.challenge.course.ticks_per_second(state)
        return round(self._ticks_used(int(state.tick) if tick is None else tick) / rate, 1)

    def figure(self, state: Any) -> float | None:
        """Give the figure that is judged, or None while a game that has to be won is not."""
        measure, won_at = self.challenge.measure, self._won_at(state)
        if measure == SECONDS_TO_WIN:
            return None if won_at is None else self.seconds_at(state, won_at)
        if measure == MOVES_TO_WIN:
            return None if won_at is None else int(state.moves)
        if measure == SURVIVED:
            lasted = self.seconds_at(state, self.tally.first(events.DIED))
            return lasted if won_at is None else self.challenge.seconds
        return self.challenge.course.score(state) if measure == SCORE else self.tally[measure]

    def medal(self, state: Any) -> int:
        return self.challenge.medal_for(self.figure(state))

    def is_over(self, state: Any) -> bool:
        """Tell whether it has ended. A count stops at gold, and a score when time is up."""
        challenge = self.challenge
        if state.end != events.PLAYING:
            return True
        if self._won_at(state) is not None:
            return False  # the board is still flashing
        is_counted = not challenge.lower_is_better and challenge.measure != SCORE
        allowed = challenge.seconds * challenge.course.ticks_per_second(state)
        is_late = self._ticks_used(int(state.tick)) >= allowed
        return bool(is_late or (is_counted and self.medal(state) == len(challenge.medals)))

    def _ticks_used(self, tick: int) -> int:
        """Count the ticks up to this one, without those of each wait to get ready."""
        starts = [start for start in (0, *self.tally.ticks_of(events.READY)) if start <= tick]
        return tick - sum(min(tick - start, self.challenge.ready_ticks) for start in starts)

    def _won_at(self, state: Any) -> int | None:
        cleared = None if self.challenge.course.is_duel else self.tally.first(events.CLEARED)
        return int(state.tick) if cleared is None and state.end == events.WON else cleared
