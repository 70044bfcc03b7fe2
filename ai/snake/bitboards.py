"""Sets of a board's cells as bits, so that a flood spreads a whole frontier at a time.

A set of cells is a few 64-bit words: seven on 20x20. Rows are dealt out to the words in turn, like
cards, so the cells above and below a word's are in the words before and after it. The words are
numbered from 1, between two spare ones.
"""

from typing import Annotated

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.level import MAX_CELLS, MAX_SIDE, Layout

FEWEST_WORDS = 3  # which hold a board of 11x11
ZERO, ONE = np.uint64(0), np.uint64(1)

Cells = Annotated[Array, np.uint64, MAX_SIDE + 2]


class Deal(Record):
    """A deal tells where the cells of a board of one size lie in a set."""

    width: int
    height: int
    words: int
    word: Annotated[Array, np.uint8, MAX_CELLS]  # that holds each cell
    bit: Annotated[Array, np.uint64, MAX_CELLS]
    first_column: np.uint64
    last_column: np.uint64


@kernel
def deal_rows(deal: Deal, layout: Layout) -> None:
    """Deal out this board's rows, unless the last board was of the same size."""
    if deal.width == layout.width and deal.height == layout.height:
        return
    deal.width, deal.height, rows_a_word = layout.width, layout.height, 64 // layout.width
    deal.words = max(FEWEST_WORDS, (layout.height + rows_a_word - 1) // rows_a_word)
    deal.first_column = ZERO
    for y in range(layout.height):
        first_bit = ONE << np.uint64(y // deal.words * layout.width)
        deal.first_column |= first_bit
        word = 1 + y % deal.words
        for x in range(layout.width):
            deal.word[y * layout.width + x] = word
            deal.bit[y * layout.width + x] = first_bit << np.uint64(x)
    deal.last_column = deal.first_column << np.uint64(layout.width - 1)


@kernel
def holds(deal: Deal, cells: Array, cell: int) -> bool:
    return bool(cells[deal.word[np.uint64(cell)]] & deal.bit[np.uint64(cell)])


@kernel
def flip(deal: Deal, cells: Array, cell: int) -> None:
    """Add a cell to a set that lacks it, or take it out of one that holds it."""
    cells[deal.word[np.uint64(cell)]] ^= deal.bit[np.uint64(cell)]


@kernel
def add(deal: Deal, cells: Array, cell: int) -> None:
    cells[deal.word[np.uint64(cell)]] |= deal.bit[np.uint64(cell)]


@kernel
def count_bits(word: np.uint64) -> int:
    word -= (word >> ONE) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56)))


@kernel
def _reach_over_edges(deal: Deal, layout: Layout, cells: Array, reach: Array) -> None:
    across = np.uint64(layout.width - 1)
    for word in range(1, deal.words + 1):
        reach[word] |= (cells[word] & deal.last_column) >> across
        reach[word] |= (cells[word] & deal.first_column) << across
    last_row, whole_row = layout.height - 1, (ONE << across << ONE) - ONE
    word, shift = 1 + last_row % deal.words, np.uint64(last_row // deal.words * layout.width)
    reach[1] |= cells[word] >> shift & whole_row
    reach[word] |= (cells[1] & whole_row) << shift


@kernel
def find_beside(deal: Deal, layout: Layout, cells: Array, reach: Array, words: int) -> None:
    """Fill `reach` with the cells beside these, walls included. `words` is the deal's number."""
    across, first, last = np.uint64(layout.width - 1), deal.first_column, deal.last_column
    # The shifts are made in two parts, as one of 64 bits is undefined.
    cells[0], cells[words + 1] = cells[words] << across << ONE, cells[1] >> across >> ONE
    for word in range(1, words + 1):
        here = cells[word]
        beside = (here & ~last) << ONE | (here & ~first) >> ONE
        reach[word] = beside | cells[word - 1] | cells[word + 1]
    if layout.wraps:
        _reach_over_edges(deal, layout, cells, reach)
