"""What a plug-in's `act` may return, and the checks on it."""

import math
import reprlib
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

from neurocade.ai.plugins.view import Cell, View
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.errors import NeurocadeError

LONGEST_PATH = 10_000  # cells


class ExplainedMove(NamedTuple):
    """A move with the thinking behind it, for the brain view. `act` may return one."""

    move: Direction
    values: Mapping[Direction, float] | None = None  # how good each move looks
    path: Iterable[Cell] | None = None  # the cells that it means to visit, in order


def is_move(move: Any) -> bool:
    return isinstance(move, Integral) and not isinstance(move, bool) and int(move) in DIRECTIONS


def _checked_values(values: Any) -> dict[Direction, float]:
    try:
        numbers = {move: float(value) for move, value in values.items()}
        if all(map(is_move, numbers)) and not any(map(math.isnan, numbers.values())):
            return {Direction(move): value for move, value in numbers.items()}
    except (AttributeError, TypeError, ValueError, OverflowError):
        pass
    raise NeurocadeError(f"its values are {reprlib.repr(values)}, not a dict of moves and numbers")


def _checked_path(path: Any, view: View) -> list[Cell]:
    """Check each step, and drop the cell that it is on, which a path may begin with."""
    try:
        cells = [(int(x), int(y)) for _, (x, y) in zip(range(LONGEST_PATH), path, strict=False)]
    except (TypeError, ValueError, OverflowError):
        raise NeurocadeError(f"its path is {reprlib.repr(path)}, not a list of (x, y)") from None
    cells = cells[1:] if cells[:1] == [view.position] else cells
    for start, end in zip([view.position, *cells], cells, strict=False):
        if all(view.ahead(way, start) != end for way in DIRECTIONS):
            raise NeurocadeError(f"its path goes from {start} to {end}, which is not one move")
    return cells


def checked_answer(answer: Any, view: View) -> ExplainedMove:
    """Turn an answer into plain values. An error's message is a cause, to follow a name."""
    move, values, path = answer if isinstance(answer, ExplainedMove) else ExplainedMove(answer)
    if not is_move(move):
        hint = "Return one of view.legal"
        raise NeurocadeError(f"act returned {reprlib.repr(move)}, not a move. {hint}")
    values = None if values is None else _checked_values(values)
    return ExplainedMove(
        Direction(move), values, None if path is None else _checked_path(path, view)
    )
