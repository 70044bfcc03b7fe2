"""Every agent that can take a seat: built in, shipped, or in the user's saves folder."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from neurocade.ai.agents.agent_file import SUFFIX, Agent, AgentInfo, Measurement, load_agent
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.plugins.player import PluginPlayer
from neurocade.ai.plugins.process import PluginSetup
from neurocade.ai.plugins.source import PluginSettings, Source, installed_sources, read_source
from neurocade.ai.spec import BuiltIn, all_roles, find_senses
from neurocade.ai.training.run_folder import is_snapshot
from neurocade.game.agents import AgentCard, is_python
from neurocade.game.controller import PLAYER, RIVAL, Controller, Seat
from neurocade.game.core.config import Config, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED, saves_folder
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON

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


_RANDOM = BuiltIn("chance", False, "neurocade.game.controller:RandomController")
BUILT_IN = {role.name: {**role.built_in, "random": _RANDOM} for role in all_roles()}
RESERVED = (
    *("latest", "random", "planner", "champion", "greedy"),
    *("cnn", "untrained-cnn"),
    *(*DIFFICULTIES, SECOND_PERSON),
    *("ppo", "starter", "untrained-ppo", "untrained-starter"),
    *("hyperneat", "codeepneat", "untrained-hyperneat", "untrained-codeepneat"),
    *(
        f"{kind}{algorithm}"
        for kind in ("", "ghosts-", "duel-", "untrained-")
        for algorithm in ("neat", "dqn")
    ),
)


def _role(game: str, seat: Seat) -> str:
    return find_senses(game, seat=seat).role.name


def _seats(game: str, seat: Seat) -> tuple[Seat, ...]:
    """Those whose agents can play in this one, its own first. Any snake can steer any snake."""
    return (seat, RIVAL if seat == PLAYER else PLAYER) if game == "snake" else (seat,)


@cache
def _scoreboard() -> dict[str, dict[str, Measurement]]:
    """What `eval` measured for the shipped agents, by role and name."""
    roles = json.loads((BUNDLED / "strengths.json").read_text(encoding="utf-8"))["roles"]
    return {
        role: {n: Measurement(**m) for n, m in agents.items()} for role, agents in roles.items()
    }


def _strength(role: str, measured: Measurement | None, seeds: str) -> str:
    if measured is None:
        return ""
    result = {
        "pacman": f"{measured.progress:.1f} boards on {measured.level}",
        "snake": f"fills {measured.progress:.1%} of {measured.level}",
        "ghosts": f"holds {measured.opponent} to {measured.progress:.1f} boards",
        "duel": f"beats {measured.opponent} in {measured.won:.0%}",
    }
    return f"{result[role]} ({measured.games} {seeds} games)"


def validated_strength(info: AgentInfo) -> str:
    return _strength(_role(info.game, info.seat), info.validation, "validation")


@cache
def _shipped_files(game: str) -> dict[str, tuple[Path, AgentInfo]]:
    paths = sorted((BUNDLED / game).glob(f"*{SUFFIX}"))
    return {path.stem: (path, load_agent(path).info) for path in paths}


def _shipped_cards(game: str, seat: Seat) -> list[AgentCard]:
    """Strongest first, as strengths.json lists them."""
    role, files = _role(game, seat), _shipped_files(game)
    kinds = {n: (info.algorithm, False) for n, (_, info) in files.items() if info.seat == seat}
    kinds |= {name: (built.algorithm, built.searches) for name, built in BUILT_IN[role].items()}
    measured = _scoreboard().get(role, {})
    names = [*(name for name in measured if name in kinds), *sorted(kinds - measured.keys())]
    return [
        AgentCard(n, kinds[n][0], _strength(role, measured.get(n), "test"), True, kinds[n][1])
        for n in names
    ]


def user_files() -> dict[str, Path]:
    """Newest first. A run's `best` goes by the run's name, and other files by their path."""
    home, found = saves_folder(), dict[str, Path]()
    hidden = {BUNDLED, home / "studies"}  # a study's many runs are reached by path
    paths = [p for p in home.rglob(f"*{SUFFIX}") if p.is_file() and hidden.isdisjoint(p.parents)]
    for path in sorted(paths, key=lambda path: (-path.stat().st_mtime, path)):
        whole = path.relative_to(home).as_posix()
        name = whole.removeprefix("runs/").removesuffix(SUFFIX).removesuffix("/best")
        found[whole if name in RESERVED or name in found else name] = path
    return found


def is_agent_name(agent: str) -> bool:
    return agent in RESERVED or agent in user_files()


def _user_card(name: str, info: AgentInfo) -> AgentCard:
    return AgentCard(name, info.algorithm, validated_strength(info), shipped=False)


def _listed_card(name: str, info: AgentInfo) -> AgentCard:
    """One that needs a file of senses is listed under the name that would run that file."""
    if not info.own_senses:
        return _user_card(name, info)
    card = _user_card(f"{name}{JOIN}{info.senses_file}", info)
    return replace(card, is_plugin=True, python_to_confirm=info.senses_file)


def _user_cards(
    game: str, seat: Seat, card_for: Callable[[str, AgentInfo], AgentCard]
) -> list[AgentCard]:
    cards = []
    for name, path in user_files().items():
        if is_snapshot(path):  # found by name, but not listed
            continue
        try:
            info = load_agent(path).info
        except NeurocadeError as error:
            cards.append(AgentCard(name, "", "", shipped=False, problem=str(error)))
        else:
            cards += [card_for(name, info)] * ((info.game, info.seat) == (game, seat))
    return cards


class AgentRegistry:
    def __init__(self, config: Config | None = None, runs_python: bool = True) -> None:
        """For names that come from a settings file, and not from the user, `runs_python` is off."""
        self._config, self._runs_python = config or default_config(), runs_python

    def cards(self, game: str, seat: Seat = PLAYER) -> list[AgentCard]:
        """Those made for this seat: shipped agents, strongest first, the user's, and plug-ins."""
        cards = [*_shipped_cards(game, seat), *_user_cards(game, seat, _listed_card)]
        return [*cards, *plugin_cards({*RESERVED, *user_files()})]

    def strongest(self, game: str, seat: Seat = PLAYER) -> str:
        return _shipped_cards(game, seat)[0].name

    def load(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[AgentCard, Controller]:
        """A new controller on each call. `agent` is a name, `latest`, or a path."""
        seats = _seats(game, seat)
        shipped = {card.name: card for s in reversed(seats) for card in _shipped_cards(game, s)}
        if built_in := BUILT_IN[_role(game, seat)].get(agent):
            return shipped[agent], built_in.make()
        if game == "snake" and agent in BUILT_IN["duel"]:
            return shipped[agent], BUILT_IN["duel"][agent].make()
        if game == "snake" and agent in BUILT_IN["snake"]:
            raise NeurocadeError(f"{agent} cannot see a second snake. For a duel, try: greedy.")
        agent, senses_file = split_senses(agent)
        if source := self._plugin_source(agent):
            return plugin_card(agent), self._start(source)
        name, path = self.find(game, agent, seat)
        loaded = load_agent(path, game)
        if loaded.info.seat not in seats:
            plays, flag = ("the ghosts", "--rival") if seat == PLAYER else ("Pac-Man", "--agent")
            raise NeurocadeError(f"{name}: this agent plays {plays}. Give it to {flag}.")
        card = shipped.get(agent) or _user_card(name, loaded.info)
        if not loaded.info.own_senses:
            return card, NetworkPlayer(loaded.network, loaded.senses)
        if not senses_file:
            both = f"{agent}{JOIN}{loaded.info.senses_file}"
            raise NeurocadeError(
                f"{name} needs senses from a Python file. If you trust it, name both: {both}"
            )
        card = replace(card, name=f"{name}{JOIN}{senses_file}", is_plugin=True)
        return card, self._start(read_source(senses_file), loaded)

    def is_ghost_team(self, agent: str) -> bool:
        """Whether it is a network that was trained as one. This runs no Python."""
        try:
            path = self.find("pacman", split_senses(agent)[0])[1]
            return load_agent(path, "pacman").info.seat == RIVAL
        except NeurocadeError:
            return False

    def _plugin_source(self, agent: str) -> Source | None:
        if is_agent_name(agent):
            return None
        if is_python(agent) and not os.path.isdir(agent):
            return read_source(agent)
        return installed_sources().get(agent)

    def _start(self, source: Source, trained: Agent | None = None) -> PluginPlayer:
        if not self._runs_python:
            raise NeurocadeError(f"{source.name}: a setting cannot run Python. Name another agent.")
        limits = self._config.read("plugins", PluginSettings)
        player = PluginPlayer(PluginSetup(source, limits, trained))
        try:
            player.check()
        except NeurocadeError:
            player.close()
            raise
        return player

    def find(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[str, Path]:
        """The name and the file of an agent that is not built in."""
        files = user_files() | {name: path for name, (path, _) in _shipped_files(game).items()}
        if agent == "latest":
            for card in _user_cards(game, seat, _user_card):
                if not card.problem and (files[card.name].stem == "best" or "/" not in card.name):
                    return card.name, files[card.name]
            command = f"train {game} --algo neat" + " --seat rival" * (seat == RIVAL)
            raise NeurocadeError(f"No {game} agent has been trained yet. Try: {command}")
        if agent in files:
            return agent, files[agent]
        path = Path(agent)
        if os.path.isdir(path):
            return path.resolve().name, path / f"best{SUFFIX}"
        if os.path.exists(path) and is_snapshot(path):
            return f"{path.resolve().parent.name}/{path.stem}", path
        if os.path.exists(path) or path.suffix:
            return path.parent.name if path.stem == "best" and path.parent.name else path.stem, path
        names = [card.name for card in self.cards(game, seat) if not card.problem]
        close = get_close_matches(agent, names, 1) or names[:8]
        kind = f"{game} {'agent' if seat == PLAYER else 'rival'}"
        raise NeurocadeError(f"No {kind} is named '{agent}'. Try: {', '.join(close)}.")
