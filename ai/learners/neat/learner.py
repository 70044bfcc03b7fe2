"""A generation: genomes race in heats on the same games, and breed by their rank."""

from concurrent.futures import Executor
from statistics import fmean
from typing import Any, ClassVar

import numpy as np

from neurocade.ai.agents.networks import Network, without_senses
from neurocade.ai.compiled_play import Outcome
from neurocade.ai.learners.neat.genomes import flatten, genome_from_json, genome_to_json
from neurocade.ai.learners.neat.population import Population
from neurocade.ai.learners.neat.settings import NeatSettings, RaceSettings
from neurocade.ai.seeds import training_seed
from neurocade.ai.spec import Senses
from neurocade.ai.training.curriculum import EpisodeSetup, unlocked
from neurocade.ai.training.learner import (
    RoleSettings,
    TrainResult,
    read_role_settings,
    unused_senses,
)
from neurocade.ai.training.opponents import TrainingContext
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

MAX_FIRST_LINKS = 1_000_000  # in a whole population; each is a Python object


def play_heat(
    network: Network, bouts: list[EpisodeSetup], senses: Senses, rewards: Any
) -> list[Outcome]:
    return [bout.play(network, senses, rewards) for bout in bouts]


class NeatLearner:
    section: ClassVar[str] = "neat"  # of config.yaml
    settings_type: ClassVar[type[RaceSettings]] = NeatSettings

    def __init__(self, config: Config, senses: Senses, seed: int) -> None:
        self._settings = config.read(self.section, self.settings_type)
        self._senses, self._seed = senses, seed
        self._rewards, self._lessons = read_role_settings(
            config, f"{self.section}.{senses.role.name}", senses, RoleSettings
        )
        self._unused = unused_senses(config, senses)
        self.population = self._first_population()
        self._champion = self.population.genomes[0]

    def _first_population(self) -> Population:
        inputs = len(self._senses.labels)
        if self._settings.population > (most := MAX_FIRST_LINKS // inputs):
            raise NeurocadeError(f"neat.population: with {inputs:,} senses, the most is {most:,}.")
        return Population(self._settings, inputs, self._seed)

    @property
    def validation_due(self) -> bool:
        generation = self.population.generation
        return generation == 1 or generation % self._settings.validate_every == 0

    def compile(self) -> None:
        for lesson in self._lessons:
            bout = lesson.start(training_seed(np.random.default_rng(0)), [self.network()])
            bout._replace(moves=1).play(self.network(), self._senses, self._rewards)

    def network(self) -> Network:
        return self._network_of(self._champion)

    def _network_of(self, genome: Any) -> Network:
        return without_senses(flatten(genome, self.population.config), self._unused)

    def _links(self, champion: Network) -> int:
        return len(champion.weights)

    def advance(self, workers: Executor, stage: TrainingContext, steps_left: int) -> TrainResult:
        population = self.population
        genomes, species = population.genomes, population.species
        networks = [self._network_of(genome) for genome in genomes]
        results, episodes = self._race(networks, stage, workers)
        # Games change every generation, so only the order compares across generations.
        order = sorted(range(len(genomes)), key=lambda n: (len(results[n]), fmean(results[n])))
        self._champion = genomes[order[-1]]
        population.breed((np.argsort(order) / len(order)).tolist())
        metrics = {
            "generation": population.generation,
            "fitness": fmean(results[order[-1]]),
            "mean_fitness": fmean(heats[0] for heats in results),
            "species": species,
            "links": self._links(networks[order[-1]]),
        }
        return TrainResult(sum(episode.steps for episode in episodes), episodes, 1, metrics)

    def _race(
        self, networks: list[Network], stage: TrainingContext, workers: Executor
    ) -> tuple[list[list[float]], list[Outcome]]:
        """Each genome's fitness in every heat that it reached, and all the games played."""
        generator = np.random.default_rng([self._seed, self.population.generation])
        results: list[list[float]] = [[] for _ in networks]
        runners, episodes = list(range(len(networks))), []
        open_lessons = unlocked(self._lessons, stage.mastery)
        lessons = [lesson for lesson in open_lessons for _ in range(lesson.settings.games)]
        weights = [lesson.settings.weight for lesson in lessons]
        for share in [1.0, *self._settings.heats]:
            del runners[max(2, round(share * len(networks))) :]
            bouts = [lesson.start(training_seed(generator), stage.pool) for lesson in lessons]
            heat = [
                workers.submit(play_heat, networks[runner], bouts, self._senses, self._rewards)
                for runner in runners
            ]
            for runner, games in zip(runners, heat, strict=True):
                outcomes = games.result()
                results[runner].append(
                    fmean(w * o.reward for w, o in zip(weights, outcomes, strict=True))
                )
                episodes += outcomes
            runners.sort(key=lambda runner: -fmean(results[runner]))
        return results, episodes

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        return self.population.to_json() | {"champion": genome_to_json(self._champion)}, {}

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.population.restore(data)
        self._champion = genome_from_json(data["champion"], self.population.config)
