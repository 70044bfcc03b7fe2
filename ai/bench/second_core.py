"""The gain from a second worker, in playing genomes through NEAT's own heats."""

import time
from collections.abc import Iterator
from functools import partial

from neurocade.ai.bench.spec import shipped_networks
from neurocade.ai.bench.timing import Figure, rate
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.ai.training.learner import LearningTask, find_learner
from neurocade.ai.workers import open_workers, run_batch
from neurocade.game.core.config import Config

GENOMES = 24  # in a batch: copies of the shipped one, as in a population late in training


def measure_second_core(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    find_learner("neat")  # names the package, should it be missing
    from neurocade.ai.learners.neat.neat import play_heat

    player = next(iter(shipped_networks(game).values()))
    neat = LearningTask("neat", config, player.senses, 0)
    rewards, lessons = neat.reward_weights(), neat.lessons()
    heat = [lesson for lesson in lessons for _ in range(lesson.settings.games)]
    setups = [lesson.start(FIRST_TRAINING_SEED + n) for n, lesson in enumerate(heat)]
    task = partial(play_heat, setups=setups, senses=player.senses, rewards=rewards)

    def speed(count: int) -> float:
        with open_workers(count) as workers:
            batch = partial(run_batch, workers, task, [player.network] * GENOMES)
            return rate(lambda: len(batch()), seconds, time.perf_counter)

    one, two = speed(1), speed(2)
    yield Figure(game, "one worker", one, "genomes/s")
    yield Figure(game, "two workers", two, "genomes/s")
    yield Figure(game, "two workers over one", two / one, "times")
