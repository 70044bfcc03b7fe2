"""EvaluationSpec: what a game may add to `eval` and `tournament`. Every part has a default."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from neurocade.ai.evaluation.measures import SCORE, STEPS, WON, Measure, progress
from neurocade.game.agents import Agent, RandomController
from neurocade.game.controller import Seat
from neurocade.game.core.config import Settings
from neurocade.game.games import optional_ai_part
from neurocade.game.recording.hunt import Hunt
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import Course

SCRIPTED, SLOW = "scripted", "slow"  # the names of a sensible stand-in, and of a slow beginner
IDLE, AIMLESS = "idle", "aimless"  # and of people who press no key, and any key


class RivalStyles(NamedTuple):
    """Rivals that are part of the rules, and need no controller. They can enter a tournament."""

    names: tuple[str, ...]
    noun: str  # for one of them
    option: str  # the setting, and the flag, that chooses one
    apply: Callable[[Any, str], Course]  # the same course with the named style


@dataclass(frozen=True, kw_only=True)
class EvaluationSpec:
    """This is what a game adds to `eval`: the `SPEC` in its evaluation.py under ai/, if any."""

    # Of whole games on a course. Progress comes first, and then the score.
    measures: Callable[[Any], Sequence[Measure]] = lambda course: (progress(), SCORE, STEPS, WON)
    trials: tuple[type[Any], ...] = ()  # its own subclasses of Trial
    trial_settings: type[Settings] | None = None  # their keys in config.yaml's `trials`
    # Players that are written to play like people, by seat and name. `--difficulty` shows SCRIPTED.
    stand_ins: Mapping[Seat, Mapping[str, Callable[[], Agent]]] = field(default_factory=dict)
    # If a person in the rival's seat steers only one of a team, this judges their game.
    hunt: Callable[[Timeline], Hunt] | None = None
    # From a level, the player that opens the games of the takeover trial.
    beginner: Callable[[Any], Agent] = lambda level: RandomController()
    to_last_life: Callable[[Any], None] = lambda state: None  # so that a death ends the game
    styles: RivalStyles | None = None
    progress_unit: str = "progress"  # for a tournament's table
    players: str = "players"  # for a message about duels


@cache
def find_evaluation(game: str) -> EvaluationSpec:
    return optional_ai_part(game, "evaluation", EvaluationSpec())


def measures_of(course: Course) -> list[Measure]:
    return list(find_evaluation(course.game).measures(course))
