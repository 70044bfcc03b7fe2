"""The four moves. Kernels use the plain numbers; their order is the ghosts' tie-break order."""

from enum import IntEnum

UP, LEFT, DOWN, RIGHT = 0, 1, 2, 3
NONE = -1  # no direction, and no tile
DX = (0, -1, 0, 1)
DY = (-1, 0, 1, 0)
BACK = 2  # `direction ^ BACK` is the opposite direction


class Direction(IntEnum):
    """A move on the board, as the screen shows it."""

    UP = 0
    LEFT = 1
    DOWN = 2
    RIGHT = 3

    @property
    def opposite(self) -> "Direction":
        return Direction(self ^ BACK)

    @property
    def step(self) -> tuple[int, int]:
        """(dx, dy), with y growing downwards."""
        return DX[self], DY[self]


DIRECTIONS = tuple(Direction)  # by number; far quicker than calling or looping over the enum
