"""The two kinds of genome. Each is a neat-python graph with one input and one output node."""

from graphlib import TopologicalSorter
from typing import Any, ClassVar

from neat import DefaultGenome
from neat.attributes import IntegerAttribute, StringAttribute
from neat.genes import BaseGene, DefaultConnectionGene
from neat.genome import DefaultGenomeConfig

from neurocade.ai.learners.codeepneat.settings import GraphSettings
from neurocade.ai.learners.neat.genomes import OUTPUT
from neurocade.ai.learners.neat.settings import attribute_keys, graph_section, neat_config

INPUT = -1  # its node key


class LayerGene(BaseGene):  # type: ignore[misc]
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
    node_gene = LayerGene


class Blueprint(_Graph):
    node_gene = SlotGene


def _graph_keys(settings: GraphSettings) -> dict[str, Any]:
    """A link only says what feeds what, so its weight never changes."""
    return graph_section(settings, 1, 1) | attribute_keys("weight", 1, 0, 0, 0)


def module_config(settings: GraphSettings, least: int, most: int) -> Any:
    width = {"min_value": least, "max_value": most, "mutate_power": (most - least) / 4}
    width |= {"mutate_rate": settings.mutation, "replace_rate": 0}
    keys = {f"width_{name}": value for name, value in width.items()}
    return neat_config(settings, _graph_keys(settings) | keys, Module)


def blueprint_config(settings: GraphSettings, species: list[str]) -> Any:
    keys = {"species_options": " ".join(species), "species_mutate_rate": settings.mutation}
    keys["species_default"] = "random"
    return neat_config(settings, _graph_keys(settings) | keys, Blueprint)


def wiring(genome: Any) -> dict[int, list[int]]:
    """What feeds each node that the output needs, feeders first. An unfed node reads the input."""
    links = sorted(key for key, link in genome.connections.items() if link.enabled)
    feeds: dict[int, list[int]] = {}
    needed = [OUTPUT]
    for node in needed:
        if node != INPUT and node not in feeds:
            feeds[node] = [source for source, target in links if target == node] or [INPUT]
            needed += feeds[node]
    return {node: feeds[node] for node in TopologicalSorter(feeds).static_order() if node != INPUT}
