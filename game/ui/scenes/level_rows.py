"""Choosing a level in a menu: by name, or by the seed of a generated one."""

import string
from collections.abc import Callable

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.levels import MAX_LEVEL_SEED, level_files
from neurocade.game.ui.app import App
from neurocade.game.ui.drive import fresh_seed
from neurocade.game.ui.rows import Row
from neurocade.game.ui.scenes.prompt import Prompt

PREFIX = "random:"


def level_names(game: str) -> dict[str, str]:
    return {name: name[:1].upper() + name[1:] for name in level_files(game)}


def seed_in(words: str) -> int | None:
    """Of `random:SEED`."""
    kind, _, digits = (part.strip() for part in words.lower().partition(":"))
    is_seed = f"{kind}:" == PREFIX and digits.isdecimal() and len(digits) <= 30
    return int(digits) if is_seed and int(digits) <= MAX_LEVEL_SEED else None


def seed_rows(app: App, seed: int, choose: Callable[[int], object]) -> list[Row]:
    def accept(words: str) -> None:
        typed = seed_in(words if ":" in words else PREFIX + words)
        if typed is None:
            raise NeurocadeError(f"Type a whole number from 0 to {MAX_LEVEL_SEED}.")
        choose(typed)

    def ask() -> None:
        longest = len(f"{PREFIX}{MAX_LEVEL_SEED}")
        app.push(Prompt(app, "Seed", str(seed), longest, accept, string.digits))

    note = "One seed, one level, on any computer."
    return [
        Row("Roll another", lambda: choose(fresh_seed())),
        Row("Seed", ask, value=str(seed), note=note),
    ]
