"""Tunes a `baseline`'s weights on validation seeds: `python -m docs.tune_baseline GAME`.

Each weight in turn is halved and doubled, and a change is kept if it raises the mean progress.
"""

import sys
from importlib import import_module
from statistics import fmean

from neurocade.ai.agents.player import weighted_sum_player
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.game.core.config import default_config
from neurocade.game.spec import course_from

SEEDS = range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + 100)
PASSES = 2


def tune(game: str) -> None:
    module = import_module(f"neurocade.ai.{game}.baseline")
    course, senses = course_from(default_config(), game), module.baseline().senses

    def progress(weights: dict[str, float]) -> float:
        player = weighted_sum_player(senses, weights)
        return fmean(play_episode(course, seed, player).progress for seed in SEEDS)

    best, most = module.WEIGHTS, progress(module.WEIGHTS)
    print(f"{most:.3f} {best}", flush=True)
    for name in [*best] * PASSES:
        for tried in [best | {name: best[name] * factor} for factor in (0.5, 2)]:
            if (found := progress(tried)) > most:
                best, most = tried, found
                print(f"{most:.3f} {best}", flush=True)


if __name__ == "__main__":
    tune(sys.argv[1])
