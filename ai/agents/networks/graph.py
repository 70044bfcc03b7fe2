"""The graph network as a kind of network. Its kernels are in `neurocade.ai.agents.graph`."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from neurocade.ai.agents.graph.design import (
    HEAD_HALVES,
    MAX_FORKS,
    MAX_ROUTES,
    Design,
    board_sizes,
    row_count,
    rows_by_sense,
)
from neurocade.ai.agents.graph.forward import new_sweep, q_values
from neurocade.ai.agents.networks.base import (
    WRONG_SHAPES,
    LayerDiagram,
    Network,
    NetworkKind,
    Picture,
)
from neurocade.ai.agents.vectors import LANES, aligned_copy
from neurocade.ai.board import BoardFormat
from neurocade.ai.grid import LocalGrid
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array


@kernel
def _value_moves(network: Network, senses: Array, legal: int, work: Any, values: Array) -> int:
    n = network.widths
    design = Design(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9])
    weights = network.weights.reshape((len(network.weights) // LANES, LANES))
    return q_values(design, weights, senses, legal, work, values)


class Graph(NetworkKind):
    """`widths` are the fields of its Design, and `weights` its table of rows.

    Its kernel takes a board array in place of rows of senses, and a Sweep to work in.
    """

    name = "graph"
    tables: ClassVar[tuple[str, ...]] = ("weights", "widths")
    reads_all_moves = True
    explainer = "neurocade.ai.agents.saliency:explain_board"
    value_moves = staticmethod(_value_moves)

    @classmethod
    def build(cls, **tables: Sequence[float] | Array) -> Network:
        network = super().build(**tables)
        return network._replace(weights=aligned_copy(network.weights))

    @classmethod
    def workspace(cls) -> Any:
        return new_sweep()

    @property
    def design(self) -> Design:
        return Design(*self.network.widths.tolist())

    @property
    def table(self) -> Array:
        return self.network.weights.reshape(-1, LANES)

    def reads(self, board: BoardFormat | None) -> bool:
        """Whether it was made for a board array of these sizes."""
        sizes = board_sizes(board) if board else ()
        return bool(sizes) and tuple(self.network.widths[: len(sizes)]) == sizes

    def fault(self, inputs: int, actions: int | None) -> str:
        if len(self.network.widths) != len(Design._fields):
            return WRONG_SHAPES
        design = self.design
        if not (1 <= design.routes <= MAX_ROUTES and 0 <= design.forks <= MAX_FORKS):
            return f"it must have 1 to {MAX_ROUTES} routes, and at most {MAX_FORKS} forks"
        fits = design.per_move in (0, 1) and len(self.network.weights) == row_count(design) * LANES
        return "" if fits else WRONG_SHAPES

    def without_senses(self, senses: Sequence[int]) -> Network:
        blind = graph_network(self.design, self.table)
        for sense in senses:
            Graph(blind).table[rows_by_sense(self.design)[sense]] = 0
        return blind

    def signals(self, senses: Array, legal: int, move: int, work: Any) -> Array:
        """The move's message, the maximum of the others', and the head's hidden layer."""
        root = (legal & (1 << move) - 1).bit_count()
        hidden = work.head_hidden[root * HEAD_HALVES :][:HEAD_HALVES]
        return np.concatenate([work.messages[root], work.others[root], *hidden])

    def picture(self, signals: Array, grid: LocalGrid | None) -> Picture:
        captions = "this way", "other ways", f"{HEAD_HALVES * LANES} nodes"
        layers = zip(captions, np.split(signals, [LANES, 2 * LANES]), strict=True)
        return LayerDiagram([(caption, nodes / (nodes.max() or 1)) for caption, nodes in layers])


def graph_network(design: Design, table: Array) -> Network:
    """Make a network from a copy of the table of weights."""
    return Graph.build(weights=table.ravel(), widths=design)
