"""`agents`: the list of every agent that can play."""

from dataclasses import asdict
from typing import Any

from neurocade.cli import options
from neurocade.cli.terminal import note, say_json, say_table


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
    from neurocade.ai.spec import all_roles

    options.read_config(config_file, assignments)
    listed, problems = [], {}
    for role in all_roles():
        for card in AgentRegistry().cards(role.game, role.seat):
            entry = {"game": role.game, "seat": role.seat} | asdict(card)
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
