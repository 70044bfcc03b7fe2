"""A genome from plain neat-python, feed-forward or recurrent. It plays without neat-python."""

import math
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from neurocade.ai.agents.models.base import Answer, Inference, Model, Shape
from neurocade.ai.agents.networks import MAX_WIDTH
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

MAX_INPUTS, MAX_LINKS = 100_000, 200_000
SELU_SCALE, SELU_ALPHA = 1.0507009873554805, 1.6732632423543772


def _clip(z: float, limit: float = 60.0) -> float:
    return max(-limit, min(limit, z))


ACTIVATIONS: dict[str, Callable[[float], float]] = {  # all that neat-python has, as it scales them
    "abs": abs,
    "clamped": lambda z: _clip(z, 1.0),
    "cube": lambda z: z**3,
    "elu": lambda z: z if z > 0 else math.exp(z) - 1,
    "exp": lambda z: math.exp(_clip(z)),
    "gauss": lambda z: math.exp(-5 * _clip(z, 3.4) ** 2),
    "hat": lambda z: max(0.0, 1 - abs(z)),
    "identity": lambda z: z,
    "inv": lambda z: 1 / z if z else 0.0,
    "lelu": lambda z: z if z > 0 else 0.005 * z,
    "log": lambda z: math.log(max(1e-7, z)),
    "relu": lambda z: z if z > 0 else 0.0,
    "selu": lambda z: SELU_SCALE * z if z > 0 else SELU_SCALE * SELU_ALPHA * (math.exp(z) - 1),
    "sigmoid": lambda z: 1 / (1 + math.exp(-_clip(5 * z))),
    "sin": lambda z: math.sin(_clip(5 * z)),
    "softplus": lambda z: 0.2 * math.log(1 + math.exp(_clip(5 * z))),
    "square": lambda z: z**2,
    "tanh": lambda z: math.tanh(_clip(2.5 * z)),
}
AGGREGATIONS: dict[str, Callable[[list[float]], float]] = {
    "max": lambda signals: max(signals, default=0.0),
    "maxabs": lambda signals: max(signals, key=abs, default=0.0),
    "mean": lambda signals: sum(signals) / max(len(signals), 1),
    "median": lambda signals: median(signals or [0.0]),
    "min": lambda signals: min(signals, default=0.0),
    "product": math.prod,
    "sum": sum,
}


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class GenomeNode(_Data):
    """One node, with the links into it."""

    key: int = Field(ge=0)
    activation: str
    aggregation: str
    bias: float
    response: float
    links: list[tuple[int, float]]  # the source's key, and the weight


class StoredGenome(_Data):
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


class GenomeModel(Model):
    """It takes any observation that has a number for each of its inputs, flattened."""

    def __init__(self, data: bytes) -> None:
        try:
            self._genome = StoredGenome.model_validate_json(data)
        except ValidationError as error:
            fault = error.errors()[0]
            cause = ": ".join([*map(str, fault["loc"][:1]), fault["msg"]])
            raise NeurocadeError(f"its genome cannot be played ({cause}).") from error
        self.input_shape = (self._genome.inputs,)

    def takes(self, shape: Shape) -> bool:
        known = math.prod(length or 1 for length in shape)
        return self._genome.inputs % known == 0 if None in shape else self._genome.inputs == known

    def require_outputs(self, actions: int) -> None:
        if (outputs := self._genome.outputs) != actions:
            raise NeurocadeError(f"it has {outputs} outputs, but there are {actions} actions.")

    def inference(self, observation: Array, actions: int, memory: Any) -> Inference:
        self.require_outputs(actions)
        return Inference(partial(self._run, observation.ravel().tolist(), memory or {}))

    def _run(self, inputs: list[float], memory: dict[int, float]) -> Answer:
        genome, values = self._genome, dict[int, float]()
        sources = memory if genome.recurrent else values
        for node in genome.nodes:
            signals = [
                (inputs[~key] if key < 0 else sources.get(key, 0.0)) * weight
                for key, weight in node.links
            ]
            try:
                total = node.bias + node.response * AGGREGATIONS[node.aggregation](signals)
                values[node.key] = ACTIVATIONS[node.activation](total)
            except OverflowError as error:
                raise NeurocadeError(f"the value of node {node.key} overflowed.") from error
        return Answer(np.array([values.get(key, 0.0) for key in range(genome.outputs)]), values)
