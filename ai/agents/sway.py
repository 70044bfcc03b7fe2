"""Why a graph network chose one move over the next best: how much each cell sways the choice.

A cell's sway is the share of the best move's lead that is owed to what lies there, as against bare
floor. It is a first-order estimate, the gradient times the input, from one backward pass.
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
    """Its `senses` are a board array. Each reason is a cell, and names the main thing there."""

    sway: Array  # (height, width). Below 0, a cell speaks for the runner-up
    offsets: list[tuple[int, int]]  # by reason: how far right of the player, and how far down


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
    sway = _sway(graph, sweep, width * height)
    weightiest = np.argsort(-np.abs(sway), kind="stable")[:REASONS].tolist()
    cells = [cell for cell in weightiest if abs(sway[cell]) > ROUNDING * abs(values[best])]
    reasons = [Reason(_main_sense(graph, sweep, cell), float(sway[cell])) for cell in cells]
    offsets = [(cell % width - x, cell // width - y) for cell in cells]
    signals = graph.signals(board, legal, best, sweep)
    picture = sway.reshape(height, width)
    return BoardChoice(board, values, best, runner_up, reasons, signals, picture, offsets)


def _marks(sweep: Sweep) -> tuple[Array, Array, Array]:
    """The node, the row of weights and the amount of each."""
    tree, used = sweep.tree, slice(1, sweep.tree.marks + 1)
    return tree.mark_node[used], tree.mark_row[used], tree.mark_amount[used]


def _sway(graph: Graph, sweep: Sweep, cells: int) -> Array:
    """By cell, after the backward pass."""
    tree, table = sweep.tree, graph.table
    slopes, (nodes, rows, amounts) = sweep.message_slopes[: tree.nodes], _marks(sweep)
    terrain = table[TERRAIN:][tree.terrain[: tree.nodes]] - table[TERRAIN + fields.FLOOR]
    by_node = (slopes * terrain).sum(1)
    np.add.at(by_node, nodes, amounts * (slopes[nodes] * table[rows]).sum(1))
    return np.bincount(tree.entry[: tree.nodes] >> 4, by_node, cells + 1)[:cells]


def _main_sense(graph: Graph, sweep: Sweep, cell: int) -> int:
    """A piece's first amount; or else the terrain, unless that is bare floor under an amount."""
    design, terrain, (nodes, rows, _) = graph.design, sweep.tree.cell_terrain[cell], _marks(sweep)
    marked = set(rows[sweep.tree.entry[nodes] >> 4 == cell].tolist())
    senses = [sense for sense, own in enumerate(rows_by_sense(design)) if marked.intersection(own)]
    of_pieces = [sense for sense in senses if sense >= design.terrains + design.planes]
    return (of_pieces or senses * int(terrain == fields.FLOOR) or [int(terrain)])[0]
