"""NEAT: its settings, its genomes as networks, and a generation.

In a generation, all genomes play the same games. The better ones play further heats, and the
population breeds by rank. population.py holds the speciation and the breeding.
"""

from abc import abstractmethod
from collections.abc import Sequence
from concurrent.futures import Executor
from difflib import get_close_matches
from itertools import pairwise
from statistics import fmean
from typing import Annotated, Any, Literal

import numpy as np
from neat import DefaultGenome
from neat.nn import FeedForwardNetwork
from pydantic import Field, field_validator

from neurocade.ai.agents import networks
from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import Network, without_senses
from neurocade.ai.learners.neat.crossover import AveragingGenome, LinkKeepingGenome, mean_genome
from neurocade.ai.learners.neat.population import (
    FIXED_KEYS,
    OUTPUT,
    BreedingSettings,
    NodeGenes,
    Population,
    attribute_keys,
    genome_from_json,
    genome_to_json,
    graph_section,
    neat_config,
)
from neurocade.ai.seeds import training_seed
from neurocade.ai.stepper.game import Outcome
from neurocade.ai.training.curriculum import Heat, unlocked
from neurocade.ai.training.learner import (
    Generation,
    Learner,
    LearningTask,
    Share,
    TrainingContext,
    TrainResult,
)
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

MAX_FIRST_LINKS = 1_000_000  # in a whole population; each is a Python object
_Activation = Literal["identity", "relu", "abs", "clamped", "tanh", "sigmoid"]
_ANY_NUMBER = (-1_000_000, 1_000_000)
_RANGES = {  # of neat-python's keys, by how they end
    "_rate": (0, 1),
    "_prob": (0, 1),
    "_threshold": (0, 100),
    "_coefficient": (0, 100),
    "num_hidden": (0, 100),
    "min_species_size": (1, 2500),
    "species_elitism": (1, 5000),
    "elitism": (0, 2500),
}


class EvolutionSettings(BreedingSettings):
    """These are the settings of a population whose weights evolve along with its shapes."""

    heats: list[Annotated[float, Field(gt=0, le=1)]] = Field(max_length=20)
    weight_mutation: Share
    weight_power: float = Field(ge=0)
    function_mutation: Share
    activations: Sequence[str]
    aggregations: list[Literal["sum", "product", "max", "min"]] = Field(min_length=1)
    keep_links: bool
    validate_every: int = Field(ge=1)

    @property
    def genome_type(self) -> Any:
        """The class of its genomes decides how they are crossed."""
        return LinkKeepingGenome if self.keep_links else DefaultGenome


class NeatSettings(EvolutionSettings):
    """This is the `neat` section of defaults.yaml."""

    activations: list[_Activation] = Field(min_length=1)
    averaging: bool
    ini: list[str]

    @property
    def genome_type(self) -> Any:
        return AveragingGenome if self.averaging else super().genome_type

    @property
    def further_keys(self) -> dict[str, str]:
        return dict(map(_key_and_value, self.ini))

    @field_validator("ini")
    @classmethod
    def _check_ini(cls, lines: list[str]) -> list[str]:
        for key, value in map(_key_and_value, lines):
            if key in FIXED_KEYS or key == "pop_size" or key.endswith("_options"):
                raise ValueError(f"{key} cannot be set here")
            try:
                number = float(value)
            except ValueError:
                continue  # neat-python checks the words
            least, most = next((r for end, r in _RANGES.items() if key.endswith(end)), _ANY_NUMBER)
            if not least <= number <= most:
                raise ValueError(f"{key} must be from {least:,} to {most:,}")
        return lines


def _key_and_value(line: str) -> tuple[str, str]:
    key, _, value = line.partition("=")
    return key.strip().lower(), value.strip()


def _genome_section(settings: EvolutionSettings, inputs: int, outputs: int) -> dict[str, Any]:
    return graph_section(settings, inputs, outputs) | {
        "activation_default": settings.activations[0],
        "activation_options": " ".join(settings.activations),
        "activation_mutate_rate": settings.function_mutation,
        "aggregation_default": settings.aggregations[0],
        "aggregation_options": " ".join(settings.aggregations),
        "aggregation_mutate_rate": settings.function_mutation,
        **attribute_keys("weight", 0, 1, settings.weight_mutation, settings.weight_power),
        **attribute_keys("bias", 0, 0.2, settings.weight_mutation, settings.weight_power / 2),
        **attribute_keys("response", 1, 0, 0, 0),  # always 1
    }


