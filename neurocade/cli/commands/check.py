"""`check` and `levels`: the commands that say what files hold."""

import json
from pathlib import Path
from textwrap import shorten
from typing import Annotated, Any

from typer import Argument

from neurocade.cli import options
from neurocade.cli.terminal import note, say, say_json, say_table
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.games import GAMES

WIDTH = 100  # characters of a list or a table on one line. `--json` gives each one whole


def _one_line(value: Any) -> str:
    if not isinstance(value, dict | list):
        return str(value)
    return shorten(json.dumps(value, ensure_ascii=False), WIDTH, placeholder=" …")


def _lines(key: str, value: Any) -> list[str]:
    """A fact as lines. Each part of a long one, such as each setting, has a line of its own."""
    if not isinstance(value, dict | list) or len(json.dumps(value)) <= WIDTH:
        return [f"{key}: {_one_line(value)}"]
    if isinstance(value, list):
        return [f"{key}:", *(f"  - {_one_line(part)}" for part in value)]
    return [f"{key}:", *(f"  {name}: {_one_line(part)}" for name, part in value.items())]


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
        for line in _lines(key, value):
            say(line)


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
