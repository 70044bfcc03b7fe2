"""`agents`."""

from dataclasses import asdict
from itertools import product
from typing import Any, get_args

from neurocade.cli import options
from neurocade.cli.terminal import note, say_json, say_table
from neurocade.game.controller import Seat


def _row(entry: dict[str, Any]) -> list[str]:
    kind = (
        entry["algorithm"] + ", searches" * entry["searches"] + ", yours" * (not entry["shipped"])
    )
    kind += ", runs Python" * bool(entry["python_to_confirm"])
    return [entry["game"], entry["seat"], entry["name"], kind, entry["strength"]]


def agents(
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """List the shipped agents and your own."""
    from neurocade.ai.agents.registry import AgentRegistry
    from neurocade.game.games import GAMES

    options.read_config(config_file, assignments)
    listed, problems = [], {}
    for game, seat in product(GAMES, get_args(Seat)):
        for card in AgentRegistry().cards(game, seat):
            entry = {"game": game, "seat": seat} | asdict(card)
            if problem := entry.pop("problem"):
                problems[card.name] = problem
            else:
                listed.append(entry)
    for problem in problems.values():
        note(problem)
    if as_json:
        say_json(listed)
    else:
        say_table(("game", "seat", "agent", "kind", "strength"), map(_row, listed), labels=5)
