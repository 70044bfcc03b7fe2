"""The gradient of a graph network's Q-values, by backpropagation through the last sweep.

A slope is the derivative of the loss by some value. Of the messages that tie for a maximum, the
first takes the whole slope.
"""

from typing import NamedTuple

import numpy as np

from neurocade.ai.agents.graph import design as rows
from neurocade.ai.agents.graph.design import (
    DEPTH_SCALES,
    FORK_LAYER,
    HEAD_HALVES,
    MATRICES_END,
    Design,
    value_row,
)
from neurocade.ai.agents.graph.forward import (
    CEILING,
    Sweep,
    children_of,
    global_value,
    head_rows,
    move_of,
    nearness,
    pool,
    times_matrix,
)
from neurocade.ai.agents.vectors import (
    LANES,
    Vector,
    aligned_zeros,
    join,
    load,
    splat,
    store,
    where_above,
)
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array


class Tables(NamedTuple):
    """The weights, and what backpropagation keeps beside them."""

    weights: Array
    transposed: Array  # each of the square matrices
    gradient: Array


def tables_for(weights: Array) -> Tables:
    """Make the tables, with a gradient of zero."""
    transposed = aligned_zeros((MATRICES_END, LANES))
    matrices = weights[:MATRICES_END].reshape(-1, LANES, LANES)
    transposed.reshape(matrices.shape)[:] = matrices.transpose(0, 2, 1)
    return Tables(weights, transposed, aligned_zeros(weights.shape))


@kernel
def _add_to(table: Array, row: int, vector: Vector) -> None:
    store(table, row, load(table, row) + vector)


@kernel
def _back_through_matrix(
    tables: Tables, matrix: int, inputs: Array, slope: Vector, sweep: Sweep
) -> Vector:
    """Work out the slope of a matrix's inputs from that of its outputs."""
    store(sweep.spare, 0, slope)
    for lane in range(LANES):
        _add_to(tables.gradient, matrix + lane, splat(inputs[lane]) * slope)
    return times_matrix(sweep.spare, 0, tables.transposed, matrix)


@kernel
def _back_through_context(
    design: Design, gradient: Array, board: Array, layer: int, slope: Vector
) -> None:
    _add_to(gradient, rows.BIASES + layer, slope)
    for value in range(design.values):
        _add_to(gradient, value_row(design, value, layer), global_value(board, value) * slope)


@kernel
def _back_through_others(sweep: Sweep, root: int, slope: Vector) -> None:
    for other in range(sweep.tree.roots):
        if other != root:
            left = where_above(
                load(sweep.others, root), load(sweep.messages, other), slope, splat(0)
            )
            _add_to(sweep.message_slopes, other, slope - left)
            slope = left


@kernel
def _back_through_head(
    design: Design,
    tables: Tables,
    board: Array,
    sweep: Sweep,
    root: int,
    slopes: tuple[float, float],
) -> None:
    """`slopes` are those of the move's advantage and state value."""
    weights, gradient = tables.weights, tables.gradient
    for half in range(HEAD_HALVES):
        hidden, slope = load(sweep.head_hidden, root * HEAD_HALVES + half), splat(0)
        for output, row in enumerate((rows.ADVANTAGE + half, rows.STATE_VALUE + half)):
            _add_to(gradient, row, splat(slopes[output]) * hidden)
            slope = slope + splat(slopes[output]) * load(weights, row)
        slope = where_above(hidden, splat(0), slope, splat(0))
        _back_through_context(design, gradient, board, half, slope)
        for row in head_rows(board, sweep.tree, root, half):
            _add_to(gradient, row, slope)
        own, others = rows.HEAD_OWN + half * LANES, rows.HEAD_OTHERS + half * LANES
        own_slope = _back_through_matrix(tables, own, sweep.messages[root], slope, sweep)
        _add_to(sweep.message_slopes, root, own_slope)
        others_slope = _back_through_matrix(tables, others, sweep.others[root], slope, sweep)
        _back_through_others(sweep, root, others_slope)


@kernel
def _back_through_fork(
    design: Design, tables: Tables, board: Array, sweep: Sweep, fork: int, node: int
) -> Vector:
    slope = load(sweep.message_slopes, node)
    slope = _back_through_matrix(tables, rows.FORK_OUT, sweep.fork_hidden[fork], slope, sweep)
    slope = where_above(load(sweep.fork_hidden, fork), splat(0), slope, splat(0))
    _back_through_context(design, tables.gradient, board, FORK_LAYER, slope)
    for scale in range(len(DEPTH_SCALES)):
        _add_to(
            tables.gradient, rows.FORK_DEPTHS + scale, nearness(sweep.tree, node, scale) * slope
        )
    return _back_through_matrix(tables, rows.FORK_IN, sweep.fork_inputs[fork], slope, sweep)


@kernel
def _back_through_pool(sweep: Sweep, first: int, end: int, pooled: Vector, slope: Vector) -> None:
    while first + 1 < end:
        left = where_above(pooled, load(sweep.messages, first), slope, splat(0))
        store(sweep.message_slopes, first, join(slope - left, slope))
        first, slope = first + 1, join(left, slope)
    store(sweep.message_slopes, first, slope)


@kernel
def _back_through_messages(design: Design, tables: Tables, board: Array, sweep: Sweep) -> None:
    """Leaves in `message_slopes` the slope of each node's sum, before it was clamped."""
    tree, gradient, fork, mark = sweep.tree, tables.gradient, 0, 1
    for node in range(tree.nodes):
        message, slope = load(sweep.messages, node), load(sweep.message_slopes, node)
        slope = where_above(message, splat(0), slope, splat(0))
        slope = where_above(splat(CEILING), message, slope, splat(0))
        store(sweep.message_slopes, node, slope)
        _add_to(gradient, rows.TERRAIN + tree.terrain[node], slope)
        _add_to(gradient, rows.STEPS + tree.step[node], slope)
        _add_to(gradient, rows.SIDES + tree.sides[node], slope)
        while tree.mark_node[np.uint64(mark)] == node:
            _add_to(gradient, tree.mark_row[mark], splat(tree.mark_amount[mark]) * slope)
            mark += 1
        first, end = children_of(tree, node)
        if first < end:
            pooled = pool(sweep.messages, first, end)
            _add_to(gradient, rows.DECAY, pooled * slope)
            slope = slope * load(tables.weights, rows.DECAY)
            if node < sweep.near_nodes and end - first > 1:
                slope = slope + _back_through_fork(design, tables, board, sweep, fork, node)
                fork += 1
            _back_through_pool(sweep, first, end, pooled, slope)


@kernel
def add_gradient(design: Design, tables: Tables, board: Array, sweep: Sweep, slopes: Array) -> None:
    """Add a board's gradient, given each Q-value's slope. Call it after `q_values`."""
    tree, shared = sweep.tree, 0.0
    for root in range(tree.roots):
        shared += slopes[move_of(tree, root)] / tree.roots
        store(sweep.message_slopes, root, splat(0))
    for root in range(tree.roots):
        own = slopes[move_of(tree, root)] - shared
        _back_through_head(design, tables, board, sweep, root, (own, shared))
    _back_through_messages(design, tables, board, sweep)
