"""A graph network's Q-values: one sweep from the leaves of its tree to the roots, then the head.

Each node sends its parent a message of 32 channels:

    pooled  = the maximum of its children's messages in 24 channels, and their sum in 8
    message = clamp(decay * pooled + the embeddings of what lies there + fork(pooled), 0, CEILING)

`fork` is a two-layer network that is also told the depth and the global values. Only the nearest
nodes with several children have it, which keeps the other nodes cheap. The head is a dueling one.
It scores each move from its root's message, the maximum of the other roots', and the global values.
"""

from typing import Annotated

import numpy as np

from neurocade.ai.agents.graph import design as rows
from neurocade.ai.agents.graph.design import (
    DEPTH_SCALES,
    FORK_LAYER,
    HEAD_HALVES,
    LAYERS,
    MAX_FORKS,
    STEP_KINDS,
    Design,
    value_row,
)
from neurocade.ai.agents.graph.tree import MAX_NODES, ONE_255TH, Tree, grow_tree
from neurocade.ai.agents.vectors import (
    LANES,
    Vector,
    aligned_zeros,
    join,
    load,
    maximum,
    minimum,
    splat,
    store,
    total,
)
from neurocade.ai.board import HEADER_SIZE, PLAYER_HEADING
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record

CEILING = 8.0


class Sweep(Record):
    """Working memory, which holds all that the network computed for the last board."""

    messages: Annotated[Array, np.float32, (MAX_NODES + 4, LANES)]
    message_slopes: Annotated[Array, np.float32, (MAX_NODES + 4, LANES)]  # of the backward pass
    fork_inputs: Annotated[Array, np.float32, (MAX_FORKS, LANES)]
    fork_hidden: Annotated[Array, np.float32, (MAX_FORKS, LANES)]
    others: Annotated[Array, np.float32, (4, LANES)]  # by root: the other roots' maximum
    head_hidden: Annotated[Array, np.float32, (4 * HEAD_HALVES, LANES)]
    context: Annotated[Array, np.float32, (LAYERS, LANES)]  # a layer's bias and global values
    spare: Annotated[Array, np.float32, (1, LANES)]
    forks: int  # that have the two-layer network
    near_nodes: int  # those forks lie among this many first nodes
    tree: Tree


def new_sweep() -> Sweep:
    """One for each thread. Only the part that a level needs is ever touched."""
    sweep: Sweep = aligned_zeros(1, Sweep.dtype)[0]
    return sweep


@kernel
def times_matrix(inputs: Array, row: int, weights: Array, matrix: int) -> Vector:
    """A row of `inputs`, times the square matrix that starts at that row of `weights`."""
    even, odd, signals = splat(0), splat(0), inputs[row]  # two sums keep the CPU's adders busy
    for lane in range(0, LANES, 2):
        even = even + splat(signals[lane]) * load(weights, matrix + lane)
        odd = odd + splat(signals[lane + 1]) * load(weights, matrix + lane + 1)
    return even + odd


@kernel
def global_value(board: Array, value: int) -> Vector:
    return splat(np.float32(board[HEADER_SIZE + value]) * ONE_255TH)


@kernel
def nearness(tree: Tree, node: int, scale: int) -> Vector:
    return splat(DEPTH_SCALES[scale] / (DEPTH_SCALES[scale] + tree.depth[node]))


@kernel
def children_of(tree: Tree, node: int) -> tuple[int, int]:
    """The first, and one past the last."""
    first, end = tree.first_child[np.uint64(node)], tree.first_child[np.uint64(node + 1)]
    return int(np.int64(first)), int(np.int64(end))


@kernel
def pool(messages: Array, first: int, end: int) -> Vector:
    if first == end:
        return splat(0)
    pooled = load(messages, first)
    while first + 1 < end:
        first += 1
        message = load(messages, first)
        pooled = join(maximum(pooled, message), pooled + message)
    return pooled


@kernel
def _find_forks(design: Design, sweep: Sweep) -> None:
    forks = node = 0
    while node < sweep.tree.nodes and forks < design.forks:
        first, end = children_of(sweep.tree, node)
        forks, node = forks + (end - first > 1), node + 1
    sweep.forks, sweep.near_nodes = forks, node


@kernel
def _fill_context(design: Design, weights: Array, board: Array, sweep: Sweep) -> None:
    for layer in range(LAYERS):
        sums = load(weights, rows.BIASES + layer)
        for value in range(design.values):
            sums = sums + global_value(board, value) * load(
                weights, value_row(design, value, layer)
            )
        store(sweep.context, layer, sums)


