"""NEAT's race, in which a genome is a CPPN, and what plays is the substrate that it paints."""

from typing import Any, ClassVar

from neat.nn import FeedForwardNetwork
from pydantic import Field

from neurocade.ai.agents.cppn import INPUTS, Activation, Cppn, Node, paint
from neurocade.ai.agents.networks import Network
from neurocade.ai.learners.neat.learner import NeatLearner
from neurocade.ai.learners.neat.population import Population
from neurocade.ai.learners.neat.settings import RaceSettings
from neurocade.ai.spec import Senses
from neurocade.game.core.config import Config


class HyperNeatSettings(RaceSettings):
    activations: list[Activation] = Field(min_length=1)
    threshold: float = Field(ge=0)


def cppn_of(genome: Any, config: Any, outputs: dict[str, int], threshold: float) -> Cppn:
    """`outputs` has the key of each plane's node."""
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


class HyperNeatLearner(NeatLearner):
    section: ClassVar[str] = "hyperneat"
    settings_type: ClassVar[type[RaceSettings]] = HyperNeatSettings
    _settings: HyperNeatSettings

    def __init__(self, config: Config, senses: Senses, seed: int) -> None:
        assert senses.grid
        self._grid = senses.grid
        super().__init__(config, senses, seed)
        planes = enumerate(self._grid.planes)  # in the order of the first cell's senses
        self._outputs = {plane: key for key, plane in planes if key not in self._unused}

    @property
    def cppn(self) -> Cppn:
        """That of `network`. A run keeps it in the agent's file."""
        return self._cppn_of(self._champion)

    def _first_population(self) -> Population:
        return Population(self._settings, len(INPUTS), self._seed, len(self._grid.planes))

    def _cppn_of(self, genome: Any) -> Cppn:
        return cppn_of(genome, self.population.config, self._outputs, self._settings.threshold)

    def _network_of(self, genome: Any) -> Network:
        return paint(self._cppn_of(genome), self._grid)

    def _links(self, champion: Network) -> int:
        return sum(len(node.links) for node in self.cppn.nodes)
