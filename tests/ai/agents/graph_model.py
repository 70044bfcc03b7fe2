"""The graph network again, in plain Python and torch, to check the compiled one against."""

from dataclasses import dataclass, field

import numpy as np
import torch

from neurocade.ai.agents.graph import design as rows
from neurocade.ai.agents.graph.forward import CEILING
from neurocade.ai.agents.vectors import LANES, LOW_LANES


@dataclass
class Node:
    cell: tuple | None
    way: int
    move: int
    depth: int
    sides: int = 0
    children: list = field(default_factory=list)
    has_network: bool = False

    @property
    def step(self):
        x, y = self.cell or (0, 0)
        return 8 * (y % 2) + 4 * (x % 2) + self.way


def tree_of(design, board, legal):
    """Every node, breadth first."""
    nodes, routes = [], {}

    def add(cell, way, move, depth):
        nodes.append(Node(cell, way, move, depth))
        routes[cell, move * design.per_move] = routes.get((cell, move * design.per_move), 0) + 1
        return nodes[-1]

    for way in range(4):
        if legal >> way & 1:
            add(board.ahead(board.player, way), way, way, 0)
    for node in nodes:
        most = design.routes if node.depth < design.reach else 1
        for turn in (0, 1, 3) if board.is_open(node.cell) else ():
            way = (node.way + turn) % 4
            cell = board.ahead(node.cell, way)
            node.sides = 2 * node.sides + board.is_open(cell)
            if board.terrain(cell) and routes.get((cell, node.move * design.per_move), 0) < most:
                node.children.append(add(cell, way, node.move, node.depth + 1))
    for node in [node for node in nodes if len(node.children) > 1][: design.forks]:
        node.has_network = True
    return nodes


def first_maximum(first, second):
    return torch.where(second > first, second, first)


class GraphModel(torch.nn.Module):
    def __init__(self, design, table):
        super().__init__()
        self.design, self.table = design, torch.nn.Parameter(torch.tensor(np.array(table)))
        self.amounts = rows.TERRAIN + design.terrains

    def matrix(self, row):
        return self.table[row : row + LANES]

    def context(self, board, layer):
        first = self.amounts + self.design.planes + 3 * self.design.piece_amounts + layer
        values = torch.tensor(board.values, dtype=torch.float32)
        return self.table[rows.BIASES + layer] + values @ self.table[first :: rows.LAYERS]

    def contents(self, board, node):
        """The embeddings of what lies on the node's cell."""
        table, terrain = self.table, board.terrain(node.cell)
        sums = table[rows.TERRAIN + terrain] + table[rows.STEPS + node.step]
        sums = sums + table[rows.SIDES + node.sides]
        for plane in range(self.design.planes if node.cell else 0):
            amount = board.planes[1 + plane, node.cell[1], node.cell[0]] / 255
            sums = sums + float(amount) * table[self.amounts + plane]
        for x, y, heading, *amounts in board.pieces:
            if (x, y) == node.cell:
                bearing = {0: rows.WITH, 2: rows.AGAINST}.get((heading - node.way) % 4, rows.ACROSS)
                embeddings = table[self.amounts + self.design.planes + bearing :: 3][: len(amounts)]
                sums = sums + torch.tensor(amounts) / 255 @ embeddings
        return sums

    def message(self, board, node):
        pooled, *others = [self.message(board, each) for each in node.children] or [torch.zeros(32)]
        for other in others:
            is_maximum = torch.arange(LANES) < LOW_LANES
            pooled = torch.where(is_maximum, first_maximum(pooled, other), pooled + other)
        sums = self.contents(board, node) + self.table[rows.DECAY] * pooled
        if node.has_network:
            depths = torch.tensor([scale / (scale + node.depth) for scale in rows.DEPTH_SCALES])
            hidden = pooled @ self.matrix(rows.FORK_IN) + self.context(board, rows.FORK_LAYER)
            hidden = hidden + depths @ self.table[rows.FORK_DEPTHS :][: len(depths)]
            sums = sums + hidden.relu() @ self.matrix(rows.FORK_OUT)
        return torch.nn.functional.hardtanh(sums, 0, CEILING)

    def head(self, board, root, own, others):
        """The advantage and the state value."""
        outputs, table = 0, self.table
        for half in range(rows.HEAD_HALVES):
            hidden = own @ self.matrix(rows.HEAD_OWN + half * LANES) + self.context(board, half)
            hidden = hidden + others @ self.matrix(rows.HEAD_OTHERS + half * LANES)
            hidden = hidden + table[rows.HEAD_STEPS + half * rows.STEP_KINDS + root.step]
            hidden = hidden + table[rows.HEAD_TURNS + half * 4 + (root.way - board.heading) % 4]
            outputs += table[[rows.ADVANTAGE + half, rows.STATE_VALUE + half]] @ hidden.relu()
        return outputs

    def forward(self, board, legal):
        """The Q-values of the legal moves."""
        roots = [node for node in tree_of(self.design, board, legal) if node.depth == 0]
        messages, outputs = [self.message(board, root) for root in roots], []
        for index, root in enumerate(roots):
            others = torch.zeros(LANES)
            for other in messages[:index] + messages[index + 1 :]:
                others = first_maximum(others, other)
            outputs.append(self.head(board, root, messages[index], others))
        advantages, state_values = torch.stack(outputs).T
        return advantages + (state_values - advantages).mean()
