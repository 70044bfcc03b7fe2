"""A neat-python genome as flat arrays, to play, and as JSON, to resume from."""

from typing import Any

from neat.genes import DefaultConnectionGene
from neat.nn import FeedForwardNetwork

from neurocade.ai.agents.networks import ACTIVATIONS, AGGREGATIONS, TABLES, Genome, Network

OUTPUT = 0  # its node key


def flatten(genome: Any, config: Any) -> Network:
    """neat-python prunes and orders the nodes; whatever it computes after the output is dropped."""
    number = {key: index for index, key in enumerate(config.genome_config.input_keys)}
    tables: dict[str, list[Any]] = {name: [] for name in TABLES}
    for key, *_, links in FeedForwardNetwork.create(genome, config).node_evals:
        node = genome.nodes[key]
        tables["sources"] += [number[source] for source, _ in links]
        tables["weights"] += [weight for _, weight in links]
        tables["link_ends"].append(len(tables["sources"]))
        tables["biases"].append(node.bias)
        tables["activations"].append(ACTIVATIONS.index(node.activation))
        tables["aggregations"].append(AGGREGATIONS.index(node.aggregation))
        number[key] = len(number)
        if key == OUTPUT:
            break
    return Genome.build(**tables)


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
