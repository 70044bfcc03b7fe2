"""A neat-python population that has its own random generator, and can be saved as JSON."""

import random
from collections.abc import Iterator, Mapping, Sequence
from configparser import ConfigParser
from contextlib import contextmanager
from copy import deepcopy
from itertools import count, product
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import neat
from neat import Config, DefaultGenome, DefaultReproduction, DefaultSpeciesSet, DefaultStagnation
from neat.genes import DefaultConnectionGene
from neat.species import Species
from pydantic import Field

from neurocade.ai.training.curriculum import PartialSettings
from neurocade.ai.training.learner import Share
from neurocade.game.core.errors import NeurocadeError

OUTPUT = 0  # the key of the output node
WEIGHT_LIMIT = 30
SMALLEST_SPECIES = 2
THRESHOLD_STEP = 1.05  # the factor by which the compatibility threshold moves in a generation
THRESHOLD_RANGE = (0.01, 100.0)
FIXED_KEYS = (  # of neat-python's, those that no user may set
    *("num_inputs", "num_outputs", "feed_forward", "seed", "reset_on_extinction"),
    *("fitness_criterion", "fitness_threshold", "no_fitness_termination"),
)


class BreedingSettings(PartialSettings):
    """Any population of graphs has these settings. NEAT's defaults.yaml explains them."""

    population: int = Field(ge=8, le=5000)
    species: int = Field(ge=1)
    stagnation: int = Field(ge=1)
    survival: float = Field(gt=0, le=1)
    add_link: Share
    remove_link: Share
    add_node: Share
    remove_node: Share


def attribute_keys(
    name: str, mean: float, spread: float, rate: float, power: float
) -> dict[str, float]:
    """Gives neat-python's keys for how a number in a gene starts and mutates."""
    values = {"init_mean": mean, "init_stdev": spread, "mutate_rate": rate, "mutate_power": power}
    values |= {"replace_rate": rate / 100, "max_value": WEIGHT_LIMIT, "min_value": -WEIGHT_LIMIT}
    return {f"{name}_{key}": value for key, value in values.items()}


def graph_section(settings: BreedingSettings, inputs: int, outputs: int) -> dict[str, Any]:
    """Gives neat-python's keys for how the shape of a genome starts and mutates."""
    return {
        "num_inputs": inputs,
        "num_hidden": 0,
        "num_outputs": outputs,
        "feed_forward": True,
        "initial_connection": "full_direct",
        "single_structural_mutation": False,  # leaving it out turns it on
        "compatibility_disjoint_coefficient": 1.0,
        "compatibility_weight_coefficient": 0.5,
        "conn_add_prob": settings.add_link,
        "conn_delete_prob": settings.remove_link,
        "node_add_prob": settings.add_node,
        "node_delete_prob": settings.remove_node,
        "enabled_default": True,
        "enabled_mutate_rate": 0.005,
    }


def neat_config(
    settings: BreedingSettings,
    genes: dict[str, Any],
    genome_type: Any = DefaultGenome,
    further: Mapping[str, str] | None = None,
) -> Any:
    """neat-python reads its settings only from a file. `further` keys are of any section."""
    ini = ConfigParser()
    sections: dict[str, dict[str, Any]] = {
        "NEAT": {
            "pop_size": settings.population,
            "fitness_criterion": "max",
            "fitness_threshold": 0,
            "no_fitness_termination": True,
            "reset_on_extinction": False,
        },
        genome_type.__name__: genes,
        "DefaultSpeciesSet": {"compatibility_threshold": 1.0},
        "DefaultStagnation": {
            "species_fitness_func": "max",
            "max_stagnation": settings.stagnation,
            "species_elitism": 2,
        },
        "DefaultReproduction": {
            "elitism": SMALLEST_SPECIES,
            "min_species_size": SMALLEST_SPECIES,
            "survival_threshold": settings.survival,
        },
    }
    for key, value in (further or {}).items():
        next((each for each in sections.values() if key in each), genes)[key] = value
    ini.read_dict(sections)
    with TemporaryDirectory() as folder:
        path = Path(folder, "neat.ini")
        try:
            with path.open("w", encoding="ascii") as file:
                ini.write(file)
        except OSError as error:
            raise NeurocadeError(f"{path}: cannot be written ({error.strerror}).") from error
        return Config(genome_type, DefaultReproduction, DefaultSpeciesSet, DefaultStagnation, path)


def _attributes(gene: Any) -> dict[str, Any]:
    return {attribute.name: getattr(gene, attribute.name) for attribute in gene._gene_attributes}


def genome_to_json(genome: Any) -> dict[str, Any]:
    """Genes keep their order, which mutation depends on."""
    return {
        "key": genome.key,
        "nodes": [[key, _attributes(node)] for key, node in genome.nodes.items()],
        "links": [
            [*key, link.innovation, _attributes(link)] for key, link in genome.connections.items()
        ],
    }


