"""The arguments and flags that commands share."""

import os
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from neurocade.game.core.config import Config, load_config
from neurocade.game.core.paths import runs_folder
from neurocade.game.games import GAMES

MAX_SEED = 2**62
MAX_WORKERS = 1024


def known_game(typed: str | None) -> str | None:
    """The callback of every argument and flag that names a game, in any case."""
    if typed is not None and typed.casefold() not in GAMES:
        raise BadParameter(f"{typed!r} is not one of {', '.join(map(repr, GAMES))}.")
    return typed and typed.casefold()


ANY_GAME = f"{' or '.join(GAMES)}."


def game_flag(words: str = ANY_GAME) -> Any:
    return Option("--game", metavar="GAME", callback=known_game, help=words)


GAME_ARGUMENT = Argument(metavar="GAME", callback=known_game, help=ANY_GAME)
Game = Annotated[str, GAME_ARGUMENT]
ConfigFile = Annotated[
    Path | None, Option("--config", metavar="FILE", help="Settings to lay over config.yaml.")
]
Assignments = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="One setting. May be repeated.")
]
Level = Annotated[
    str | None, Option(metavar="LEVEL", help="A name from `levels`, a path or random:SEED.")
]
Size = Annotated[str | None, Option(metavar="WxH", help="Snake: an open board, 4x4 to 64x64.")]
Ghosts = Annotated[
    str | None, Option(metavar="STYLE", help="Pac-Man: still, easy, normal, arcade or hunter.")
]
Mode = Annotated[
    str | None,
    Option(
        "--mode",
        metavar="MODE",
        help="classic, time-attack, Pac-Man's tour, or Snake's orchard or battle.",
    ),
]
Workers = Annotated[
    int | None, Option(metavar="N", min=1, max=MAX_WORKERS, help="Cores to use; all by default.")
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play the games on this dask scheduler's workers.")
]
AsJson = Annotated[bool, Option("--json", help="Print only JSON on standard output.")]


def read_config(file: Path | None, assignments: list[str] | None) -> Config:
    return load_config(file, assignments or ())


def run_folder(given: Path) -> Path:
    """A path, or else the name of a run in the saves folder."""
    is_name = not os.path.exists(given) and os.path.isdir(runs_folder() / given)
    return runs_folder() / given if is_name else given


def with_course(
    config: Config,
    game: str,
    level: str | None,
    size: str | None,
    ghosts: str | None,
    mode: str | None,
) -> Config:
    """Lay --level, --size, --ghosts and --mode over the settings."""
    from neurocade.game.spec import with_options

    return with_options(config, game, size=size, level=level, ghosts=ghosts, mode=mode)
