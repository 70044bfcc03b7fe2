"""An assembly: a blueprint with a module in each slot. As layers, in torch, and as flat arrays."""

from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from neurocade.ai.agents.networks import Network, dense_network
from neurocade.ai.learners.dqn.dqn import QFunction
from neurocade.ai.learners.neat.population import OUTPUT
from neurocade.game.core.records import Array

INPUT = -1  # the key of the input node of a genome
SENSES = 0  # signals are numbered from here: the senses, then each layer's output


class AssemblyLayer(NamedTuple):
    """One dense layer of an assembly."""

    sources: tuple[int, ...]  # the signals that it reads, side by side
    width: int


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


def assemble(blueprint: Any, modules: Mapping[str, Any]) -> list[AssemblyLayer]:
    """`modules` has one for each species that the blueprint names. The last layer is the output."""
    layers: list[AssemblyLayer] = []
    from_slot = {INPUT: SENSES}
    for slot, feeders in wiring(blueprint).items():
        module = modules[blueprint.nodes[slot].species]
        signals = {INPUT: tuple(from_slot[feeder] for feeder in feeders)}
        for node, feeds in wiring(module).items():
            sources = tuple(signal for feed in feeds for signal in signals[feed])
            layers.append(AssemblyLayer(sources, module.nodes[node].width))
            signals[node] = (len(layers),)
        from_slot[slot] = signals[OUTPUT][0]
    return layers


def _with_head(layers: Sequence[AssemblyLayer], outputs: int) -> list[AssemblyLayer]:
    return [*layers, AssemblyLayer((len(layers),), outputs)]


def _stages(layers: Sequence[AssemblyLayer]) -> list[list[int]]:
    """The signals held at each depth: those made there, and those that a later layer skips to."""
    made, last_read = [0], dict[int, int]()
    for layer in layers:
        made.append(1 + max(made[source] for source in layer.sources))
        last_read |= {s: max(last_read.get(s, 0), made[-1]) for s in layer.sources}
    return [
        [s for s, first in enumerate(made) if first == depth or first < depth < last_read.get(s, 0)]
        for depth in range(made[-1] + 1)
    ]


def flat_widths(inputs: int, layers: Sequence[AssemblyLayer], outputs: int) -> list[int]:
    """Those of the dense network that `Assembly.flattened` gives."""
    layers = _with_head(layers, outputs)
    widths = [2 * inputs, *(layer.width for layer in layers)]
    return [inputs, *(sum(widths[signal] for signal in stage) for stage in _stages(layers)[1:])]


class Assembly(QFunction):
    """ReLU layers that may skip and join, under a linear head."""

    def __init__(
        self, inputs: int, layers: Sequence[AssemblyLayer], outputs: int, seed: int
    ) -> None:
        super().__init__()
        self.inputs, self.plan, self._all = inputs, list(layers), _with_head(layers, outputs)
        widths = [inputs, *(layer.width for layer in self._all)]
        self.linears = [
            nn.Linear(sum(widths[source] for source in layer.sources), layer.width)
            for layer in self._all
        ]
        self.layers = nn.ModuleList(self.linears)
        generator = torch.Generator().manual_seed(seed)  # threads share the global one
        for linear in self.linears:
            bound = linear.in_features**-0.5
            for weights in linear.parameters():
                nn.init.uniform_(weights, -bound, bound, generator)

    def heads(self, features: Tensor) -> Tensor:
        signals = [features]
        for layer, linear in zip(self._all, self.linears, strict=True):
            read = [signals[source] for source in layer.sources]
            sums = linear(torch.cat(read, 1) if len(read) > 1 else read[0])
            signals.append(sums if linear is self.linears[-1] else sums.relu_())
        return signals[-1]

    def flattened(self) -> Network:
        """The same function as a plain stack: a signal that skips a depth is copied through it.

        ReLU leaves a layer's output as it is. A sense may be negative, so it goes as two halves.
        """
        stages, pairs = _stages(self._all), []
        readers = {SENSES: np.eye(self.inputs)}  # times the held values, each gives its signal
        for stage in stages[1:]:
            blocks = [self._block(signal, readers) for signal in stage]
            weights, biases = map(np.concatenate, zip(*blocks, strict=True))
            pairs.append((weights, biases))
            ends = np.cumsum([len(bias) for _, bias in blocks])
            readers = dict(zip(stage, np.split(np.eye(len(biases)), ends[:-1]), strict=True))
            if SENSES in readers:
                readers[SENSES] = np.subtract(*np.split(readers[SENSES], 2))
        return dense_network(pairs)

    def _block(self, signal: int, readers: dict[int, Array]) -> tuple[Array, Array]:
        """The weights and biases that give one signal from the values held at the depth before."""
        if signal in readers:
            copy = readers[signal]
            copy = np.concatenate([copy, -copy]) if signal == SENSES else copy
            return copy, np.zeros(len(copy))
        linear = self.linears[signal - 1]
        read = np.concatenate([readers[source] for source in self._all[signal - 1].sources])
        return linear.weight.numpy(force=True) @ read, linear.bias.numpy(force=True)
