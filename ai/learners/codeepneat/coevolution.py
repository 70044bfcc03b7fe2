"""The two populations, of modules and of blueprints. Nothing here knows of the games.

Each genome is a neat-python graph with one input node and one output node.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from statistics import fmean
from typing import Annotated, Any, ClassVar, NamedTuple

import numpy as np
from neat import DefaultGenome
from neat.attributes import IntegerAttribute, StringAttribute
from neat.genes import BaseGene, DefaultConnectionGene
from neat.genome import DefaultGenomeConfig
from pydantic import Field, field_validator

from neurocade.ai.learners.codeepneat.assembly import AssemblyLayer, assemble, wiring
from neurocade.ai.learners.neat.population import (
    BreedingSettings,
    Population,
    attribute_keys,
    graph_section,
    neat_config,
)
from neurocade.ai.training.curriculum import PartialSettings
from neurocade.ai.training.learner import Share


class PopulationSettings(BreedingSettings):
    """The settings of one of the two populations."""

    mutation: Share


class CoevolutionSettings(PartialSettings):
    """The keys of the `codeepneat` section that describe the two populations."""

    widths: list[Annotated[int, Field(ge=1, le=1024)]] = Field(min_length=2, max_length=2)
    modules: PopulationSettings
    blueprints: PopulationSettings

    @field_validator("widths")
    @classmethod
    def _in_order(cls, widths: list[int]) -> list[int]:
        if widths[0] > widths[1]:
            raise ValueError("Give the least first")
        return widths


class LayerGene(BaseGene):  # type: ignore[misc]
    """A layer of a module."""

    _gene_attributes: ClassVar[list[Any]] = [IntegerAttribute("width")]

    def distance(self, other: "LayerGene", config: Any) -> float:
        return float(abs(self.width - other.width) / max(self.width, other.width))


class SlotGene(BaseGene):  # type: ignore[misc]
    """A place in a blueprint, for any module of one species."""

    _gene_attributes: ClassVar[list[Any]] = [StringAttribute("species")]

    def distance(self, other: "SlotGene", config: Any) -> float:
        return float(self.species != other.species)


class _Graph(DefaultGenome):  # type: ignore[misc]
    node_gene: ClassVar[type]

    @classmethod
    def parse_config(cls, keys: dict[str, Any]) -> Any:
        genes = {"node_gene_type": cls.node_gene, "connection_gene_type": DefaultConnectionGene}
        return DefaultGenomeConfig(keys | genes, cls.__name__)


class Module(_Graph):
    """A small graph of layers."""

    node_gene = LayerGene


class Blueprint(_Graph):
    """A graph of slots."""

    node_gene = SlotGene


def _graph_keys(settings: PopulationSettings) -> dict[str, Any]:
    """A link only says what feeds what, so its weight never changes."""
    return graph_section(settings, 1, 1) | attribute_keys("weight", 1, 0, 0, 0)


def module_config(settings: PopulationSettings, least: int, most: int) -> Any:
    width = {"min_value": least, "max_value": most, "mutate_power": (most - least) / 4}
    width |= {"mutate_rate": settings.mutation, "replace_rate": 0}
    keys = {f"width_{name}": value for name, value in width.items()}
    return neat_config(settings, _graph_keys(settings) | keys, Module)


def blueprint_config(settings: PopulationSettings, species: list[str]) -> Any:
    keys = {"species_options": " ".join(species), "species_mutate_rate": settings.mutation}
    keys["species_default"] = "random"
    return neat_config(settings, _graph_keys(settings) | keys, Blueprint)


class AssemblyDesign(NamedTuple):
    """The layers of an assembly, and the genomes that they came from."""

    layers: list[AssemblyLayer]
    blueprint: int  # genome keys
    modules: list[int]


def _in_turn(genomes: list[Any], generator: np.random.Generator) -> Iterator[Any]:
    """Shuffled, so that every genome is used before any is used twice."""
    return cycle([genomes[place] for place in generator.permutation(len(genomes))])


def _shared_fitness(
    genomes: list[Any], users: list[list[int]], ranks: Sequence[float]
) -> list[float]:
    """The mean rank of the designs that used each genome. One that none used gets the middle."""
    return [
        fmean([r for keys, r in zip(users, ranks, strict=True) if genome.key in keys] or ranks)
        for genome in genomes
    ]


class Coevolution:
    """Puts designs together from both populations, and breeds both by their fitness."""

    def __init__(self, settings: CoevolutionSettings, seed: int) -> None:
        modules = module_config(settings.modules, *settings.widths)
        self.modules = Population(settings.modules, modules, 2 * seed)
        blueprints = blueprint_config(settings.blueprints, [*self._species()])
        self.blueprints = Population(settings.blueprints, blueprints, 2 * seed + 1)

    @property
    def generation(self) -> int:
        return self.blueprints.generation

    def _species(self) -> dict[str, list[Any]]:
        return {str(key): members for key, members in self.modules.members.items()}

    def designs(self, count: int, generator: np.random.Generator) -> list[AssemblyDesign]:
        """Within one design, slots that name the same species get the same module."""
        turns = {key: _in_turn(members, generator) for key, members in self._species().items()}
        designs = []
        for blueprint in islice(_in_turn(self.blueprints.genomes, generator), count):
            named = dict.fromkeys(blueprint.nodes[slot].species for slot in wiring(blueprint))
            chosen = {species: next(turns[species]) for species in named}
            keys = [module.key for module in chosen.values()]
            designs.append(AssemblyDesign(assemble(blueprint, chosen), blueprint.key, keys))
        return designs

    def breed(
        self,
        designs: list[AssemblyDesign],
        fitnesses: Sequence[float],
        generator: np.random.Generator,
    ) -> None:
        """Only the order of the fitnesses counts, as the task may change between generations."""
        ranks = [fmean(other < own for other in fitnesses) for own in fitnesses]
        users = [design.modules for design in designs]
        self.modules.breed(_shared_fitness(self.modules.genomes, users, ranks))
        self.blueprints.config.genome_config.species_options = living = [*self._species()]
        users = [[design.blueprint] for design in designs]
        self.blueprints.breed(_shared_fitness(self.blueprints.genomes, users, ranks))
        for blueprint in self.blueprints.genomes:
            for slot in blueprint.nodes.values():
                if slot.species not in living:
                    slot.species = living[generator.integers(len(living))]

    def to_json(self) -> dict[str, Any]:
        return {"modules": self.modules.to_json(), "blueprints": self.blueprints.to_json()}

    def restore(self, data: dict[str, Any]) -> None:
        self.modules.restore(data["modules"])
        self.blueprints.restore(data["blueprints"])
