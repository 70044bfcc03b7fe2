"""NEAT: its settings, its genomes as networks, and a generation.

In a generation, all genomes play the same games. The better ones play further heats, and the
population breeds by rank. population.py holds the speciation and the breeding.
"""

from abc import abstractmethod
from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import pairwise
from statistics import fmean
from typing import Annotated, Any, Literal

import numpy as np
from neat.nn import FeedForwardNetwork
from pydantic import Field

from neurocade.ai.agents import networks
from neurocade.ai.agents.agent_file import Agent
from neurocade.ai.agents.networks import Network, without_senses
from neurocade.ai.compiled_play import Outcome
from neurocade.ai.learners.neat.population import (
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
from neurocade.ai.spec import Senses
from neurocade.ai.training.curriculum import EpisodeSetup, unlocked
from neurocade.ai.training.learner import Learner, LearningTask, Share, TrainingContext, TrainResult
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

MAX_FIRST_LINKS = 1_000_000  # in a whole population; each is a Python object
_Activation = Literal["identity", "relu", "abs", "clamped", "tanh", "sigmoid"]


class EvolutionSettings(BreedingSettings):
    """The settings of a population whose weights evolve along with its shapes."""

    heats: list[Annotated[float, Field(gt=0, le=1)]] = Field(max_length=20)
    weight_mutation: Share
    weight_power: float = Field(ge=0)
    function_mutation: Share
    activations: Sequence[str]
    aggregations: list[Literal["sum", "product", "max", "min"]] = Field(min_length=1)
    validate_every: int = Field(ge=1)


class NeatSettings(EvolutionSettings):
    """The `neat` section of config.yaml."""

    activations: list[_Activation] = Field(min_length=1)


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
        **attribute_keys("response", 1, 0, 0, 0),  # always 1, so flattening leaves it out
    }


def first_population(
    settings: EvolutionSettings, inputs: int, seed: int, outputs: int = 1
) -> Population:
    """Every input is linked to every output. Outputs are not squashed, which would tie moves."""
    config = neat_config(settings, _genome_section(settings, inputs, outputs))
    return Population(settings, config, seed, output_activation="identity")


def flatten(genome: Any, config: Any) -> Network:
    """The genome as flat arrays, in neat-python's order of nodes and up to the output."""
    number = {key: index for index, key in enumerate(config.genome_config.input_keys)}
    tables: dict[str, list[Any]] = {name: [] for name in networks.TABLES}
    for key, *_, links in FeedForwardNetwork.create(genome, config).node_evals:
        node = genome.nodes[key]
        tables["sources"] += [number[source] for source, _ in links]
        tables["weights"] += [weight for _, weight in links]
        tables["link_ends"].append(len(tables["sources"]))
        tables["biases"].append(node.bias)
        tables["activations"].append(networks.ACTIVATIONS.index(node.activation))
        tables["aggregations"].append(networks.AGGREGATIONS.index(node.aggregation))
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


def play_heat(
    network: Network, setups: list[EpisodeSetup], senses: Senses, rewards: Any
) -> list[Outcome]:
    return [setup.play(network, senses, rewards) for setup in setups]


class EvolutionLearner(Learner):
    """NEAT's generations. A subclass makes the population, and says which network a genome is."""

    def __init__(
        self, task: LearningTask, settings: EvolutionSettings, population: Population
    ) -> None:
        super().__init__(task)
        self.settings, self.population = settings, population
        self.reward_weights, self.lessons = task.reward_weights(), task.lessons()
        self.champion = population.genomes[0]  # the best genome of the last generation

    @abstractmethod
    def phenotype(self, genome: Any) -> Network:
        """The network that plays for this genome."""

    @abstractmethod
    def champion_links(self) -> int:
        """The champion's size, for metrics.csv."""

    @property
    def validation_due(self) -> bool:
        generation = self.population.generation
        return generation == 1 or generation % self.settings.validate_every == 0

    def network(self) -> Network:
        return self.phenotype(self.champion)

    def advance(self, workers: Executor, context: TrainingContext, steps_left: int) -> TrainResult:
        """One generation."""
        population = self.population
        genomes, species = population.genomes, population.species
        fitnesses, episodes = self._play_heats([*map(self.phenotype, genomes)], context, workers)
        # Games change every generation, so only the rank compares across generations.
        order = sorted(range(len(genomes)), key=lambda n: (len(fitnesses[n]), fmean(fitnesses[n])))
        self.champion = genomes[order[-1]]
        population.breed((np.argsort(order) / len(order)).tolist())
        metrics = {
            "generation": population.generation,
            "fitness": fmean(fitnesses[order[-1]]),
            "mean_fitness": fmean(heats[0] for heats in fitnesses),
            "species": species,
            "links": self.champion_links(),
        }
        return TrainResult(sum(episode.steps for episode in episodes), episodes, 1, metrics)

    def _play_heats(
        self, networks: list[Network], context: TrainingContext, workers: Executor
    ) -> tuple[list[list[float]], list[Outcome]]:
        """Each network's fitness in every heat that it reached, and all the games played."""
        generator = np.random.default_rng([self.task.seed, self.population.generation])
        fitnesses: list[list[float]] = [[] for _ in networks]
        remaining, episodes = list(range(len(networks))), []
        open_lessons = unlocked(self.lessons, context.mastery)
        lessons = [lesson for lesson in open_lessons for _ in range(lesson.settings.games)]
        weights = [lesson.settings.weight for lesson in lessons]
        for share in [1.0, *self.settings.heats]:
            del remaining[max(2, round(share * len(networks))) :]
            setups = [lesson.start(training_seed(generator), context.pool) for lesson in lessons]
            heat = setups, self.task.senses, self.reward_weights
            pending = [workers.submit(play_heat, networks[n], *heat) for n in remaining]
            for n, future in zip(remaining, pending, strict=True):
                games = future.result()
                rewards = (w * game.reward for w, game in zip(weights, games, strict=True))
                fitnesses[n].append(fmean(rewards))
                episodes += games
            remaining.sort(key=lambda n: -fmean(fitnesses[n]))
        return fitnesses, episodes

    def compile(self) -> None:
        for lesson in self.lessons:
            setup = lesson.start(training_seed(np.random.default_rng(0)), [self.network()])
            setup._replace(moves=1).play(self.network(), lesson.senses, self.reward_weights)

    def snapshot(self) -> tuple[dict[str, Any], dict[str, Array]]:
        return self.population.to_json() | {"champion": genome_to_json(self.champion)}, {}

    def restore(self, data: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.population.restore(data)
        self.champion = genome_from_json(data["champion"], self.population.config)


class NeatLearner(EvolutionLearner):
    """NEAT itself: a genome is the network that plays."""

    def __init__(self, task: LearningTask) -> None:
        settings, inputs = task.settings(NeatSettings), len(task.senses.labels)
        if settings.population > (most := MAX_FIRST_LINKS // inputs):
            raise NeurocadeError(f"neat.population: with {inputs:,} senses, the most is {most:,}.")
        super().__init__(task, settings, first_population(settings, inputs, task.seed))

    def start_from(self, agent: Agent) -> None:
        nodes = unflatten(agent.network)
        self.population.descend_from(nodes, {len(self.task.senses.labels) + len(nodes) - 1: OUTPUT})

    def phenotype(self, genome: Any) -> Network:
        return without_senses(flatten(genome, self.population.config), self.unused_senses)

    def champion_links(self) -> int:
        return len(self.network().weights)
