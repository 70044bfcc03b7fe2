"""HyperNEAT: a genome is a CPPN, which gives the weights of the substrate that plays."""

from typing import Any

from neat.nn import FeedForwardNetwork
from pydantic import Field

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.cppn import INPUTS, Activation, Cppn, Node, paint
from neurocade.ai.agents.networks import Network
from neurocade.ai.learners.neat.neat import EvolutionLearner, EvolutionSettings, first_population
from neurocade.ai.learners.neat.population import NodeGenes
from neurocade.ai.training.learner import LearningTask


class HyperNeatSettings(EvolutionSettings):
    """This is the `hyperneat` section of defaults.yaml."""

    activations: list[Activation] = Field(min_length=1)
    threshold: float = Field(ge=0)


def cppn_of(genome: Any, config: Any, outputs: dict[str, int], threshold: float) -> Cppn:
    """Turns a genome into a CPPN. `outputs` has the key of each plane's node."""
    number = {key: index for index, key in enumerate(config.genome_config.input_keys)}
    evaluations = FeedForwardNetwork.create(genome, config).node_evals
    nodes = []
    for key, *_, links in evaluations:
        gene, numbered = genome.nodes[key], [(number[source], weight) for source, weight in links]
        functions = {"activation": gene.activation, "aggregation": gene.aggregation}
        nodes.append(Node(**functions, bias=gene.bias, links=numbered))
        number[key] = len(number)
    numbered_outputs = {plane: number[key] for plane, key in outputs.items()}
    return Cppn(nodes=nodes, outputs=numbered_outputs, threshold=threshold)


class HyperNeatLearner(EvolutionLearner):
    """Evolves CPPNs that have an output for each plane of the grid."""

    def __init__(self, task: LearningTask) -> None:
        assert task.senses.grid
        settings, self._grid = task.settings(HyperNeatSettings), task.senses.grid
        planes, self._threshold = self._grid.planes, settings.threshold
        population = first_population(settings, len(INPUTS), task.seed, len(planes))
        super().__init__(task, settings, population)
        # The first cell's senses are the planes, in order.
        self._outputs = {name: n for n, name in enumerate(planes) if n not in self.unused_senses}

    def start_from(self, agent: TrainedAgent) -> None:
        """A plane that its CPPN leaves out gets an output of 0."""
        cppn = agent.info.cppn
        assert cppn
        nodes, outputs = [NodeGenes(**dict(node)) for node in cppn.nodes], {}
        for key, plane in enumerate(self._grid.planes):
            if (number := cppn.outputs.get(plane)) is None:
                number = len(INPUTS) + len(nodes)
                nodes.append(NodeGenes("identity", "sum", 0.0, []))
            outputs[number] = key
        self.population.descend_from(nodes, outputs)

    def phenotype(self, genome: Any) -> Network:
        return paint(self._cppn(genome), self._grid)

    def champion_links(self) -> int:
        return sum(len(node.links) for node in self._cppn(self.champion).nodes)

    def agent_fields(self) -> dict[str, Any]:
        return {"cppn": self._cppn(self.champion)}

    def _cppn(self, genome: Any) -> Cppn:
        return cppn_of(genome, self.population.config, self._outputs, self._threshold)
