"""Why a graph network chose one move over the next best: the saliency of each cell.

A cell's saliency is the share of the best move's lead that is owed to what lies there, as against
bare floor. It is a first-order estimate, the gradient times the input, from one backward pass.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from neurocade.ai import board as fields
from neurocade.ai.agents.explanation import REASONS, ROUNDING, Choice, Reason
from neurocade.ai.agents.graph.backward import add_gradient, tables_for
from neurocade.ai.agents.graph.design import TERRAIN, rows_by_sense
from neurocade.ai.agents.graph.forward import Sweep
from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.networks.graph import Graph
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.records import Array


@dataclass(frozen=True)
class BoardChoice(Choice):
    """A choice whose `senses` are a board. Each reason is a cell, named by the main thing there."""

    by_cell: Array  # (height, width). Below 0, a cell speaks for the runner-up
    offsets: list[tuple[int, int]]  # by reason: how far right of the player, and how far down

    @property
    def saliency(self) -> Array:
        return self.by_cell

    def is_higher_for_best(self, reason: Reason) -> bool:
        """A cell reads the same for every move, so it belongs to the move that it speaks for."""
        return reason.weight > 0

    def readings(self, place: int) -> list[tuple[Direction, float]]:
        """Tell how many cells from the player this reason lies, across and then up or down."""
        right, down = self.offsets[place]
        across = Direction.RIGHT if right >= 0 else Direction.LEFT
        return [(across, abs(right)), (Direction.DOWN if down > 0 else Direction.UP, abs(down))]


def explain_board(network: Network, board: Array, legal: int, sweep: Any) -> BoardChoice:
    """The arguments are those of `Graph.value_moves`. At least one move must be legal."""
    graph, scores, slopes = Graph(network), np.zeros(4), np.zeros(4)
    best = Direction(graph.value_moves(network, board, legal, sweep, scores))
    values = {way: float(scores[way]) for way in DIRECTIONS if legal >> way & 1}
    runner_up = max(sorted(values.keys() - {best}), key=values.__getitem__, default=None)
    if runner_up is not None:
        slopes[best], slopes[runner_up] = 1, -1
    add_gradient(graph.design, tables_for(graph.table), board, sweep, slopes)
    width, height, _, x, y = board[: fields.PLAYER_HEADING].tolist()
    saliency = _saliency(graph, sweep, width * height)
    weightiest = np.argsort(-np.abs(saliency), kind="stable")[:REASONS].tolist()
    cells = [cell for cell in weightiest if abs(saliency[cell]) > ROUNDING * abs(values[best])]
    reasons = [Reason(_main_sense(graph, sweep, cell), float(saliency[cell])) for cell in cells]
    offsets = [(cell % width - x, cell // width - y) for cell in cells]
    signals = graph.signals(board, legal, best, sweep)
    picture = saliency.reshape(height, width)
    return BoardChoice(board, values, best, runner_up, reasons, signals, picture, offsets)


def _cells_of(sweep: Sweep) -> Array:
    """Give each node's cell, which its entry holds above the four lowest bits."""
    return sweep.tree.entry[: sweep.tree.nodes] >> 4


def _marks(sweep: Sweep) -> tuple[Array, Array, Array]:
    """Give three arrays, with each mark's node, its row of weights and its amount."""
    tree, used = sweep.tree, slice(1, sweep.tree.marks + 1)
    return tree.mark_node[used], tree.mark_row[used], tree.mark_amount[used]


def _saliency(graph: Graph, sweep: Sweep, cells: int) -> Array:
    """Sum the gradient times the input for each cell. The backward pass must have been made."""
    tree, table = sweep.tree, graph.table
    slopes, (nodes, rows, amounts) = sweep.message_slopes[: tree.nodes], _marks(sweep)
    terrain = table[TERRAIN:][tree.terrain[: tree.nodes]] - table[TERRAIN + fields.FLOOR]
    by_node = (slopes * terrain).sum(1)
    np.add.at(by_node, nodes, amounts * (slopes[nodes] * table[rows]).sum(1))
    return np.bincount(_cells_of(sweep), by_node, cells + 1)[:cells]


def _main_sense(graph: Graph, sweep: Sweep, cell: int) -> int:
    """Name what a cell mainly holds: a piece, else its terrain, else what lies on bare floor."""
    design, terrain, (nodes, rows, _) = graph.design, sweep.tree.cell_terrain[cell], _marks(sweep)
    marked = set(rows[_cells_of(sweep)[nodes] == cell].tolist())
    senses = [sense for sense, own in enumerate(rows_by_sense(design)) if marked.intersection(own)]
    of_pieces = [sense for sense in senses if sense >= design.terrains + design.planes]
    if of_pieces:
        return of_pieces[0]
    return senses[0] if senses and terrain == fields.FLOOR else int(terrain)
