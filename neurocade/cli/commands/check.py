"""`check` and `levels`: the commands that say what files hold."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument

from neurocade.cli import options
from neurocade.cli.terminal import note, say, say_json, say_table
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.games import GAMES


def check(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A level, agent, recording, config or study.")
    ],
    game: Annotated[str | None, options.game_flag("The game that the file must fit.")] = None,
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


def levels(
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """List the shipped levels and your own."""
    from neurocade.cli.facts import level_facts
    from neurocade.game.levels import level_files

    options.read_config(config_file, assignments)
    found = []
    for game in GAMES:
        for name, path in level_files(game).items():
            try:
                found.append({"name": name} | level_facts(game, path))
            except NeurocadeError as error:
                note(str(error))
    if as_json:
        say_json(found)
    else:
        columns = [*dict.fromkeys(["game", *(key for facts in found for key in facts)])]
        say_table(columns, ([facts.get(key, "") for key in columns] for facts in found), labels=2)