def genome_from_json(data: dict[str, Any], config: Any) -> Any:
    genome = config.genome_type(data["key"])
    for key, attributes in data["nodes"]:
        genome.nodes[key] = node = config.genome_config.node_gene_type(key)
        vars(node).update(attributes)
    for source, target, innovation, attributes in data["links"]:
        link = DefaultConnectionGene((source, target), innovation=innovation)
        vars(link).update(attributes)
        genome.connections[source, target] = link
    return genome


class NodeGenes(NamedTuple):
    """This is a trained agent's node, with its links. Sources are numbered inputs first."""

    activation: str
    aggregation: str
    bias: float
    links: list[tuple[int, float]]


class Population:
    """This holds genomes of the kind that a neat-python `config` describes, in species."""

    def __init__(
        self,
        settings: BreedingSettings,
        config: Any,
        seed: int,
        output_activation: str = "",
        adapts_threshold: bool = True,
    ) -> None:
        self.config, self._adapts_threshold = config, adapts_threshold
        self._survival = settings.survival
        # Reproduction fails if the species cannot all have their smallest size.
        breeding = config.reproduction_config
        room = settings.population // (2 * max(breeding.elitism, breeding.min_species_size))
        wanted = settings.species if adapts_threshold else room
        self._most_species, self._wanted_species = min(2 * wanted, room), min(wanted, room)
        self._random = random.Random(seed).getstate()
        with self._own_randomness():
            self._neat = neat.Population(self.config)
        if output_activation:
            for genome, key in product(self.genomes, config.genome_config.output_keys):
                genome.nodes[key].activation = output_activation
        self._regulate_species()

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
        """Lists the genomes of each species, by its key."""
        return {key: [*s.members.values()] for key, s in self._neat.species.species.items()}

    def descend_from(self, nodes: Sequence[NodeGenes], outputs: dict[int, int]) -> None:
        """The first genome becomes these nodes, and every other one a mutation of it.

        `outputs` has the key of each output, by its number among the sources.
        """
        shape, first = self.config.genome_config, self.genomes[0]
        keys, first.connections = [*shape.input_keys], {}
        with self._own_randomness():
            first.nodes = {key: first.nodes[key] for key in shape.output_keys}
            for node in nodes:
                is_output = len(keys) in outputs
                key = outputs[len(keys)] if is_output else shape.get_new_node_key(first.nodes)
                first.nodes[key] = gene = first.create_node(shape, key)
                gene.activation, gene.aggregation = node.activation, node.aggregation
                gene.bias, gene.response = node.bias, 1.0
                for source, weight in node.links:
                    first.add_connection(shape, keys[source], key, weight, True)
                keys.append(key)
            for genome in self.genomes[1:]:
                genome.nodes, genome.connections = deepcopy((first.nodes, first.connections))
                genome.mutate(shape)
        self._neat.species.species = {}
        self._neat.species.speciate(self.config, self._neat.population, self.generation)
        self._regulate_species()

    def best_breeders(self, fitnesses: Sequence[float]) -> list[Any]:
        """Gives the fittest genome's species, best first, down to the share that survives to breed.

        There is a fitness for each of `genomes`.
        """
        fitness_of = dict(zip(self.genomes, fitnesses, strict=True))
        fittest = max(fitness_of, key=fitness_of.__getitem__)
        species = next(members for members in self.members.values() if fittest in members)
        ranked = sorted(species, key=fitness_of.__getitem__, reverse=True)
        return ranked[: ceil(self._survival * len(ranked))]

    def breed(self, fitnesses: Sequence[float]) -> None:
        """Makes the next generation, given a fitness for each of `genomes`."""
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
        """Moves the compatibility threshold towards the wanted number of species."""
        species, limits = self._neat.species, self.config.species_set_config
        threshold = limits.compatibility_threshold
        if self._adapts_threshold and self.species != self._wanted_species:
            direction = 1 if self.species > self._wanted_species else -1
            threshold *= THRESHOLD_STEP**direction
        limits.compatibility_threshold = min(max(threshold, THRESHOLD_RANGE[0]), THRESHOLD_RANGE[1])
        while self.species > self._most_species:
            limits.compatibility_threshold *= THRESHOLD_STEP
            for key in sorted(species.species)[self._wanted_species :]:
                del species.species[key]
            species.speciate(self.config, self._neat.population, self.generation)

    def _counters(self) -> dict[str, Any]:
        """Finds the object that holds each of neat-python's counters, by the counter's name."""
        holders = (self._neat.species, self._neat.reproduction, self.config.genome_config)
        return dict(zip(("indexer", "genome_indexer", "node_indexer"), holders, strict=True))

    def to_json(self) -> dict[str, Any]:
        counters = {}
        for name, holder in self._counters().items():
            if getattr(holder, name) is not None:
                counters[name] = next(getattr(holder, name))
                setattr(holder, name, count(counters[name]))
        species = []
        for s in self._neat.species.species.values():
            past = s.created, s.last_improved, s.fitness_history
            species.append([s.key, *past, s.representative.key, [*s.members]])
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
        genomes = {each["key"]: genome_from_json(each, self.config) for each in data["genomes"]}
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
