"""`levels`."""

from neurocade.cli import options
from neurocade.cli.terminal import note, say_json, say_table
from neurocade.game.core.errors import NeurocadeError

COLUMNS = ("game", "name", "width", "height", "dots", "energizers", "ghosts", "floor")


def levels(
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """List the shipped levels and your own."""
    from neurocade.cli.facts import level_facts
    from neurocade.game.games import GAMES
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
        say_table(COLUMNS, ([facts.get(key, "") for key in COLUMNS] for facts in found), labels=2)
