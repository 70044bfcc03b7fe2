"""A graph network's sizes, and where each weight lies in its one table of rows of 32 floats."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from neurocade.ai.agents.vectors import LANES
from neurocade.ai.board import BoardFormat
from neurocade.game.core.compiled import kernel

MAX_ROUTES, MAX_FORKS = 8, 256
HEAD_HALVES = 2  # the head's hidden layer is this many vectors wide
DEPTH_SCALES = (2.0, 6.0, 18.0)  # a fork is told its depth as scale / (scale + depth), for each
STEP_KINDS = 16  # a step's direction, and whether its cell's column and row are odd
SIDE_KINDS = 8  # whether the cells ahead, to the left and to the right are open
WITH, AGAINST, ACROSS = range(3)  # a piece's heading, beside the step that reaches its cell
BEARINGS = 3

# Square matrices, of one row for each input. The head has one of each kind for each half.
FORK_IN, FORK_OUT = 0, LANES
HEAD_OWN = FORK_OUT + LANES
HEAD_OTHERS = HEAD_OWN + HEAD_HALVES * LANES
MATRICES_END = HEAD_OTHERS + HEAD_HALVES * LANES
# Single rows.
FORK_DEPTHS = MATRICES_END
HEAD_STEPS = FORK_DEPTHS + len(DEPTH_SCALES)
HEAD_TURNS = HEAD_STEPS + HEAD_HALVES * STEP_KINDS
ADVANTAGE = HEAD_TURNS + HEAD_HALVES * 4
STATE_VALUE = ADVANTAGE + HEAD_HALVES
BIASES = STATE_VALUE + HEAD_HALVES
FORK_LAYER, LAYERS = HEAD_HALVES, HEAD_HALVES + 1  # the layers that have a bias and global values
DECAY = BIASES + LAYERS
STEPS = DECAY + 1
SIDES = STEPS + STEP_KINDS
TERRAIN = SIDES + SIDE_KINDS  # the rows from here on depend on the game


class Design(NamedTuple):
    """The sizes of a game's board array, and how far the network's tree of routes goes."""

    terrains: int
    open_terrains: int
    planes: int
    pieces: int
    piece_amounts: int
    values: int
    routes: int  # a cell is a node once for each of this many shortest routes to it
    reach: int  # the depth from which only a cell's first route counts
    per_move: int  # 1 if each move counts routes by itself, and so sweeps the whole level
    forks: int  # how many of the nearest forks have the two-layer network


def board_sizes(board: BoardFormat) -> tuple[int, int, int, int, int, int]:
    """The first fields of a Design."""
    terrain = len(board.terrain), len(board.open_terrain)
    return *terrain, len(board.planes), board.pieces, len(board.piece_amounts), len(board.values)


@kernel
def plane_row(design: Design, plane: int) -> int:
    return TERRAIN + design.terrains + plane


@kernel
def piece_row(design: Design, amount: int, bearing: int) -> int:
    return plane_row(design, design.planes) + amount * BEARINGS + bearing


@kernel
def value_row(design: Design, value: int, layer: int) -> int:
    return piece_row(design, design.piece_amounts, 0) + value * LAYERS + layer


def rows_by_sense(design: Design) -> list[range]:
    """The rows that read each of a BoardFormat's labels, in order."""
    sizes = [1] * (design.terrains + design.planes)
    sizes += [BEARINGS] * design.piece_amounts + [LAYERS] * design.values
    return [range(*ends) for ends in pairwise(accumulate(sizes, initial=TERRAIN))]


def row_count(design: Design) -> int:
    return rows_by_sense(design)[-1].stop
