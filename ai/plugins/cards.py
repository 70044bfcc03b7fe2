"""How the shelf lists and opens agents that need Python."""

import os

from ai.plugins.source import installed_sources
from game.paths import saves_folder
from game.shelf import AgentCard, is_python

PLUGIN = "plug-in"  # in place of an algorithm
JOIN = "+"  # AGENT+FILE.py names an agent together with the senses that it needs


def plugin_card(name: str, python_to_confirm: str = "") -> AgentCard:
    return AgentCard(name, PLUGIN, "", False, is_plugin=True, python_to_confirm=python_to_confirm)


def plugin_cards(taken: set[str]) -> list[AgentCard]:
    """Installed ones, then files in the saves folder. None is read, so each may fit any seat."""
    paths = [path for path in saves_folder().absolute().rglob("*") if is_python(path.name)]
    files = sorted(str(path) for path in paths if path.is_file() and path.name[0] not in "_.")
    installed = [name for name in installed_sources() if name not in taken]
    return [*map(plugin_card, installed), *(plugin_card(file, file) for file in files)]


def split_senses(agent: str) -> tuple[str, str]:
    """The agent, and the file of its senses or "". Paths may hold a + of their own."""
    if is_python(agent) and not os.path.exists(agent):
        cuts = [place for place, mark in enumerate(agent) if mark == JOIN and place]
        pairs = [(agent[:cut], os.path.expanduser(agent[cut + 1 :])) for cut in cuts]
        return next((pair for pair in pairs if os.path.isfile(pair[1])), (agent, ""))
    return agent, ""
