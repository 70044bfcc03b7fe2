"""`check`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import say, say_json


def check(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A level, agent, recording, config or study.")
    ],
    game: Annotated[
        str | None,
        Option(
            "--game",
            metavar="GAME",
            callback=options.known_game,
            help="The game that the file must fit.",
        ),
    ] = None,
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Say what a file holds, or what is wrong with it."""
    from neurocade.cli.facts import file_facts

    facts = file_facts(file, game, options.read_config(config_file, assignments))
    if as_json:
        say_json(facts)
        return
    say(f"{file}: OK")
    for key, value in facts.items():
        say(f"{key}: {json.dumps(value) if isinstance(value, dict | list) else value}")
