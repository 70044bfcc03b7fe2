"""The command `serve`."""

from pkgutil import resolve_name
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import note

SERVE = "neurocade.ai.snake.battlesnake.address:serve"


def serve(
    agent: Annotated[str, Argument(metavar="AGENT", help="Any Snake agent or plug-in.")],
    host: Annotated[
        str, Option("--host", metavar="HOST", help="0.0.0.0 lets other computers connect.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option("--port", metavar="PORT", min=0, max=65_535, help="0 takes any free one.")
    ] = 8000,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Answer as a Battlesnake, until Ctrl+C."""
    resolve_name(SERVE)(options.read_config(config_file, assignments), agent, host, port, note)
