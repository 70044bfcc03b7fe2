"""The tree of routes that a graph network sweeps, made from a board array.

Each legal move is a root, on the cell that the move enters. A node's children are the cells ahead
of it and to its sides, so no route turns back. Routes go round walls and the player's own cell, and
end on blocked terrain. Nodes are numbered breadth first, so a node's children are consecutive.
A cell is a node only for its few shortest routes, so the tree grows linearly with the floor.
"""

from typing import Annotated

import numpy as np

from neurocade.ai import board as fields
from neurocade.ai.agents.graph.design import (
    ACROSS,
    AGAINST,
    WITH,
    Design,
    piece_row,
    plane_row,
)
from neurocade.ai.board import FULL, HEADER_SIZE, PIECE_AMOUNTS, WALL
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, DOWN, LEFT, RIGHT, UP
from neurocade.game.core.records import Array, Record

MAX_CELLS = 10_000
MAX_NODES = 60_000  # a tree stops growing here
MAX_MARKS = 60_000
TURNS = (0, 1, 3)  # added to a direction: ahead, left and right
ONE_255TH = np.float32(1 / FULL)


class Tree(Record):
    """The nodes, and their marks: the amounts that planes and pieces put on them."""

    roots: int  # the first nodes
    nodes: int
    marks: int

    # By node.
    entry: Annotated[Array, np.uint32, MAX_NODES + 4]  # 16 * cell + 4 * root + direction
    first_child: Annotated[Array, np.uint16, MAX_NODES + 4]  # its children end at the next node's
    depth: Annotated[Array, np.uint16, MAX_NODES + 4]
    terrain: Annotated[Array, np.uint8, MAX_NODES + 4]
    step: Annotated[Array, np.uint8, MAX_NODES + 4]  # one of STEP_KINDS
    sides: Annotated[Array, np.uint8, MAX_NODES + 4]  # one of SIDE_KINDS

    # By mark, in the order of their nodes, from 1. Mark 0 and the one after the last have no node.
    mark_node: Annotated[Array, np.int32, MAX_MARKS + 2]
    mark_row: Annotated[Array, np.uint16, MAX_MARKS + 2]
    mark_amount: Annotated[Array, np.float32, MAX_MARKS + 2]

    # By cell. The cell after the last is a wall, and stands for all that lies off the level.
    cell_terrain: Annotated[Array, np.uint8, MAX_CELLS + 1]
    has_amounts: Annotated[Array, np.uint8, MAX_CELLS + 1]
    routes: Annotated[Array, np.uint8, (4, MAX_CELLS + 1)]  # by root: those that reach the cell
    neighbour: Annotated[Array, np.uint16, (MAX_CELLS + 1, 4)]
    parity: Annotated[Array, np.uint8, MAX_CELLS + 1]  # 2 for an odd row, plus 1 for an odd column
    grid: int  # the width, height and wrapping that the last two were made for


@kernel
def _link_cells(tree: Tree, width: int, height: int, wraps: int) -> None:
    grid = (width * 256 + height) * 2 + wraps
    if tree.grid == grid:
        return
    cells = width * height
    tree.grid, tree.parity[cells] = grid, 0
    for y in range(height):
        for x in range(width):
            cell = y * width + x
            tree.parity[cell], beside = 2 * (y & 1) + (x & 1), tree.neighbour[cell]
            beside[UP] = cell - width if y > 0 else cell + cells - width if wraps else cells
            beside[DOWN] = cell + width if y < height - 1 else x if wraps else cells
            beside[LEFT] = cell - 1 if x > 0 else cell + width - 1 if wraps else cells
            beside[RIGHT] = cell + 1 if x < width - 1 else cell - x if wraps else cells


@kernel
def _piece_start(design: Design, index: int) -> int:
    """After the last piece come the planes."""
    return HEADER_SIZE + design.values + index * (PIECE_AMOUNTS + design.piece_amounts)


@kernel
def _cell_at(board: Array, x: int, y: int) -> int:
    return int(np.int64(board[fields.WIDTH])) * y + x


@kernel
def _read_cells(design: Design, board: Array, tree: Tree) -> None:
    cells = _cell_at(board, 0, board[fields.HEIGHT])
    planes = board[_piece_start(design, design.pieces) :]
    _link_cells(tree, board[fields.WIDTH], board[fields.HEIGHT], board[fields.WRAPS])
    for cell in range(cells):
        tree.cell_terrain[cell], tree.has_amounts[cell] = planes[cell], 0
    tree.cell_terrain[cells], tree.has_amounts[cells] = WALL, 0
    for plane in range(design.planes):
        amounts = planes[(1 + plane) * cells :]
        for cell in range(cells):
            tree.has_amounts[cell] |= amounts[cell]
    for index in range(design.pieces):
        piece = board[_piece_start(design, index) :]
        tree.has_amounts[_cell_at(board, piece[fields.PIECE_X], piece[fields.PIECE_Y])] = 1
    for root in range(4 if design.per_move else 1):
        for cell in range(cells + 1):
            tree.routes[root, cell] = 0