@kernel
def _run_fork(weights: Array, sweep: Sweep, fork: int, node: int, pooled: Vector) -> Vector:
    store(sweep.fork_inputs, fork, pooled)
    sums = load(sweep.context, FORK_LAYER)
    for scale in range(len(DEPTH_SCALES)):
        sums = sums + nearness(sweep.tree, node, scale) * load(weights, rows.FORK_DEPTHS + scale)
    sums = sums + times_matrix(sweep.fork_inputs, fork, weights, rows.FORK_IN)
    store(sweep.fork_hidden, fork, maximum(sums, splat(0)))
    return times_matrix(sweep.fork_hidden, fork, weights, rows.FORK_OUT)


@kernel
def _pass_messages(weights: Array, sweep: Sweep) -> None:
    tree, fork, mark = sweep.tree, sweep.forks, sweep.tree.marks
    for node in range(tree.nodes - 1, -1, -1):
        first, end = children_of(tree, node)
        pooled, place = pool(sweep.messages, first, end), np.uint64(node)
        sums = load(weights, rows.TERRAIN + tree.terrain[place])
        sums = sums + load(weights, rows.STEPS + tree.step[place])
        sums = sums + load(weights, rows.SIDES + tree.sides[place])
        sums = sums + load(weights, rows.DECAY) * pooled
        while tree.mark_node[np.uint64(mark)] == node:
            sums = sums + splat(tree.mark_amount[mark]) * load(weights, tree.mark_row[mark])
            mark -= 1
        if node < sweep.near_nodes and end - first > 1:
            fork -= 1
            sums = sums + _run_fork(weights, sweep, fork, node, pooled)
        store(sweep.messages, node, minimum(maximum(sums, splat(0)), splat(CEILING)))


@kernel
def move_of(tree: Tree, root: int) -> int:
    return int(np.int64(tree.entry[root])) & 3


@kernel
def head_rows(board: Array, tree: Tree, root: int, half: int) -> tuple[int, int]:
    """The embeddings of a move's step, and of how it turns the player."""
    turn = (move_of(tree, root) - int(np.int64(board[PLAYER_HEADING]))) & 3
    step = int(np.int64(tree.step[root]))
    return rows.HEAD_STEPS + half * STEP_KINDS + step, rows.HEAD_TURNS + half * 4 + turn


@kernel
def _run_head(weights: Array, board: Array, sweep: Sweep, root: int) -> tuple[float, float]:
    """The move's advantage, and its estimate of the state's value."""
    others, advantage, state_value = splat(0), splat(0), splat(0)
    for other in range(sweep.tree.roots):
        if other != root:
            others = maximum(others, load(sweep.messages, other))
    store(sweep.others, root, others)
    for half in range(HEAD_HALVES):
        step, turn = head_rows(board, sweep.tree, root, half)
        sums = load(sweep.context, half) + load(weights, step) + load(weights, turn)
        sums = sums + times_matrix(sweep.messages, root, weights, rows.HEAD_OWN + half * LANES)
        sums = sums + times_matrix(sweep.others, root, weights, rows.HEAD_OTHERS + half * LANES)
        hidden = maximum(sums, splat(0))
        store(sweep.head_hidden, root * HEAD_HALVES + half, hidden)
        advantage = advantage + hidden * load(weights, rows.ADVANTAGE + half)
        state_value = state_value + hidden * load(weights, rows.STATE_VALUE + half)
    return float(np.float64(total(advantage))), float(np.float64(total(state_value)))


@kernel
def q_values(
    design: Design, weights: Array, board: Array, legal: int, sweep: Sweep, values: Array
) -> int:
    """Fill `values`, -inf where a move is not legal. Returns the best. Ties go up, left, down."""
    grow_tree(design, board, legal, sweep.tree)
    _find_forks(design, sweep)
    _fill_context(design, weights, board, sweep)
    _pass_messages(weights, sweep)
    best, offsets = NONE, 0.0
    for way in range(4):
        values[way] = -np.inf
    for root in range(sweep.tree.roots):
        way = move_of(sweep.tree, root)
        values[way], state_value = _run_head(weights, board, sweep, root)
        offsets += state_value - values[way]
        if best == NONE or values[way] > values[best]:
            best = way
    for way in range(4):
        values[way] += offsets / max(sweep.tree.roots, 1)
    return best
