"""`play`, and the menu."""

from typing import Annotated

from typer import Option

from neurocade.cli import options
from neurocade.game.core.config import Config


def start_window(
    config: Config,
    game: str | None = None,
    agent: str | None = None,
    seed: int | None = None,
    rival: str | None = None,
) -> None:
    from neurocade.cli.play import open_window

    open_window(config, game, agent, seed, rival)


def play(
    game: options.Game,
    agent: Annotated[
        str | None, Option("--agent", metavar="AGENT", help="Starts at the controls.")
    ] = None,
    rival: Annotated[
        str | None,
        Option(
            "--rival",
            metavar="AGENT",
            help="Steers the ghosts, or a second snake. Also: easy, medium, hard, or person.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        Option(metavar="N", min=0, max=options.MAX_SEED, help="The same seed gives the same game."),
    ] = None,
    level: options.Level = None,
    size: options.Size = None,
    ghosts: options.Ghosts = None,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Go straight into a game."""
    config = options.read_config(config_file, assignments)
    start_window(options.with_course(config, game, level, size, ghosts), game, agent, seed, rival)
