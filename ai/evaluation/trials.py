"""The trials that `eval --trial` offers."""

from ai.evaluation.first_apples import FirstApples
from ai.evaluation.generated import Generated
from ai.evaluation.handover import Handover
from ai.evaluation.takeover import Takeover
from ai.evaluation.trial import Trial
from game.config import Config
from game.course import Course
from game.errors import NeurocadeError

TRIALS = (Takeover, FirstApples, Handover, Generated)


def find_trial(name: str | None, config: Config, course: Course) -> Trial:
    if name is None:
        return Trial(config, course)
    offered = {trial.name: trial for trial in TRIALS if course.game in trial.games}
    if name not in offered:
        raise NeurocadeError(
            f"{course.game} has no trial named '{name}'. Try: {', '.join(offered)}."
        )
    return offered[name](config, course)
