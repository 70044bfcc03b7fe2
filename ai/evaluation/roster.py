"""Who enters `eval` or a tournament, once each folder is replaced by the work that it holds."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from neurocade.ai.agents.registry import is_agent_name
from neurocade.ai.agents.run_files import BEST, RECORD
from neurocade.ai.evaluation.participants import broken_plugin
from neurocade.ai.plugins.folders import plugins_in
from neurocade.game.agents import Agent, PluginError
from neurocade.game.controller import Seat

Loader = Callable[[Sequence[str], Seat], list[Agent]]


def _is_class_folder(agent: str) -> bool:
    """Tell whether it is a folder of students' work, and neither a run nor an agent's name."""
    is_run = any(os.path.exists(Path(agent, name)) for name in (BEST, RECORD))
    return os.path.isdir(agent) and not is_run and not is_agent_name(agent)


def _name_of(path: Path) -> str:
    """The entry's name in the marks. A student called `random` must not hide that agent."""
    return os.path.join(os.curdir, path) if is_agent_name(str(path)) else str(path)


class Roster:
    """The agents that the user named, with a name for each student in their folders."""

    def __init__(self, agents: Sequence[str]) -> None:
        self.left_out: list[str] = []  # the files and folders that are nobody's entry
        self._entries: dict[str, list[str]] = {}  # by folder
        self._faults: dict[str, str] = {}  # why an entry has no code to run
        for folder in filter(_is_class_folder, dict.fromkeys(agents)):
            contents = plugins_in(Path(folder))
            self.left_out += map(str, contents.left_out)
            self._entries[folder] = [*map(_name_of, contents.entered)]
            self._faults |= {_name_of(path): fault for path, fault in contents.faults.items()}

    def expand(self, agents: Sequence[str]) -> list[str]:
        """List these names, with each folder replaced by its entries."""
        return [name for agent in agents for name in self._entries.get(agent, [agent])]

    def load(self, loader: Loader, names: Sequence[str], seat: Seat) -> list[Agent]:
        """Loads agents in the order given. An entry with no code forfeits all its games."""
        playable = [name for name in names if name not in self._faults]
        loaded = dict(zip(playable, loader(playable, seat), strict=True))
        for name in self._faults.keys() & names:
            loaded[name] = broken_plugin(name, PluginError(self._faults[name], name))
        return [loaded[name] for name in names]
