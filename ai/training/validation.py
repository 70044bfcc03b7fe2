"""Validation: the games that choose a run's best network. They have the same seeds each time."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from statistics import fmean
from typing import NamedTuple

from neurocade.ai.agents.agent_file import Measurement
from neurocade.ai.agents.networks import Network
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.spec import Senses
from neurocade.ai.stepper.game import Outcome
from neurocade.ai.training.curriculum import Lesson, LessonSettings, make_lessons, read_lessons
from neurocade.game.agents import Agent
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
    """This is how well a network played the validation games."""

    result: float  # the weighted sum over the lessons; the higher, the better
    first_lesson: Measurement


def _term(lesson: Lesson) -> str:
    own = lesson.settings
    words = f"{own.weight:g} x mean {own.measure} of {own.games} games on {lesson.level_name}"
    if own.model_extra:
        words += f" ({', '.join(f'{key}: {value}' for key, value in own.model_extra.items())})"
    return f"{words} against {lesson.opponent_names}" if lesson.opponents else words


def for_rivals(listed: list[LessonSettings], rivals: int) -> list[LessonSettings]:
    """Joins the lessons that only their opponents told apart, and gives each rival equal games."""
    joined: dict[str, LessonSettings] = {}
    for lesson in listed:
        kind = lesson.model_dump_json(exclude={"opponent", "games"})
        games = lesson.games + (joined[kind].games if kind in joined else 0)
        joined[kind] = lesson.model_copy(update={"games": games})
    cycle = 2 * rivals if rivals > 1 else 1  # games, as `in_turn` seats them
    return [
        lesson.model_copy(update={"games": cycle * math.ceil(lesson.games / cycle)})
        for lesson in joined.values()
    ]


class Validation:
    """These are the validation lessons of a role. Any `rivals` play in all of them."""

    def __init__(
        self,
        config: Config,
        senses: Senses,
        rivals: Sequence[Agent] = (),
    ) -> None:
        listed = read_lessons(config, senses.role, f"validation.{senses.role.name}")
        listed = for_rivals(listed, len(rivals)) if rivals else listed
        self.lessons = make_lessons(config, senses, listed, rivals=rivals)
        self.senses = senses

    @property
    def rule(self) -> str:
        """Says in words how the best network is chosen."""
        terms = " + ".join(map(_term, self.lessons))
        return f"the highest {terms}, on seeds from {FIRST_VALIDATION_SEED:,}"

    def compile(self, network: Network) -> None:
        """Plays one move of each compiled lesson, so that compiling spends no minutes of a run."""
        for lesson in self.lessons:
            if lesson.is_compiled:
                lesson.start(FIRST_VALIDATION_SEED)._replace(moves=1).play(network, self.senses)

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
            opponent=self.lessons[0].opponent_names,
        )
        return ValidationResult(result, first)

    def _play(self, lesson: Lesson, number: int, network: Network) -> Outcome:
        return lesson.start(FIRST_VALIDATION_SEED + number).play(network, self.senses)
