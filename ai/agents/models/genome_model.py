"""A genome from plain neat-python, feed-forward or recurrent. It plays without neat-python."""

import math
from functools import partial
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, ValidationError, model_validator

from neurocade.ai.agents.models.base import Answer, Inference, Model, Shape
from neurocade.ai.agents.networks import MAX_WIDTH
from neurocade.ai.agents.networks.full_genome import (
    ACTIVATIONS,
    AGGREGATIONS,
    FullGenome,
    FullNode,
    full_genome,
    run_cases,
)
from neurocade.game.core.config import Frozen
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

MAX_INPUTS, MAX_LINKS = 100_000, 200_000


class GenomeNode(Frozen):
    """One node, with the links into it."""

    key: int = Field(ge=0)
    activation: str
    aggregation: str
    bias: float
    response: float
    links: list[tuple[int, float]]  # the source's key, and the weight


class StoredGenome(Frozen):
    """The JSON in an agent's file. As in neat-python, inputs have keys from -1, outputs from 0."""

    version: Literal[1] = 1
    inputs: int = Field(ge=1, le=MAX_INPUTS)
    outputs: int = Field(ge=1, le=MAX_WIDTH)
    recurrent: bool  # each link then carries its source node's value of the move before
    nodes: list[GenomeNode] = Field(max_length=MAX_WIDTH)  # in the order of computing

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(len(node.links) for node in self.nodes) > MAX_LINKS:
            raise ValueError(f"it has more than {MAX_LINKS:,} links")
        for node in self.nodes:
            if node.activation not in ACTIVATIONS or node.aggregation not in AGGREGATIONS:
                raise ValueError("a node has an unknown function")
            if any(source < -self.inputs for source, _ in node.links):
                raise ValueError("a link is out of range")
        return self


def _renumbered(genome: StoredGenome) -> tuple[FullGenome, list[int]]:
    """Turn keys into places in a row of values. Returns the tables, and the outputs' places.

    The row holds the inputs, the nodes, and then a zero for any node that is never computed.
    """
    places = {node.key: place for place, node in enumerate(genome.nodes, genome.inputs)}

    def place_of(key: int) -> int:
        return -key - 1 if key < 0 else places.get(key, genome.inputs + len(genome.nodes))

    nodes = []
    for node in genome.nodes:
        links = [(place_of(key), weight) for key, weight in node.links]
        nodes.append(FullNode(node.activation, node.aggregation, node.bias, links, node.response))
    return full_genome(nodes), [place_of(key) for key in range(genome.outputs)]


class GenomeModel(Model):
    """This model takes any observation that has a number for each of its inputs."""

    def __init__(self, data: bytes) -> None:
        try:
            self._genome = StoredGenome.model_validate_json(data)
        except ValidationError as error:
            fault = error.errors()[0]
            cause = ": ".join([*map(str, fault["loc"][:1]), fault["msg"]])
            raise NeurocadeError(f"its genome cannot be played ({cause}).") from error
        self.input_shape = (self._genome.inputs,)
        self._tables, self._outputs = _renumbered(self._genome)
        self._run(np.zeros(self._genome.inputs), None)  # compiles, before any move is timed

    def takes(self, shape: Shape) -> bool:
        known = math.prod(length or 1 for length in shape)
        return self._genome.inputs % known == 0 if None in shape else self._genome.inputs == known

    def require_outputs(self, actions: int) -> None:
        if (outputs := self._genome.outputs) != actions:
            raise NeurocadeError(f"it has {outputs} outputs, but there are {actions} actions.")

    def inference(self, observation: Array, actions: int, memory: Any) -> Inference:
        self.require_outputs(actions)
        return Inference(partial(self._run, observation.ravel(), memory))

    def _run(self, observation: Array, memory: Array | None) -> Answer:
        """The memory is the row of values that the last move left."""
        genome = self._genome
        written = read = np.zeros((1, genome.inputs + len(genome.nodes) + 1))
        if genome.recurrent:
            read = (written if memory is None else memory).copy()
        read[0, : genome.inputs] = observation
        run_cases(self._tables, read, written, genome.inputs)
        return Answer(written[0, self._outputs], written)
