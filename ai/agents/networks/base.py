"""What all kinds of network share: the flat tables, the NetworkKind class, and the pictures."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from neurocade.ai.board import BoardFormat
from neurocade.ai.grid import LocalGrid
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array

MAX_WIDTH = 4096  # nodes in a layer, or in a genome with its inputs
PATCH_ROW, ACTIVE_ROW = 2, 3  # of a workspace, after two rows that the layers write in by turns
MAX_WEIGHTS = 4_000_000
WRONG_SHAPES = "its shapes do not match"


class Network(NamedTuple):
    """A network as kernels take it. All kinds have this one type, so that a loop compiles once.

    A kind fills the flat tables that it needs, and its class says what they mean.
    """

    kind: int  # the `number` of its NetworkKind
    weights: Array  # float32
    biases: Array  # float32
    widths: Array  # int64 from here on
    sources: Array
    link_ends: Array
    activations: Array
    aggregations: Array
    convolutions: Array


TABLES = {
    name: np.dtype(np.float32 if name in ("weights", "biases") else np.int64)
    for name in Network._fields[1:]
}


class NodeDiagram(NamedTuple):
    """A picture of nodes and links. They are numbered as the signals are, the output last."""

    functions: list[str]  # for each node after the senses
    sources: Array  # by link. Links are in the order of their targets
    targets: Array
    weights: Array


class LayerDiagram(NamedTuple):
    """A picture of layers: a caption for each, and how brightly its nodes are lit, from 0 to 1."""

    layers: list[tuple[str, Array]]


class HeatMaps(NamedTuple):
    """A picture of one weight for each sense of a grid."""

    grid: LocalGrid
    weights: Array


Picture = NodeDiagram | LayerDiagram | HeatMaps  # plain data, which the brain view draws


class NetworkKind(ABC):
    """How one kind of network is stored, checked, played and drawn. An instance holds a network."""

    name: ClassVar[str]  # files store it, so it never changes
    tables: ClassVar[tuple[str, ...]]  # those of Network that it uses. The rest are empty
    reads_all_moves: ClassVar[bool] = False  # whether one move's value depends on another's senses
    explainer: ClassVar[str] = "neurocade.ai.agents.explanation:explain"  # for the brain view

    def __init__(self, network: Network) -> None:
        self.network = network

    @classmethod
    @cache
    def number(cls) -> int:
        """Kernels tell kinds apart by this, as they cannot compare names."""
        return zlib.crc32(cls.name.encode())

    @classmethod
    def build(cls, **tables: Sequence[float] | Array) -> Network:
        """A network of this kind. Tables that are not given are empty."""
        arrays = {name: np.array(tables.get(name, []), dtype) for name, dtype in TABLES.items()}
        return Network(cls.number(), **arrays)

    @classmethod
    def workspace(cls) -> Any:
        """Make the memory that its kernel computes in. Each thread needs its own."""
        return np.zeros((ACTIVE_ROW + 1, MAX_WIDTH), np.float32)

    def reads(self, board: BoardFormat | None) -> bool:
        """Whether it takes senses of this form. None stands for a row for each move."""
        return board is None

    @staticmethod
    @abstractmethod
    def value_moves(network: Network, senses: Array, legal: int, work: Array, values: Array) -> int:
        """A kernel. From a row of senses for each direction, it returns the best move.

        It fills `values` by direction, with -inf for a move that it could not have chosen.
        """

    @abstractmethod
    def fault(self, inputs: int, actions: int | None) -> str:
        """Why the kernel, which checks no bounds, must not be given this network; or "".

        `inputs` is the length of a row of senses, and `actions` are the role's, if it is known.
        """

    @abstractmethod
    def without_senses(self, senses: Sequence[int]) -> Network:
        """A copy that plays as if those senses were always 0."""

    @abstractmethod
    def signals(self, senses: Array, legal: int, move: int, work: Array) -> Array:
        """What each input and node holds for a move. `work` is as valuing that move left it."""

    @abstractmethod
    def picture(self, signals: Array, grid: LocalGrid | None) -> Picture:
        """What the brain view shows. There is a `grid` if the senses are one."""


def best_scoring_move(score: Kernel) -> Kernel:
    """The `value_moves` of a kind that scores each legal move from that move's row alone.

    `score` is a kernel, (network, row, work) -> (score, offset). The mean of the offsets is added
    to every score, which is how a dueling head gives Q-values. Ties go up, left, down.
    """

    @kernel
    def value_moves(network: Network, senses: Array, legal: int, work: Array, values: Array) -> int:
        best, offsets, moves = NONE, 0.0, 0
        for way in range(4):
            values[way] = -np.inf
            if legal >> way & 1:
                values[way], offset = score(network, senses[way], work)
                offsets, moves = offsets + offset, moves + 1
                if best == NONE or values[way] > values[best]:
                    best = way
        for way in range(4):
            values[way] += offsets / max(moves, 1)
        return best

    return value_moves
