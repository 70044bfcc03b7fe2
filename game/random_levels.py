"""Levels named `random:SEED`."""

import re

from game.errors import NeurocadeError
from game.pacman.generator import generate_maze
from game.snake.generator import generate_field

MAX_LEVEL_SEED = 2**63 - 1

_GENERATORS = {"pacman": generate_maze, "snake": generate_field}
_NAME = re.compile(r"\s*random\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)


def random_level(game: str, level: str) -> tuple[str, str] | None:
    """The standard name and the text of the level, or None if it is not of this kind."""
    found = _NAME.fullmatch(level)
    if not found:
        return None
    digits = (found[1] or "").strip()
    if not re.fullmatch(r"\d{1,30}", digits) or int(digits) > MAX_LEVEL_SEED:
        cure = f"Write random:SEED with a whole number from 0 to {MAX_LEVEL_SEED}, such as random:7"
        raise NeurocadeError(f"{level[:40]!r} has no usable seed. {cure}.")
    seed = int(digits)
    return f"random:{seed}", _GENERATORS[game](seed)
