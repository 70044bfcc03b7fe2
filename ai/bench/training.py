"""Training steps a second and peak memory, each run in a process of its own."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from neurocade.ai.bench.timing import Figure, in_fresh_process
from neurocade.ai.extras import needs
from neurocade.ai.learners.registry import LEARNERS, algorithms_for
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import Config


def _peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024  # bytes
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _train(config: Config, game: str, algorithm: str, seconds: float) -> tuple[float, float | None]:
    with TemporaryDirectory() as folder, open_workers() as workers:
        run = Run.start(Path(folder), config, game, algorithm, limits=Limits(minutes=seconds / 60))
        for _ in run.train(workers):
            pass
    return run.budget.steps / run.budget.seconds, _peak_megabytes()


def measure_training(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    for algorithm in algorithms_for(game):
        known = LEARNERS[algorithm].requires
        if known.extra and not find_spec(known.package):
            yield Figure(game, f"{algorithm} training, all cores", None, needs(known.extra))
            continue
        speed, peak = in_fresh_process(_train, config, game, algorithm, seconds)
        yield Figure(game, f"{algorithm} training, all cores", speed, "steps/s")
        unit = "MB" if peak else "not measured on Windows"
        yield Figure(game, f"{algorithm} training, peak memory", peak, unit)
