"""Board arrays, taken apart in plain Python."""

from neurocade.ai import board as fields
from neurocade.game.core.directions import DX, DY


class Board:
    """The parts of a board array."""

    def __init__(self, board_format, array):
        header = array[: fields.HEADER_SIZE].tolist()
        self.width, self.height, self.wraps, x, y, self.heading = header
        self.format, self.player = board_format, (x, y)
        self.values = array[fields.HEADER_SIZE : board_format.pieces_start] / 255
        pieces = array[board_format.pieces_start : board_format.planes_start]
        self.pieces = pieces.reshape(board_format.pieces, board_format.piece_size).tolist()
        self.planes = array[board_format.planes_start :].reshape(-1, self.height, self.width)

    def ahead(self, cell, way):
        x, y = cell[0] + DX[way], cell[1] + DY[way]
        is_inside = self.wraps or (0 <= x < self.width and 0 <= y < self.height)
        return (x % self.width, y % self.height) if is_inside else None

    def terrain(self, cell):
        return fields.WALL if cell in (None, self.player) else int(self.planes[0, cell[1], cell[0]])

    def is_open(self, cell):
        return self.format.terrain[self.terrain(cell)] in self.format.open_terrain
