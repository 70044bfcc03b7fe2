"""Training speed and peak memory, and the gain from a second worker."""

import sys
import time
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from neurocade.ai.bench.spec import shipped_networks
from neurocade.ai.bench.timing import Figure, in_fresh_process, rate
from neurocade.ai.extras import needs
from neurocade.ai.learners.registry import LEARNERS, algorithms_for
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.ai.training.learner import LearningTask
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import open_workers, run_batch
from neurocade.game.core.config import Config

STRETCH = 10  # times as long: training takes time to reach full speed, and to fill a replay buffer
GENOMES = 24  # in a batch: copies of the shipped one, as in a population late in training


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
    """Measure each learner's speed and memory, in a process of its own."""
    for algorithm in algorithms_for(game):
        known = LEARNERS[algorithm].requires
        if known.extra and not find_spec(known.package):
            yield Figure(game, f"{algorithm} training, all cores", None, needs(known.extra))
            continue
        speed, peak = in_fresh_process(_train, config, game, algorithm, seconds * STRETCH)
        yield Figure(game, f"{algorithm} training, all cores", speed, "steps/s")
        unit = "MB" if peak else "not measured on Windows"
        yield Figure(game, f"{algorithm} training, peak memory", peak, unit)


def measure_second_core(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    """Genomes a second, played as in a generation, with one worker and with two."""
    algorithm, player = next(iter(shipped_networks(game).items()))
    task = LearningTask(algorithm, config, player.senses, 0)
    heat = [lesson for lesson in task.lessons() for _ in range(lesson.settings.games)]
    setups = [lesson.start(FIRST_TRAINING_SEED + n) for n, lesson in enumerate(heat)]

    def play_heat(_: int) -> object:
        return [setup.play(player.network, player.senses) for setup in setups]

    def speed(count: int) -> float:
        with open_workers(count) as workers:
            batch = partial(run_batch, workers, play_heat, range(GENOMES))
            return rate(lambda: len(batch()), seconds, time.perf_counter)

    one, two = speed(1), speed(2)
    yield Figure(game, "one worker", one, "genomes/s")
    yield Figure(game, "two workers", two, "genomes/s")
    yield Figure(game, "two workers over one", two / one, "times")
