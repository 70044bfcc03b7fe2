"""Two populations that are judged together. Nothing here knows what the networks are for."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.learners.codeepneat.assembly import Layer, assemble
from neurocade.ai.learners.codeepneat.genomes import blueprint_config, module_config, wiring
from neurocade.ai.learners.codeepneat.settings import CoDeepNeatSettings
from neurocade.ai.learners.neat.population import Breeder


class Design(NamedTuple):
    layers: list[Layer]
    blueprint: int  # genome keys
    modules: list[int]


def _in_turn(genomes: list[Any], generator: np.random.Generator) -> Iterator[Any]:
    """Shuffled, so that every genome is used before any is used twice."""
    return cycle([genomes[place] for place in generator.permutation(len(genomes))])


def _shared(genomes: list[Any], users: list[list[int]], ranks: Sequence[float]) -> list[float]:
    """The mean rank of the designs that used each genome. One that none used gets the middle."""
    return [
        fmean([r for keys, r in zip(users, ranks, strict=True) if genome.key in keys] or ranks)
        for genome in genomes
    ]


class Coevolution:
    def __init__(self, settings: CoDeepNeatSettings, seed: int) -> None:
        modules = module_config(settings.modules, *settings.widths)
        self.modules = Breeder(settings.modules, modules, 2 * seed)
        blueprints = blueprint_config(settings.blueprints, [*self._species()])
        self.blueprints = Breeder(settings.blueprints, blueprints, 2 * seed + 1)

    @property
    def generation(self) -> int:
        return self.blueprints.generation

    def _species(self) -> dict[str, list[Any]]:
        return {str(key): members for key, members in self.modules.members.items()}

    def designs(self, count: int, generator: np.random.Generator) -> list[Design]:
        """Within one design, slots that name the same species get the same module."""
        turns = {key: _in_turn(members, generator) for key, members in self._species().items()}
        designs = []
        for blueprint in islice(_in_turn(self.blueprints.genomes, generator), count):
            named = dict.fromkeys(blueprint.nodes[slot].species for slot in wiring(blueprint))
            chosen = {species: next(turns[species]) for species in named}
            keys = [module.key for module in chosen.values()]
            designs.append(Design(assemble(blueprint, chosen), blueprint.key, keys))
        return designs

    def breed(
        self, designs: list[Design], fitnesses: Sequence[float], generator: np.random.Generator
    ) -> None:
        """Only the order of the fitnesses counts, as the task may change between generations."""
        ranks = [fmean(other < own for other in fitnesses) for own in fitnesses]
        self.modules.breed(_shared(self.modules.genomes, [d.modules for d in designs], ranks))
        self.blueprints.config.genome_config.species_options = living = [*self._species()]
        users = [[design.blueprint] for design in designs]
        self.blueprints.breed(_shared(self.blueprints.genomes, users, ranks))
        for blueprint in self.blueprints.genomes:
            for slot in blueprint.nodes.values():
                if slot.species not in living:
                    slot.species = living[generator.integers(len(living))]

    def to_json(self) -> dict[str, Any]:
        return {"modules": self.modules.to_json(), "blueprints": self.blueprints.to_json()}

    def restore(self, data: dict[str, Any]) -> None:
        self.modules.restore(data["modules"])
        self.blueprints.restore(data["blueprints"])