def first_population(
    settings: EvolutionSettings, inputs: int, seed: int, outputs: int = 1
) -> Population:
    """Every input is linked to every output. Outputs are not squashed, which would tie moves."""
    config = neat_config(settings, _genome_section(settings, inputs, outputs), settings.genome_type)
    return Population(settings, config, seed, output_activation="identity")


def _population_with_ini(settings: NeatSettings, inputs: int, seed: int) -> Population:
    """Raises as neat-python does, for a key of `ini` that it cannot take."""
    keys = settings.further_keys
    config = neat_config(settings, _genome_section(settings, inputs, 1), settings.genome_type, keys)
    breeding, shape = config.reproduction_config, config.genome_config
    parts = shape, breeding, config.species_set_config, config.stagnation_config
    known = [parameter.name for part in parts for parameter in part._params]
    for key in keys.keys() - known:
        hint = "".join(f". Did you mean '{close}'?" for close in get_close_matches(key, known, 1))
        raise ValueError(f"neat-python has no key '{key[:60]}'{hint}")
    if 2 * max(breeding.elitism, breeding.min_species_size) > settings.population:
        raise ValueError("elitism and min_species_size can be at most half of the population")
    if settings.population * inputs * (1 + shape.num_hidden) > MAX_FIRST_LINKS:
        raise ValueError(f"num_hidden gives the population more than {MAX_FIRST_LINKS:,} links")
    return Population(settings, config, seed, "identity", "compatibility_threshold" not in keys)


def _without_response(node: Any, weights: list[float]) -> tuple[str, float, list[float]]:
    """Finds an aggregation, a bias and weights that give the node's value with a response of 1."""
    response, aggregation = node.response, node.aggregation
    if aggregation == "product" and not weights:
        return aggregation, node.bias + (response - 1), []
    if aggregation == "product":
        return aggregation, node.bias, [response * weights[0], *weights[1:]]
    if response < 0:
        aggregation = {"max": "min", "min": "max"}.get(aggregation, aggregation)
    return aggregation, node.bias, [response * weight for weight in weights]


def flatten(genome: Any, config: Any) -> Network:
    """Turns the genome into flat arrays, in neat-python's order of nodes and up to the output."""
    number = {key: index for index, key in enumerate(config.genome_config.input_keys)}
    tables: dict[str, list[Any]] = {name: [] for name in networks.TABLES}
    for key, *_, links in FeedForwardNetwork.create(genome, config).node_evals:
        node = genome.nodes[key]
        aggregation, bias, weights = _without_response(node, [weight for _, weight in links])
        tables["sources"] += [number[source] for source, _ in links]
        tables["weights"] += weights
        tables["link_ends"].append(len(tables["sources"]))
        tables["biases"].append(bias)
        tables["activations"].append(networks.ACTIVATIONS.index(node.activation))
        tables["aggregations"].append(networks.AGGREGATIONS.index(aggregation))
        number[key] = len(number)
        if key == OUTPUT:
            break
    return networks.Genome.build(**tables)


def unflatten(network: Network) -> list[NodeGenes]:
    links = list(zip(network.sources.tolist(), network.weights.tolist(), strict=True))
    return [
        NodeGenes(
            networks.ACTIVATIONS[network.activations[node]],
            networks.AGGREGATIONS[network.aggregations[node]],
            float(network.biases[node]),
            links[first:end],
        )
        for node, (first, end) in enumerate(pairwise([0, *network.link_ends.tolist()]))
    ]


