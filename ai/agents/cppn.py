"""HyperNEAT's CPPN (Stanley, 2007) as plain data, and the substrate's weights that it gives.

The substrate is a network that links each plane of each cell of a grid straight to the move's
score. The CPPN maps a cell's place to a weight for each plane; `paint` asks it about every cell.
"""

from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from neurocade.ai.agents.networks import Network, dense_network
from neurocade.ai.agents.networks.full_genome import FullNode, full_genome, run_cases
from neurocade.ai.grid import LocalGrid
from neurocade.game.core.config import Frozen
from neurocade.game.core.records import Array

INPUTS = ("x", "y", "nearness", "is_next")
MOST_NODES = MOST_LINKS = 2000  # links: into one node
LARGEST_WEIGHT = 1e6

Activation = Literal["identity", "relu", "abs", "tanh", "gauss", "sin"]


class Node(Frozen):
    """One node of a CPPN, with the links into it."""

    activation: Activation
    aggregation: Literal["sum", "product", "max", "min"]
    bias: float
    links: list[tuple[int, float]] = Field(max_length=MOST_LINKS)  # the source, and the weight


class Cppn(Frozen):
    """A compositional pattern-producing network. Values are numbered `INPUTS` first, then nodes."""

    version: Literal[1] = 1  # of `geometry` and `paint`
    nodes: list[Node] = Field(max_length=MOST_NODES)
    outputs: dict[str, int]  # by plane. One that is left out gets no weights
    threshold: float = Field(ge=0)  # is taken off an output's size, so that weak links vanish

    @model_validator(mode="after")
    def _feeds_forward(self) -> Self:
        for number, node in enumerate(self.nodes, len(INPUTS)):
            if not all(0 <= source < number for source, _ in node.links):
                raise ValueError("a link is out of range, or makes a cycle")
        if not all(0 <= value < len(INPUTS) + len(self.nodes) for value in self.outputs.values()):
            raise ValueError("an output is out of range")
        return self

    def answers(self, inputs: Array) -> dict[str, Array]:
        """Turn inputs of shape (inputs, cells) into each plane's output for each cell."""
        genome = full_genome([FullNode(**dict(node)) for node in self.nodes])
        values = np.zeros((inputs.shape[1], len(INPUTS) + len(self.nodes)))
        values[:, : len(INPUTS)] = inputs.T
        run_cases(genome, values, values, len(INPUTS))
        return {plane: values[:, number] for plane, number in self.outputs.items()}


def geometry(grid: LocalGrid) -> tuple[Array, Array]:
    """The CPPN's inputs for each cell, and that cell's distance from the one the move leads to.

    x and y run from -1 to 1 in a grid of any size, so the ring keeps its place.
    """
    y, x = np.indices((grid.side, grid.side)).reshape(2, -1) - grid.radius
    steps = np.abs(x) + np.abs(y + 1)
    return np.stack([x / grid.radius, y / grid.radius, 0.5**steps, steps == 0]), steps


def paint(cppn: Cppn, grid: LocalGrid) -> Network:
    """Make the substrate. Weights fade with distance, or far cells would outweigh the near."""
    inputs, steps = geometry(grid)
    answers = cppn.answers(inputs)
    planes = np.stack([answers.get(plane, np.zeros(len(steps))) for plane in grid.planes], 1)
    planes = np.nan_to_num(planes).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
    weights = (planes - planes.clip(-cppn.threshold, cppn.threshold)) / (1 + steps[:, None])
    return dense_network([(weights.reshape(1, -1), np.zeros(1))])
