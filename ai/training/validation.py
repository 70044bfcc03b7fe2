"""Validation: the games that choose a run's best network. They have the same seeds each time."""

from concurrent.futures import Executor
from statistics import fmean
from typing import NamedTuple

from neurocade.ai.agents.agent_file import Measurement
from neurocade.ai.agents.networks import Network
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.spec import Senses
from neurocade.ai.stepper.game import Outcome
from neurocade.ai.training.curriculum import Lesson, make_lessons, read_lessons
from neurocade.game.core import events
from neurocade.game.core.config import Config

_MEASURES = {
    "progress": lambda outcome: outcome.progress,
    "minus_progress": lambda outcome: -outcome.progress,
    "score": lambda outcome: outcome.score,
    "won": lambda outcome: outcome.end == events.WON,
    "alive": lambda outcome: outcome.end != events.DEAD,
}


class ValidationResult(NamedTuple):
    """How well a network played the validation games."""

    result: float  # the weighted sum over the lessons; the higher, the better
    first_lesson: Measurement


def _term(lesson: Lesson) -> str:
    own = lesson.settings
    course = ", ".join(f"{key}: {value}" for key, value in (own.model_extra or {}).items())
    return (
        f"{own.weight:g} x mean {own.measure} of {own.games} games on {lesson.level_name}"
        + f" ({course})" * bool(course)
        + f" against {own.opponent}" * bool(own.opponent)
    )


class Validation:
    """The validation lessons of a role."""

    def __init__(self, config: Config, senses: Senses, rules_version: int | None = None) -> None:
        listed = read_lessons(config, senses.role, f"validation.{senses.role.name}")
        self.lessons = make_lessons(config, senses, listed, rules_version)
        self.senses = senses

    @property
    def rule(self) -> str:
        """How the best network is chosen, in words."""
        terms = " + ".join(map(_term, self.lessons))
        return f"the highest {terms}, on seeds from {FIRST_VALIDATION_SEED:,}"

    def judge(self, network: Network, workers: Executor) -> ValidationResult:
        pending = [
            [workers.submit(self._play, lesson, n, network) for n in range(lesson.settings.games)]
            for lesson in self.lessons
        ]
        played = [[game.result() for game in games] for games in pending]
        result = sum(
            lesson.settings.weight * fmean(map(_MEASURES[lesson.settings.measure], outcomes))
            for lesson, outcomes in zip(self.lessons, played, strict=True)
        )
        first = Measurement(
            level=self.lessons[0].level_name,
            games=len(played[0]),
            progress=fmean(outcome.progress for outcome in played[0]),
            score=fmean(outcome.score for outcome in played[0]),
            won=fmean(outcome.end == events.WON for outcome in played[0]),
            opponent=self.lessons[0].settings.opponent or "",
        )
        return ValidationResult(result, first)

    def _play(self, lesson: Lesson, number: int, network: Network) -> Outcome:
        return lesson.start(FIRST_VALIDATION_SEED + number).play(network, self.senses)
