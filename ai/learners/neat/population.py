"""A neat-python population that keeps its own randomness, holds its species count, and resumes."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

import neat
from neat.species import Species

from neurocade.ai.learners.neat.genomes import genome_from_json, genome_to_json
from neurocade.ai.learners.neat.settings import (
    SMALLEST_SPECIES,
    BreedingSettings,
    RaceSettings,
    genome_section,
    neat_config,
)

THRESHOLD_STEP = 1.05  # a factor, each generation
THRESHOLD_RANGE = (0.01, 100.0)


class Breeder:
    """Genomes of any kind, as neat-python's `config` describes them."""

    def __init__(self, settings: BreedingSettings, config: Any, seed: int) -> None:
        self.config = config
        # Reproduction fails if the species cannot all have their smallest size.
        self._most_species = min(
            2 * settings.species, settings.population // (2 * SMALLEST_SPECIES)
        )
        self._wanted_species = min(settings.species, self._most_species)
        self._random = random.Random(seed).getstate()
        with self._own_randomness():
            self._neat = neat.Population(self.config)
        for genome in self.genomes:
            self._prepare(genome)
        self._regulate_species()

    def _prepare(self, genome: Any) -> None:
        """Called for each genome of the first generation."""

    @property
    def genomes(self) -> list[Any]:
        return list(self._neat.population.values())

    @property
    def generation(self) -> int:
        return int(self._neat.generation)

    @property
    def species(self) -> int:
        return len(self._neat.species.species)

    @property
    def members(self) -> dict[int, list[Any]]:
        """By the key of their species."""
        return {key: [*s.members.values()] for key, s in self._neat.species.species.items()}

    def breed(self, fitnesses: Sequence[float]) -> None:
        """The next generation, given a fitness for each of `genomes`."""
        for genome, fitness in zip(self.genomes, fitnesses, strict=True):
            genome.fitness = fitness
        with self._own_randomness():
            self._neat.run(lambda genomes, config: None, 1)
        self._neat.reproduction.ancestors.clear()  # it only grows
        self._regulate_species()

    @contextmanager
    def _own_randomness(self) -> Iterator[None]:
        """neat-python draws from the global generator, so lend it ours."""
        outer = random.getstate()
        random.setstate(self._random)
        try:
            yield
        finally:
            self._random = random.getstate()
            random.setstate(outer)

    def _regulate_species(self) -> None:
        species, limits = self._neat.species, self.config.species_set_config
        excess = (self.species > self._wanted_species) - (self.species < self._wanted_species)
        threshold = limits.compatibility_threshold * THRESHOLD_STEP**excess
        limits.compatibility_threshold = min(max(threshold, THRESHOLD_RANGE[0]), THRESHOLD_RANGE[1])
        while self.species > self._most_species:
            limits.compatibility_threshold *= THRESHOLD_STEP
            for key in sorted(species.species)[self._wanted_species :]:
                del species.species[key]
            species.speciate(self.config, self._neat.population, self.generation)

    def _counters(self) -> dict[str, Any]:
        """By attribute name, the objects that hold neat-python's `itertools.count`s."""
        holders = (self._neat.species, self._neat.reproduction, self.config.genome_config)
        return dict(zip(("indexer", "genome_indexer", "node_indexer"), holders, strict=True))

    def to_json(self) -> dict[str, Any]:
        counters = {}
        for name, holder in self._counters().items():
            if getattr(holder, name) is not None:
                counters[name] = next(getattr(holder, name))
                setattr(holder, name, count(counters[name]))
        species = [
            [
                s.key,
                s.created,
                s.last_improved,
                s.fitness_history,
                s.representative.key,
                [*s.members],
            ]
            for s in self._neat.species.species.values()
        ]
        return {
            "generation": self.generation,
            "genomes": [genome_to_json(genome) for genome in self.genomes],
            "species": species,
            "counters": counters,
            "innovation": self._neat.reproduction.innovation_tracker.global_counter,
            "threshold": self.config.species_set_config.compatibility_threshold,
            "random": self._random,
        }

    def restore(self, data: dict[str, Any]) -> None:
        genomes = {
            genome["key"]: genome_from_json(genome, self.config) for genome in data["genomes"]
        }
        self._neat.population, self._neat.generation = genomes, data["generation"]
        self._neat.species.species = {}
        for key, created, last_improved, history, representative, members in data["species"]:
            species = self._neat.species.species[key] = Species(key, created)
            species.last_improved, species.fitness_history = last_improved, history
            species.update(genomes[representative], {member: genomes[member] for member in members})
        for name, holder in self._counters().items():
            start = data["counters"].get(name)
            setattr(holder, name, None if start is None else count(start))
        self._neat.reproduction.innovation_tracker.global_counter = data["innovation"]
        self.config.species_set_config.compatibility_threshold = data["threshold"]
        version, words, gauss = data["random"]
        self._random = (version, tuple(words), gauss)


class Population(Breeder):
    """Networks whose weights evolve with their shape."""

    def __init__(self, settings: RaceSettings, inputs: int, seed: int, outputs: int = 1) -> None:
        config = neat_config(settings, genome_section(settings, inputs, outputs))
        super().__init__(settings, config, seed)

    def _prepare(self, genome: Any) -> None:
        for key in self.config.genome_config.output_keys:
            genome.nodes[key].activation = "identity"  # a squashed output would tie the moves
