"""What the training screens show of each role: the metric of its curve, and its words.

A game may give these in a training.py in its folder under ai/. Every part has a default.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.measures import Estimate, Measure
from neurocade.ai.evaluation.spec import measures_of
from neurocade.ai.spec import RoleSpec
from neurocade.game.controller import Seat
from neurocade.game.games import optional_ai_part
from neurocade.game.recording.timeline import clock_face
from neurocade.game.spec import Course

_OF_ONE_GAME: dict[str, Callable[[Episode], float]] = {  # by the column that holds their mean
    "validation_progress": lambda episode: episode.progress,
    "validation_score": lambda episode: episode.score,
    "validation_won": lambda episode: episode.end == "won",
}


class CurveMetric(NamedTuple):
    """The one figure that a role's learning curve shows."""

    title: str
    unit: str
    column: str  # of metrics.csv
    style: str  # as `format` takes it
    is_share: bool = False
    most: float = math.inf  # an interval stops here

    def show(self, value: float) -> str:
        return format(value, self.style)

    def read(self, episode: Episode) -> float:
        return _OF_ONE_GAME[self.column](episode)

    def estimate(self, episodes: Sequence[Episode]) -> Estimate:
        measure = Measure(self.column, self.title, self.read, self.style, self.most, self.is_share)
        return measure.estimate(episodes)

    def capped_for(self, course: Course) -> "CurveMetric":
        """Give it the upper limit that `eval` gives the same measure on this course."""
        limits = {f"validation_{measure.key}": measure.most for measure in measures_of(course)}
        return self._replace(most=limits.get(self.column, math.inf))


AGREEMENT = CurveMetric("Agreement with the recordings", "agreement", "agreement", ".1%", True)


class RoleDisplay(NamedTuple):
    """How the training screens present one role."""

    seat_label: str
    task: str = "It starts knowing nothing, and learns by playing."
    metric: CurveMetric = CurveMetric("Score", "points", "validation_score", ".1f")
    score_label: str = "Score"  # comes before the score of the game on show


class Milestone(NamedTuple):
    """Called out while evolution is watched, when an event first happens so often in one game."""

    event: int
    times: int
    words: str


@dataclass(frozen=True, kw_only=True)
class TrainingDisplay:
    """How the training screens present one game. It is the `SPEC` in the game's training.py."""

    roles: Mapping[Seat, RoleDisplay] = field(default_factory=dict)
    reward_notes: Mapping[str, str] = field(default_factory=dict)  # each ends "Given for ..."
    levels: Mapping[str, str] = field(default_factory=dict)  # besides the files, with their labels
    speed: int = 1  # of the game on show
    milestones: Sequence[Milestone] = ()
    score_tile: str = ""  # a label, if an agent's card is to show the mean score too


@cache
def game_display(game: str) -> TrainingDisplay:
    return optional_ai_part(game, "training", TrainingDisplay())


def role_display(role: RoleSpec) -> RoleDisplay:
    return game_display(role.game).roles.get(role.seat, RoleDisplay(role.title))


def clock(seconds: float) -> str:
    return clock_face(max(0, round(seconds)))


def counted(count: int, thing: str) -> str:
    number = f"{count / 1e6:,.1f} million" if count >= 1e6 else f"{count:,}"
    return f"{number} {thing}" + "s" * (count != 1)


def curve_subtitle(games: int, where: str) -> str:
    return f"Mean of {games} validation games on {where}, by time trained"
