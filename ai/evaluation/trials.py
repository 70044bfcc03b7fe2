"""The trials that `eval --trial` offers."""

from neurocade.ai.evaluation.first_apples import FirstApples
from neurocade.ai.evaluation.generated import Generated
from neurocade.ai.evaluation.handover import Handover
from neurocade.ai.evaluation.takeover import Takeover
from neurocade.ai.evaluation.trial import Trial
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Course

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
