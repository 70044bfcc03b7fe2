"""`agents`."""

from dataclasses import asdict

from neurocade.cli import options
from neurocade.cli.terminal import note, say_json, say_table


def agents(
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """List the shipped agents and your own."""
    from ai.shelf import AgentShelf
    from game.course import GAMES

    options.read_config(config_file, assignments)
    cards = [(game, card) for game in GAMES for card in AgentShelf().cards(game)]
    for problem in dict.fromkeys(card.problem for _, card in cards if card.problem):
        note(problem)
    cards = [(game, card) for game, card in cards if not card.problem]
    if as_json:
        listed = [{"game": game} | asdict(card) for game, card in cards]
        say_json([{key: entry[key] for key in entry if key != "problem"} for entry in listed])
        return
    rows = [
        (
            game,
            card.name,
            card.algorithm + (", searches" if card.searches else ""),
            "shipped" if card.shipped else "yours",
            card.strength,
        )
        for game, card in cards
    ]
    say_table(("game", "agent", "kind", "from", "strength"), rows, labels=5)
