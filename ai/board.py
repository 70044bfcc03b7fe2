"""The `board` senses: what lies on each cell of the whole level, as one flat array of bytes.

The array holds, in this order:

- the header: the level's width and height, whether its edges wrap, and the x, y and heading of
  the mover, who is the player, or the ghost or snake whose choice it is;
- the global values, such as how hungry the player is;
- the pieces, which are things that move and may share a cell. Each has its x, y and heading, and
  then its amounts. An unused place is all zeros;
- the planes, each of height x width bytes in reading order. The first is the terrain, which gives
  each cell's kind. The others hold amounts.

A value or an amount stands for a number from 0 to 1, in 255ths.
"""

from dataclasses import dataclass

from neurocade.game.core.compiled import kernel

WIDTH, HEIGHT, WRAPS, PLAYER_X, PLAYER_Y, PLAYER_HEADING = range(6)
HEADER_SIZE = 6
PIECE_X, PIECE_Y, PIECE_HEADING, PIECE_AMOUNTS = range(4)
WALL, FLOOR = 0, 1  # the first two kinds of terrain in every game
FULL = 255


@dataclass(frozen=True, kw_only=True)
class BoardFormat:
    """A board format names all that one role's board array holds."""

    open_terrain: tuple[str, ...]  # the kinds of cell that can be entered, numbered from FLOOR
    blocked_terrain: tuple[str, ...] = ()  # those that cannot, besides walls. They follow
    planes: tuple[str, ...] = ()  # after the terrain
    pieces: int = 0
    piece_amounts: tuple[str, ...] = ()
    values: tuple[str, ...]

    @property
    def terrain(self) -> tuple[str, ...]:
        return ("wall", *self.open_terrain, *self.blocked_terrain)

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.terrain, *self.planes, *self.piece_amounts, *self.values)

    @property
    def pieces_start(self) -> int:
        return HEADER_SIZE + len(self.values)

    @property
    def piece_size(self) -> int:
        return PIECE_AMOUNTS + len(self.piece_amounts)

    @property
    def planes_start(self) -> int:
        return self.pieces_start + self.pieces * self.piece_size

    def size(self, width: int, height: int) -> int:
        """Returns the length of the array for a level of these sides."""
        return self.planes_start + (1 + len(self.planes)) * width * height


@kernel
def share(part: int, whole: int) -> int:
    """Returns `part / whole` as a byte, kept within 0 to 1."""
    return max(0, min(FULL, FULL * part // whole))