@kernel
def _add_mark(tree: Tree, node: int, row: int, amount: int) -> None:
    if amount != 0 and tree.marks < MAX_MARKS:
        tree.marks += 1
        mark = np.uint64(tree.marks)
        tree.mark_node[mark], tree.mark_row[mark] = node, row
        tree.mark_amount[mark] = np.float32(amount) * ONE_255TH


@kernel
def _add_marks(design: Design, board: Array, tree: Tree, node: int, cell: int, way: int) -> None:
    cells = _cell_at(board, 0, board[fields.HEIGHT])
    planes = board[_piece_start(design, design.pieces) :]
    for plane in range(design.planes):
        _add_mark(tree, node, plane_row(design, plane), planes[(1 + plane) * cells + cell])
    for index in range(design.pieces):
        piece = board[_piece_start(design, index) :]
        if _cell_at(board, piece[fields.PIECE_X], piece[fields.PIECE_Y]) == cell:
            heading = piece[fields.PIECE_HEADING]
            bearing = WITH if heading == way else AGAINST if heading == way ^ BACK else ACROSS
            for amount in range(design.piece_amounts):
                row = piece_row(design, amount, bearing)
                _add_mark(tree, node, row, piece[PIECE_AMOUNTS + amount])


@kernel
def _add_roots(design: Design, board: Array, legal: int, tree: Tree) -> None:
    here = _cell_at(board, board[fields.PLAYER_X], board[fields.PLAYER_Y])
    tree.cell_terrain[here] = WALL
    tree.roots = tree.marks = 0
    for way in range(4):
        if legal >> way & 1:
            cell = int(np.int64(tree.neighbour[here, way]))
            tree.entry[tree.roots] = 16 * cell + 4 * tree.roots + way
            tree.routes[tree.roots * design.per_move, cell] += 1
            tree.roots += 1


@kernel
def _is_open(design: Design, terrain: int) -> bool:
    return bool((terrain != WALL) & (terrain <= design.open_terrains))


@kernel
def _add_children(design: Design, tree: Tree, node: int, end: int, most_routes: int) -> int:
    """Returns the new count of nodes. No branch depends on the board, as a CPU could not guess it.

    Each child is written, and then kept or not. Unsigned indices spare numba's test of the sign.
    """
    entry, sides = int(np.int64(tree.entry[np.uint64(node)])), 0
    routes = tree.routes[(entry >> 2) * design.per_move & 3]
    for turn in range(len(TURNS)):
        way = (entry + TURNS[turn]) & 3
        cell = int(np.int64(tree.neighbour[entry >> 4, way]))
        terrain = tree.cell_terrain[cell]
        is_kept = (terrain != WALL) & (routes[cell] < most_routes)
        tree.entry[np.uint64(end)] = 16 * cell + (entry & 12) + way
        routes[cell] += is_kept
        end, sides = end + is_kept, 2 * sides + _is_open(design, terrain)
    tree.sides[np.uint64(node)] = sides
    return end


@kernel
def grow_tree(design: Design, board: Array, legal: int, tree: Tree) -> None:
    """Fill `tree` from a board array, and the legal moves as bits."""
    _read_cells(design, board, tree)
    _add_roots(design, board, legal, tree)
    start, end, depth = 0, tree.roots, 0
    while start < end:
        most_routes, depth_end = design.routes if depth < design.reach else 1, end
        for node in range(max(start, 0), depth_end):
            entry = int(np.int64(tree.entry[node]))
            cell, way = entry >> 4, entry & 3
            terrain = tree.cell_terrain[cell]
            tree.first_child[node], tree.depth[node], tree.terrain[node] = end, depth, terrain
            tree.step[node], tree.sides[node] = 4 * tree.parity[cell] + way, 0
            if tree.has_amounts[cell]:
                _add_marks(design, board, tree, node, cell, way)
            if _is_open(design, terrain) and end < MAX_NODES:
                end = _add_children(design, tree, node, end, most_routes)
        start, depth = depth_end, depth + 1
    tree.nodes = tree.first_child[end] = end
    tree.mark_node[0] = tree.mark_node[tree.marks + 1] = -1
