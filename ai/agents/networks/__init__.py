"""Networks as flat arrays, played by compiled code without neat or torch.

Senses fill a row for each move, `value_moves` gives each move a value, and the best is taken.
To add a kind of network, write a NetworkKind in a module of its own, and list it in ROW_KINDS.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from neurocade.ai.agents.networks.base import MAX_WEIGHTS, MAX_WIDTH, TABLES, Network, NetworkKind
from neurocade.ai.agents.networks.convolutional import (
    Convolution,
    Convolutional,
    convolutional_network,
)
from neurocade.ai.agents.networks.dense import Dense, dense_network
from neurocade.ai.agents.networks.genome import ACTIVATIONS, AGGREGATIONS, Genome
from neurocade.ai.agents.networks.graph import Graph
from neurocade.ai.agents.networks.policy import MaskedPolicy, Policy
from neurocade.ai.board import BoardFormat
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array

__all__ = [
    "ACTIVATIONS",
    "AGGREGATIONS",
    "MAX_WEIGHTS",
    "MAX_WIDTH",
    "TABLES",
    "Convolution",
    "Genome",
    "Network",
    "convolutional_network",
    "dense_network",
]

ROW_KINDS: list[type[NetworkKind]] = [Genome, Dense, Convolutional, Policy, MaskedPolicy]
# Graph reads `board` senses, so its loops are compiled apart and cost the others nothing.
KINDS: list[type[NetworkKind]] = [*ROW_KINDS, Graph]


def value_moves_of(kinds: Sequence[type[NetworkKind]]) -> Kernel:
    """One kernel that plays a network of any of these kinds."""
    if len(kinds) == 1:
        return kinds[0].value_moves
    number, first, others = kinds[0].number(), kinds[0].value_moves, value_moves_of(kinds[1:])

    @kernel
    def value_moves(network: Network, senses: Array, legal: int, work: Array, values: Array) -> int:
        if network.kind == number:
            return first(network, senses, legal, work, values)
        best: int = others(network, senses, legal, work, values)
        return best

    return value_moves


# As `NetworkKind.value_moves` describes it.
value_moves: Callable[[Network, Array, int, Array, Array], int] = value_moves_of(ROW_KINDS)
workspace = NetworkKind.workspace  # in which it can play any of those kinds


def kernel_of(network: Network) -> Kernel:
    """Give the `value_moves` that plays it. ROW_KINDS share one, so that a loop compiles once."""
    kind = type(kind_of(network))
    return value_moves if kind in ROW_KINDS else kind.value_moves


def kind_of(network: Network) -> NetworkKind:
    """Wrap the network in the class of its kind."""
    return next(kind for kind in KINDS if kind.number() == network.kind)(network)


def without_senses(network: Network, senses: Sequence[int]) -> Network:
    """A copy that plays as if those senses were always 0."""
    return kind_of(network).without_senses(senses)


def network_fault(
    network: Network, inputs: int, actions: int | None = None, board: BoardFormat | None = None
) -> str:
    """Why compiled code, which checks no bounds, must not be given this network; or ""."""
    kind = kind_of(network)
    if len(network.weights) > MAX_WEIGHTS:
        return f"it has more than {MAX_WEIGHTS:,} weights"
    if not (np.isfinite(network.weights).all() and np.isfinite(network.biases).all()):
        return "some weights are not numbers"
    for name in TABLES:
        if len(getattr(network, name)) and name not in kind.tables:
            return f"a {kind.name} network has no '{name}'"
    if not kind.reads(board):
        return "it does not fit its senses"
    return kind.fault(inputs, actions)


def tables_of(network: Network, prefix: str = "") -> dict[str, Array]:
    """List the arrays to store beside the name of its kind."""
    return {f"{prefix}{name}": getattr(network, name) for name in kind_of(network).tables}


def stored_network(kind_name: object, arrays: Mapping[str, Array], prefix: str = "") -> Network:
    """Rebuild a network, or raise ValueError. Check it with `network_fault` before it plays."""
    tables = {name: arrays[prefix + name] for name in TABLES if prefix + name in arrays}
    for name, table in tables.items():
        if table.dtype != TABLES[name] or table.ndim != 1:
            raise ValueError(f"damaged: '{name}' is not a flat {TABLES[name]} array.")
    named = (kind for kind in KINDS if kind.name == kind_name)
    kind = _inferred_kind(tables) if kind_name is None else next(named, None)
    if kind is None:
        raise ValueError("made by a newer Neurocade. Upgrade to open it.")
    if missing := [name for name in kind.tables if name not in tables]:
        raise ValueError(f"damaged: its '{missing[0]}' is missing.")
    return kind.build(**tables)


def _inferred_kind(tables: Mapping[str, Array]) -> type[NetworkKind]:
    """Work out the kind for a file of release 0.1.0, which does not name it."""
    if len(tables.get("widths", ())) == 0:
        return Genome
    if len(tables.get("convolutions", ())):
        return Convolutional
    return Policy if tables["widths"][-1] > 2 else Dense