class EvolutionLearner(Learner):
    """This plays NEAT's generations. A subclass makes the population and each genome's network."""

    def __init__(
        self, task: LearningTask, settings: EvolutionSettings, population: Population
    ) -> None:
        super().__init__(task)
        self.settings, self.population = settings, population
        self.lessons, self.validate_every = task.lessons(), settings.validate_every
        self.champion = population.genomes[0]  # the best genome of the last generation

    @abstractmethod
    def phenotype(self, genome: Any) -> Network:
        """Builds the network that plays for this genome."""

    @abstractmethod
    def champion_links(self) -> int:
        """Counts the champion's links, for metrics.csv."""

    def network(self) -> Network:
        return self.phenotype(self.champion)

    def champion_of(self, breeders: list[Any]) -> Any:
        """Gives the genome to validate and save, from the population's `best_breeders`."""
        return breeders[0]

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        """Plays one generation, and breeds the next."""
        population = self.population
        genomes, species = population.genomes, population.species
        networks = [*map(self.phenotype, genomes)]
        fitnesses, episodes, first = self._play_heats(networks, context, workers)
        species_of = {each.key: key for key, kin in population.members.items() for each in kin}
        outcomes = episodes[:: len(first.setups)][: len(networks)]  # of the first game
        played = Generation(
            networks, [species_of[g.key] for g in genomes], first.setups[0], outcomes
        )
        # Games change every generation, so only the rank compares across generations.
        order = sorted(range(len(genomes)), key=lambda n: (len(fitnesses[n]), fmean(fitnesses[n])))
        ranks = (np.argsort(order) / len(order)).tolist()
        self.champion = self.champion_of(population.best_breeders(ranks))
        population.breed(ranks)
        metrics = {
            "generation": population.generation,
            "fitness": fmean(fitnesses[order[-1]]),
            "mean_fitness": fmean(heats[0] for heats in fitnesses),
            "species": species,
            "links": self.champion_links(),
        }
        return TrainResult(sum(episode.steps for episode in episodes), episodes, 1, metrics, played)

    def _play_heats(
        self, networks: list[Network], context: TrainingContext, workers: Executor
    ) -> tuple[list[list[float]], list[Outcome], Heat]:
        """Returns each network's fitness in each of its heats, all the games, and heat 1."""
        generator = np.random.default_rng([self.task.seed, self.population.generation])
        fitnesses: list[list[float]] = [[] for _ in networks]
        remaining, episodes = list(range(len(networks))), []
        lessons, shares = unlocked(self.lessons, context.mastery), [1.0, *self.settings.heats]
        heats = [Heat.draw(lessons, generator, context.pool) for _ in shares]
        for share, heat in zip(shares, heats, strict=True):
            del remaining[max(2, round(share * len(networks))) :]
            pending = [workers.submit(heat.play, networks[n]) for n in remaining]
            for n, future in zip(remaining, pending, strict=True):
                games = future.result()
                fitnesses[n].append(heat.mean(game.reward for game in games))
                episodes += games
            remaining.sort(key=lambda n: -fmean(fitnesses[n]))
        return fitnesses, episodes, heats[0]

    def compile(self) -> None:
        for lesson in self.lessons:
            setup = lesson.start(training_seed(np.random.default_rng(0)), [self.network()])
            setup._replace(moves=1).play(self.network(), lesson.senses)

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        return self.population.to_json() | {"champion": genome_to_json(self.champion)}, {}

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.population.restore(data)
        self.champion = genome_from_json(data["champion"], self.population.config)


class NeatLearner(EvolutionLearner):
    """In NEAT itself, a genome is the network that plays."""

    def __init__(self, task: LearningTask) -> None:
        settings, inputs = task.settings(NeatSettings), len(task.senses.labels)
        if settings.population > (most := MAX_FIRST_LINKS // inputs):
            raise NeurocadeError(f"neat.population: with {inputs:,} senses, the most is {most:,}.")
        try:
            population = _population_with_ini(settings, inputs, task.seed)
        except (ValueError, RuntimeError, AssertionError) as error:
            if not settings.ini:
                raise
            cause = str(error) or "initial_connection is not one that neat-python has"
            source = task.config.sources.get(f"{task.algorithm}.ini", "neat.ini")
            raise NeurocadeError(f"{source}: {cause}{'.' * cause[-1].isalnum()}") from error
        super().__init__(task, settings, population)
        self._averaging = settings.averaging

    def champion_of(self, breeders: list[Any]) -> Any:
        return mean_genome(breeders) if self._averaging else breeders[0]

    def start_from(self, agent: TrainedAgent) -> None:
        nodes = unflatten(agent.network)
        self.population.descend_from(nodes, {len(self.task.senses.labels) + len(nodes) - 1: OUTPUT})

    def phenotype(self, genome: Any) -> Network:
        return without_senses(flatten(genome, self.population.config), self.unused_senses)

    def champion_links(self) -> int:
        return len(self.network().weights)
